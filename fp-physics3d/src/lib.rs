//! Deterministic 3D rigid-body physics in fixed point.

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(not(test), deny(clippy::disallowed_types, clippy::float_arithmetic))]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod collide;
#[doc(hidden)]
pub mod contact;
#[doc(hidden)]
pub mod geometry;
mod number;
#[cfg(test)]
mod oracle;
#[doc(hidden)]
pub mod rotation;
