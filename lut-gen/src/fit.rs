//! Fits cubics to a function.

use crate::Real;

/// The fractional bits of a coefficient.
pub(crate) const COEFFICIENT_BITS: u32 = 38;

/// A segment is evaluated with a 28-bit t in 64-bit integers, which leaves this for its rise.
const MAX_RISE: i64 = 1 << 35;

/// The coefficients of 1, t, t² and t³.
pub(crate) type Cubic = [i64; 4];

/// `value` with `frac_bits` fractional bits, rounded to nearest.
pub(crate) fn quantize(value: Real, frac_bits: u32) -> i64 {
    let dropped = Real::FRAC_NBITS - frac_bits;
    (value.to_bits() + (1 << (dropped - 1))) >> dropped
}

/// One cubic for each equal part of `0..1`, through the function at t = 0, 1/3, 2/3 and 1.
///
/// Both ends are among the points, so neighbours meet and values such as atan(0) are exact.
pub(crate) fn cubics(function: fn(Real) -> Real, segments: usize) -> Vec<Cubic> {
    let thirds = 3 * segments as i128;
    let sample = |third: usize| {
        let x = ((third as i128) << Real::FRAC_NBITS) / thirds;
        function(Real::from_bits(x as i64))
    };
    (0..segments).map(|segment| through([0, 1, 2, 3].map(|i| sample(3 * segment + i)))).collect()
}

/// Newton's forward differences, expanded in powers of t.
fn through([y0, y1, y2, y3]: [Real; 4]) -> Cubic {
    let first = y1 - y0;
    let second = y2 - y1 - first;
    let third = y3 - y0 - (y2 - y1) * 3;
    let cubic = [y0, first * 3 - second * 3 / 2 + third, (second - third) * 9 / 2, third * 9 / 2]
        .map(|coefficient| quantize(coefficient, COEFFICIENT_BITS));
    let rise: i64 = cubic[1..].iter().map(|coefficient| coefficient.abs()).sum();
    assert!(rise < MAX_RISE, "a segment is too steep: give its table more segments");
    cubic
}
