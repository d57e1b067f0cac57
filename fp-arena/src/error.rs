//! What can go wrong.

use alloc::string::{String, ToString};
use core::fmt::Display;

/// Why an operation was refused. The arena is as it was before the call.
///
/// Names that come from files or peers are escaped when printed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The live bytes would pass the arena's limit.
    #[error("the arena is full: {needed} bytes would pass its limit of {limit}")]
    Full {
        /// Live bytes after the operation.
        needed: u64,
        /// The arena's limit in bytes.
        limit: u64,
    },
    /// The system allocator refused.
    #[error("out of memory")]
    OutOfMemory,
    /// A region of this name is installed already.
    #[error("a region named {0:?} is installed already")]
    DuplicateName(String),
    /// No region has this name, kind and type.
    #[error("no region named {0:?} of this kind and type is installed")]
    NoSuchRegion(String),
    /// The ring does not hold this tick.
    #[error("no snapshot of tick {0} is kept")]
    NoSuchTick(u64),
    /// The snapshot comes from an arena with other regions or fields.
    #[error("the snapshot has another layout: {0}")]
    LayoutMismatch(String),
    /// The snapshot comes from a release that simulates differently.
    #[error("the snapshot is of simulation version {found}, and this is version {expected}")]
    VersionMismatch {
        /// The version in the bytes.
        found: u32,
        /// [`SIMULATION_VERSION`](crate::SIMULATION_VERSION).
        expected: u32,
    },
    /// The state needs an asset that the arena does not have.
    #[error("the asset {name:?} of kind {kind:?} is missing")]
    AssetMissing {
        /// Its name. Raw bytes carry none, so there it is the content hash and the field with it.
        name: String,
        /// Its [`Asset::KIND`](crate::Asset::KIND).
        kind: String,
    },
    /// The arena's asset of this name has other contents than the one the state was made with.
    #[error("the asset {name:?} of kind {kind:?} differs from the one the state was made with")]
    AssetDiffers {
        /// Its name.
        name: String,
        /// Its [`Asset::KIND`](crate::Asset::KIND).
        kind: String,
    },
    /// Bytes or arguments break a rule, which the text names.
    #[error("{0}")]
    Invalid(String),
}

impl Error {
    /// An [`Error::Invalid`] with this cause.
    pub fn invalid(cause: impl Display) -> Self {
        Self::Invalid(cause.to_string())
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
