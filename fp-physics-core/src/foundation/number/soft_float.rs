//! A number with its own exponent, computed in integers.

use super::{Length, round_shift, wide};
use core::{
    cmp::Ordering,
    ops::{Add, Div, Mul, Neg, Sub},
};
use fp_arena::state;
use fp_math::{Fp, precise::sqrt_u64};

/// `mantissa * 2^exponent`, for quantities that span too many orders of magnitude for one fixed
/// format. It is for set-up and conversion; inner loops only [`scale`](Self::scale) by it.
#[state]
#[derive(Hash)]
pub struct SoftFloat {
    /// Zero, or of magnitude `2^30..2^31`.
    mantissa: i32,
    exponent: i32,
}

impl SoftFloat {
    /// Zero.
    pub const ZERO: Self = Self { mantissa: 0, exponent: 0 };
    /// One.
    pub const ONE: Self = Self::from_int(1);
    /// π.
    pub const PI: Self = Self::from_fixed(3_373_259_426, 30);
    /// Where [`scale`](Self::scale) saturates.
    const SATURATED: i64 = 1 << 62;

    /// `value * 2^exponent`, rounded to 31 bits.
    #[inline]
    const fn normalized(value: i64, exponent: i32) -> Self {
        if value == 0 {
            return Self::ZERO;
        }
        let zeros = value.unsigned_abs().leading_zeros();
        let rounded = (((value.unsigned_abs() << zeros) >> 32) + 1) >> 1;
        let carry = (rounded >> 31) as u32;
        let magnitude = (rounded >> carry) as i32;
        Self {
            mantissa: if value < 0 { -magnitude } else { magnitude },
            exponent: exponent + 33 + carry as i32 - zeros as i32,
        }
    }

    /// An integer.
    #[inline]
    pub const fn from_int(value: i64) -> Self {
        Self::normalized(value, 0)
    }

    /// `raw / 2^fraction_bits`.
    #[inline]
    pub const fn from_fixed(raw: i64, fraction_bits: u32) -> Self {
        Self::normalized(raw, -(fraction_bits as i32))
    }

    /// `raw / 2^fraction_bits`.
    #[inline]
    pub const fn from_wide(raw: i128, fraction_bits: u32) -> Self {
        let excess = 66u32.saturating_sub(raw.unsigned_abs().leading_zeros());
        Self::normalized((raw >> excess) as i64, excess as i32 - fraction_bits as i32)
    }

    /// The same value, to 31 bits.
    #[inline]
    pub const fn from_fp(value: Fp) -> Self {
        Self::from_fixed(value.raw(), 16)
    }

    /// `numerator / denominator`.
    pub fn ratio(numerator: i64, denominator: i64) -> Self {
        Self::from_int(numerator) / Self::from_int(denominator)
    }

    /// `self * 2^bits`.
    #[inline(always)]
    pub const fn shifted(self, bits: i32) -> Self {
        Self { exponent: if self.mantissa == 0 { 0 } else { self.exponent + bits }, ..self }
    }

    /// `self * value`, rounded to nearest and saturated at ±2^62.
    #[inline(always)]
    pub fn scale(self, value: i64) -> i64 {
        // The two common cases need no 128-bit shift, and give the same bits.
        let (product, shift) = match self.exponent {
            -95..=-33 => {
                ((wide(value, i64::from(self.mantissa) << 32) >> 64) as i64, -33 - self.exponent)
            }
            -32..=-1 if value as i32 as i64 == value => {
                (value * i64::from(self.mantissa), -1 - self.exponent)
            }
            _ if self.is_zero() => return 0,
            _ => return self.scale_wide(value),
        };
        ((product >> shift) + 1) >> 1
    }

    #[inline(never)]
    fn scale_wide(self, value: i64) -> i64 {
        let product = wide(value, self.mantissa.into());
        let limit = i128::from(Self::SATURATED);
        let scaled = if self.exponent < 0 {
            ((product >> (-1 - self.exponent).min(127)) + 1) >> 1
        } else {
            product.clamp(-limit, limit) << self.exponent.min(62)
        };
        scaled.clamp(-limit, limit) as i64
    }

    /// The raw value with this many fractional bits, saturated at ±2^62.
    #[inline]
    pub fn to_fixed(self, fraction_bits: u32) -> i64 {
        let shifted = self.shifted(fraction_bits as i32);
        match shifted.exponent {
            0..=30 => i64::from(shifted.mantissa) << shifted.exponent,
            _ => shifted.scale(1),
        }
    }

