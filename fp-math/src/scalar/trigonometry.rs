//! The circular functions and their inverses. Angles are in radians.

use fixed::consts;

use super::Fp;
use crate::precise::angle::{atan2_scaled, nearest_entry, phase};
use crate::precise::sqrt_u64;
use crate::tables::{COT_REMAINDER, TAN, VALUE_BITS};
use crate::wide::{negate_if, round_shift, round_shift_64};

const PI_Q61: i128 = (consts::PI.to_bits() >> 65) as i128;

/// A sinusoid `offset` radians (Q36) from where it has `value` and `slope` (Q30), to second order.
#[inline]
const fn extrapolate(value: i64, slope: i64, offset: i64) -> i64 {
    let mean_slope = slope - ((value * offset) >> 37);
    (value + ((mean_slope * offset) >> 36) + (1 << 13)) >> 14
}

/// The cotangent of `octants / 2^128` eighths of a turn, in raw units.
const fn cotangent(octants: u128) -> i128 {
    // cot a = 1/a - remainder(a). The pole needs relative precision, so its divisor is normalised.
    let zeros = octants.leading_zeros();
    if zeros > 47 {
        return i128::MAX;
    }
    let four_over_pi_q62 = consts::FRAC_1_PI.to_bits() >> 64;
    let pole = ((four_over_pi_q62 << 62) / (octants << zeros >> 64)) as i128;
    let remainder = COT_REMAINDER.at((octants >> 64) as u64) as i128;
    round_shift((pole << zeros) - (remainder << (60 - VALUE_BITS)), 60 - Fp::FRAC_BITS)
}

impl Fp {
    /// The sine, within one raw unit for every input.
    #[inline]
    pub const fn sin(self) -> Self {
        self.sin_cos().0
    }

    /// The cosine, within one raw unit for every input.
    #[inline]
    pub const fn cos(self) -> Self {
        self.sin_cos().1
    }

    /// `(self.sin(), self.cos())`, for little more than the cost of one.
    #[inline]
    pub const fn sin_cos(self) -> (Self, Self) {
        let (sin, cos, offset) = nearest_entry(phase(self.0.unsigned_abs(), Self::FRAC_BITS));
        let sine = negate_if(self.0 < 0, extrapolate(sin, cos, offset));
        (Self(sine), Self(extrapolate(cos, -sin, offset)))
    }

    /// The tangent, within one raw unit or one part in 10^9 for angles up to ±2^20.
    #[inline]
    #[track_caller]
    pub const fn tan(self) -> Self {
        let phase = phase(self.0.unsigned_abs(), Self::FRAC_BITS);
        let octant = (phase >> 125) as u32 % 4;
        // The distance from the nearest axis, which odd octants approach.
        let from_axis = (phase << 3) ^ (octant as u128 % 2).wrapping_neg();
        let magnitude = if octant == 0 || octant == 3 {
            round_shift_64(TAN.at((from_axis >> 64) as u64), VALUE_BITS - Self::FRAC_BITS) as i128
        } else {
            cotangent(from_axis)
        };
        Self::narrow(if (self.0 < 0) != (octant >= 2) { -magnitude } else { magnitude })
    }

    /// The arcsine, in `-π/2..=π/2`. The input is first clamped to `-1..=1`.
    #[inline]
    pub const fn asin(self) -> Self {
        let (sin, cos) = self.legs();
        sin.atan2(cos)
    }

    /// The arccosine, in `0..=π`. The input is first clamped to `-1..=1`.
    #[inline]
    pub const fn acos(self) -> Self {
        let (cos, sin) = self.legs();
        sin.atan2(cos)
    }

    /// x and √(1 - x²), both scaled by 2^15.
    #[inline]
    const fn legs(self) -> (Self, Self) {
        let x = self.clamp(Self::NEG_ONE, Self::ONE).0 << 15;
        (Self(x), Self(sqrt_u64(((1 << 62) - x * x) as u64) as i64))
    }

    /// The arctangent, in `-π/2..=π/2`.
    #[inline]
    pub const fn atan(self) -> Self {
        self.atan2(Self::ONE)
    }

    /// The angle from +x to the point `(x, self)`, in `-π..=π`. It is 0 at the origin.
    #[inline]
    pub const fn atan2(self, x: Self) -> Self {
        Self(atan2_scaled(self.0, x.0, Self::FRAC_BITS))
    }

    /// The same angle in `-π..=π`. One that is already there is unchanged.
    #[inline]
    pub const fn wrap_angle(self) -> Self {
        let half_turns_q63 = (phase(self.0.unsigned_abs(), Self::FRAC_BITS) >> 64) as i64;
        let wrapped = round_shift(half_turns_q63 as i128 * PI_Q61, 63 + 61 - Self::FRAC_BITS);
        Self(negate_if(self.0 < 0, wrapped as i64))
    }

    /// Converts degrees to radians.
    #[inline]
    pub const fn to_radians(self) -> Self {
        const FACTOR_Q69: i128 = ((consts::PI.to_bits() / 180) >> 57) as i128;
        Self(round_shift(self.0 as i128 * FACTOR_Q69, 69) as i64)
    }

    /// Converts radians to degrees.
    #[inline]
    #[track_caller]
    pub const fn to_degrees(self) -> Self {
        const FACTOR_Q58: i128 = (((consts::FRAC_1_PI.to_bits() >> 8) * 180) >> 62) as i128;
        Self::narrow(round_shift(self.0 as i128 * FACTOR_Q58, 58))
    }
}
