//! What can go wrong.

use crate::AnimatorId;
use alloc::{format, string::String};
use core::fmt::Display;

/// Why a definition or a call was refused. The arena is as it was before the call.
///
/// Names are escaped when printed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file, a definition or an argument breaks a rule. The text names the place and the cause.
    #[error("{0}")]
    Invalid(String),
    /// The machine has nothing of this kind and name.
    #[error("no {kind} is named {name:?}")]
    Unknown {
        /// What was looked for, such as `"state"` or `"flag"`.
        kind: &'static str,
        /// The name that was given.
        name: String,
    },
    /// The animator was removed, or belongs to another arena.
    #[error("animator {0} does not exist")]
    NoSuchAnimator(AnimatorId),
    /// The arena refused.
    #[error(transparent)]
    Arena(#[from] fp_arena::Error),
}

impl Error {
    /// Puts the place in a definition before the cause.
    pub(crate) fn within(self, place: impl Display) -> Self {
        Self::Invalid(format!("{place}: {self}"))
    }
}

/// An [`Error::Invalid`] with a formatted cause.
macro_rules! invalid {
    ($($cause:tt)+) => {
        $crate::Error::Invalid(alloc::format!($($cause)+))
    };
}

/// Returns an [`Error::Invalid`] with a formatted cause unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($cause:tt)+) => {
        if !$condition {
            return Err($crate::error::invalid!($($cause)+));
        }
    };
}

pub(crate) use {ensure, invalid};
