//! Rotations, and how a body turns.

mod frame;
mod inertia;
mod quaternion;

pub(crate) use frame::{Axes, Frame};
pub(crate) use inertia::{precess, principal_axes};
pub(crate) use quaternion::Quaternion;
