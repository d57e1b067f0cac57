#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![cfg_attr(not(test), deny(clippy::disallowed_types, clippy::float_arithmetic))]

mod pins;
mod report;
mod run;
mod scenes;

pub use fp_physics_core::Simd;
#[doc(hidden)]
pub use pins::renew;
pub use report::Report;
#[doc(hidden)]
pub use scenes::{
    debris::{Debris, Ledges},
    edits::Sandbox,
};

use pins::Pins;

/// Runs each golden scene when the iterator reaches it, and compares it with the pinned hashes.
pub fn verify(simd: Simd) -> impl ExactSizeIterator<Item = Report> {
    let pins = Pins::parse(include_str!("../golden.txt"));
    scenes::ALL.iter().map(move |golden| Report::new(golden.name, golden.run(simd), &pins))
}
