//! Lengths, and the fractions that scale them.

use super::{SoftFloat, additive, narrow, round_shift, weighted_sum};
use bytemuck::{Pod, Zeroable};
use core::ops::{Div, Mul};
use fp_arena::state;
use fp_math::Fp;

/// A length in the game's units, or an angle in radians, in Q31.32.
#[state(fraction_bits = 32)]
#[derive(PartialOrd, Ord, Hash)]
pub struct Length(pub i64);

additive!(Length);

impl Length {
    /// Fractional bits.
    pub const BITS: u32 = 32;
    /// One unit.
    pub const ONE: Self = Self(1 << Self::BITS);
    /// The farthest that a body can be from the origin on any axis: 1.05e9. The difference of two
    /// such positions still fits, with room for the largest shapes.
    pub const WORLD: Self = Self(1_050_000_000 << Self::BITS);
    /// The largest coordinate within a shape, and the longest cast: 2^22. Sums of products of two
    /// such lengths are far inside 128 bits.
    pub const SPAN: Self = Self(1 << (22 + Self::BITS));

    /// The same value, which must be under 2^31.
    #[inline(always)]
    pub const fn from_fp(value: Fp) -> Self {
        Self(value.raw() * (1 << 16))
    }

    /// The nearest `Fp`.
    #[inline]
    pub const fn to_fp(self) -> Fp {
        Fp::from_raw((self.0 >> 16) + ((self.0 >> 15) & 1))
    }

    /// The same value, to 31 bits.
    #[inline]
    pub fn to_soft_float(self) -> SoftFloat {
        SoftFloat::from_fixed(self.0, Self::BITS)
    }

    /// `self / whole`, held to `-1..=1`; zero if `whole` is. It takes one 64-bit division.
    #[inline]
    pub fn ratio(self, whole: Self) -> Unit {
        let (part, size) = (self.0.unsigned_abs(), whole.0.unsigned_abs());
        if size == 0 {
            return Unit::ZERO;
        }
        let excess = 31u32.saturating_sub(size.leading_zeros());
        let (part, size) = (part.min(size) >> excess, size >> excess);
        let magnitude = (((part << Unit::BITS) + size / 2) / size) as i32;
        Unit(if (self.0 < 0) == (whole.0 < 0) { magnitude } else { -magnitude })
    }
}

impl Mul<Unit> for Length {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: Unit) -> Self {
        weighted_sum([self], [factor])
    }
}

impl Mul<SoftFloat> for Length {
    type Output = Self;
    /// Saturates at ±2^30.
    #[inline(always)]
    fn mul(self, factor: SoftFloat) -> Self {
        Self(factor.scale(self.0))
    }
}

impl Mul<i64> for Length {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: i64) -> Self {
        Self(self.0 * factor)
    }
}

impl Div<i64> for Length {
    type Output = Self;
    #[inline(always)]
    fn div(self, divisor: i64) -> Self {
        Self(self.0 / divisor)
    }
}

/// A number of magnitude at most about 1, in Q1.30.
#[state(fraction_bits = 30)]
#[derive(PartialOrd, Ord, Hash, Pod, Zeroable)]
pub struct Unit(pub i32);

additive!(Unit);

impl Unit {
    /// Fractional bits.
    pub const BITS: u32 = 30;
    /// One.
    pub const ONE: Self = Self(1 << Self::BITS);
    /// One half.
    pub const HALF: Self = Self(1 << (Self::BITS - 1));

    /// A constant given in thousandths.
    pub const fn per_mille(thousandths: i64) -> Self {
        Self(narrow((thousandths << Self::BITS) / 1000))
    }

    /// The same value, held to `-1..=1`.
    #[inline]
    pub const fn from_fp(value: Fp) -> Self {
        Self((value.clamp(Fp::NEG_ONE, Fp::ONE).raw() << 14) as i32)
    }

    /// The nearest `Fp`.
    #[inline]
    pub const fn to_fp(self) -> Fp {
        Fp::from_raw(round_shift(self.0 as i64, 14))
    }

    /// The same value.
    #[inline]
    pub fn to_soft_float(self) -> SoftFloat {
        SoftFloat::from_fixed(self.0.into(), Self::BITS)
    }

    /// The exact product, with 60 fractional bits.
    #[inline(always)]
    pub const fn times(self, other: Self) -> i64 {
        self.0 as i64 * other.0 as i64
    }

    /// Rounds a sum of [`times`](Self::times) products.
    #[inline(always)]
    pub const fn from_products(sum: i64) -> Self {
        Self(narrow(round_shift(sum, Self::BITS)))
    }
}

impl Mul for Unit {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self::from_products(self.times(other))
    }
}
