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
    a as i128 * b as i128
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
