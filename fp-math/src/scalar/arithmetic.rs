//! Arithmetic on [`Fp`] in its saturating, checked and wrapping forms.

use super::Fp;
use crate::wide::{divide_rounded, product, round_shift};

/// The result of an overflow. Every saturating operation ends here.
#[cold]
#[inline]
#[track_caller]
pub(crate) const fn saturated(negative: bool) -> Fp {
    if cfg!(feature = "overflow-panics") {
        panic!("Fp overflow or division by zero (the `overflow-panics` feature is on)");
    }
    if negative { Fp::MIN } else { Fp::MAX }
}

#[inline]
const fn in_range(raw: i128) -> Option<Fp> {
    if raw as i64 as i128 == raw && raw as i64 != i64::MIN { Some(Fp(raw as i64)) } else { None }
}

/// `a * b` in raw units, before any range check.
#[inline]
const fn multiply(a: Fp, b: Fp) -> i128 {
    // A 128-bit product is a library call on 32-bit targets.
    if cfg!(target_pointer_width = "32") && a.0 as i32 as i64 == a.0 && b.0 as i32 as i64 == b.0 {
        return a.mul_small(b).0 as i128;
    }
    round_shift(product(a, b), Fp::FRAC_BITS)
}

// The operator traits cannot be called in constants, so these carry their names.
#[allow(clippy::should_implement_trait)]
impl Fp {
    /// A wide raw value, saturated.
    #[inline]
    #[track_caller]
    pub(crate) const fn narrow(raw: i128) -> Self {
        match in_range(raw) {
            Some(value) => value,
            None => saturated(raw < 0),
        }
    }

    /// `-self`, for use in constants.
    #[inline]
    pub const fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }

    /// `self + rhs`, for use in constants.
    #[inline]
    #[track_caller]
    pub const fn add(self, rhs: Self) -> Self {
        match self.checked_add(rhs) {
            Some(sum) => sum,
            None => saturated(self.0 < 0 || rhs.0 < 0),
        }
    }

    /// `self - rhs`, for use in constants.
    #[inline]
    #[track_caller]
    pub const fn sub(self, rhs: Self) -> Self {
        match self.checked_sub(rhs) {
            Some(difference) => difference,
            None => saturated(self.0 < rhs.0),
        }
    }

    /// `self * rhs`, for use in constants.
    #[inline]
    #[track_caller]
    pub const fn mul(self, rhs: Self) -> Self {
        match self.checked_mul(rhs) {
            Some(product) => product,
            None => saturated((self.0 ^ rhs.0) < 0),
        }
    }

    /// `self / rhs`, for use in constants.
    #[inline]
    #[track_caller]
    pub const fn div(self, rhs: Self) -> Self {
        match self.checked_div(rhs) {
            Some(quotient) => quotient,
            None if self.0 == 0 && !cfg!(feature = "overflow-panics") => Self::ZERO,
            None => saturated((self.0 ^ rhs.0) < 0),
        }
    }

    /// `self + rhs`, or `None` on overflow.
    #[inline]
    pub const fn checked_add(self, rhs: Self) -> Option<Self> {
        match self.0.checked_add(rhs.0) {
            Some(sum) if sum != i64::MIN => Some(Self(sum)),
            _ => None,
        }
    }

    /// `self - rhs`, or `None` on overflow.
    #[inline]
    pub const fn checked_sub(self, rhs: Self) -> Option<Self> {
        match self.0.checked_sub(rhs.0) {
            Some(difference) if difference != i64::MIN => Some(Self(difference)),
            _ => None,
        }
    }

    /// `self * rhs`, or `None` on overflow.
    #[inline]
    pub const fn checked_mul(self, rhs: Self) -> Option<Self> {
        in_range(multiply(self, rhs))
    }

    /// `self / rhs`, or `None` on overflow or if `rhs` is zero.
    #[inline]
    pub const fn checked_div(self, rhs: Self) -> Option<Self> {
        if rhs.0 == 0 {
            return None;
        }
        let (dividend, divisor) = (self.0.unsigned_abs(), rhs.0.unsigned_abs());
        // Below 2^31 the scaled dividend fits 64 bits, and no quotient can overflow.
        if dividend < 1 << 47 {
            let quotient = (((dividend << Self::FRAC_BITS) + divisor / 2) / divisor) as i64;
            return Some(Self(if (self.0 ^ rhs.0) < 0 { -quotient } else { quotient }));
        }
        in_range(divide_rounded((self.0 as i128) << Self::FRAC_BITS, rhs.0 as i128))
    }

    /// `self + rhs`, modulo 2^64 raw units.
    #[inline]
    pub const fn wrapping_add(self, rhs: Self) -> Self {
        Self(self.0.wrapping_add(rhs.0))
    }

    /// `self - rhs`, modulo 2^64 raw units.
    #[inline]
    pub const fn wrapping_sub(self, rhs: Self) -> Self {
        Self(self.0.wrapping_sub(rhs.0))
    }

    /// `self * rhs`, modulo 2^64 raw units.
    #[inline]
    pub const fn wrapping_mul(self, rhs: Self) -> Self {
        Self(multiply(self, rhs) as i64)
    }

    /// `self / rhs`, modulo 2^64 raw units. Division by zero saturates, as for `/`.
    #[inline]
    #[track_caller]
    pub const fn wrapping_div(self, rhs: Self) -> Self {
        if rhs.0 == 0 {
            return self.div(rhs);
        }
        Self(divide_rounded((self.0 as i128) << Self::FRAC_BITS, rhs.0 as i128) as i64)
    }

    /// `self * rhs` by one plain 64-bit multiplication.
    ///
    /// It equals `*` while the product lies within ±(2^31 - 1), and wraps beyond that.
    #[inline]
    #[track_caller]
    pub const fn mul_small(self, rhs: Self) -> Self {
        let (product, wrapped) = self.0.overflowing_mul(rhs.0);
        let (biased, carried) = product.overflowing_add(Self::HALF.0 + (product >> 63));
        if cfg!(feature = "overflow-panics") && (wrapped || carried) {
            return saturated(false);
        }
        Self(biased >> Self::FRAC_BITS)
    }

    /// `self * factor / divisor`, rounded once and with no overflow in between.
    #[inline]
    #[track_caller]
    pub const fn mul_div(self, factor: Self, divisor: Self) -> Self {
        if divisor.0 == 0 {
            return Self(self.0.signum() * factor.0.signum()).div(divisor);
        }
        Self::narrow(divide_rounded(product(self, factor), divisor.0 as i128))
    }

    /// `1 / self`.
    #[inline]
    #[track_caller]
    pub const fn recip(self) -> Self {
        Self::ONE.div(self)
    }

    /// The remainder in `0..rhs.abs()`, or 0 if `rhs` is zero.
    #[inline]
    pub const fn rem_euclid(self, rhs: Self) -> Self {
        match self.0.checked_rem_euclid(rhs.0) {
            Some(remainder) => Self(remainder),
            None => Self::ZERO,
        }
    }

    /// The value halfway to `other`, rounded toward zero. It cannot overflow.
    #[inline]
    pub const fn midpoint(self, other: Self) -> Self {
        Self(self.0.midpoint(other.0))
    }

    /// Linear interpolation: exactly `self` at `t = 0` and `end` at `t = 1`. `t` is not clamped.
    #[inline]
    #[track_caller]
    pub const fn lerp(self, end: Self, t: Self) -> Self {
        let travel = (end.0 as i128 - self.0 as i128) * t.0 as i128;
        Self::narrow(self.0 as i128 + round_shift(travel, Self::FRAC_BITS))
    }
}
