//! Random numbers whose state rolls back with the rest of the world.

use core::ops::{Bound, RangeBounds};

use bytemuck::{Pod, Zeroable};

use crate::Fp;

/// A seeded random generator of 8 bytes (SplitMix64). It is not for cryptography.
///
/// Every bit pattern is a valid state, zero included, and the period is 2^64.
///
/// ```
/// use fp_math::{Rng, fp};
///
/// let mut rng = Rng::new(7);
/// let die = rng.range(1..=6);
/// let spread = rng.range(fp!(-0.1)..fp!(0.1));
/// assert!((1..=6).contains(&die) && spread.abs() <= fp!(0.1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[repr(C)]
pub struct Rng {
    state: u64,
}

/// Each draw is rejected less than half the time, so this many rejections never happen in a row.
const MAX_REDRAWS: u32 = 128;

impl Rng {
    /// A generator that gives the same sequence for the same seed on every target.
    #[inline]
    pub const fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// A new generator seeded from this one, for a system whose draws must not disturb others.
    #[inline]
    pub const fn fork(&mut self) -> Self {
        Self::new(self.next_u64())
    }

    /// 64 random bits.
    #[inline]
    pub const fn next_u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// 32 random bits.
    #[inline]
    pub const fn next_u32(&mut self) -> u32 {
        (self.next_u64() >> 32) as u32
    }

    /// A number in `0..1`.
    #[inline]
    pub const fn next_fp(&mut self) -> Fp {
        Fp((self.next_u64() >> (64 - Fp::FRAC_BITS)) as i64)
    }

    /// True with the given probability: never at 0 or less, always at 1 or more.
    #[inline]
    pub const fn chance(&mut self, probability: Fp) -> bool {
        self.next_fp().0 < probability.0
    }

    /// A value in `range`, each equally likely. An empty range gives its start.
    #[inline]
    pub fn range<T: Uniform>(&mut self, range: impl RangeBounds<T>) -> T {
        let low = match range.start_bound() {
            Bound::Included(start) => start.to_wide(),
            Bound::Excluded(start) => (start.to_wide() + 1).min(T::HIGHEST),
            Bound::Unbounded => T::LOWEST,
        };
        let high = match range.end_bound() {
            Bound::Included(end) => end.to_wide(),
            Bound::Excluded(end) => end.to_wide() - 1,
            Bound::Unbounded => T::HIGHEST,
        };
        T::from_wide(low + i128::from(self.at_most((high - low).max(0) as u64)))
    }

    /// One of `items`, or `None` if there are none.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.range(0..items.len()))
    }

    /// Puts `items` in a random order, each order equally likely.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }

    /// Lemire's method: scale by multiplying, and redraw the few values that would bias the result.
    #[inline]
    fn at_most(&mut self, max: u64) -> u64 {
        let Some(count) = max.checked_add(1) else { return self.next_u64() };
        let mut scaled = 0;
        for _ in 0..MAX_REDRAWS {
            scaled = u128::from(self.next_u64()) * u128::from(count);
            let fraction = scaled as u64;
            if fraction >= count || fraction >= count.wrapping_neg() % count {
                break;
            }
        }
        (scaled >> 64) as u64
    }
}

/// A type that [`Rng::range`] can draw: [`Fp`] and the integers of up to 64 bits.
pub trait Uniform: sealed::Discrete {}

mod sealed {
    /// A type whose values are consecutive integers.
    pub trait Discrete: Copy {
        const LOWEST: i128;
        const HIGHEST: i128;
        fn to_wide(self) -> i128;
        fn from_wide(value: i128) -> Self;
    }
}

macro_rules! uniform_integers {
    ($($integer:ty),*) => {$(
        impl Uniform for $integer {}

        impl sealed::Discrete for $integer {
            const LOWEST: i128 = Self::MIN as i128;
            const HIGHEST: i128 = Self::MAX as i128;
            #[inline]
            fn to_wide(self) -> i128 {
                self as i128
            }
            #[inline]
            fn from_wide(value: i128) -> Self {
                value as Self
            }
        }
    )*};
}

uniform_integers!(i8, u8, i16, u16, i32, u32, i64, u64, usize);

impl Uniform for Fp {}

impl sealed::Discrete for Fp {
    const LOWEST: i128 = Self::MIN.0 as i128;
    const HIGHEST: i128 = Self::MAX.0 as i128;
    #[inline]
    fn to_wide(self) -> i128 {
        i128::from(self.0)
    }
    #[inline]
    fn from_wide(value: i128) -> Self {
        Self(value as i64)
    }
}
