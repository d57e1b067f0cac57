//! Exact integer geometry that the physics, navigation and scene crates share. It is internal to
//! them, and its items may change in any release.

#![no_std]
#![cfg_attr(not(test), deny(clippy::disallowed_types, clippy::float_arithmetic))]

extern crate alloc;

mod aabb;
mod bvh;
mod ears;
mod node;

#[doc(hidden)]
pub use {
    aabb::QuantisedAabb,
    bvh::StaticBvh,
    ears::{FlatCorners, clip_ears},
    node::{BvhNode, LEAF, NO_CHILD, search, search_in_batches},
};
