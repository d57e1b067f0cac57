//! What can go wrong.

use core::{fmt::Debug, ops::RangeInclusive};

/// Why a server or a client could not start, or a client stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument or a setting breaks a rule, which the text names.
    #[error("{0}")]
    Invalid(String),
    /// A socket could not be opened, or a connection failed.
    #[error("{0}")]
    Network(String),
    /// The server refused or dropped the client. The text is the server's, without control
    /// characters.
    #[error("the server said: {0}")]
    Dismissed(String),
}

impl From<fp_rollback::Error> for Error {
    fn from(error: fp_rollback::Error) -> Self {
        Self::Invalid(error.to_string())
    }
}

pub(crate) fn check_range<T: PartialOrd + Debug>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Error> {
    if range.contains(&value) {
        return Ok(());
    }
    let (low, high) = range.into_inner();
    Err(Error::Invalid(format!("{name} is {value:?}, and must be from {low:?} to {high:?}")))
}

/// Makes the other side's text safe for a log or a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.chars().take(300).map(|it| if it.is_control() { '\u{fffd}' } else { it }).collect()
}
