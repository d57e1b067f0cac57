//! `From` in both directions between this crate's types and glam's, for drawing and content.
//!
//! Each component converts as [`Fp::from_f64`] and [`Fp::to_f32`] do.

use crate::{Fp, Mat2, Mat3, Mat4, Quat, Rot2, Transform2, Transform3, Vec2, Vec3, Vec4};

macro_rules! convert {
    ($to_array:ident, $from_array:ident $(($borrow:tt))?:
     $Ours:ident <=> $glam:ident::$Theirs:ident) => {
        impl From<$Ours> for $glam::$Theirs {
            #[inline]
            fn from(value: $Ours) -> Self {
                Self::$from_array($($borrow)? value.$to_array().map(Fp::to_f32))
            }
        }

        impl From<$glam::$Theirs> for $Ours {
            #[inline]
            fn from(value: $glam::$Theirs) -> Self {
                Self::$from_array($($borrow)? value.$to_array().map(Fp::from_f32))
            }
        }
    };
}

/// The types of two versions of glam are unrelated, so each version needs its own conversions.
macro_rules! convert_all {
    ($glam:ident) => {
        convert!(to_array, from_array: Vec2 <=> $glam::Vec2);
        convert!(to_array, from_array: Vec3 <=> $glam::Vec3);
        convert!(to_array, from_array: Vec3 <=> $glam::Vec3A);
        convert!(to_array, from_array: Vec4 <=> $glam::Vec4);
        convert!(to_array, from_array: Quat <=> $glam::Quat);
        convert!(to_cols_array, from_cols_array(&): Mat2 <=> $glam::Mat2);
        convert!(to_cols_array, from_cols_array(&): Mat3 <=> $glam::Mat3);
        convert!(to_cols_array, from_cols_array(&): Mat3 <=> $glam::Mat3A);
        convert!(to_cols_array, from_cols_array(&): Mat4 <=> $glam::Mat4);

        impl From<Rot2> for $glam::Mat2 {
            fn from(rotation: Rot2) -> Self {
                Mat2::from_rotation(rotation).into()
            }
        }

        impl From<Transform2> for $glam::Affine2 {
            fn from(transform: Transform2) -> Self {
                Self::from_mat2_translation(transform.rotation.into(), transform.translation.into())
            }
        }

        impl From<Transform3> for $glam::Affine3A {
            fn from(transform: Transform3) -> Self {
                let rotation = $glam::Quat::from(transform.rotation).normalize();
                Self::from_rotation_translation(rotation, transform.translation.into())
            }
        }

        /// Drops any scale.
        impl From<$glam::Affine2> for Transform2 {
            fn from(map: $glam::Affine2) -> Self {
                Self::new(map.translation.into(), Rot2::from_direction(map.matrix2.x_axis.into()))
            }
        }

        /// Drops any scale.
        impl From<$glam::Affine3A> for Transform3 {
            fn from(map: $glam::Affine3A) -> Self {
                let (_, rotation, translation) =
                    Mat4::from($glam::Mat4::from(map)).to_scale_rotation_translation();
                Self::new(translation, rotation)
            }
        }
    };
}

#[cfg(feature = "glam")]
convert_all!(glam);
#[cfg(feature = "glam032")]
convert_all!(glam032);
