//! Rotations, and how a body turns.

mod inertia;
mod quaternion;
mod transform;

pub(crate) use inertia::{precess, precession, principal_axes};
pub(crate) use quaternion::Quaternion;
pub(crate) use transform::{Axes, Transform};
