//! Exact conversions from integers, and to and from the `fixed` crate's Q48.16 type.

use fixed::types::I48F16;

use crate::Fp;

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Fp {
            #[inline]
            fn from(value: $integer) -> Self {
                Self(i64::from(value) << Self::FRAC_BITS)
            }
        }
    )*};
}

from_integers!(i8, u8, i16, u16, i32, u32);

impl From<I48F16> for Fp {
    #[inline]
    fn from(value: I48F16) -> Self {
        Self(value.to_bits())
    }
}

impl From<Fp> for I48F16 {
    #[inline]
    fn from(value: Fp) -> Self {
        Self::from_bits(value.0)
    }
}
