#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![cfg_attr(not(test), deny(clippy::disallowed_types, clippy::float_arithmetic))]

mod catalogue;
pub mod dodgeball;
pub mod fighter;
pub mod joyride;
pub mod shove;

pub use catalogue::{NAMES, Sample, Visitor, visit};
pub use dodgeball::Dodgeball;
pub use fighter::Fighter;
pub use joyride::Joyride;
pub use shove::Shove;

/// A game uses several crates, each with an error of its own.
type Fallible<T = ()> = Result<T, fp_rollback::StartError>;

#[cfg(doctest)]
#[doc = include_str!("../../docs/writing-a-game.md")]
struct Guide;