    /// The nearest `Fp`, saturated at ±2^46.
    #[inline]
    pub fn to_fp(self) -> Fp {
        Fp::from_raw(self.to_fixed(16))
    }

    /// The nearest length, saturated at ±2^30.
    #[inline]
    pub fn to_length(self) -> Length {
        Length(self.to_fixed(Length::BITS))
    }

    /// `(mantissa, exponent)`.
    #[inline]
    pub const fn to_parts(self) -> (i32, i32) {
        (self.mantissa, self.exponent)
    }

    /// Whether it is zero.
    #[inline(always)]
    pub const fn is_zero(self) -> bool {
        self.mantissa == 0
    }

    /// Whether untrusted bits are a number with a magnitude that the engine could have made.
    pub const fn is_valid(self) -> bool {
        let is_normal = self.mantissa.unsigned_abs() >> 30 == 1;
        (is_normal && self.exponent.unsigned_abs() <= 512) || (self.is_zero() && self.exponent == 0)
    }

    /// The magnitude.
    #[inline]
    pub const fn abs(self) -> Self {
        Self { mantissa: self.mantissa.abs(), ..self }
    }

    /// `1 / self`, or zero for zero.
    #[inline]
    pub fn recip(self) -> Self {
        Self::ONE / self
    }

    /// The square root, or zero for a negative number.
    pub fn sqrt(self) -> Self {
        let shift = 32 + (self.exponent & 1);
        let root = sqrt_u64((self.mantissa.max(0) as u64) << shift);
        Self::normalized(root as i64, (self.exponent - shift) / 2)
    }
}

impl Mul for SoftFloat {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        let product = i64::from(self.mantissa) * i64::from(other.mantissa);
        Self::normalized(product, self.exponent + other.exponent)
    }
}

impl Div for SoftFloat {
    type Output = Self;
    /// Zero if the divisor is.
    #[inline]
    fn div(self, other: Self) -> Self {
        let quotient = (i64::from(self.mantissa) << 32).checked_div(other.mantissa.into());
        Self::normalized(quotient.unwrap_or(0), self.exponent - other.exponent - 32)
    }
}

impl Add for SoftFloat {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        let is_larger = other.is_zero() || (!self.is_zero() && self.exponent >= other.exponent);
        let (large, small) = if is_larger { (self, other) } else { (other, self) };
        let distance = large.exponent.abs_diff(small.exponent).min(62);
        let aligned = round_shift(i64::from(small.mantissa) << 30, distance);
        Self::normalized((i64::from(large.mantissa) << 30) + aligned, large.exponent - 30)
    }
}

impl Neg for SoftFloat {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self { mantissa: -self.mantissa, ..self }
    }
}

impl Sub for SoftFloat {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Ord for SoftFloat {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |it: &Self| {
            let sign = it.mantissa.signum();
            (sign, i64::from(sign) * i64::from(it.exponent), it.mantissa)
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for SoftFloat {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl core::iter::Sum for SoftFloat {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fp_math::Rng;

    fn float(real: SoftFloat) -> f64 {
        f64::from(real.mantissa) * 2f64.powi(real.exponent)
    }

    #[test]
    fn arithmetic_agrees_with_floats() {
        let mut rng = Rng::new(1);
        let mut random = || {
            let bits = rng.next_u64();
            SoftFloat::from_fixed(bits as i64 >> (bits % 60), (bits >> 8) as u32 % 90)
        };
        for _ in 0..20_000 {
            let (a, b) = (random(), random());
            let (x, y) = (float(a), float(b));
            let close = |real: SoftFloat, exact: f64| {
                real.is_valid() && (float(real) - exact).abs() <= exact.abs() * 1e-9
            };
            assert!(close(a * b, x * y) && close(a + b, x + y) && close(a - b, x - y));
            assert!(close(a.abs().sqrt(), x.abs().sqrt()));
            assert_eq!(a.to_fixed(20), a.shifted(20).scale_wide(1));
            assert!(close(a / b, if y == 0.0 { 0.0 } else { x / y }));
            assert_eq!(Some(a.cmp(&b)), x.partial_cmp(&y));
            assert_eq!(a.scale(y as i64), a.scale_wide(y as i64));
            let scaled = (x * 1000.0).clamp(-(2f64.powi(62)), 2f64.powi(62));
            assert!((a.scale(1000) as f64 - scaled).abs() <= 0.5 + scaled.abs() * 1e-15);
        }
    }
}
