//! From angles to directions and back.

use fixed::consts;

use crate::tables::{ATAN, SINE, VALUE_BITS};
use crate::wide::{negate_if, round_shift_64};

/// π with `VALUE_BITS` fractional bits.
const PI: i64 = (consts::PI.to_bits() >> (126 - VALUE_BITS)) as i64;
/// 2π with 28 fractional bits.
const TAU_Q28: i64 = (consts::TAU.to_bits() >> (125 - 28)) as i64;

/// An angle of `magnitude / 2^frac_bits` radians as a fraction of a turn, in units of 2^-128.
///
/// Whole turns wrap away in the multiplication, so the largest angles cost and lose nothing.
#[inline]
pub(crate) const fn phase(magnitude: u64, frac_bits: u32) -> u128 {
    (consts::FRAC_1_TAU.to_bits() >> frac_bits).wrapping_mul(magnitude as u128)
}

/// The nearest tabulated angle's sine and cosine (Q30), and the radians from it to `phase` (Q36).
#[inline]
pub(crate) const fn nearest_entry(phase: u128) -> (i64, i64, i64) {
    const STEPS: usize = SINE.len();
    const STEP_BITS: u32 = STEPS.ilog2();
    let turns = (phase >> 64) as u64;
    let index = (turns.wrapping_add(1 << (63 - STEP_BITS)) >> (64 - STEP_BITS)) as usize;
    let turns_q40 = (turns << STEP_BITS) as i64 >> (24 + STEP_BITS);
    (SINE[index] as i64, SINE[(index + STEPS / 4) % STEPS] as i64, (turns_q40 * TAU_Q28) >> 32)
}

/// The sine and cosine in Q1.30 of `angle / 2^frac_bits` radians.
#[inline]
pub(crate) const fn sin_cos_scaled(angle: i64, frac_bits: u32) -> (i32, i32) {
    let (sin, cos, offset) = nearest_entry(phase(angle.unsigned_abs(), frac_bits));
    // The offset d is under 0.0062, so 1 - cos d = d²/2 and sin d = d - d³/6 to within 6e-11.
    let versine = (offset * offset) >> 37;
    let offset_sine = offset - ((((offset * versine) >> 36) * (65_536 / 3)) >> 16);
    let sine = sin + round_shift_64(cos * offset_sine - sin * versine, 36);
    let cosine = cos - round_shift_64(sin * offset_sine + cos * versine, 36);
    (negate_if(angle < 0, sine) as i32, cosine as i32)
}

/// The sine and cosine in Q1.30 of an angle in radians with 32 fractional bits, within 1.2 units.
///
/// Negating the angle negates the sine exactly and keeps the cosine.
#[inline]
pub const fn sin_cos(angle_q32: i64) -> (i32, i32) {
    sin_cos_scaled(angle_q32, 32)
}

/// The angle of `(x, y)` in radians with `frac_bits` fractional bits.
#[inline]
pub(crate) const fn atan2_scaled(y: i64, x: i64, frac_bits: u32) -> i64 {
    let (rise, run) = (y.unsigned_abs(), x.unsigned_abs());
    let steep = rise > run;
    let (small, large) = if steep { (run, rise) } else { (rise, run) };
    if large == 0 {
        return 0;
    }
    // The divisor is rounded up, which keeps the ratio under 1, where the table ends.
    let zeros = large.leading_zeros();
    let ratio = (small << zeros) / ((large << zeros >> 32) + 1);
    let in_octant = ATAN.at(ratio << 32);
    let in_quadrant = negate_if(steep, in_octant) + steep as i64 * (PI / 2);
    let in_half = negate_if(x < 0, in_quadrant) + (x < 0) as i64 * PI;
    let dropped = VALUE_BITS - frac_bits;
    negate_if(y < 0, (in_half + (1 << (dropped - 1))) >> dropped)
}

/// The angle from +x to `(x, y)`, in radians with 32 fractional bits, within 2^-30.
///
/// `x` and `y` may have any common scale. The result lies in `-π..=π`, and is 0 at the origin.
#[inline]
pub const fn atan2(y: i64, x: i64) -> i64 {
    atan2_scaled(y, x, 32)
}
