//! Several 32-bit integers at once. [`Portable`] is the definition, and each instruction set must
//! give its bits.
//!
//! Code that is generic over [`Lanes`] must be inlined into [`Lanes::vectorized`], closures too, or
//! it is compiled without the instruction set and each operation becomes a call.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#[allow(unsafe_code)]
mod neon;
mod portable;
mod simd;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(test)]
mod tests;

pub use portable::Portable;
pub use simd::{Kernel, Simd};

use core::ops::{Add, Sub};

/// Four values that lie together in memory, and go to one lane of four vectors.
pub type Quad = [i32; 4];

/// A vector of `i32`. No operation may overflow; [`Portable`] checks that in debug builds.
pub trait Lanes: Copy + Send + Sync + 'static + Add<Output = Self> + Sub<Output = Self> {
    /// The number of lanes.
    const WIDTH: usize;
    /// As many `i64`.
    type Wide: Copy + Add<Output = Self::Wide> + Sub<Output = Self::Wide>;
    /// As many `bool`.
    type Mask: Copy;

    /// Runs `code`, which is marked `#[inline(always)]`, with this instruction set enabled.
    fn vectorized<R>(code: impl FnOnce() -> R) -> R;

    /// The same value in every lane.
    fn splat(value: i32) -> Self;

    /// Four vectors, whose lane `i` holds `quad(i)`.
    fn gather(quad: impl Fn(usize) -> Quad) -> [Self; 4];

    /// The inverse of [`gather`](Self::gather). It calls `put` once a lane, in any order.
    fn scatter(vectors: [Self; 4], put: impl FnMut(usize, Quad));

    /// The smaller in each lane.
    fn min(self, other: Self) -> Self;

    /// The larger in each lane.
    fn max(self, other: Self) -> Self;

    /// `self / 2^bits`, rounded down; `bits` is under 32.
    fn shift_right(self, bits: u32) -> Self;

    /// Where `self < other`.
    fn less_than(self, other: Self) -> Self::Mask;

    /// `yes` where the mask is set, and `no` elsewhere.
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    /// Whether any lane is set.
    fn any(mask: Self::Mask) -> bool;

    /// The exact product.
    fn times(self, other: Self) -> Self::Wide;

    /// `wide / 2^bits` rounded to nearest, halves up, which must fit; `bits` is 1 to 32.
    fn narrow(wide: Self::Wide, bits: u32) -> Self;

    /// [`narrow`](Self::narrow) for a result that may not fit; `bits` is 3 to 31. It lies in
    /// `-2^29..2^29`: the upper 32 bits of the rounded sum are clamped, and the lower ones kept.
    fn narrow_clamped(wide: Self::Wide, bits: u32) -> Self;

    /// Zero in every lane.
    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

    /// `self * factor / 2^bits`, rounded to nearest.
    #[inline(always)]
    fn scale(self, factor: Self, bits: u32) -> Self {
        Self::narrow(self.times(factor), bits)
    }

    /// Held to `-limit..=limit`.
    #[inline(always)]
    fn clamp_to(self, limit: Self) -> Self {
        self.min(limit).max(Self::zero() - limit)
    }

    /// `1 / self` in Q1.30, for `self` from 1 to 8192 in Q13.18. It is at most 1, and within
    /// 3e-5 of the exact value.
    #[inline(always)]
    fn reciprocal(self) -> Self {
        const ONE: i32 = 1 << 18;
        // Halves the value until it is under 2, and the answer's scale with it.
        let (mut value, mut scale) = (self, Self::splat(1 << 30));
        for bits in [8, 4, 2, 1] {
            let is_small = value.less_than(Self::splat(ONE << bits));
            value = Self::select(is_small, value, value.shift_right(bits));
            scale = Self::select(is_small, scale, scale.shift_right(bits));
        }
        // A line is within 1/17 on 1..2, and each Newton step squares the error. All in Q2.29.
        let slope = Self::splat(((8i64 << 29) / 17) as i32);
        let mut inverse = Self::splat(((24i64 << 29) / 17) as i32) - value.scale(slope, 18);
        for _ in 0..2 {
            inverse = inverse.scale(Self::splat(2 << 29) - value.scale(inverse, 18), 29);
        }
        inverse.scale(scale, 29)
    }
}

/// Implements `Add` and `Sub` for a vector type from two expressions.
macro_rules! add_and_sub {
    ($name:ident, |$a:ident, $b:ident| $add:expr, $sub:expr) => {
        impl core::ops::Add for $name {
            type Output = Self;
            #[inline(always)]
            fn add(self, $b: Self) -> Self {
                let $a = self;
                $add
            }
        }

        impl core::ops::Sub for $name {
            type Output = Self;
            #[inline(always)]
            fn sub(self, $b: Self) -> Self {
                let $a = self;
                $sub
            }
        }
    };
}
use add_and_sub;
