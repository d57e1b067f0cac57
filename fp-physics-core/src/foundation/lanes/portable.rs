//! The definition of every lane operation, in plain integers.

use super::{Lanes, Quad, add_and_sub};
use crate::foundation::number::{narrow, round_shift};

/// A single lane, for any CPU.
#[derive(Clone, Copy, Debug)]
pub struct Portable(i32);

/// The product of two [`Portable`] lanes.
#[derive(Clone, Copy, Debug)]
pub struct Wide(i64);

add_and_sub!(Portable, |a, b| Self(a.0 + b.0), Self(a.0 - b.0));
add_and_sub!(Wide, |a, b| Self(a.0 + b.0), Self(a.0 - b.0));

impl Lanes for Portable {
    const WIDTH: usize = 1;
    type Wide = Wide;
    type Mask = bool;

    #[inline(never)]
    fn vectorized<R>(code: impl FnOnce() -> R) -> R {
        code()
    }

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(value)
    }

    #[inline(always)]
    fn gather(quad: impl Fn(usize) -> Quad) -> [Self; 4] {
        let [a, b, c, d] = quad(0);
        [Self(a), Self(b), Self(c), Self(d)]
    }

    #[inline(always)]
    fn scatter([a, b, c, d]: [Self; 4], mut put: impl FnMut(usize, Quad)) {
        put(0, [a.0, b.0, c.0, d.0]);
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> bool {
        self.0 < other.0
    }

    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        if mask { yes } else { no }
    }

    #[inline(always)]
    fn any(mask: bool) -> bool {
        mask
    }

    #[inline(always)]
    fn times(self, other: Self) -> Wide {
        Wide(i64::from(self.0) * i64::from(other.0))
    }

    #[inline(always)]
    fn narrow(wide: Wide, bits: u32) -> Self {
        Self(narrow(round_shift(wide.0, bits)))
    }

    #[inline(always)]
    fn narrow_clamped(wide: Wide, bits: u32) -> Self {
        let (limit, rounded) = (1 << (bits - 3), wide.0 + (1 << (bits - 1)));
        let upper = ((rounded >> 32) as i32).min(limit - 1).max(-limit);
        Self(upper << (32 - bits) | (rounded as u32 >> bits) as i32)
    }
}
