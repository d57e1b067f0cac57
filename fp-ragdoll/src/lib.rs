//! Ragdolls from [`fp_anim`] skeletons, in 2D and 3D.
//!
//! A [`Rig`] says which bones get bodies. It [spawns](Rig::spawn) a [`Ragdoll`] in the animated pose and with its
//! velocity, [reads](Rig::read_pose) that back as a pose, and can [drive](Rig::drive) it toward another.

#![no_std]
#![cfg_attr(not(test), deny(clippy::disallowed_types, clippy::float_arithmetic))]

extern crate alloc;

mod limb;
mod rig;
mod rotation;
mod spawn;

pub use limb::Limb;
pub use rig::{Ragdoll, Rig};
pub use rotation::Rotation;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../../docs/ragdolls.md")]
struct Guide;
