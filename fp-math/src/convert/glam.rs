//! `From` in both directions between this crate's types and glam's, for drawing and content.
//!
//! Each component converts as [`Fp::from_f64`] and [`Fp::to_f32`] do.

use crate::{Fp, Quat, Vec2, Vec3, Vec4};

macro_rules! convert {
    ($to_array:ident, $from_array:ident $(($borrow:tt))?, $to_float:ident, $from_float:ident:
     $Ours:ident <=> $Theirs:ident) => {
        impl From<$Ours> for glam::$Theirs {
            #[inline]
            fn from(value: $Ours) -> Self {
                Self::$from_array($($borrow)? value.$to_array().map(Fp::$to_float))
            }
        }

        impl From<glam::$Theirs> for $Ours {
            #[inline]
            fn from(value: glam::$Theirs) -> Self {
                Self::$from_array($($borrow)? value.$to_array().map(Fp::$from_float))
            }
        }
    };
}

convert!(to_array, from_array, to_f32, from_f32: Vec2 <=> Vec2);
convert!(to_array, from_array, to_f32, from_f32: Vec3 <=> Vec3);
convert!(to_array, from_array, to_f32, from_f32: Vec3 <=> Vec3A);
convert!(to_array, from_array, to_f32, from_f32: Vec4 <=> Vec4);
convert!(to_array, from_array, to_f32, from_f32: Quat <=> Quat);
