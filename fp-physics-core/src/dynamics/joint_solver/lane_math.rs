//! The arithmetic of the joint solver, in lanes.
//!
//! Every product is clamped to [`BOUND`], and every factor is at most twice that. So a sum of eight
//! products fits 64 bits and a sum of three results fits 32, whatever the state is.

use crate::foundation::{Lanes, SoftFloat};

/// What [`Lanes::narrow_clamped`] holds its result to.
pub(super) const BOUND: i32 = (1 << 29) - 1;
/// The fractional bits of a direction, a rotation and a fraction.
pub(super) const UNIT_BITS: u32 = 28;
/// The fractional bits of an angle in a row, which reaches 128 radians.
pub(super) const ANGLE_BITS: u32 = 22;
/// The fractional bits of an entry of the matrix `K`, which reaches 8,192.
pub(super) const MATRIX_BITS: u32 = 16;
/// The least pivot that [`Factor::inverse`] takes: 1/1,024.
pub(super) const MIN_PIVOT: i32 = 1 << 6;
/// The fractional bits of a [`Factor`]'s scale.
const SCALE_BITS: u32 = 16;

/// A constant given in thousandths, with [`UNIT_BITS`].
#[inline(always)]
pub(super) fn per_mille<L: Lanes>(thousandths: i64) -> L {
    L::splat(((thousandths << UNIT_BITS) / 1000) as i32)
}

/// `a b / 2^bits`.
#[inline(always)]
pub(super) fn mul<L: Lanes>(a: L, b: L, bits: u32) -> L {
    L::narrow_clamped(a.times(b), bits)
}

/// `a·b / 2^bits`, over the first `count` components, of which there is at least one.
#[inline(always)]
pub(super) fn dot<L: Lanes>(a: &[L], b: &[L], count: usize, bits: u32) -> L {
    let mut sum = a[0].times(b[0]);
    for (&a, &b) in a[1..count].iter().zip(&b[1..count]) {
        sum = sum + a.times(b);
    }
    L::narrow_clamped(sum, bits)
}

/// A [`dot`] over at most `count` of `b`'s components. It unrolls where `b`'s length is a constant.
#[inline(always)]
pub(super) fn leading_dot<L: Lanes>(a: &[L], b: &[L], count: usize, bits: u32) -> L {
    let mut sum = a[0].times(b[0]);
    for index in 1..b.len() {
        if index >= count {
            break;
        }
        sum = sum + a[index].times(b[index]);
    }
    L::narrow_clamped(sum, bits)
}

/// `a × b / 2^bits`, in 3D.
#[inline(always)]
pub(super) fn cross<const D: usize, L: Lanes>(a: &[L; D], b: &[L; D], bits: u32) -> [L; D] {
    let mut product = *a;
    for (axis, product) in product.iter_mut().enumerate() {
        let (next, last) = ((axis + 1) % D, (axis + 2) % D);
        *product = L::narrow_clamped(a[next].times(b[last]) - a[last].times(b[next]), bits);
    }
    product
}

/// `vector factor / 2^bits`.
#[inline(always)]
pub(super) fn scaled<const D: usize, L: Lanes>(mut vector: [L; D], factor: L, bits: u32) -> [L; D] {
    for component in &mut vector {
        *component = mul(*component, factor, bits);
    }
    vector
}

#[inline(always)]
pub(super) fn bounded<L: Lanes>(value: L) -> L {
    value.clamp_to(L::splat(BOUND))
}

#[inline(always)]
pub(super) fn abs<L: Lanes>(value: L) -> L {
    value.max(L::zero() - value)
}

/// Where a vector is longer than `limit`.
#[inline(always)]
pub(super) fn is_longer<const D: usize, L: Lanes>(vector: &[L; D], limit: L) -> L::Mask {
    let mut spare = limit.times(limit);
    for &component in vector {
        spare = spare - component.times(component);
    }
    L::narrow_clamped(spare, 3).less_than(L::zero())
}

/// A vector's length, up to 23% over.
#[inline(always)]
pub(super) fn rough_length<const D: usize, L: Lanes>(vector: &[L; D]) -> L {
    let (mut sum, mut largest) = (L::zero(), L::zero());
    for &component in vector {
        (sum, largest) = (sum + abs(component).shift_right(1), largest.max(abs(component)));
    }
    bounded(sum + largest.shift_right(1))
}

