//! Roots, powers and logarithms.

use fixed::consts;

use super::{Fp, saturated};
use crate::tables::{EXP2, LOG2, VALUE_BITS, exponent_and_fraction};
use crate::wide::{round_shift, round_shift_64, sqrt_rounded};

const LOG2_E_Q62: i128 = (consts::LOG2_E.to_bits() >> 65) as i128;

/// 2 to a power that has 64 fractional bits, negated if asked.
#[inline]
#[track_caller]
const fn exp2_q64(power: i128, negative: bool) -> Fp {
    // Below this power the result rounds to zero.
    const LOWEST: i64 = -18;
    let whole = (power >> 64) as i64;
    if whole < LOWEST {
        return Fp::ZERO;
    }
    if whole >= 47 {
        return saturated(negative);
    }
    let scaled = (EXP2.at(power as u64) as i128) << (whole - LOWEST);
    let magnitude = round_shift(scaled, VALUE_BITS + LOWEST.unsigned_abs() as u32 - Fp::FRAC_BITS);
    Fp::narrow(if negative { -magnitude } else { magnitude })
}

/// log2 of a non-zero raw value, with 56 fractional bits and good to one part in 2^40.
///
/// A large exponent magnifies the error of a logarithm near zero, which rules out a table.
const fn log2_q56(raw: u64) -> i64 {
    const ONE: i128 = 1 << 62;
    const TERMS: usize = 9;
    const ODD_RECIPROCALS: [i64; TERMS] = {
        let mut reciprocals = [0; TERMS];
        let mut k = 0;
        while k < TERMS {
            reciprocals[k] = ONE as i64 / (2 * k as i64 + 1);
            k += 1;
        }
        reciprocals
    };
    // raw = 2^exponent m, with m in √½..√2.
    let zeros = raw.leading_zeros();
    let above_root_two = (raw << zeros > (consts::SQRT_2.to_bits() >> 64) as u64) as u32;
    let m = (raw << zeros >> (1 + above_root_two)) as i128;
    let exponent = (63 - zeros + above_root_two) as i64 - Fp::FRAC_BITS as i64;
    // ln m = 2 (s + s³/3 + s⁵/5 + ...), where s = (m - 1) / (m + 1) is under 0.172.
    let s = (((m - ONE) << 62) / (m + ONE)) as i64;
    let s_squared = multiply_q62(s, s);
    let mut series = 0;
    let mut k = TERMS;
    while k > 0 {
        k -= 1;
        series = ODD_RECIPROCALS[k] + multiply_q62(series, s_squared);
    }
    let half_ln = multiply_q62(s, series);
    (exponent << 56) + round_shift_64(multiply_q62(half_ln, LOG2_E_Q62 as i64), 5)
}

const fn multiply_q62(a: i64, b: i64) -> i64 {
    ((a as i128 * b as i128) >> 62) as i64
}

impl Fp {
    /// The square root, correctly rounded. A negative number gives 0.
    #[inline]
    pub const fn sqrt(self) -> Self {
        if self.0 <= 0 {
            return Self::ZERO;
        }
        Self(sqrt_rounded((self.0 as u128) << Self::FRAC_BITS) as i64)
    }

    /// √(self² + other²), correctly rounded and with no overflow in between.
    #[inline]
    pub fn hypot(self, other: Self) -> Self {
        crate::wide::length([self, other])
    }

    /// e to this power, within one raw unit or one part in 10^9. It saturates above 32.57.
    #[inline]
    #[track_caller]
    pub const fn exp(self) -> Self {
        exp2_q64((self.0 as i128 * LOG2_E_Q62) >> 14, false)
    }

    /// 2 to this power, within one raw unit or one part in 10^9. Whole powers are exact.
    #[inline]
    #[track_caller]
    pub const fn exp2(self) -> Self {
        exp2_q64((self.0 as i128) << (64 - Self::FRAC_BITS), false)
    }

    /// This number to the power `exponent`, within one raw unit or one part in 10^9.
    ///
    /// `0^0` is 1, and 0 to a negative power saturates. A negative number has only whole powers:
    /// any other exponent gives 0.
    #[track_caller]
    pub const fn powf(self, exponent: Self) -> Self {
        if exponent.0 == 0 {
            return Self::ONE;
        }
        if self.0 == 0 {
            return if exponent.0 > 0 { Self::ZERO } else { saturated(false) };
        }
        if self.0 < 0 && exponent.fract().0 != 0 {
            return Self::ZERO;
        }
        let power_q72 = log2_q56(self.0.unsigned_abs()) as i128 * exponent.0 as i128;
        exp2_q64(power_q72 >> 8, self.0 < 0 && exponent.0 & Self::ONE.0 != 0)
    }

    /// The base-2 logarithm, within one raw unit. Zero and below give [`MIN`](Self::MIN).
    #[inline]
    #[track_caller]
    pub const fn log2(self) -> Self {
        self.log2_times(1 << 28)
    }

    /// The natural logarithm, within one raw unit. Zero and below give [`MIN`](Self::MIN).
    #[inline]
    #[track_caller]
    pub const fn ln(self) -> Self {
        self.log2_times((consts::LN_2.to_bits() >> 100) as i64)
    }

    /// The base-10 logarithm, within one raw unit. Zero and below give [`MIN`](Self::MIN).
    #[inline]
    #[track_caller]
    pub const fn log10(self) -> Self {
        self.log2_times((consts::LOG10_2.to_bits() >> 100) as i64)
    }

    #[inline]
    #[track_caller]
    const fn log2_times(self, factor_q28: i64) -> Self {
        if self.0 <= 0 {
            return saturated(true);
        }
        let (exponent, fraction) = exponent_and_fraction(self.0 as u64);
        let whole = exponent as i64 - Self::FRAC_BITS as i64;
        let log2_q28 = (whole << 28) + (LOG2.at(fraction) >> (VALUE_BITS - 28));
        Self(round_shift_64(log2_q28 * factor_q28, 56 - Self::FRAC_BITS))
    }
}
