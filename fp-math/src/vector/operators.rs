//! The operator and formatting traits of the vectors.

use core::fmt;
use core::iter::Sum;
use core::ops::{
    Add, AddAssign, Div, DivAssign, Index, IndexMut, Mul, MulAssign, Neg, Sub, SubAssign,
};

use crate::{Fp, Vec2, Vec3, Vec4};

/// One operator and its assigning form. `$rhs => ...` gives the operand of each component.
macro_rules! operator {
    ($Vec:ident, $Op:ident::$op:ident, $Assign:ident::$assign:ident,
     $rhs:ident: $Rhs:ty => $($c:ident: $operand:expr),+) => {
        impl $Op<$Rhs> for $Vec {
            type Output = Self;
            #[inline]
            #[track_caller]
            fn $op(self, $rhs: $Rhs) -> Self {
                Self { $($c: $Op::$op(self.$c, $operand)),+ }
            }
        }

        impl $Assign<$Rhs> for $Vec {
            #[inline]
            #[track_caller]
            fn $assign(&mut self, rhs: $Rhs) {
                *self = $Op::$op(*self, rhs);
            }
        }
    };
}

macro_rules! vector_operators {
    ($Vec:ident, $n:literal, $($c:ident),+) => {
        operator!($Vec, Add::add, AddAssign::add_assign, rhs: $Vec => $($c: rhs.$c),+);
        operator!($Vec, Sub::sub, SubAssign::sub_assign, rhs: $Vec => $($c: rhs.$c),+);
        operator!($Vec, Mul::mul, MulAssign::mul_assign, rhs: $Vec => $($c: rhs.$c),+);
        operator!($Vec, Div::div, DivAssign::div_assign, rhs: $Vec => $($c: rhs.$c),+);
        operator!($Vec, Mul::mul, MulAssign::mul_assign, rhs: Fp => $($c: rhs),+);
        operator!($Vec, Div::div, DivAssign::div_assign, rhs: Fp => $($c: rhs),+);
        operator!($Vec, Mul::mul, MulAssign::mul_assign, rhs: i32 => $($c: rhs),+);
        operator!($Vec, Div::div, DivAssign::div_assign, rhs: i32 => $($c: rhs),+);

        impl Mul<$Vec> for Fp {
            type Output = $Vec;
            #[inline]
            #[track_caller]
            fn mul(self, rhs: $Vec) -> $Vec {
                rhs * self
            }
        }

        impl Neg for $Vec {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                self.map(Fp::neg)
            }
        }

        impl Sum for $Vec {
            fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
                terms.fold(Self::ZERO, Add::add)
            }
        }

        impl Index<usize> for $Vec {
            type Output = Fp;
            #[inline]
            fn index(&self, axis: usize) -> &Fp {
                [$(&self.$c),+][axis]
            }
        }

        impl IndexMut<usize> for $Vec {
            #[inline]
            fn index_mut(&mut self, axis: usize) -> &mut Fp {
                &mut bytemuck::cast_mut::<Self, [Fp; $n]>(self)[axis]
            }
        }

        impl From<[Fp; $n]> for $Vec {
            #[inline]
            fn from(components: [Fp; $n]) -> Self {
                Self::from_array(components)
            }
        }

        impl From<$Vec> for [Fp; $n] {
            #[inline]
            fn from(vector: $Vec) -> Self {
                vector.to_array()
            }
        }

        impl fmt::Display for $Vec {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(&self.to_array(), f)
            }
        }

        impl fmt::Debug for $Vec {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($Vec))$(.field(&self.$c))+.finish()
            }
        }
    };
}

vector_operators!(Vec2, 2, x, y);
vector_operators!(Vec3, 3, x, y, z);
vector_operators!(Vec4, 4, x, y, z, w);
