//! Four lanes in WebAssembly's `simd128`, which is chosen when the module is built.

use super::{Lanes, Quad, add_and_sub};
use bytemuck::cast;
use core::arch::wasm32::*;

#[derive(Clone, Copy)]
pub(super) struct Simd128(v128);

/// The products of lanes 0 and 1, and of lanes 2 and 3.
#[derive(Clone, Copy)]
pub(super) struct Wide(v128, v128);

add_and_sub!(Simd128, |a, b| Self(i32x4_add(a.0, b.0)), Self(i32x4_sub(a.0, b.0)));
add_and_sub!(
    Wide,
    |a, b| Self(i64x2_add(a.0, b.0), i64x2_add(a.1, b.1)),
    Self(i64x2_sub(a.0, b.0), i64x2_sub(a.1, b.1))
);

#[inline(always)]
fn transpose([a, b, c, d]: [v128; 4]) -> [v128; 4] {
    let (ab_low, ab_high) = (i32x4_shuffle::<0, 4, 1, 5>(a, b), i32x4_shuffle::<2, 6, 3, 7>(a, b));
    let (cd_low, cd_high) = (i32x4_shuffle::<0, 4, 1, 5>(c, d), i32x4_shuffle::<2, 6, 3, 7>(c, d));
    [
        i64x2_shuffle::<0, 2>(ab_low, cd_low),
        i64x2_shuffle::<1, 3>(ab_low, cd_low),
        i64x2_shuffle::<0, 2>(ab_high, cd_high),
        i64x2_shuffle::<1, 3>(ab_high, cd_high),
    ]
}

#[inline(always)]
fn with_half(wide: Wide, bits: u32) -> Wide {
    let half = i64x2_splat(1 << (bits - 1));
    wide + Wide(half, half)
}

impl Lanes for Simd128 {
    const WIDTH: usize = 4;
    type Wide = Wide;
    type Mask = v128;

    #[inline(never)]
    fn vectorized<R>(code: impl FnOnce() -> R) -> R {
        code()
    }

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(i32x4_splat(value))
    }

    #[inline(always)]
    fn gather(quad: impl Fn(usize) -> Quad) -> [Self; 4] {
        let [a, b, c, d] = transpose(cast([quad(0), quad(1), quad(2), quad(3)]));
        [Self(a), Self(b), Self(c), Self(d)]
    }

    #[inline(always)]
    fn scatter([a, b, c, d]: [Self; 4], mut put: impl FnMut(usize, Quad)) {
        let [a, b, c, d] = transpose([a.0, b.0, c.0, d.0]);
        put(0, cast(a));
        put(1, cast(b));
        put(2, cast(c));
        put(3, cast(d));
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(i32x4_min(self.0, other.0))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(i32x4_max(self.0, other.0))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(i32x4_shr(self.0, bits))
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> v128 {
        i32x4_lt(self.0, other.0)
    }

    #[inline(always)]
    fn select(mask: v128, yes: Self, no: Self) -> Self {
        Self(v128_bitselect(yes.0, no.0, mask))
    }

    #[inline(always)]
    fn any(mask: v128) -> bool {
        v128_any_true(mask)
    }

    #[inline(always)]
    fn times(self, other: Self) -> Wide {
        Wide(i64x2_extmul_low_i32x4(self.0, other.0), i64x2_extmul_high_i32x4(self.0, other.0))
    }

    #[inline(always)]
    fn narrow(wide: Wide, bits: u32) -> Self {
        // The sign bits fall outside the word that is kept, and x86 has only the unsigned shift.
        let Wide(first, second) = with_half(wide, bits);
        Self(i32x4_shuffle::<0, 2, 4, 6>(u64x2_shr(first, bits), u64x2_shr(second, bits)))
    }

    #[inline(always)]
    fn narrow_clamped(wide: Wide, bits: u32) -> Self {
        let limit = 1 << (bits - 3);
        let Wide(first, second) = with_half(wide, bits);
        let upper = Self(i32x4_shuffle::<1, 3, 5, 7>(first, second));
        let upper = upper.min(Self::splat(limit - 1)).max(Self::splat(-limit));
        let lower = i32x4_shuffle::<0, 2, 4, 6>(first, second);
        Self(v128_or(i32x4_shl(upper.0, 32 - bits), u32x4_shr(lower, bits)))
    }
}
