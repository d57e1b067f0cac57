//! Rotations, and how a body turns.

mod frame;
mod inertia;
mod quaternion;

pub(crate) use frame::{Axes, Frame};
pub use inertia::{precess, principal_axes};
pub use quaternion::Quaternion;
