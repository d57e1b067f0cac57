//! Square roots.

use crate::tables::{
    INVERSE_SQRT_EVEN, INVERSE_SQRT_ODD, SQRT_EVEN, SQRT_ODD, VALUE_BITS, exponent_and_fraction,
};

/// The square root, rounded down. It uses no division.
#[inline]
pub const fn sqrt_u64(x: u64) -> u64 {
    if x == 0 {
        return 0;
    }
    let (exponent, fraction) = exponent_and_fraction(x);
    let table = if exponent % 2 == 0 { &SQRT_EVEN } else { &SQRT_ODD };
    // The table is within a quarter of a unit, so this is the floor or one more.
    let doubled = table.at(fraction) as u64 >> (VALUE_BITS - 1 - exponent / 2);
    let estimate = (doubled + 1) >> 1;
    // At 2^32 the square wraps, but its distance from `x` is still right.
    let excess = x.wrapping_sub(estimate.wrapping_mul(estimate)) as i64;
    estimate - (excess < 0) as u64
}

/// The square root, rounded down. Beyond 64 bits it uses one 64-bit division.
#[inline]
pub const fn sqrt_u128(x: u128) -> u128 {
    if x <= u64::MAX as u128 {
        return sqrt_u64(x as u64) as u128;
    }
    let half_shift = x.leading_zeros() / 2;
    let scaled = x << (2 * half_shift);
    let (high, low) = ((scaled >> 64) as u64, scaled as u64);
    // One Newton step from the root of the high half gives the floor or one more (Zimmermann).
    let high_root = sqrt_u64(high);
    let remainder = high - high_root * high_root;
    let step = ((remainder << 31) | (low >> 33)) / high_root;
    let estimate = ((high_root << 32).saturating_add(step) >> half_shift) as u128;
    estimate - (estimate * estimate > x) as u128
}

/// `(mantissa, shift)` such that 1/√x is `mantissa / 2^shift`, to one part in 2^30.
///
/// `mantissa` lies in `2^30..2^31` and `shift` in `30..=62`. It uses no division. Zero gives a
/// mantissa of 0, so scaling a zero vector by the result leaves it zero.
#[inline]
pub const fn inverse_sqrt(x: u64) -> (u32, u32) {
    if x == 0 {
        return (0, 31);
    }
    let (exponent, fraction) = exponent_and_fraction(x);
    let table = if exponent % 2 == 0 { &INVERSE_SQRT_EVEN } else { &INVERSE_SQRT_ODD };
    let mantissa = crate::wide::round_shift_64(table.at(fraction), VALUE_BITS - 31) as u32;
    // A power of four gives exactly 2^31, which an `i32` could not hold.
    let carry = mantissa >> 31;
    (mantissa >> carry, 31 + exponent / 2 - carry)
}
