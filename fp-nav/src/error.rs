//! What can go wrong.

use alloc::string::String;

/// Why an operation was refused. The arena is as it was before the call.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument or a file breaks a rule or passes a limit, which the text names.
    #[error("{0}")]
    Invalid(String),
    /// A text file is malformed.
    #[error("line {line}: {cause}")]
    Syntax {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// Baking left no surface. The text names likely causes.
    #[error("nothing is walkable: {0}")]
    NothingWalkable(&'static str),
    /// Obstacles, closed regions and the filter leave nowhere to stand.
    #[error("no part of the mesh is open")]
    NoOpenSurface,
    /// The id names no agent, obstacle, link or filter. The text says which was wanted.
    #[error("no such {0}: it was removed, never added, or belongs to another navigation")]
    NotFound(&'static str),
    /// The arena refused.
    #[error(transparent)]
    Arena(#[from] fp_arena::Error),
}

impl From<Error> for fp_arena::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Arena(error) => error,
            other => Self::invalid(other),
        }
    }
}

/// Returns an [`Error::Invalid`] with a formatted cause unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($cause:tt)+) => {
        if !$condition {
            return Err($crate::Error::Invalid(alloc::format!($($cause)+)));
        }
    };
}
pub(crate) use ensure;

/// The raw value of a setting, once it is known to lie in a range that fits 32 bits.
pub(crate) fn raw_within(
    name: &str,
    value: fp_math::Fp,
    low: fp_math::Fp,
    high: fp_math::Fp,
) -> Result<i32, Error> {
    ensure!((low..=high).contains(&value), "{name} is {value}, but must be from {low} to {high}");
    Ok(value.raw() as i32)
}
