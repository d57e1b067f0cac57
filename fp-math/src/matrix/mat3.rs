//! What only a 3×3 matrix has.

use bytemuck::{Pod, Zeroable};

use crate::{Fp, Mat2, Mat4, Quat, Vec2, Vec3, wide};

/// A linear map of space, or an affine map of the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Mat3 {
    /// The first column: where +x goes.
    pub x_axis: Vec3,
    /// The second column: where +y goes.
    pub y_axis: Vec3,
    /// The third column: where +z goes, or the translation of a map of the plane.
    pub z_axis: Vec3,
}

impl Mat3 {
    /// The same rotation as a matrix.
    pub fn from_quat(rotation: Quat) -> Self {
        let rows = rotation.matrix_rows().map(|row| row.map(|q32| wide::to_fp(q32.into(), 32)));
        Self::from_cols_array_2d(&rows).transpose()
    }

    /// The rotation by `angle` about `axis`, which may have any length.
    pub fn from_axis_angle(axis: Vec3, angle: Fp) -> Self {
        Self::from_quat(Quat::from_axis_angle(axis, angle))
    }

    /// The linear part of an affine map of space.
    #[inline]
    pub const fn from_mat4(map: Mat4) -> Self {
        Self::from_cols(map.x_axis.truncate(), map.y_axis.truncate(), map.z_axis.truncate())
    }

    /// The map of the plane that applies `linear`, then moves by `translation`.
    #[inline]
    pub const fn from_mat2_translation(linear: Mat2, translation: Vec2) -> Self {
        let Mat2 { x_axis, y_axis } = linear;
        Self::from_cols(
            x_axis.extend(Fp::ZERO),
            y_axis.extend(Fp::ZERO),
            translation.extend(Fp::ONE),
        )
    }

    /// The map of the plane that moves by `translation`.
    #[inline]
    pub const fn from_translation(translation: Vec2) -> Self {
        Self::from_mat2_translation(Mat2::IDENTITY, translation)
    }

    /// The map of the plane that rotates by `angle`.
    #[inline]
    pub const fn from_angle(angle: Fp) -> Self {
        Self::from_mat2_translation(Mat2::from_angle(angle), Vec2::ZERO)
    }

    /// The map of the plane that scales along the axes.
    #[inline]
    pub const fn from_scale(scale: Vec2) -> Self {
        Self::from_diagonal(scale.extend(Fp::ONE))
    }

    /// The map of the plane that scales, then rotates, then moves.
    pub fn from_scale_angle_translation(scale: Vec2, angle: Fp, translation: Vec2) -> Self {
        Self::from_mat2_translation(Mat2::from_scale_angle(scale, angle), translation)
    }

    /// Applies an affine map of the plane to a point.
    #[inline]
    pub fn transform_point2(&self, point: Vec2) -> Vec2 {
        (*self * point.extend(Fp::ONE)).truncate()
    }

    /// Applies an affine map of the plane to a direction, which the translation does not move.
    #[inline]
    pub fn transform_vector2(&self, vector: Vec2) -> Vec2 {
        (*self * vector.extend(Fp::ZERO)).truncate()
    }
}

impl Quat {
    /// The rotation of a matrix whose columns are a right-handed orthonormal frame.
    pub fn from_mat3(rotation: &Mat3) -> Self {
        let Mat3 { x_axis: x, y_axis: y, z_axis: z } = *rotation;
        // Each row is the quaternion times four times one of its components. The row of the
        // largest component loses least to rounding.
        let rows = [
            [Fp::ONE + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y],
            [x.y + y.x, Fp::ONE - x.x + y.y - z.z, y.z + z.y, z.x - x.z],
            [z.x + x.z, y.z + z.y, Fp::ONE - x.x - y.y + z.z, x.y - y.x],
            [y.z - z.y, z.x - x.z, x.y - y.x, Fp::ONE + x.x + y.y + z.z],
        ];
        let largest = (0..4).max_by_key(|&index| rows[index][index]).unwrap_or(3);
        Self::from_array(rows[largest]).normalize()
    }
}
