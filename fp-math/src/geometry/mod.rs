//! Rigid transforms, bounds, planes and rays, each in two and three dimensions.

mod aabb;
mod plane;
mod ray;
mod transform;

pub use aabb::{Aabb2, Aabb3};
pub use plane::{Plane2, Plane3};
pub use ray::{Ray2, Ray3, RayHit2, RayHit3};
pub use transform::{Transform2, Transform3};
