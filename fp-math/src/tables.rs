//! The lookup tables that `lut-gen` writes at build time, and how to read them.

/// The bits of the position within a segment. `lut-gen` checks that the products fit.
const T_BITS: u32 = 28;

/// A function on `0..1`, as one cubic for each of `SEGMENTS` equal parts, a power of two.
#[repr(align(32))]
pub(crate) struct Piecewise<const SEGMENTS: usize>([[i64; 4]; SEGMENTS]);

impl<const SEGMENTS: usize> Piecewise<SEGMENTS> {
    /// The value at `x / 2^64`, with [`VALUE_BITS`] fractional bits.
    #[inline]
    pub(crate) const fn at(&self, x: u64) -> i64 {
        let index_bits = const { SEGMENTS.ilog2() };
        let [c0, c1, c2, c3] = self.0[(x >> (64 - index_bits)) as usize];
        let t = (x << index_bits >> (64 - T_BITS)) as i64;
        let sum = c2 + ((c3 * t) >> T_BITS);
        let sum = c1 + ((sum * t) >> T_BITS);
        c0 + ((sum * t) >> T_BITS)
    }
}

/// Splits a non-zero `x` into `(e, f)`, where x = 2^e (1 + f / 2^64).
#[inline]
pub(crate) const fn exponent_and_fraction(x: u64) -> (u32, u64) {
    let zeros = x.leading_zeros();
    (63 - zeros, x << zeros << 1)
}

include!(concat!(env!("OUT_DIR"), "/tables.rs"));
