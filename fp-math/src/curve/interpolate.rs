//! The values that a curve can hold.

use crate::wide::round_shift;
use crate::{Fp, Quat, Rot2, Vec2, Vec3, Vec4};

/// A value that a [`Curve`](crate::Curve) can hold: a number, a vector or a rotation.
pub trait Interpolate: sealed::Mix {}

pub(super) mod sealed {
    /// Interpolation with a finer weight than an `Fp` has.
    pub trait Mix: Copy {
        /// `self` at 0 and `end` at 2^32.
        fn mix(self, end: Self, weight_q32: i64) -> Self;
    }
}

use sealed::Mix;

impl Interpolate for Fp {}

impl Mix for Fp {
    #[inline]
    fn mix(self, end: Self, weight_q32: i64) -> Self {
        let travel = (i128::from(end.0) - i128::from(self.0)) * i128::from(weight_q32);
        Self((i128::from(self.0) + round_shift(travel, 32)) as i64)
    }
}

macro_rules! vectors {
    ($($Vec:ident),+) => {$(
        impl Interpolate for $Vec {}

        impl Mix for $Vec {
            #[inline]
            fn mix(self, end: Self, weight_q32: i64) -> Self {
                Self::from_array(core::array::from_fn(|axis| self[axis].mix(end[axis], weight_q32)))
            }
        }
    )+};
}

macro_rules! rotations {
    ($($Rotation:ident),+) => {$(
        impl Interpolate for $Rotation {}

        impl Mix for $Rotation {
            fn mix(self, end: Self, weight_q32: i64) -> Self {
                self.slerp(end, Fp::ZERO.mix(Fp::ONE, weight_q32))
            }
        }
    )+};
}

vectors!(Vec2, Vec3, Vec4);
rotations!(Rot2, Quat);
