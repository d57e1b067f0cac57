//! The matrix methods and operators that do not depend on size.

use core::array;
use core::ops::{Add, Mul, MulAssign, Neg, Sub};

use super::exact;
use crate::{Fp, Mat2, Mat3, Mat4, Vec2, Vec3, Vec4};

macro_rules! matrix_methods {
    ($Mat:ident, $Vec:ident, $n:literal, $($axis:ident: $c:ident $UNIT:ident),+) => {
        impl $Mat {
            /// All entries 0.
            pub const ZERO: Self = Self { $($axis: $Vec::ZERO),+ };
            /// The matrix that changes nothing.
            pub const IDENTITY: Self = Self { $($axis: $Vec::$UNIT),+ };

            /// A matrix from its columns.
            #[inline]
            pub const fn from_cols($($axis: $Vec),+) -> Self {
                Self { $($axis),+ }
            }

            /// A matrix from its entries, one column after another.
            #[inline]
            pub fn from_cols_array(entries: &[Fp; $n * $n]) -> Self {
                bytemuck::cast(*entries)
            }

            /// The entries, one column after another.
            #[inline]
            pub fn to_cols_array(&self) -> [Fp; $n * $n] {
                bytemuck::cast(*self)
            }

            /// A matrix from an array of columns.
            #[inline]
            pub fn from_cols_array_2d(columns: &[[Fp; $n]; $n]) -> Self {
                bytemuck::cast(*columns)
            }

            /// The array of columns.
            #[inline]
            pub fn to_cols_array_2d(&self) -> [[Fp; $n]; $n] {
                bytemuck::cast(*self)
            }

            /// A matrix that is zero except on its diagonal.
            #[inline]
            pub const fn from_diagonal(diagonal: $Vec) -> Self {
                Self { $($axis: $Vec { $c: diagonal.$c, ..$Vec::ZERO }),+ }
            }

            /// One column. Panics if there is no such column.
            #[inline]
            pub fn col(&self, index: usize) -> $Vec {
                [$(self.$axis),+][index]
            }

            /// One row. Panics if there is no such row.
            #[inline]
            pub fn row(&self, index: usize) -> $Vec {
                $Vec::new($(self.$axis[index]),+)
            }

            /// The matrix whose columns are this one's rows.
            #[inline]
            pub fn transpose(&self) -> Self {
                Self::from_cols_array_2d(&array::from_fn(|index| self.row(index).to_array()))
            }

            /// The determinant, correctly rounded. A matrix whose determinant rounds to zero may
            /// still have an inverse: ask [`try_inverse`](Self::try_inverse).
            #[track_caller]
            pub fn determinant(&self) -> Fp {
                exact::determinant(self.to_cols_array_2d())
            }

            /// The inverse with each entry correctly rounded, or `None` if the matrix is singular
            /// or an entry of its inverse is out of range.
            pub fn try_inverse(&self) -> Option<Self> {
                exact::inverse(self.to_cols_array_2d()).map(bytemuck::cast)
            }

            /// As [`try_inverse`](Self::try_inverse), with zero where there is no inverse.
            pub fn inverse(&self) -> Self {
                self.try_inverse().unwrap_or(Self::ZERO)
            }

            /// Whether each pair of entries differs by at most `max_abs_diff`.
            #[inline]
            pub const fn abs_diff_eq(&self, rhs: Self, max_abs_diff: Fp) -> bool {
                $(self.$axis.abs_diff_eq(rhs.$axis, max_abs_diff))&&+
            }
        }

        impl Default for $Mat {
            fn default() -> Self {
                Self::IDENTITY
            }
        }

        /// Each component is rounded once.
        impl Mul<$Vec> for $Mat {
            type Output = $Vec;
            #[inline]
            fn mul(self, vector: $Vec) -> $Vec {
                let rows = self.transpose();
                $Vec::new($(rows.$axis.dot(vector)),+)
            }
        }

        /// `rhs` followed by `self`. Each entry is rounded once.
        impl Mul for $Mat {
            type Output = Self;
            #[inline]
            fn mul(self, rhs: Self) -> Self {
                Self { $($axis: self * rhs.$axis),+ }
            }
        }

        impl MulAssign for $Mat {
            #[inline]
            fn mul_assign(&mut self, rhs: Self) {
                *self = *self * rhs;
            }
        }

        impl Mul<Fp> for $Mat {
            type Output = Self;
            #[inline]
            fn mul(self, factor: Fp) -> Self {
                Self { $($axis: self.$axis * factor),+ }
            }
        }

        impl Add for $Mat {
            type Output = Self;
            #[inline]
            fn add(self, rhs: Self) -> Self {
                Self { $($axis: self.$axis + rhs.$axis),+ }
            }
        }

        impl Sub for $Mat {
            type Output = Self;
            #[inline]
            fn sub(self, rhs: Self) -> Self {
                Self { $($axis: self.$axis - rhs.$axis),+ }
            }
        }

        impl Neg for $Mat {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self { $($axis: -self.$axis),+ }
            }
        }
    };
}

matrix_methods!(Mat2, Vec2, 2, x_axis: x X, y_axis: y Y);
matrix_methods!(Mat3, Vec3, 3, x_axis: x X, y_axis: y Y, z_axis: z Z);
matrix_methods!(Mat4, Vec4, 4, x_axis: x X, y_axis: y Y, z_axis: z Z, w_axis: w W);
