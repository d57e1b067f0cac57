//! Sixteen lanes in AVX-512.

use super::{Kernel, Lanes, Quad, add_and_sub};
use bytemuck::cast;
use core::arch::x86_64::*;

/// Code can name this type only inside [`run`], so the CPU has AVX-512 wherever it is used.
#[derive(Clone, Copy)]
struct Avx512(__m512i);

/// The products of the even lanes and of the odd ones.
#[derive(Clone, Copy)]
struct Wide(__m512i, __m512i);

macro_rules! avx512 {
    ($($code:tt)+) => {
        // SAFETY: see `Avx512`. The intrinsics touch no memory.
        unsafe { $($code)+ }
    };
}

pub(super) fn is_available() -> bool {
    #[cfg(feature = "std")]
    return std::is_x86_feature_detected!("avx512f");
    #[cfg(not(feature = "std"))]
    cfg!(target_feature = "avx512f")
}

pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    assert!(is_available());
    kernel.run::<Avx512>()
}

add_and_sub!(
    Avx512,
    |a, b| avx512!(Self(_mm512_add_epi32(a.0, b.0))),
    avx512!(Self(_mm512_sub_epi32(a.0, b.0)))
);
add_and_sub!(
    Wide,
    |a, b| avx512!(Self(_mm512_add_epi64(a.0, b.0), _mm512_add_epi64(a.1, b.1))),
    avx512!(Self(_mm512_sub_epi64(a.0, b.0), _mm512_sub_epi64(a.1, b.1)))
);

/// Transposes the 4 × 4 block in each quarter.
#[inline(always)]
fn transpose([a, b, c, d]: [__m512i; 4]) -> [__m512i; 4] {
    avx512! {
        let (ab_low, ab_high) = (_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
        let (cd_low, cd_high) = (_mm512_unpacklo_epi32(c, d), _mm512_unpackhi_epi32(c, d));
        [
            _mm512_unpacklo_epi64(ab_low, cd_low),
            _mm512_unpackhi_epi64(ab_low, cd_low),
            _mm512_unpacklo_epi64(ab_high, cd_high),
            _mm512_unpackhi_epi64(ab_high, cd_high),
        ]
    }
}

/// The products of the even lanes. LLVM turns the intrinsic into a 64-bit multiplication, ten times
/// as long, wherever an operand is also used before a branch.
#[inline]
#[target_feature(enable = "avx512f")]
fn multiply(a: __m512i, b: __m512i) -> __m512i {
    let products;
    // SAFETY: the instruction is of this set, and touches only its three registers.
    unsafe {
        core::arch::asm!(
            "vpmuldq {}, {}, {}",
            lateout(zmm_reg) products,
            in(zmm_reg) a,
            in(zmm_reg) b,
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
    let half = avx512!(_mm512_set1_epi64(1 << (bits - 1)));
    wide + Wide(half, half)
}

/// Bits `bits..bits + 32` of each product, back in lane order.
#[inline(always)]
fn window(wide: Wide, bits: u32) -> __m512i {
    avx512! {
        let even = _mm512_srl_epi64(wide.0, count(bits));
        _mm512_mask_blend_epi32(0xaaaa, even, _mm512_sll_epi64(wide.1, count(32 - bits)))
    }
}

impl Lanes for Avx512 {
    const WIDTH: usize = 16;
    type Wide = Wide;
    type Mask = __mmask16;

    #[inline(always)]
    fn vectorized<R>(code: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f")]
        fn enabled<R>(code: impl FnOnce() -> R) -> R {
            code()
        }
        avx512!(enabled(code))
    }

    #[inline(always)]
    fn splat(value: i32) -> Self {
        avx512!(Self(_mm512_set1_epi32(value)))
    }

    #[inline(always)]
    fn gather(quad: impl Fn(usize) -> Quad) -> [Self; 4] {
        macro_rules! rows {
            ($($lane:literal)+) => {
                [$({
                    let [a, b] = [cast(quad($lane)), cast(quad($lane + 4))];
                    let [c, d] = [cast(quad($lane + 8)), cast(quad($lane + 12))];
                    avx512! {
                        let low = _mm512_inserti32x4::<1>(_mm512_castsi128_si512(a), b);
                        _mm512_inserti32x4::<3>(_mm512_inserti32x4::<2>(low, c), d)
                    }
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
                put($lane, cast(avx512!(_mm512_castsi512_si128(rows[$lane]))));
                put($lane + 4, cast(avx512!(_mm512_extracti32x4_epi32::<1>(rows[$lane]))));
                put($lane + 8, cast(avx512!(_mm512_extracti32x4_epi32::<2>(rows[$lane]))));
                put($lane + 12, cast(avx512!(_mm512_extracti32x4_epi32::<3>(rows[$lane]))));
            )+};
        }
        put_rows!(0 1 2 3);
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        avx512!(Self(_mm512_min_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        avx512!(Self(_mm512_max_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        avx512!(Self(_mm512_sra_epi32(self.0, count(bits))))
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> __mmask16 {
        avx512!(_mm512_cmplt_epi32_mask(self.0, other.0))
    }

    #[inline(always)]
    fn select(mask: __mmask16, yes: Self, no: Self) -> Self {
        avx512!(Self(_mm512_mask_blend_epi32(mask, no.0, yes.0)))
    }

    #[inline(always)]
    fn any(mask: __mmask16) -> bool {
        mask != 0
    }

    #[inline(always)]
    fn times(self, other: Self) -> Wide {
        avx512! {
            let odd = [_mm512_shuffle_epi32::<0xf5>(self.0), _mm512_shuffle_epi32::<0xf5>(other.0)];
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
        let clamped = avx512! {
            let most = _mm512_set1_epi64((limit - 1) << 32 | 0x7fff_ffff);
            let least = _mm512_set1_epi64(-limit << 32 | 0x8000_0000);
            Wide(
                _mm512_max_epi32(_mm512_min_epi32(rounded.0, most), least),
                _mm512_max_epi32(_mm512_min_epi32(rounded.1, most), least),
            )
        };
        Self(window(clamped, bits))
    }
}
