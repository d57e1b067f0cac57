//! What only a 2×2 matrix has.

use bytemuck::{Pod, Zeroable};

use crate::{Fp, Rot2, Vec2};

/// A linear map of the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Mat2 {
    /// The first column: where +x goes.
    pub x_axis: Vec2,
    /// The second column: where +y goes.
    pub y_axis: Vec2,
}

impl Mat2 {
    /// The counter-clockwise rotation by `angle`.
    #[inline]
    pub const fn from_angle(angle: Fp) -> Self {
        Self::from_rotation(Rot2::from_angle(angle))
    }

    /// The same rotation as a matrix.
    #[inline]
    pub const fn from_rotation(rotation: Rot2) -> Self {
        Self::from_cols(rotation.direction(), rotation.direction().perp())
    }

    /// Scales along the axes, then rotates.
    #[inline]
    pub fn from_scale_angle(scale: Vec2, angle: Fp) -> Self {
        Self::from_angle(angle) * Self::from_diagonal(scale)
    }
}
