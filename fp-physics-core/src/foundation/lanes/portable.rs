//! The definition of every lane operation, in plain integers.

use super::{Lanes, Quad, add_and_sub};
use crate::foundation::number::{narrow, round_shift};

const WIDTH: usize = 4;

/// Lanes for any CPU.
#[derive(Clone, Copy, Debug)]
pub struct Portable([i32; WIDTH]);

/// The products of [`Portable`] lanes.
#[derive(Clone, Copy, Debug)]
pub struct Wide([i64; WIDTH]);

macro_rules! each {
    (|$lane:ident| $value:expr) => {
        each!($lane, $value, 0 1 2 3)
    };
    ($lane:ident, $value:expr, $($index:literal)+) => {
        [$({ let $lane = $index; $value }),+]
    };
}

add_and_sub!(
    Portable,
    |a, b| Self(each!(|lane| a.0[lane] + b.0[lane])),
    Self(each!(|lane| a.0[lane] - b.0[lane]))
);
add_and_sub!(
    Wide,
    |a, b| Self(each!(|lane| a.0[lane] + b.0[lane])),
    Self(each!(|lane| a.0[lane] - b.0[lane]))
);

impl Lanes for Portable {
    const WIDTH: usize = WIDTH;
    type Wide = Wide;
    type Mask = [bool; WIDTH];

    #[inline(never)]
    fn vectorized<R>(code: impl FnOnce() -> R) -> R {
        code()
    }

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self([value; WIDTH])
    }

    #[inline(always)]
    fn gather(quad: impl Fn(usize) -> Quad) -> [Self; 4] {
        let quads = each!(|lane| quad(lane));
        each!(|field| Self(each!(|lane| quads[lane][field])))
    }

    #[inline(always)]
    fn scatter(vectors: [Self; 4], mut put: impl FnMut(usize, Quad)) {
        for lane in 0..WIDTH {
            put(lane, each!(|field| vectors[field].0[lane]));
        }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(each!(|lane| self.0[lane].min(other.0[lane])))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(each!(|lane| self.0[lane].max(other.0[lane])))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(each!(|lane| self.0[lane] >> bits))
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> Self::Mask {
        each!(|lane| self.0[lane] < other.0[lane])
    }

    #[inline(always)]
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
        Self(each!(|lane| if mask[lane] { yes.0[lane] } else { no.0[lane] }))
    }

    #[inline(always)]
    fn any(mask: Self::Mask) -> bool {
        mask != [false; WIDTH]
    }

    #[inline(always)]
    fn times(self, other: Self) -> Wide {
        Wide(each!(|lane| self.0[lane] as i64 * other.0[lane] as i64))
    }

    #[inline(always)]
    fn narrow(wide: Wide, bits: u32) -> Self {
        Self(each!(|lane| narrow(round_shift(wide.0[lane], bits))))
    }

    #[inline(always)]
    fn narrow_clamped(wide: Wide, bits: u32) -> Self {
        let limit = 1 << (bits - 3);
        Self(each!(|lane| {
            let rounded = wide.0[lane] + (1 << (bits - 1));
            let upper = ((rounded >> 32) as i32).min(limit - 1).max(-limit);
            upper << (32 - bits) | (rounded as u32 >> bits) as i32
        }))
    }
}
