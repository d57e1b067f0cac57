//! Rotations in two and three dimensions. Angles are in radians, counter-clockwise.

mod quat;
mod rot2;

pub use quat::Quat;
pub use rot2::Rot2;
