//! Deterministic 3D rigid bodies. Every CPU computes the same bits, and a rollback is one copy.
//!
//! ```
//! use fp_physics3d::{Body, Shape, World, fp, vec3};
//!
//! let mut world = World::default();
//! world.add_body(Body::fixed().shape(Shape::cuboid(vec3!(50, 1, 50))))?;
//! let ball = world.add_body(Body::dynamic().at(vec3!(0, 5, 0)).shape(Shape::ball(fp!(0.5))))?;
//!
//! let before = world.snapshot();
//! world.step();
//! assert!(world.body(ball)?.position().y < fp!(5));
//! world.restore(&before)?;
//! assert_eq!(world.body(ball)?.position().y, fp!(5));
//! # Ok::<(), fp_physics3d::Error>(())
//! ```
//!
//! The types here are those of `fp-physics-core` with the dimension filled in.
//!
#![doc = include_str!("../methods.md")]
#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(not(test), deny(clippy::disallowed_types, clippy::float_arithmetic))]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod collision;
mod contact_rows;
mod geometry;
mod number;
#[cfg(test)]
mod oracle;
mod orientation;
mod space;

pub use fp_math::{Aabb3, Fp, Quat, Vec3, fp, vec3};
pub use space::Dim3;

fp_physics_core::public_api!(3, Dim3, Vec3, Quat);

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../../docs/physics-3d.md")]
#[doc = include_str!("../../docs/vehicles.md")]
struct Guide;
