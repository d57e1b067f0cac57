//! Deterministic 2D rigid bodies. Every CPU computes the same bits, and a rollback is one copy.
//!
//! ```
//! use fp_physics2d::{Body, Shape, World, fp, vec2};
//!
//! let mut world = World::default();
//! world.add_body(Body::fixed().shape(Shape::cuboid(vec2!(50, 1))))?;
//! let ball = world.add_body(Body::dynamic().at(vec2!(0, 5)).shape(Shape::ball(fp!(0.5))))?;
//!
//! let before = world.snapshot();
//! world.step();
//! assert!(world.body(ball)?.position().y < fp!(5));
//! world.restore(&before)?;
//! assert_eq!(world.body(ball)?.position().y, fp!(5));
//! # Ok::<(), fp_physics2d::Error>(())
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
mod orientation;
mod space;

pub use fp_math::{Aabb2, Fp, Rot2, Vec2, fp, vec2};
pub use space::Dim2;

fp_physics_core::public_api!(2, Dim2, Vec2, Rot2);

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../../docs/physics.md")]
#[doc = include_str!("../../docs/characters.md")]
#[doc = include_str!("../../docs/tile-maps.md")]
#[doc = include_str!("../../docs/resimulation.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/getting-started.md")]
struct FirstSteps;
