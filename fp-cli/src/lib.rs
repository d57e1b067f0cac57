#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod commands;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod output;
mod playable;
mod program;
pub mod snapshots;
mod terminal;

#[doc(hidden)]
pub use commands::bench::study::Source;
pub use playable::{Frontend, Playable};
pub use program::Program;
#[doc(hidden)]
pub use program::{Options, Outcome, examples};
pub use terminal::Keys;
