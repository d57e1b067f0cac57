//! What can go wrong.

use std::fmt::{self, Display};

/// Why a scene was refused. It prints as `bodies[1].shapes[0].radius: expected a number`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The path of the value in the scene. It is empty if the cause is in the scene as a whole.
    pub place: String,
    /// What is wrong there.
    pub cause: String,
}

impl Error {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self::at("", cause)
    }

    pub(crate) fn at(place: impl Display, cause: impl Display) -> Self {
        Self { place: place.to_string(), cause: cause.to_string() }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place.as_str() {
            "" => f.write_str(&self.cause),
            place => write!(f, "{place}: {}", self.cause),
        }
    }
}

impl std::error::Error for Error {}
