//! Conversions to and from floats, for drawing and for loading content.

#![allow(clippy::disallowed_types, clippy::float_arithmetic)]

use crate::Fp;

const RAW_PER_UNIT: f64 = Fp::ONE.0 as f64;

impl Fp {
    /// The nearest value to a float. It saturates out of range, and NaN gives 0.
    ///
    /// The conversion is the same on every CPU; a float *computed* at run time may not be.
    #[inline]
    pub const fn from_f64(value: f64) -> Self {
        let scaled = value * RAW_PER_UNIT;
        let whole = scaled as i64;
        // Both steps are exact, unlike adding a half before the cast.
        let carry = ((scaled - whole as f64) * 2.0) as i64;
        Self(whole.saturating_add(carry.signum())).max(Self::MIN)
    }

    /// The nearest value to a float, or `None` if it is NaN or out of range.
    #[inline]
    pub const fn checked_from_f64(value: f64) -> Option<Self> {
        if value.abs() < (1u64 << 47) as f64 { Some(Self::from_f64(value)) } else { None }
    }

    /// As [`from_f64`](Self::from_f64).
    #[inline]
    pub const fn from_f32(value: f32) -> Self {
        Self::from_f64(value as f64)
    }

    /// The nearest `f64`, which is exact within ±2^37.
    #[inline]
    pub const fn to_f64(self) -> f64 {
        self.0 as f64 / RAW_PER_UNIT
    }

    /// The nearest `f32`, which is exact within ±256.
    #[inline]
    pub const fn to_f32(self) -> f32 {
        self.0 as f32 / RAW_PER_UNIT as f32
    }
}
