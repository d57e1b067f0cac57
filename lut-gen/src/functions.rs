//! The tabulated functions, each mapped onto `0..=1`.

use crate::Real;

/// tan(x π/4).
pub(crate) fn tan_of_octant(x: Real) -> Real {
    cordic::tan(x * Real::FRAC_PI_4)
}

/// 1/a - cot(a) at a = x π/4: the smooth part of the cotangent, without its pole.
pub(crate) fn cot_remainder(x: Real) -> Real {
    if x == Real::ZERO {
        return Real::ZERO;
    }
    (x * Real::FRAC_PI_4).recip() - tan_of_octant(x).recip()
}

/// 2^x.
pub(crate) fn exp2(x: Real) -> Real {
    cordic::exp(x * Real::LN_2)
}

/// log2(1 + x). Squaring doubles a logarithm, which brings its next bit before the point.
pub(crate) fn log2_of_mantissa(x: Real) -> Real {
    let mut mantissa = Real::ONE + x;
    let mut logarithm = Real::ZERO;
    for bit in 0..=Real::FRAC_NBITS {
        if mantissa >= 2 {
            mantissa /= 2;
            logarithm += Real::ONE >> bit;
        }
        mantissa *= mantissa;
    }
    logarithm
}

/// √(SCALE (1 + x)), where SCALE is 1 for an even exponent and 2 for an odd one.
pub(crate) fn sqrt<const SCALE: i64>(x: Real) -> Real {
    ((Real::ONE + x) * SCALE).sqrt()
}

/// The reciprocal of [`sqrt`].
pub(crate) fn inverse_sqrt<const SCALE: i64>(x: Real) -> Real {
    sqrt::<SCALE>(x).recip()
}
