//! The scalar type: its constants, its integer conversions and its rounding to whole numbers.

mod arithmetic;
mod exponential;
mod operators;
mod text;
mod trigonometry;

use bytemuck::{Pod, Zeroable};

pub(crate) use arithmetic::saturated;
pub use text::ParseFpError;

/// A Q48.16 fixed-point number: steps of 1/65536 (one *raw unit*) up to about ±1.4e14.
///
/// Arithmetic rounds to nearest, with ties away from zero. Overflow and division by zero saturate
/// to [`MAX`](Self::MAX) or [`MIN`](Self::MIN) in every build profile, and `0 / 0` is 0.
///
/// ```
/// use fp_math::{Fp, fp};
///
/// assert_eq!(fp!(1.5) * fp!(-2), fp!(-3));
/// assert_eq!(fp!(3) / 4, "0.75".parse().unwrap());
/// assert_eq!(Fp::MAX.checked_add(Fp::ONE), None);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Fp(pub(crate) i64);

/// The [`Fp`] nearest to a number literal, computed at compile time without floats.
///
/// ```
/// use fp_math::{Fp, fp};
///
/// const SLOP: Fp = fp!(-1e-3);
/// assert_eq!(SLOP.raw(), -66);
/// ```
///
/// A literal out of range does not compile:
///
/// ```compile_fail
/// let _ = fp_math::fp!(1e99);
/// ```
#[macro_export]
macro_rules! fp {
    ($number:literal) => {
        const { $crate::Fp::from_literal(::core::stringify!($number)) }
    };
}

/// One argument of a vector's macro.
///
/// ```
/// use fp_math::{Vec3, fp, vec3};
///
/// let x = fp!(1.5);
/// assert_eq!(vec3!(-x, -0.25, x * 2), Vec3::new(fp!(-1.5), fp!(-0.25), fp!(3)));
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __component {
    ($number:literal) => {
        $crate::fp!($number)
    };
    ($value:expr) => {
        $value
    };
}

const FRACTION_MASK: i64 = Fp::ONE.0 - 1;

impl Fp {
    /// The number of fractional bits.
    pub const FRAC_BITS: u32 = 16;
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(1 << Self::FRAC_BITS);
    /// -1.
    pub const NEG_ONE: Self = Self(-Self::ONE.0);
    /// 2.
    pub const TWO: Self = Self(Self::ONE.0 * 2);
    /// 1/2.
    pub const HALF: Self = Self(Self::ONE.0 / 2);
    /// One raw unit, 1/65536: the step between neighbouring values.
    pub const EPSILON: Self = Self(1);
    /// The largest value, just under 2^47.
    pub const MAX: Self = Self(i64::MAX);
    /// The smallest value. It is `-MAX`, so negation is always exact.
    pub const MIN: Self = Self(-i64::MAX);
    /// π.
    pub const PI: Self = Self(205_887);
    /// 2π, a full turn. Rounded on its own, it is one raw unit more than `PI * 2`.
    pub const TAU: Self = Self(411_775);
    /// π/2.
    pub const FRAC_PI_2: Self = Self(102_944);
    /// π/4.
    pub const FRAC_PI_4: Self = Self(51_472);
    /// Euler's number.
    pub const E: Self = Self(178_145);
    /// ln 2.
    pub const LN_2: Self = Self(45_426);
    /// √2.
    pub const SQRT_2: Self = Self(92_682);
    /// 1/√2.
    pub const FRAC_1_SQRT_2: Self = Self(46_341);

    /// The number `raw / 65536`.
    ///
    /// `i64::MIN` lies one step below [`MIN`](Self::MIN). Every function accepts it, but
    /// saturating arithmetic never produces it.
    #[inline]
    pub const fn from_raw(raw: i64) -> Self {
        Self(raw)
    }

    /// This number times 65536.
    #[inline]
    pub const fn raw(self) -> i64 {
        self.0
    }

    /// A whole number, exactly.
    #[inline]
    pub const fn from_int(value: i32) -> Self {
        Self((value as i64) << Self::FRAC_BITS)
    }

    /// The number nearest to `numerator / denominator`. It saturates as `/` does.
    #[inline]
    #[track_caller]
    pub const fn from_ratio(numerator: i64, denominator: i64) -> Self {
        Self(numerator).div(Self(denominator))
    }

    /// The whole part, rounded toward zero as `as i64` does for a float.
    #[inline]
    pub const fn to_int(self) -> i64 {
        self.0 / Self::ONE.0
    }

    /// The magnitude.
    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// -1, 0 or 1, by sign. Unlike a float's, the sign of zero is 0.
    #[inline]
    pub const fn signum(self) -> Self {
        Self(self.0.signum() << Self::FRAC_BITS)
    }

    /// This magnitude with the sign of `sign`, where zero counts as positive.
    #[inline]
    pub const fn copysign(self, sign: Self) -> Self {
        if sign.0 < 0 { self.abs().neg() } else { self.abs() }
    }

    /// Whether this is above zero.
    #[inline]
    pub const fn is_positive(self) -> bool {
        self.0 > 0
    }

    /// Whether this is below zero.
    #[inline]
    pub const fn is_negative(self) -> bool {
        self.0 < 0
    }

    /// The smaller of the two.
    #[inline]
    pub const fn min(self, other: Self) -> Self {
        if other.0 < self.0 { other } else { self }
    }

    /// The larger of the two.
    #[inline]
    pub const fn max(self, other: Self) -> Self {
        if other.0 > self.0 { other } else { self }
    }

    /// The nearest value in `min..=max`. If `min > max`, it is `max`.
    #[inline]
    pub const fn clamp(self, min: Self, max: Self) -> Self {
        self.max(min).min(max)
    }

    /// The largest whole number at or below this one.
    #[inline]
    #[track_caller]
    pub const fn floor(self) -> Self {
        Self::narrow((self.0 & !FRACTION_MASK) as i128)
    }

    /// The smallest whole number at or above this one.
    #[inline]
    #[track_caller]
    pub const fn ceil(self) -> Self {
        Self::narrow((self.0 as i128 + FRACTION_MASK as i128) & !FRACTION_MASK as i128)
    }

    /// The nearest whole number, with ties away from zero.
    #[inline]
    #[track_caller]
    pub const fn round(self) -> Self {
        Self::narrow(crate::wide::round_shift(self.0 as i128, Self::FRAC_BITS) << Self::FRAC_BITS)
    }

    /// The whole part, rounded toward zero.
    #[inline]
    pub const fn trunc(self) -> Self {
        Self(self.0 - self.fract().0)
    }

    /// `self - self.trunc()`, which has the sign of `self`.
    #[inline]
    pub const fn fract(self) -> Self {
        Self(self.0 % Self::ONE.0)
    }

    /// Whether the two differ by at most `max_abs_diff`.
    #[inline]
    pub const fn abs_diff_eq(self, other: Self, max_abs_diff: Self) -> bool {
        self.0.abs_diff(other.0) as i128 <= max_abs_diff.0 as i128
    }
}
