//! Mass at the public boundary.

use super::SoftFloat;
use core::{fmt, ops::Mul};
use fp_arena::state;
use fp_math::Fp;

/// A mass, with 31 significant bits at any size. An `Fp` could not hold a small body's.
#[state(no_debug)]
#[derive(PartialOrd, Ord, Hash)]
pub struct Mass(pub(crate) SoftFloat);

impl Mass {
    /// The mass of a body that nothing can push.
    pub const ZERO: Self = Self(SoftFloat::ZERO);

    /// From kilograms.
    pub const fn from_kg(kilograms: Fp) -> Self {
        Self(SoftFloat::from_fp(kilograms))
    }

    /// From milligrams.
    pub fn from_mg(milligrams: Fp) -> Self {
        Self(SoftFloat::from_fp(milligrams) / SoftFloat::from_int(1_000_000))
    }

    /// In kilograms, rounded to the nearest 15 mg.
    pub fn kg(self) -> Fp {
        self.0.to_fp()
    }

    /// In milligrams, saturated at 7e13.
    pub fn mg(self) -> Fp {
        (self.0 * SoftFloat::from_int(1_000_000)).to_fp()
    }
}

impl Mul<Fp> for Mass {
    type Output = Self;
    fn mul(self, factor: Fp) -> Self {
        Self(self.0 * SoftFloat::from_fp(factor))
    }
}

impl fmt::Display for Mass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.abs() < SoftFloat::ratio(1, 100) {
            write!(f, "{} mg", self.mg())
        } else {
            write!(f, "{} kg", self.kg())
        }
    }
}

impl fmt::Debug for Mass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mass({self})")
    }
}
