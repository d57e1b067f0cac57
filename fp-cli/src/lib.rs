#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod commands;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod output;
mod playable;
mod program;

#[doc(hidden)]
pub use playable::Frontend;
pub use playable::Playable;
pub use program::Program;
#[doc(hidden)]
pub use program::{Options, Outcome, examples};
