//! Rigid transforms. For scale and shear, use a matrix.

use core::ops::{Mul, MulAssign};

use bytemuck::{Pod, Zeroable};

use crate::{Fp, Mat2, Mat3, Mat4, Quat, Rot2, Vec2, Vec3};

macro_rules! transform {
    ($Transform:ident, $Vec:ident, $Rotation:ident) => {
        /// A rotation followed by a translation: where a local frame lies in its parent's.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
        #[repr(C)]
        pub struct $Transform {
            /// Where the local origin lies.
            pub translation: $Vec,
            /// How the local axes are turned.
            pub rotation: $Rotation,
        }

        impl $Transform {
            /// The transform that changes nothing.
            pub const IDENTITY: Self = Self::new($Vec::ZERO, $Rotation::IDENTITY);

            /// A transform from its parts.
            #[inline]
            pub const fn new(translation: $Vec, rotation: $Rotation) -> Self {
                Self { translation, rotation }
            }

            /// A translation alone.
            #[inline]
            pub const fn from_translation(translation: $Vec) -> Self {
                Self::new(translation, $Rotation::IDENTITY)
            }

            /// A rotation about the origin.
            #[inline]
            pub const fn from_rotation(rotation: $Rotation) -> Self {
                Self::new($Vec::ZERO, rotation)
            }

            /// Takes a local point into the parent's frame.
            #[inline]
            pub fn transform_point(&self, point: $Vec) -> $Vec {
                self.rotation * point + self.translation
            }

            /// Takes a local direction into the parent's frame.
            #[inline]
            pub fn transform_vector(&self, vector: $Vec) -> $Vec {
                self.rotation * vector
            }

            /// Takes a point of the parent's frame into the local one. Far from the origin this is
            /// more precise than going through [`inverse`](Self::inverse).
            #[inline]
            pub fn inverse_transform_point(&self, point: $Vec) -> $Vec {
                self.inverse_transform_vector(point - self.translation)
            }

            /// Takes a direction of the parent's frame into the local one.
            #[inline]
            pub fn inverse_transform_vector(&self, vector: $Vec) -> $Vec {
                self.rotation.inverse() * vector
            }

            /// The transform that undoes this one.
            #[inline]
            pub fn inverse(&self) -> Self {
                Self::new(self.inverse_transform_point($Vec::ZERO), self.rotation.inverse())
            }

            /// `self.inverse() * other`: where `other` lies in this frame. The result is the same
            /// to the bit if both are moved by the same amount.
            #[inline]
            pub fn inverse_mul(&self, other: Self) -> Self {
                let rotation = self.rotation.inverse() * other.rotation;
                Self::new(self.inverse_transform_point(other.translation), rotation)
            }

            /// Moves in a straight line and turns the short way, each at a constant rate.
            pub fn lerp(&self, end: Self, t: Fp) -> Self {
                let rotation = self.rotation.slerp(end.rotation, t);
                Self::new(self.translation.lerp(end.translation, t), rotation)
            }
        }

        /// `rhs` followed by `self`: a parent times its child.
        impl Mul for $Transform {
            type Output = Self;
            #[inline]
            fn mul(self, rhs: Self) -> Self {
                Self::new(self.transform_point(rhs.translation), self.rotation * rhs.rotation)
            }
        }

        impl MulAssign for $Transform {
            #[inline]
            fn mul_assign(&mut self, rhs: Self) {
                *self = *self * rhs;
            }
        }
    };
}

transform!(Transform2, Vec2, Rot2);
transform!(Transform3, Vec3, Quat);

impl From<Transform2> for Mat3 {
    fn from(transform: Transform2) -> Self {
        Self::from_mat2_translation(Mat2::from_rotation(transform.rotation), transform.translation)
    }
}

impl From<Transform3> for Mat4 {
    fn from(transform: Transform3) -> Self {
        Self::from_rotation_translation(transform.rotation, transform.translation)
    }
}
