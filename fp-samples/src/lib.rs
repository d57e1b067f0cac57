#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![cfg_attr(not(test), deny(clippy::disallowed_types, clippy::float_arithmetic))]

mod catalogue;
pub mod shove;

pub use catalogue::{NAMES, Sample, Visitor, visit, with_simd};
pub use shove::Shove;