/// `top / 2^floor(log2(size))`, for a positive `size`.
#[inline(always)]
fn over_power_of_two<L: Lanes>(top: i32, mut size: L) -> L {
    let mut quotient = L::splat(top);
    for bits in [16, 8, 4, 2, 1] {
        let is_small = size.less_than(L::splat(1 << bits));
        size = L::select(is_small, size, size.shift_right(bits));
        quotient = L::select(is_small, quotient, quotient.shift_right(bits));
    }
    quotient
}

/// The direction of a vector, or zero, and its length in the vector's own format.
#[inline(always)]
pub(super) fn normalised<const D: usize, L: Lanes>(vector: &[L; D]) -> ([L; D], L) {
    let mut largest = L::zero();
    for &component in vector {
        largest = largest.max(abs(component));
    }
    // The largest component becomes 1/2 to 1, and so the square 1/4 to 3.
    let near_unit = scaled(*vector, over_power_of_two(1 << 30, largest), 3);
    let half_square = dot(&near_unit, &near_unit, D, UNIT_BITS + 1);
    let square = (half_square + half_square).max(per_mille(250));
    // Three lines are within 5% of 1/√square, and each Newton step squares the error.
    let mut inverse = L::zero();
    for (start, slope) in [(2350, 1720), (1400, 360), (1020, 150)] {
        inverse = inverse.max(per_mille::<L>(start) - square.scale(per_mille(slope), UNIT_BITS));
    }
    for _ in 0..3 {
        let error = square.scale(inverse, UNIT_BITS).scale(inverse, UNIT_BITS);
        inverse = inverse.scale(per_mille::<L>(3000) - error, UNIT_BITS + 1);
    }
    let direction = scaled(near_unit, inverse, UNIT_BITS);
    (direction, dot(vector, &direction, D, UNIT_BITS))
}

/// `√(a b)` rounded down, for factors that are not negative.
#[inline(always)]
pub(super) fn geometric_mean<L: Lanes>(a: L, b: L) -> L {
    let (square, mut root) = (a.times(b), L::zero());
    for bit in (0..29).rev() {
        let trial = root + L::splat(1 << bit);
        let is_over = L::narrow_clamped(square - trial.times(trial), 3).less_than(L::zero());
        root = L::select(is_over, root, trial);
    }
    root
}

/// π with [`UNIT_BITS`].
const HALF_TURN: i32 = 843_314_857;

/// The angle of a vector no longer than 2, with [`ANGLE_BITS`], by CORDIC rotations.
#[inline(always)]
pub(super) fn angle_of<L: Lanes>(x: L, y: L) -> L {
    /// `atan(2^-i)`. From the last on, it is `2^-i` to within the format.
    const ANGLES: [i32; 10] = [
        210_828_714,
        124_459_457,
        65_760_959,
        33_381_290,
        16_755_422,
        8_385_879,
        4_193_963,
        2_097_109,
        1_048_571,
        524_287,
    ];
    let zero = L::zero();
    let (is_behind, half_turn) = (x.less_than(zero), L::splat(HALF_TURN));
    let mut angle =
        L::select(is_behind, L::select(y.less_than(zero), zero - half_turn, half_turn), zero);
    let (mut x, mut y) = (abs(x), L::select(is_behind, zero - y, y));
    for step in 0..=ANGLE_BITS {
        let turn = L::splat(ANGLES.get(step as usize).copied().unwrap_or(1 << (UNIT_BITS - step)));
        let (is_below, across) = (y.less_than(zero), x.shift_right(step));
        (x, y) = (x + abs(y).shift_right(step), L::select(is_below, y + across, y - across));
        angle = L::select(is_below, angle - turn, angle + turn);
    }
    angle.scale(L::splat(1), UNIT_BITS - ANGLE_BITS)
}

