//! Text inside a record.

use crate::{Error, error::ensure};
use core::{fmt, ops::Deref, str::FromStr};

/// Up to `N` bytes of UTF-8 without NUL, such as a player's name. It takes `N` bytes.
///
/// ```
/// use fp_arena::ShortString;
///
/// assert_eq!(ShortString::<8>::new("Zoë")?, "Zoë");
/// assert!(ShortString::<3>::new("Zoë").is_err());
/// assert_eq!(ShortString::<3>::truncated("Zoë"), "Zo");
/// # Ok::<(), fp_arena::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct ShortString<const N: usize>([u8; N]);

/// The text in the bytes of a short string: UTF-8, and then only zeros.
pub(crate) fn text_in(bytes: &[u8]) -> Option<&str> {
    let len = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    str::from_utf8(&bytes[..len]).ok().filter(|text| !text.contains('\0'))
}

impl<const N: usize> ShortString<N> {
    /// No text, and the default.
    pub const EMPTY: Self = Self([0; N]);

    /// Refuses text that is too long or holds a NUL.
    pub fn new(text: &str) -> Result<Self, Error> {
        ensure!(text.len() <= N, "a text of {} bytes passes the limit of {N}", text.len());
        ensure!(!text.contains('\0'), "a short string cannot hold a NUL");
        Ok(Self::truncated(text))
    }

    /// As many whole characters as fit, up to any NUL.
    pub fn truncated(text: &str) -> Self {
        let text = &text[..text.floor_char_boundary(N)];
        let (len, mut bytes) = (text.find('\0').unwrap_or(text.len()), [0; N]);
        bytes[..len].copy_from_slice(&text.as_bytes()[..len]);
        Self(bytes)
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        text_in(&self.0).expect("only valid text is ever stored")
    }
}

impl<const N: usize> Default for ShortString<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const N: usize> Deref for ShortString<N> {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl<const N: usize> FromStr for ShortString<N> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::new(text)
    }
}

impl<const N: usize> PartialEq<&str> for ShortString<N> {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl<const N: usize> fmt::Display for ShortString<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl<const N: usize> fmt::Debug for ShortString<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}
