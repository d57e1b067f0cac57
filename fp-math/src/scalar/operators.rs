//! The operator traits of [`Fp`].

use core::iter::{Product, Sum};
use core::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

use super::Fp;

macro_rules! operators {
    ($($Op:ident::$op:ident, $Assign:ident::$assign:ident, $Rhs:ty => $body:expr;)*) => {$(
        impl $Op<$Rhs> for Fp {
            type Output = Fp;
            #[inline]
            #[track_caller]
            fn $op(self, rhs: $Rhs) -> Fp {
                $body(self, rhs)
            }
        }

        impl $Assign<$Rhs> for Fp {
            #[inline]
            #[track_caller]
            fn $assign(&mut self, rhs: $Rhs) {
                *self = $body(*self, rhs);
            }
        }
    )*};
}

operators! {
    Add::add, AddAssign::add_assign, Fp => Fp::add;
    Sub::sub, SubAssign::sub_assign, Fp => Fp::sub;
    Mul::mul, MulAssign::mul_assign, Fp => Fp::mul;
    Div::div, DivAssign::div_assign, Fp => Fp::div;
    Rem::rem, RemAssign::rem_assign, Fp => remainder;
    Mul::mul, MulAssign::mul_assign, i32 => multiply_by_int;
    Div::div, DivAssign::div_assign, i32 => divide_by_int;
}

#[inline]
fn remainder(value: Fp, divisor: Fp) -> Fp {
    Fp(value.0.checked_rem(divisor.0).unwrap_or(0))
}

#[inline]
#[track_caller]
fn multiply_by_int(value: Fp, factor: i32) -> Fp {
    Fp::narrow(i128::from(value.0) * i128::from(factor))
}

#[inline]
#[track_caller]
fn divide_by_int(value: Fp, divisor: i32) -> Fp {
    if divisor == 0 {
        return value / Fp::ZERO;
    }
    let magnitude = u64::from(divisor.unsigned_abs());
    let quotient = i128::from((value.0.unsigned_abs() + magnitude / 2) / magnitude);
    Fp::narrow(if (value.0 < 0) != (divisor < 0) { -quotient } else { quotient })
}

impl Mul<Fp> for i32 {
    type Output = Fp;
    #[inline]
    #[track_caller]
    fn mul(self, rhs: Fp) -> Fp {
        rhs * self
    }
}

impl Neg for Fp {
    type Output = Fp;
    #[inline]
    fn neg(self) -> Fp {
        Fp::neg(self)
    }
}

/// Accumulates wide and saturates once, so the order of the terms does not matter.
impl Sum for Fp {
    fn sum<I: Iterator<Item = Fp>>(terms: I) -> Fp {
        Fp::narrow(terms.map(|term| i128::from(term.0)).sum())
    }
}

impl<'a> Sum<&'a Fp> for Fp {
    fn sum<I: Iterator<Item = &'a Fp>>(terms: I) -> Fp {
        terms.copied().sum()
    }
}

impl Product for Fp {
    fn product<I: Iterator<Item = Fp>>(factors: I) -> Fp {
        factors.fold(Fp::ONE, Fp::mul)
    }
}
