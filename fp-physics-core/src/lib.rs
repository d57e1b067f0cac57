//! What the 2D and 3D engines share. Games use `fp-physics2d` or `fp-physics3d`.

#![no_std]
#![cfg_attr(not(test), deny(clippy::disallowed_types, clippy::float_arithmetic))]
#![allow(dead_code, unused_imports)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[doc(hidden)]
pub mod error;
mod ids;
#[doc(hidden)]
pub mod lanes;
#[doc(hidden)]
pub mod number;
#[doc(hidden)]
pub mod space;
#[doc(hidden)]
pub mod tree;

pub use error::Error;
pub use ids::{BodyId, BodyTag, JointId, JointTag, ShapeId, ShapeTag};
pub use lanes::Simd;
pub use number::Mass;
pub use space::Space;
