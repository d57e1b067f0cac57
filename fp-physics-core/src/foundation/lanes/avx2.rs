//! Eight lanes in AVX2.

use super::{Kernel, Lanes, Quad, add_and_sub};
use bytemuck::cast;
use core::arch::x86_64::*;

/// Code can name this type only inside [`run`], so the CPU has AVX2 wherever it is used.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// The products of the even lanes and of the odd ones.
#[derive(Clone, Copy)]
struct Wide(__m256i, __m256i);

macro_rules! avx2 {
    ($($code:tt)+) => {
        // SAFETY: see `Avx2`. The intrinsics touch no memory.
        unsafe { $($code)+ }
    };
}

pub(super) fn is_available() -> bool {
    #[cfg(feature = "std")]
    return std::is_x86_feature_detected!("avx2");
    #[cfg(not(feature = "std"))]
    cfg!(target_feature = "avx2")
}

pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    assert!(is_available());
    kernel.run::<Avx2>()
}

add_and_sub!(
    Avx2,
    |a, b| avx2!(Self(_mm256_add_epi32(a.0, b.0))),
    avx2!(Self(_mm256_sub_epi32(a.0, b.0)))
);
add_and_sub!(
    Wide,
    |a, b| avx2!(Self(_mm256_add_epi64(a.0, b.0), _mm256_add_epi64(a.1, b.1))),
    avx2!(Self(_mm256_sub_epi64(a.0, b.0), _mm256_sub_epi64(a.1, b.1)))
);

/// Transposes the 4 × 4 block in each half.
#[inline(always)]
fn transpose([a, b, c, d]: [__m256i; 4]) -> [__m256i; 4] {
    avx2! {
        let (ab_low, ab_high) = (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
        let (cd_low, cd_high) = (_mm256_unpacklo_epi32(c, d), _mm256_unpackhi_epi32(c, d));
        [
            _mm256_unpacklo_epi64(ab_low, cd_low),
            _mm256_unpackhi_epi64(ab_low, cd_low),
            _mm256_unpacklo_epi64(ab_high, cd_high),
            _mm256_unpackhi_epi64(ab_high, cd_high),
        ]
    }
}

/// The products of the even lanes. LLVM turns the intrinsic into a 64-bit multiplication, ten times
/// as long, wherever an operand is also used before a branch.
#[inline]
#[target_feature(enable = "avx2")]
fn multiply(a: __m256i, b: __m256i) -> __m256i {
    let products;
    // SAFETY: the instruction is of this set, and touches only its three registers.
    unsafe {
        core::arch::asm!(
            "vpmuldq {}, {}, {}",
            lateout(ymm_reg) products,
            in(ymm_reg) a,
            in(ymm_reg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    products
}

#[inline(always)]
fn count(bits: u32) -> __m128i {
    cast([u64::from(bits), 0])
}

#[inline(always)]
fn with_half(wide: Wide, bits: u32) -> Wide {
    let half = avx2!(_mm256_set1_epi64x(1 << (bits - 1)));
    wide + Wide(half, half)
}

/// Bits `bits..bits + 32` of each product, back in lane order.
#[inline(always)]
fn window(wide: Wide, bits: u32) -> __m256i {
    avx2! {
        let even = _mm256_srl_epi64(wide.0, count(bits));
        _mm256_blend_epi32::<0xaa>(even, _mm256_sll_epi64(wide.1, count(32 - bits)))
    }
}

impl Lanes for Avx2 {
    const WIDTH: usize = 8;
    type Wide = Wide;
    type Mask = Self;

    #[inline(always)]
    fn vectorized<R>(code: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2")]
        fn enabled<R>(code: impl FnOnce() -> R) -> R {
            code()
        }
        avx2!(enabled(code))
    }

    #[inline(always)]
    fn splat(value: i32) -> Self {
        avx2!(Self(_mm256_set1_epi32(value)))
    }

    #[inline(always)]
    fn gather(quad: impl Fn(usize) -> Quad) -> [Self; 4] {
        macro_rules! rows {
            ($($lane:literal)+) => {
                [$({
                    let (low, high) = (cast(quad($lane)), cast(quad($lane + 4)));
                    avx2!(_mm256_set_m128i(high, low))
                }),+]
            };
        }
        let [a, b, c, d] = transpose(rows!(0 1 2 3));
        [Self(a), Self(b), Self(c), Self(d)]
    }

    #[inline(always)]
    fn scatter([a, b, c, d]: [Self; 4], mut put: impl FnMut(usize, Quad)) {
        let rows = transpose([a.0, b.0, c.0, d.0]);
        macro_rules! put_rows {
            ($($lane:literal)+) => {$(
                put($lane, cast(avx2!(_mm256_castsi256_si128(rows[$lane]))));
                put($lane + 4, cast(avx2!(_mm256_extracti128_si256::<1>(rows[$lane]))));
            )+};
        }
        put_rows!(0 1 2 3);
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        avx2!(Self(_mm256_min_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        avx2!(Self(_mm256_max_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        avx2!(Self(_mm256_sra_epi32(self.0, count(bits))))
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> Self {
        avx2!(Self(_mm256_cmpgt_epi32(other.0, self.0)))
    }

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        avx2!(Self(_mm256_blendv_epi8(no.0, yes.0, mask.0)))
    }

    #[inline(always)]
    fn any(mask: Self) -> bool {
        avx2!(_mm256_movemask_epi8(mask.0) != 0)
    }

    #[inline(always)]
    fn times(self, other: Self) -> Wide {
        avx2! {
            let odd = [_mm256_shuffle_epi32::<0xf5>(self.0), _mm256_shuffle_epi32::<0xf5>(other.0)];
            Wide(multiply(self.0, other.0), multiply(odd[0], odd[1]))
        }
    }

    #[inline(always)]
    fn narrow(wide: Wide, bits: u32) -> Self {
        Self(window(with_half(wide, bits), bits))
    }

    #[inline(always)]
    fn narrow_clamped(wide: Wide, bits: u32) -> Self {
        // The lower word of each product is compared with the ends of the range, so it stays.
        let limit = 1i64 << (bits - 3);
        let rounded = with_half(wide, bits);
        let clamped = avx2! {
            let most = _mm256_set1_epi64x((limit - 1) << 32 | 0x7fff_ffff);
            let least = _mm256_set1_epi64x(-limit << 32 | 0x8000_0000);
            Wide(
                _mm256_max_epi32(_mm256_min_epi32(rounded.0, most), least),
                _mm256_max_epi32(_mm256_min_epi32(rounded.1, most), least),
            )
        };
        Self(window(clamped, bits))
    }
}
