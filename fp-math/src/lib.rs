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
mod curve;
mod geometry;
mod matrix;
pub mod precise;
mod rng;
mod rotation;
mod scalar;
mod tables;
mod vector;
mod wide;

pub use curve::{Curve, CurveError, Ease, Interpolate, Key};
pub use geometry::{
    Aabb2, Aabb3, Plane2, Plane3, Ray2, Ray3, RayHit2, RayHit3, Transform2, Transform3,
};
pub use matrix::{Mat2, Mat3, Mat4};
pub use rng::{Rng, Uniform};
pub use rotation::{EulerRot, Quat, Rot2};
pub use scalar::{Fp, ParseFpError};
pub use vector::{Vec2, Vec3, Vec4};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../../docs/numbers.md")]
struct Guide;