/// An angle of under three half turns, the short way round.
#[inline(always)]
pub(super) fn wrapped<L: Lanes>(angle: L) -> L {
    let half_turn = L::splat(HALF_TURN >> (UNIT_BITS - ANGLE_BITS));
    let turn = L::splat((HALF_TURN >> (UNIT_BITS - ANGLE_BITS - 1)) + 1);
    let angle = L::select(half_turn.less_than(angle), angle - turn, angle);
    L::select(angle.less_than(L::zero() - half_turn), angle + turn, angle)
}

/// A multiplier from 0 to 8,192 that keeps its precision when it is small: a fraction, and a power
/// of two.
#[derive(Clone, Copy)]
pub(super) struct Factor<L> {
    pub fraction: L,
    pub scale: L,
}

impl Factor<i32> {
    /// A value that is not negative, held to the range.
    #[inline(always)]
    pub(super) fn new(value: SoftFloat) -> Self {
        let (mantissa, exponent) = value.to_parts();
        let (fraction, bits) = (mantissa >> (31 - UNIT_BITS), exponent + 31 + SCALE_BITS as i32);
        match bits {
            ..0 => Self { fraction: fraction >> (-bits).min(31), scale: 1 },
            0..=29 => Self { fraction, scale: 1 << bits },
            _ => Self { fraction: fraction.signum() << UNIT_BITS, scale: 1 << 29 },
        }
    }
}

impl<L: Lanes> Factor<L> {
    /// The inverse of an entry of `K` that is at least [`MIN_PIVOT`].
    #[inline(always)]
    pub(super) fn inverse(pivot: L) -> Self {
        let scale = over_power_of_two(1 << 26, pivot.shift_right(6));
        // From 1 to 2. A line is within 1/17 of its inverse, and each Newton step squares the error.
        let value = pivot.scale(scale, 4);
        let mut fraction = per_mille::<L>(1412) - value.scale(per_mille(471), UNIT_BITS);
        for _ in 0..3 {
            let error = value.scale(fraction, UNIT_BITS);
            fraction = fraction.scale(per_mille::<L>(2000) - error, UNIT_BITS);
        }
        Self { fraction, scale }
    }

    /// The product with a value of up to 2^30.
    #[inline(always)]
    pub(super) fn apply(self, value: L) -> L {
        self.apply_shifted(value, 0)
    }

    /// The product, with so many more fractional bits than `value` has.
    #[inline(always)]
    pub(super) fn apply_shifted(self, value: L, bits: u32) -> L {
        mul(value.scale(self.fraction, UNIT_BITS), self.scale, SCALE_BITS - bits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::foundation::Portable;
    use fp_math::Rng;

    fn float(value: Portable, bits: u32) -> f64 {
        let mut raw = 0;
        Portable::scatter([value; 4], |_, quad| raw = quad[0]);
        f64::from(raw) / 2f64.powi(bits as i32)
    }

    #[test]
    fn roots_inverses_and_angles_agree_with_floats() {
        let mut rng = Rng::new(1);
        for _ in 0..5000 {
            let shift = 2 + rng.next_u64() % 24;
            let vector = [(); 3].map(|()| Portable::splat(rng.next_u64() as i32 >> shift));
            let [x, y, z] = vector.map(|it| float(it, 0));
            let (exact, (direction, length)) =
                ((x * x + y * y + z * z).sqrt(), normalised(&vector));
            assert!((float(length, 0) - exact.min(BOUND.into())).abs() <= 1.0 + exact * 1e-7);
            assert!((float(direction[0], UNIT_BITS) - x / exact).abs() < 1e-7);
            assert!(
                (float(rough_length(&vector), 0) - exact.min(BOUND.into())).abs()
                    <= 2.0 + exact * 0.23
            );
            assert!(
                (float(geometric_mean(abs(vector[0]), abs(vector[1])), 0) - (x * y).abs().sqrt())
                    .abs()
                    <= 2.0
            );

            let [cosine, sine] = normalised(&[vector[0], vector[1]]).0;
            assert!((float(angle_of(cosine, sine), ANGLE_BITS) - y.atan2(x)).abs() < 1e-6);

            let pivot = abs(vector[2]).max(Portable::splat(MIN_PIVOT));
            let quotient = float(Factor::inverse(pivot).apply(pivot), MATRIX_BITS);
            assert!((quotient - 1.0).abs() <= 2e-5 + 1.0 / float(pivot, 0));
        }
    }
}
