//! What only a 4×4 matrix has.

use bytemuck::{Pod, Zeroable};

use crate::{Fp, Mat3, Quat, Vec3, Vec4};

/// An affine or projective map of space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Mat4 {
    /// The first column: where +x goes.
    pub x_axis: Vec4,
    /// The second column: where +y goes.
    pub y_axis: Vec4,
    /// The third column: where +z goes.
    pub z_axis: Vec4,
    /// The fourth column: the translation.
    pub w_axis: Vec4,
}

impl Mat4 {
    /// The map that applies `linear`, then moves by `translation`.
    #[inline]
    pub const fn from_mat3_translation(linear: Mat3, translation: Vec3) -> Self {
        Self::from_cols(
            linear.x_axis.extend(Fp::ZERO),
            linear.y_axis.extend(Fp::ZERO),
            linear.z_axis.extend(Fp::ZERO),
            translation.extend(Fp::ONE),
        )
    }

    /// The map that moves by `translation`.
    #[inline]
    pub const fn from_translation(translation: Vec3) -> Self {
        Self::from_mat3_translation(Mat3::IDENTITY, translation)
    }

    /// The map that scales along the axes.
    #[inline]
    pub const fn from_scale(scale: Vec3) -> Self {
        Self::from_diagonal(scale.extend(Fp::ONE))
    }

    /// The same rotation as a matrix.
    pub fn from_quat(rotation: Quat) -> Self {
        Self::from_rotation_translation(rotation, Vec3::ZERO)
    }

    /// The map that rotates, then moves.
    pub fn from_rotation_translation(rotation: Quat, translation: Vec3) -> Self {
        Self::from_mat3_translation(Mat3::from_quat(rotation), translation)
    }

    /// The map that scales, then rotates, then moves.
    pub fn from_scale_rotation_translation(scale: Vec3, rotation: Quat, translation: Vec3) -> Self {
        let Mat3 { x_axis, y_axis, z_axis } = Mat3::from_diagonal(scale);
        let linear = Mat3::from_cols(rotation * x_axis, rotation * y_axis, rotation * z_axis);
        Self::from_mat3_translation(linear, translation)
    }

    /// Splits an affine map without shear. A mirror image comes back as a negative x scale.
    pub fn to_scale_rotation_translation(&self) -> (Vec3, Quat, Vec3) {
        let Mat3 { x_axis: x, y_axis: y, z_axis: z } = Mat3::from_mat4(*self);
        let mut frame = Mat3::from_cols(x.normalize(), y.normalize(), z.normalize());
        let mut scale = Vec3::new(x.length(), y.length(), z.length());
        if frame.determinant().is_negative() {
            (frame.x_axis, scale.x) = (-frame.x_axis, -scale.x);
        }
        (scale, Quat::from_mat3(&frame), self.w_axis.truncate())
    }

    /// Applies an affine map to a point.
    #[inline]
    pub fn transform_point3(&self, point: Vec3) -> Vec3 {
        (*self * point.extend(Fp::ONE)).truncate()
    }

    /// Applies an affine map to a direction, which the translation does not move.
    #[inline]
    pub fn transform_vector3(&self, vector: Vec3) -> Vec3 {
        (*self * vector.extend(Fp::ZERO)).truncate()
    }

    /// Applies a projective map to a point, dividing by the `w` that results.
    #[inline]
    pub fn project_point3(&self, point: Vec3) -> Vec3 {
        let projected = *self * point.extend(Fp::ONE);
        projected.truncate() / projected.w
    }
}
