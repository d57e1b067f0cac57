//! The vector methods that do not depend on dimension.

use crate::{Fp, Vec2, Vec3, Vec4, wide};

macro_rules! vector_methods {
    ($Vec:ident, $n:literal, $($c:ident),+) => {
        impl $Vec {
            /// All components 0.
            pub const ZERO: Self = Self::splat(Fp::ZERO);
            /// All components 1.
            pub const ONE: Self = Self::splat(Fp::ONE);
            /// All components [`Fp::MIN`].
            pub const MIN: Self = Self::splat(Fp::MIN);
            /// All components [`Fp::MAX`].
            pub const MAX: Self = Self::splat(Fp::MAX);

            /// A vector from its components.
            #[inline]
            pub const fn new($($c: Fp),+) -> Self {
                Self { $($c),+ }
            }

            /// A vector with `value` in every component.
            #[inline]
            pub const fn splat(value: Fp) -> Self {
                Self { $($c: value),+ }
            }

            /// A vector from its components, in order.
            #[inline]
            pub const fn from_array([$($c),+]: [Fp; $n]) -> Self {
                Self { $($c),+ }
            }

            /// The components, in order.
            #[inline]
            pub const fn to_array(self) -> [Fp; $n] {
                [$(self.$c),+]
            }

            /// Applies `f` to each component.
            #[inline]
            pub fn map(self, mut f: impl FnMut(Fp) -> Fp) -> Self {
                Self { $($c: f(self.$c)),+ }
            }

            /// The smaller of each pair of components.
            #[inline]
            pub const fn min(self, rhs: Self) -> Self {
                Self { $($c: self.$c.min(rhs.$c)),+ }
            }

            /// The larger of each pair of components.
            #[inline]
            pub const fn max(self, rhs: Self) -> Self {
                Self { $($c: self.$c.max(rhs.$c)),+ }
            }

            /// Clamps each component.
            #[inline]
            pub const fn clamp(self, min: Self, max: Self) -> Self {
                self.max(min).min(max)
            }

            /// The smallest component.
            #[inline]
            pub const fn min_element(self) -> Fp {
                Fp::MAX$(.min(self.$c))+
            }

            /// The largest component.
            #[inline]
            pub const fn max_element(self) -> Fp {
                self.x$(.max(self.$c))+
            }

            /// The magnitude of each component.
            #[inline]
            pub const fn abs(self) -> Self {
                Self { $($c: self.$c.abs()),+ }
            }

            /// -1, 0 or 1 for each component, by sign.
            #[inline]
            pub fn signum(self) -> Self {
                self.map(Fp::signum)
            }

            /// Rounds each component down to a whole number.
            #[inline]
            pub fn floor(self) -> Self {
                self.map(Fp::floor)
            }

            /// Rounds each component up to a whole number.
            #[inline]
            pub fn ceil(self) -> Self {
                self.map(Fp::ceil)
            }

            /// Rounds each component to the nearest whole number.
            #[inline]
            pub fn round(self) -> Self {
                self.map(Fp::round)
            }

            /// The dot product, rounded once.
            #[inline]
            pub fn dot(self, rhs: Self) -> Fp {
                wide::dot(self.to_array(), rhs.to_array())
            }

            /// The exact dot product, with 32 fractional bits. Use it to compare squared lengths.
            #[inline]
            pub fn dot_wide(self, rhs: Self) -> i128 {
                wide::dot_wide(self.to_array(), rhs.to_array())
            }

            /// The length, correctly rounded however short or long the vector is.
            #[inline]
            pub fn length(self) -> Fp {
                wide::length(self.to_array())
            }

            /// The squared length. It is 0 below a length of 0.0027 and saturates above 1.18e7.
            #[inline]
            pub fn length_squared(self) -> Fp {
                self.dot(self)
            }

            /// The distance between two points.
            #[inline]
            pub fn distance(self, rhs: Self) -> Fp {
                (self - rhs).length()
            }

            /// The squared distance, with the limits of [`length_squared`](Self::length_squared).
            #[inline]
            pub fn distance_squared(self, rhs: Self) -> Fp {
                (self - rhs).length_squared()
            }

            /// The same direction at length 1. Zero stays zero.
            #[inline]
            pub fn normalize(self) -> Self {
                self.normalize_or_zero()
            }

            /// The same direction at length 1, or `None` for zero.
            #[inline]
            pub fn try_normalize(self) -> Option<Self> {
                wide::normalize(self.to_array()).map(Self::from_array)
            }

            /// The same direction at length 1, or `fallback` for zero.
            #[inline]
            pub fn normalize_or(self, fallback: Self) -> Self {
                self.try_normalize().unwrap_or(fallback)
            }

            /// The same direction at length 1, or zero for zero.
            #[inline]
            pub fn normalize_or_zero(self) -> Self {
                self.normalize_or(Self::ZERO)
            }

            /// The same direction with 36 bits, so that products neither vanish nor overflow.
            #[inline]
            #[allow(dead_code, reason = "4D vectors have no angles")]
            pub(crate) fn magnified(self) -> Self {
                wide::rescale(self.to_array(), 35).map_or(self, Self::from_array)
            }

            /// Whether the length is within 8 raw units (about 1e-4) of 1.
            #[inline]
            pub fn is_normalized(self) -> bool {
                wide::is_normalized(self.to_array())
            }

            /// Shortens the vector to length `max` if it is longer.
            #[inline]
            pub fn clamp_length_max(self, max: Fp) -> Self {
                self.clamp_length(Fp::ZERO, max)
            }

            /// Scales the vector so that its length lies in `min..=max`. Zero stays zero.
            pub fn clamp_length(self, min: Fp, max: Fp) -> Self {
                let length = self.length();
                let wanted = length.clamp(min, max).max(Fp::ZERO);
                if wanted == length {
                    return self;
                }
                Self::from_array(wide::with_length(self.to_array(), wanted))
            }

            /// Moves at most `max_distance` toward `target`, and lands on it exactly.
            #[inline]
            pub fn move_towards(self, target: Self, max_distance: Fp) -> Self {
                self + (target - self).clamp_length_max(max_distance)
            }

            /// Linear interpolation: exactly `self` at `t = 0` and `end` at `t = 1`.
            #[inline]
            pub fn lerp(self, end: Self, t: Fp) -> Self {
                Self { $($c: self.$c.lerp(end.$c, t)),+ }
            }

            /// The point halfway to `rhs`.
            #[inline]
            pub const fn midpoint(self, rhs: Self) -> Self {
                Self { $($c: self.$c.midpoint(rhs.$c)),+ }
            }

            /// The part of this vector along `rhs`, or zero if `rhs` is zero.
            pub fn project_onto(self, rhs: Self) -> Self {
                Self::from_array(wide::project(self.to_array(), rhs.to_array()))
            }

            /// The part of this vector at right angles to `rhs`.
            #[inline]
            pub fn reject_from(self, rhs: Self) -> Self {
                self - self.project_onto(rhs)
            }

            /// Mirrors the vector in a surface with the unit `normal`.
            #[inline]
            pub fn reflect(self, normal: Self) -> Self {
                self - normal * (self.dot(normal) * 2)
            }

            /// Whether each pair of components differs by at most `max_abs_diff`.
            #[inline]
            pub const fn abs_diff_eq(self, rhs: Self, max_abs_diff: Fp) -> bool {
                $(self.$c.abs_diff_eq(rhs.$c, max_abs_diff))&&+
            }
        }
    };
}

vector_methods!(Vec2, 2, x, y);
vector_methods!(Vec3, 3, x, y, z);
vector_methods!(Vec4, 4, x, y, z, w);
