//! Four lanes in NEON, which the module's `cfg` guarantees.

use super::{Lanes, Quad, add_and_sub};
use bytemuck::cast;
use core::arch::aarch64::*;

#[derive(Clone, Copy)]
pub(super) struct Neon(int32x4_t);

/// The products of lanes 0 and 1, and of lanes 2 and 3.
#[derive(Clone, Copy)]
pub(super) struct Wide(int64x2_t, int64x2_t);

macro_rules! neon {
    ($($code:tt)+) => {
        // SAFETY: this module is compiled only with NEON enabled. The intrinsics touch no memory.
        unsafe { $($code)+ }
    };
}

add_and_sub!(Neon, |a, b| neon!(Self(vaddq_s32(a.0, b.0))), neon!(Self(vsubq_s32(a.0, b.0))));
add_and_sub!(
    Wide,
    |a, b| neon!(Self(vaddq_s64(a.0, b.0), vaddq_s64(a.1, b.1))),
    neon!(Self(vsubq_s64(a.0, b.0), vsubq_s64(a.1, b.1)))
);

#[inline(always)]
fn transpose([a, b, c, d]: [int32x4_t; 4]) -> [int32x4_t; 4] {
    neon! {
        let (ac_low, ac_high) = (vzip1q_s32(a, c), vzip2q_s32(a, c));
        let (bd_low, bd_high) = (vzip1q_s32(b, d), vzip2q_s32(b, d));
        [
            vzip1q_s32(ac_low, bd_low),
            vzip2q_s32(ac_low, bd_low),
            vzip1q_s32(ac_high, bd_high),
            vzip2q_s32(ac_high, bd_high),
        ]
    }
}

impl Lanes for Neon {
    const WIDTH: usize = 4;
    type Wide = Wide;
    type Mask = uint32x4_t;

    #[inline(never)]
    fn vectorized<R>(code: impl FnOnce() -> R) -> R {
        code()
    }

    #[inline(always)]
    fn splat(value: i32) -> Self {
        neon!(Self(vdupq_n_s32(value)))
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
        neon!(Self(vminq_s32(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        neon!(Self(vmaxq_s32(self.0, other.0)))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        // NEON shifts right by a negative count; a constant one becomes an immediate.
        neon!(Self(vshlq_s32(self.0, vdupq_n_s32(-(bits as i32)))))
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> uint32x4_t {
        neon!(vcltq_s32(self.0, other.0))
    }

    #[inline(always)]
    fn select(mask: uint32x4_t, yes: Self, no: Self) -> Self {
        neon!(Self(vbslq_s32(mask, yes.0, no.0)))
    }

    #[inline(always)]
    fn any(mask: uint32x4_t) -> bool {
        neon!(vmaxvq_u32(mask) != 0)
    }

    #[inline(always)]
    fn times(self, other: Self) -> Wide {
        neon! {
            let low = vmull_s32(vget_low_s32(self.0), vget_low_s32(other.0));
            Wide(low, vmull_high_s32(self.0, other.0))
        }
    }

    #[inline(always)]
    fn narrow(wide: Wide, bits: u32) -> Self {
        // The rounding shift adds the half itself, and pairs with the move as one `rshrn`.
        neon! {
            let right = vdupq_n_s64(-i64::from(bits));
            Self(vmovn_high_s64(vmovn_s64(vrshlq_s64(wide.0, right)), vrshlq_s64(wide.1, right)))
        }
    }

    #[inline(always)]
    fn narrow_clamped(wide: Wide, bits: u32) -> Self {
        let limit = 1 << (bits - 3);
        neon! {
            let half = vdupq_n_s64(1 << (bits - 1));
            let Wide(first, second) = wide + Wide(half, half);
            let (first, second) = (vreinterpretq_s32_s64(first), vreinterpretq_s32_s64(second));
            let upper = Self(vuzp2q_s32(first, second));
            let upper = upper.min(Self::splat(limit - 1)).max(Self::splat(-limit));
            let lower = vreinterpretq_u32_s32(vuzp1q_s32(first, second));
            let lower = vreinterpretq_s32_u32(vshlq_u32(lower, vdupq_n_s32(-(bits as i32))));
            Self(vorrq_s32(vshlq_s32(upper.0, vdupq_n_s32(32 - bits as i32)), lower))
        }
    }
}
