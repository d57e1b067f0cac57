//! Bounding volume hierarchies (BVH): one that changes, for the broad phase, and one built once, for assets.

mod dynamic;
mod quantised_aabb;
mod sweep;

pub(crate) use dynamic::{Bvh, BvhMut, Layer};
pub use sweep::Sweep;
