//! What can go wrong.

use super::ids::{BodyId, JointId, ShapeId};
use alloc::string::{String, ToString};
use core::fmt::Display;
use fp_math::Fp;

/// Why an operation was refused. The world is as it was before the call.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The body was removed, or belongs to another world.
    #[error("the body id {0} is stale")]
    StaleBody(BodyId),
    /// The shape was removed, or belongs to another world.
    #[error("the shape id {0} is stale")]
    StaleShape(ShapeId),
    /// The joint was removed or broke, or belongs to another world.
    #[error("the joint id {0} is stale")]
    StaleJoint(JointId),
    /// A number is outside its stated range.
    #[error("{name} is {value}, outside its range of {min} to {max}")]
    #[non_exhaustive]
    OutOfRange {
        /// What the number is.
        name: &'static str,
        /// What was given.
        value: Fp,
        /// The least that is accepted.
        min: Fp,
        /// The most that is accepted.
        max: Fp,
    },
    /// A shape, a joint or an operation makes no sense, for the reason in the text.
    #[error("{0}")]
    Invalid(String),
    /// This CPU or this build lacks the instruction set.
    #[error("the instruction set {0:?} is not available here")]
    SimdUnavailable(String),
    /// The arena refused, most often because it is full.
    #[error(transparent)]
    Arena(#[from] fp_arena::Error),
}

impl Error {
    /// An [`Error::Invalid`] with this cause.
    #[doc(hidden)]
    pub fn invalid(cause: impl Display) -> Self {
        Self::Invalid(cause.to_string())
    }
}

/// The value, if it is in `min..=max`.
#[inline]
pub fn in_range(name: &'static str, value: Fp, min: Fp, max: Fp) -> Result<Fp, Error> {
    if value < min || value > max {
        return Err(Error::OutOfRange { name, value, min, max });
    }
    Ok(value)
}

/// Refuses a count outside `min..=max`.
pub fn count_in(name: &'static str, count: u32, min: u32, max: u32) -> Result<(), Error> {
    let fp = |it: u32| Fp::from_raw(i64::from(it) << 16);
    in_range(name, fp(count), fp(min), fp(max)).map(drop)
}

/// Refuses with this cause unless the condition holds.
#[inline]
pub fn require(condition: bool, cause: &str) -> Result<(), Error> {
    if condition { Ok(()) } else { Err(Error::invalid(cause)) }
}
