//! Numbers, vectors, rotations and random numbers. Their structs are those of `fp-math`.

#![allow(clippy::duplicate_mod, non_snake_case, reason = "one file serves both dimensions")]

mod rng;
mod rotation;
mod scalar;
mod vector2;
mod vector3;

use fp_math::Fp;
pub(crate) use fp_math::{
    Quat as FpQuat, Rng as FpRng, Rot2 as FpRot2, Vec2 as FpVec2, Vec3 as FpVec3,
};

/// An `Fp` as a result. C's is an integer, which 32-bit targets return otherwise than a struct.
type RawFp = i64;

/// An `Fp`, or `FP_UNSET`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct FpOptional(i64);

impl FpOptional {
    /// Arithmetic never gives this value.
    pub(crate) const UNSET: Self = Self(i64::MIN);

    pub(crate) fn get(self) -> Option<Fp> {
        (self.0 != Self::UNSET.0).then_some(Fp::from_raw(self.0))
    }

    /// Calls a builder's method with the number, if it is set.
    pub(crate) fn apply<B>(self, builder: B, method: impl FnOnce(B, Fp) -> B) -> B {
        match self.get() {
            Some(number) => method(builder, number),
            None => builder,
        }
    }
}

impl Default for FpOptional {
    fn default() -> Self {
        Self::UNSET
    }
}
