//! 128-bit intermediates, so that a sum of products is rounded only once.

use crate::{Fp, precise};

/// The exact product, with 32 fractional bits.
#[inline]
pub(crate) const fn product(a: Fp, b: Fp) -> i128 {
    a.0 as i128 * b.0 as i128
}

/// `value / 2^bits`, to nearest with ties away from zero. `value` must leave room for the half.
#[inline]
pub(crate) const fn round_shift(value: i128, bits: u32) -> i128 {
    (value + ((1 << (bits - 1)) + (value >> 127))) >> bits
}

/// [`round_shift`] in 64 bits.
#[inline]
pub(crate) const fn round_shift_64(value: i64, bits: u32) -> i64 {
    (value + (1 << (bits - 1)) + (value >> 63)) >> bits
}

/// Negates without a branch, as signs are rarely predictable.
#[inline]
pub(crate) const fn negate_if(condition: bool, value: i64) -> i64 {
    let mask = -(condition as i64);
    (value ^ mask) - mask
}

/// `dividend / divisor`, to nearest with ties away from zero. `divisor` must not be zero.
pub(crate) const fn divide_rounded(dividend: i128, divisor: i128) -> i128 {
    let magnitude = divisor.unsigned_abs();
    let quotient = ((dividend.unsigned_abs() + magnitude / 2) / magnitude) as i128;
    if (dividend ^ divisor) < 0 { quotient.wrapping_neg() } else { quotient }
}

/// Rounds a value with `frac_bits` fractional bits, more than 16, to an [`Fp`].
#[inline]
#[track_caller]
pub(crate) const fn to_fp(value: i128, frac_bits: u32) -> Fp {
    let bits = frac_bits - Fp::FRAC_BITS;
    match value.checked_add((1 << (bits - 1)) + (value >> 127)) {
        Some(biased) => Fp::narrow(biased >> bits),
        None => crate::scalar::saturated(false),
    }
}

/// The sum of up to four products, with 32 fractional bits.
#[inline]
pub(crate) fn dot_wide<const N: usize>(a: [Fp; N], b: [Fp; N]) -> i128 {
    // Two products always fit, so summing in pairs saturates only if the whole sum overflows.
    let term = |i: usize| if i < N { product(a[i], b[i]) } else { 0 };
    term(0).saturating_add(term(1)).saturating_add(term(2).saturating_add(term(3)))
}

/// The sum of up to four products, rounded once.
#[inline]
#[track_caller]
pub(crate) fn dot<const N: usize>(a: [Fp; N], b: [Fp; N]) -> Fp {
    to_fp(dot_wide(a, b), 32)
}

/// `a * b - c * d`, rounded once.
#[inline]
#[track_caller]
pub(crate) fn difference_of_products(a: Fp, b: Fp, c: Fp, d: Fp) -> Fp {
    to_fp(product(a, b) - product(c, d), 32)
}

/// The square root, to nearest.
#[inline]
pub(crate) const fn sqrt_rounded(value: u128) -> u128 {
    if value <= u64::MAX as u128 {
        let root = precise::sqrt_u64(value as u64);
        return (root + (value as u64 - root * root > root) as u64) as u128;
    }
    let root = precise::sqrt_u128(value);
    root + (value - root * root > root) as u128
}

#[inline]
fn sum_of_squares<const N: usize>(components: [Fp; N]) -> u128 {
    components.iter().fold(0, |sum: u128, &c| sum.saturating_add(product(c, c) as u128))
}

/// The Euclidean length, correctly rounded.
#[inline]
#[track_caller]
pub(crate) fn length<const N: usize>(components: [Fp; N]) -> Fp {
    Fp::narrow(sqrt_rounded(sum_of_squares(components)) as i128)
}

/// The same direction at length 1, or `None` if every component is zero.
#[inline]
pub(crate) fn normalize<const N: usize>(components: [Fp; N]) -> Option<[Fp; N]> {
    // With 30 bits each, four squares fit 64 bits.
    let scaled = rescale(components, 29)?;
    let (mantissa, shift) = precise::inverse_sqrt(scaled.iter().map(|c| (c.0 * c.0) as u64).sum());
    Some(scaled.map(|c| Fp(round_shift_64(c.0 * i64::from(mantissa), shift - Fp::FRAC_BITS))))
}

/// Whether the length is within 8 raw units of 1.
#[inline]
pub(crate) fn is_normalized<const N: usize>(components: [Fp; N]) -> bool {
    sum_of_squares(components).abs_diff(1 << 32) <= 16 << 16
}

/// The same direction at the given length. Zero stays zero.
pub(crate) fn with_length<const N: usize>(components: [Fp; N], wanted: Fp) -> [Fp; N] {
    let Some(scaled) = rescale(components, 60) else { return components };
    let length = length(scaled);
    scaled.map(|c| c.mul_div(wanted, length))
}

/// The part of `vector` along `direction`, or zero if there is no direction.
pub(crate) fn project<const N: usize>(vector: [Fp; N], direction: [Fp; N]) -> [Fp; N] {
    let Some(scaled) = rescale(direction, 60) else { return direction };
    let length = length(scaled);
    // Four spare bits keep the rounding of the distance out of the result.
    let along = divide_rounded(dot_wide(vector, scaled), i128::from(length.0 >> 4));
    scaled
        .map(|c| Fp::narrow(divide_rounded(along * i128::from(c.0 / 4), i128::from(length.0) * 4)))
}

/// Scales by a power of two to put the largest component's top bit at `top_bit`. `None` for zero.
#[inline]
pub(crate) fn rescale<const N: usize>(components: [Fp; N], top_bit: u32) -> Option<[Fp; N]> {
    let all_bits = components.iter().fold(0, |bits, c| bits | c.0.unsigned_abs());
    let headroom = 63 - all_bits.checked_ilog2()?;
    Some(components.map(|c| {
        let magnitude = (c.0.unsigned_abs() << headroom >> (63 - top_bit)) as i64;
        Fp(if c.0 < 0 { -magnitude } else { magnitude })
    }))
}
