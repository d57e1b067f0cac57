//! Splitting a text file at white space, with line numbers for errors.

use crate::Error;
use alloc::{format, string::String};
use core::{fmt::Display, ops::RangeInclusive};
use fp_math::Fp;

/// A word as an error message shows it: escaped, and cut short.
pub(super) fn quoted(word: &str) -> String {
    let shown: String = word.chars().take(24).collect();
    format!("{shown:?}{}", if shown.len() < word.len() { "…" } else { "" })
}

#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    rest: &'a str,
    /// The line of the last word.
    pub(super) line: usize,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text.trim_start_matches('\u{feff}'), line: 1 }
    }

    pub(super) fn error(&self, cause: impl Display) -> Error {
        Error::Syntax { line: self.line, cause: format!("{cause}") }
    }

    pub(super) fn next(&mut self) -> Option<&'a str> {
        let (mut feeds, mut returns, mut start) = (0, 0, 0);
        while let Some(length) = self.space_at(start) {
            feeds += usize::from(self.rest.as_bytes()[start] == b'\n');
            returns += usize::from(self.rest.as_bytes()[start] == b'\r');
            start += length;
        }
        let end = (start..self.rest.len()).find(|&index| self.space_at(index).is_some());
        let (text, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        let word = Some(&text[start..]).filter(|word| !word.is_empty())?;
        self.line += if feeds > 0 { feeds } else { returns };
        self.rest = rest;
        Some(word)
    }

    /// The bytes of the white space character that starts here, if one does.
    #[inline(always)]
    fn space_at(&self, index: usize) -> Option<usize> {
        match self.rest.as_bytes().get(index)? {
            b'!'..=b'~' => None,
            // Some editors end a file with Ctrl-Z.
            b' ' | b'\t'..=b'\r' | 0x1a => Some(1),
            _ => self
                .rest
                .get(index..)?
                .chars()
                .next()
                .filter(|c| c.is_whitespace())
                .map(char::len_utf8),
        }
    }

    pub(super) fn word(&mut self, what: impl Display) -> Result<&'a str, Error> {
        self.next().ok_or_else(|| self.error(format_args!("the file ends before {what}")))
    }

    pub(super) fn keyword(&mut self, keyword: &str) -> Result<(), Error> {
        match self.word(format_args!("the word {keyword:?}"))? {
            word if word.eq_ignore_ascii_case(keyword) => Ok(()),
            word => Err(self.error(format_args!("expected {keyword:?}, found {}", quoted(word)))),
        }
    }

    pub(super) fn integer(&mut self, what: &str, range: RangeInclusive<i64>) -> Result<i64, Error> {
        let word = self.word(what)?;
        word.parse().ok().filter(|value| range.contains(value)).ok_or_else(|| {
            let (low, high, word) = (range.start(), range.end(), quoted(word));
            self.error(format_args!(
                "{what} is {word}, but must be an integer from {low} to {high}"
            ))
        })
    }

    /// An integer, where -1 may also be written as an unsigned one of 32 bits.
    pub(super) fn index_or_none(
        &mut self,
        what: &str,
        range: RangeInclusive<i64>,
    ) -> Result<i64, Error> {
        let mut after = *self;
        if after.next() == Some("4294967295") {
            *self = after;
            return Ok(-1);
        }
        self.integer(what, range)
    }

    pub(super) fn number(&mut self, what: &str) -> Result<Fp, Error> {
        let word = self.word(what)?;
        word.parse()
            .map_err(|cause| self.error(format_args!("{what} is {}: {cause}", quoted(word))))
    }

    pub(super) fn end(&mut self, last: &str) -> Result<(), Error> {
        self.next().map_or(Ok(()), |word| {
            Err(self.error(format_args!("found {} after the last {last}", quoted(word))))
        })
    }
}
