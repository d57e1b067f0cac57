//! The engine's number formats. `Fp` is too coarse for a solver and too wide for SIMD.
//!
//! | Type | Format | Holds |
//! |---|---|---|
//! | [`Length`] | Q31.32 | positions and sizes in the game's units; angles in radians |
//! | [`Unit`] | Q1.30 | directions, rotations, shares |
//! | [`Speed`] | Q11.20 | velocities, spins, impulses and gaps in solver units |
//! | [`Coefficient`] | Q6.25 | row coefficients |
//! | [`SoftFloat`] | 31 bits and an exponent | masses and conversion factors |

mod aabb;
mod length;
mod mass;
mod soft_float;
mod solver;
mod vector;

pub use aabb::Aabb;
pub use length::{Length, Unit};
pub use mass::Mass;
pub use soft_float::SoftFloat;
pub use solver::{Coefficient, Speed};
pub use vector::{Direction, Vector, spin_axes};

/// `value / 2^shift`, rounded to nearest: truncation would be a steady pull toward negative infinity.
#[inline(always)]
pub const fn round_shift(value: i64, shift: u32) -> i64 {
    (value + (1 << shift >> 1)) >> shift
}

/// [`round_shift`] of a wide value, whose result must fit 64 bits.
#[inline(always)]
pub const fn round_wide(value: i128, shift: u32) -> i64 {
    let rounded = (value + (1 << shift >> 1)) >> shift;
    debug_assert!(rounded as i64 as i128 == rounded, "a product left its 64-bit range");
    rounded as i64
}

/// The exact product.
#[inline(always)]
pub const fn wide(a: i64, b: i64) -> i128 {
    if cfg!(target_arch = "wasm32") { wide_in_halves(a, b) } else { a as i128 * b as i128 }
}

/// WebAssembly has no wide product, and calls a routine for 128 × 128 bits in its place.
#[inline(always)]
const fn wide_in_halves(a: i64, b: i64) -> i128 {
    const LOW: i64 = 0xffff_ffff;
    let lowest = (a & LOW) as u64 * (b & LOW) as u64;
    let first = (a >> 32) * (b & LOW) + (lowest >> 32) as i64;
    let second = (a & LOW) * (b >> 32) + (first & LOW);
    let high = (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
    (high as i128) << 64 | a.wrapping_mul(b) as u64 as i128
}

/// The sum of up to three lengths, each times a fraction, rounded once. It must fit 64 bits.
#[inline(always)]
fn weighted_sum<const N: usize>(lengths: [Length; N], weights: [Unit; N]) -> Length {
    if cfg!(target_arch = "wasm32") {
        return weighted_sum_in_halves(lengths, weights);
    }
    let sum = (0..N).map(|term| wide(lengths[term].0, weights[term].0.into())).sum();
    Length(round_wide(sum, Unit::BITS))
}

/// The same bits from two 64-bit products a term. Only the bits under the weights' point need rounding.
#[inline(always)]
fn weighted_sum_in_halves<const N: usize>(lengths: [Length; N], weights: [Unit; N]) -> Length {
    let (mut high, mut low) = (0i64, 0);
    for (Length(length), Unit(weight)) in lengths.into_iter().zip(weights) {
        high = high.wrapping_add((length >> Unit::BITS).wrapping_mul(weight.into()));
        low += (length & ((1 << Unit::BITS) - 1)) * i64::from(weight);
    }
    Length(high.wrapping_add(round_shift(low, Unit::BITS)))
}

/// A value that must fit 32 bits.
#[inline(always)]
pub const fn narrow(value: i64) -> i32 {
    debug_assert!(value as i32 as i64 == value, "a value left its 32-bit range");
    value as i32
}

/// Gives a newtype over an integer its addition, subtraction and negation.
macro_rules! additive {
    ($name:ident) => {
        impl core::ops::Add for $name {
            type Output = Self;
            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }
        }

        impl core::ops::Sub for $name {
            type Output = Self;
            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }
        }

        impl core::ops::Neg for $name {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                Self(-self.0)
            }
        }

        impl core::ops::AddAssign for $name {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                self.0 += other.0;
            }
        }

        impl core::ops::SubAssign for $name {
            #[inline(always)]
            fn sub_assign(&mut self, other: Self) {
                self.0 -= other.0;
            }
        }

        impl $name {
            /// Zero.
            pub const ZERO: Self = Self(0);

            /// The magnitude.
            #[inline(always)]
            pub const fn abs(self) -> Self {
                Self(self.0.abs())
            }

            /// Whether the magnitude is at most `limit`. Safe on any bits.
            #[inline(always)]
            pub const fn is_within(self, limit: Self) -> bool {
                -limit.0 <= self.0 && self.0 <= limit.0
            }
        }
    };
}
use additive;

#[cfg(test)]
mod tests {
    use super::*;
    use fp_math::Rng;

    #[test]
    fn products_in_halves_are_exact() {
        let mut rng = Rng::new(1);
        let mut random = || {
            let bits = rng.next_u64();
            [i64::MIN, i64::MAX, -1]
                .get(bits as usize % 64)
                .copied()
                .unwrap_or(bits as i64 >> (bits % 61))
        };
        for _ in 0..20_000 {
            let (a, b) = (random(), random());
            assert_eq!(wide_in_halves(a, b), i128::from(a) * i128::from(b));
            let lengths = [(); 3].map(|()| Length(random() >> 3));
            let weights = [(); 3].map(|()| Unit((random() >> 32) as i32));
            let exact =
                (0..3).map(|it| i128::from(lengths[it].0) * i128::from(weights[it].0)).sum();
            assert_eq!(weighted_sum_in_halves(lengths, weights).0, round_wide(exact, Unit::BITS));
        }
    }
}
