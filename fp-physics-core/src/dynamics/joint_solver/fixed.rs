//! The joint solver's arithmetic: 64-bit numbers with 32 fractional bits, and 128-bit sums.
//!
//! Sums are truncated. That is 4,096 times finer than a body's speed, which is rounded.

use crate::foundation::wide;

pub(super) const ONE: i64 = 1 << 32;

/// `sum / 2^SHIFT`, held to `±2^BITS`. Together they must make at least 64.
#[inline(always)]
pub(super) fn held<const SHIFT: u32, const BITS: u32>(sum: i128) -> i64 {
    let (high, bound) = ((sum >> 64) as i64, 1 << (SHIFT + BITS - 64));
    if (-bound..bound).contains(&high) { (sum >> SHIFT) as i64 } else { saturated(high, BITS) }
}

#[cold]
fn saturated(sign: i64, bits: u32) -> i64 {
    sign.signum() << bits
}

/// The product, held to ±2^26 so that a few can be added.
#[inline(always)]
pub(super) fn times(a: i64, b: i64) -> i64 {
    held::<32, 58>(wide(a, b))
}

#[inline(always)]
pub(super) fn within(value: i64, limit: i64) -> i64 {
    value.min(limit).max(-limit)
}

/// The inverse of a number of at least 2^-12, to 31 bits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Inverse {
    /// It has 48 fractional bits.
    value: i64,
    /// The bits that follow those, as a fraction of one of them in Q32.
    rest: u32,
}

impl Inverse {
    pub(super) const LEAST: i64 = ONE >> 12;
    /// For a row that moves nothing.
    pub(super) const ZERO: Self = Self { value: 0, rest: 0 };

    /// It errs low, so that a step toward a solution never overshoots.
    #[inline(always)]
    pub(super) fn new(number: i64) -> Self {
        let zeros = number.leading_zeros();
        let mantissa = (1 << 63) / (((number as u64) << zeros >> 32) + 1);
        let inverse = u128::from(mantissa) << (zeros + 17);
        Self { value: (inverse >> 32) as i64, rest: inverse as u32 }
    }

    /// `dividend / number`, held to ±2^26. It is good to 18 bits or more.
    #[inline(always)]
    pub(super) fn times(self, dividend: i64) -> i64 {
        held::<48, 58>(wide(dividend, self.value))
    }

    /// `dividend / number` in full precision, with 40 fractional bits and held to ±2^18.
    #[inline(always)]
    pub(super) fn ratio(self, dividend: i64) -> i64 {
        held::<40, 58>(wide(dividend, self.value) + (wide(dividend, self.rest.into()) >> 32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fp_math::Rng;

    #[test]
    fn quotients_agree_with_exact_ones() {
        let mut rng = Rng::new(1);
        for _ in 0..10_000 {
            let bits = rng.next_u64();
            let number = Inverse::LEAST + (bits >> (2 + bits % 42)) as i64;
            let dividend = rng.next_u64() as i64 % number;
            let exact = ((i128::from(dividend) << 40) / i128::from(number)) as i64;
            let inverse = Inverse::new(number);
            assert!((inverse.ratio(dividend) - exact).abs() <= 2 + (exact.abs() >> 29));
            assert!((inverse.times(dividend) - (exact >> 8)).abs() <= 2 + (exact.abs() >> 25));
        }
    }

    #[test]
    fn products_saturate_with_their_sign() {
        assert_eq!(times(3 * ONE, -ONE / 2), -3 * ONE / 2);
        assert_eq!([times(i64::MAX, i64::MAX), times(i64::MAX, -ONE)], [1 << 58, -1 << 58]);
    }
}
