//! Decimal parsing and printing.

use alloc::format;
use core::fmt;
use core::str::FromStr;

use fixed::types::I48F16;

use super::Fp;

/// Why a text is not an [`Fp`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseFpError {
    /// The text is empty.
    #[error("the number is empty")]
    Empty,
    /// The text has a character that no decimal number has.
    #[error("invalid character {0:?} in a number: expected a form like -1.5 or 2e-3")]
    InvalidCharacter(char),
    /// Digits are missing, or a sign, point or exponent is out of place.
    #[error("malformed number: expected a form like -1.5 or 2e-3")]
    Malformed,
    /// The magnitude is 2^47 or more.
    #[error("the number is out of range: its magnitude must be below 2^47 (about 1.4e14)")]
    OutOfRange,
}

impl Fp {
    /// The implementation of [`fp!`](crate::fp).
    #[doc(hidden)]
    #[track_caller]
    pub const fn from_literal(literal: &str) -> Self {
        match literal.as_bytes() {
            // Within another macro, `stringify!` puts a space after the sign.
            [b'-', b' ', ..] => Self(-I48F16::lit(literal.split_at(2).1).to_bits()),
            _ => Self(I48F16::lit(literal).to_bits()),
        }
    }
}

/// Reads a decimal such as `-1.5` or `2e-3`, rounded to nearest with ties to even.
impl FromStr for Fp {
    type Err = ParseFpError;

    fn from_str(text: &str) -> Result<Self, ParseFpError> {
        if text.is_empty() {
            return Err(ParseFpError::Empty);
        }
        if let Some(stray) = text.chars().find(|&c| !c.is_ascii_digit() && !"+-.eE".contains(c)) {
            return Err(ParseFpError::InvalidCharacter(stray));
        }
        match I48F16::overflowing_from_str(text) {
            Ok((value, false)) => Ok(Self(value.to_bits())),
            Ok((_, true)) => Err(ParseFpError::OutOfRange),
            Err(_) => Err(ParseFpError::Malformed),
        }
    }
}

/// Prints the shortest decimal that parses back to the same bits, unless given a precision.
impl fmt::Display for Fp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.precision().is_some() {
            return fmt::Display::fmt(&I48F16::from_bits(self.0), f);
        }
        // Not left to `fixed`, whose shortest form of 6553 raw units is "0.1", which is 6554.
        let magnitude = self.0.unsigned_abs();
        let whole = magnitude >> Self::FRAC_BITS;
        let text = match shortest_decimals(magnitude & 0xffff) {
            (_, 0) => format!("{whole}"),
            (digits, places) => format!("{whole}.{digits:0places$}"),
        };
        f.pad_integral(self.0 >= 0, "", &text)
    }
}

/// The digits and number of places of the shortest decimal that rounds to `fraction / 65536`.
fn shortest_decimals(fraction: u64) -> (u64, usize) {
    let digits = |places: u32| (fraction * 10u64.pow(places) + (1 << 15)) >> 16;
    let rounds_back = |&places: &u32| {
        let scale = 10u64.pow(places);
        2 * (digits(places) << 16).abs_diff(fraction * scale) < scale
    };
    // Five places are finer than a raw unit.
    let places = (0..5).find(rounds_back).unwrap_or(5);
    (digits(places), places as usize)
}

impl fmt::Debug for Fp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
