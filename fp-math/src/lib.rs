//! Fixed-point maths that gives the same bits on every CPU.
//!
//! [`Fp`] is a Q48.16 number. Results are rounded to nearest, alike for both signs, and saturate
//! instead of wrapping. The vector, rotation and matrix types follow glam's names.
//!
//! ```
//! use fp_math::{Fp, Vec2, fp, vec2};
//!
//! const SPEED: Fp = fp!(2.5);
//! let velocity: Vec2 = vec2!(3, 4) * SPEED;
//! assert_eq!(velocity.length(), fp!(12.5));
//! ```

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(not(test), deny(clippy::disallowed_types, clippy::float_arithmetic))]

#[cfg(target_endian = "big")]
compile_error!("fp-math supports little-endian targets only: state is exchanged as raw bytes");

extern crate alloc;

mod convert;
pub mod precise;
mod rng;
mod rotation;
mod scalar;
mod tables;
mod vector;
mod wide;

pub use rng::{Rng, Uniform};
pub use rotation::{EulerRot, Quat, Rot2};
pub use scalar::{Fp, ParseFpError};
pub use vector::{Vec2, Vec3, Vec4};
