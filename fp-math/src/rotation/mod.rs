//! Rotations in two and three dimensions. Angles are in radians, counter-clockwise.

mod euler;
mod quat;
mod quat_angles;
mod rot2;

pub use euler::EulerRot;
pub use quat::Quat;
pub use rot2::Rot2;
