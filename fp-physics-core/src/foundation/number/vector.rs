//! Vectors and directions in either dimension.

use super::{Length, SoftFloat, Unit, round_shift, round_wide, weighted_sum, wide};
use core::{
    array,
    ops::{Add, AddAssign, Div, Index, IndexMut, Mul, Neg, Sub, SubAssign},
};
use fp_arena::state;
use fp_math::precise::{inverse_sqrt, sqrt_u128};

/// How many axes a body can turn about. An angular quantity is stored in as many components as a
/// linear one; in 2D it uses the first, and the second stays zero.
pub const fn spin_axes(dimensions: usize) -> usize {
    dimensions * (dimensions - 1) / 2
}

/// The cross product's components, from `term(i, j) = a[i] * b[j] - a[j] * b[i]`.
#[inline(always)]
fn cross_terms<T: Copy, const D: usize>(zero: T, term: impl Fn(usize, usize) -> T) -> [T; D] {
    array::from_fn(|axis| match (D, axis) {
        (2, 0) => term(0, 1),
        (2, _) => zero,
        _ => term((axis + 1) % D, (axis + 2) % D),
    })
}

/// A point, an offset, or a rotation vector.
#[state(axes)]
#[derive(Hash, PartialOrd, Ord)]
pub struct Vector<const D: usize>(pub [Length; D]);

impl<const D: usize> Vector<D> {
    /// The origin.
    pub const ZERO: Self = Self([Length::ZERO; D]);

    /// Builds each component from its axis.
    #[inline(always)]
    pub fn from_fn(mut component: impl FnMut(usize) -> Length) -> Self {
        // `array::from_fn` leaves a larger closure as a call.
        let mut vector = Self::ZERO;
        for axis in 0..D {
            vector[axis] = component(axis);
        }
        vector
    }

    /// The same length on every axis.
    #[inline(always)]
    pub const fn splat(length: Length) -> Self {
        Self([length; D])
    }

    /// The smaller of each pair of components.
    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self::from_fn(|axis| self[axis].min(other[axis]))
    }

    /// The larger of each pair of components.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self::from_fn(|axis| self[axis].max(other[axis]))
    }

    /// The largest magnitude of a component.
    #[inline(always)]
    pub fn max_abs(self) -> Length {
        self.0.iter().fold(Length::ZERO, |most, it| most.max(it.abs()))
    }

    /// The sum of the components' magnitudes: a cheap upper bound on the length.
    #[inline(always)]
    pub fn sum_abs(self) -> Length {
        self.0.iter().fold(Length::ZERO, |sum, it| sum + it.abs())
    }

    /// Whether every component is within `limit`. Safe on any bits.
    #[inline]
    pub fn is_within(self, limit: Length) -> bool {
        self.0.iter().all(|it| it.is_within(limit))
    }

    /// The component along a direction.
    #[inline(always)]
    pub fn along(self, direction: Direction<D>) -> Length {
        weighted_sum(self.0, direction.0)
    }

    /// What is left without the component along a direction.
    #[inline(always)]
    pub fn across(self, direction: Direction<D>) -> Self {
        self - direction * self.along(direction)
    }

    /// The exact dot product, with 64 fractional bits.
    #[inline(always)]
    pub fn dot_wide(self, other: Self) -> i128 {
        (0..D).map(|axis| wide(self[axis].0, other[axis].0)).sum()
    }

    /// A bound on its length that is at most 12% over in 2D and 23% in 3D, and takes no root.
    #[inline(always)]
    pub fn length_bound(self) -> Length {
        Length(((self.sum_abs() + self.max_abs()).0 + 1) >> 1)
    }

    /// As a turn, a bound on how far it moves a point at this distance from the axis.
    #[inline(always)]
    pub(crate) fn arc(self, radius: Length) -> Length {
        Length(round_wide(wide(self.length_bound().0, radius.0), Length::BITS))
    }

    /// The exact cross product, with 64 fractional bits, as an [angular](spin_axes) quantity.
    #[inline(always)]
    pub fn cross_wide(self, other: Self) -> [i128; D] {
        cross_terms(0, |i, j| wide(self[i].0, other[j].0) - wide(self[j].0, other[i].0))
    }

    /// The moment of a unit force at this arm: `self × direction`, an [angular](spin_axes) quantity.
    #[inline(always)]
    pub fn moment(self, direction: Direction<D>) -> Self {
        Self(cross_terms(Length::ZERO, |i, j| {
            weighted_sum([self[i], self[j]], [direction[j], -direction[i]])
        }))
    }

    /// How an arm moves under this [angular](spin_axes) velocity: `self × arm`.
    #[inline]
    pub fn swing(self, arm: Self) -> Self {
        let product = match D {
            2 => array::from_fn(|axis| wide(self[0].0, arm[1 - axis].0) * (2 * axis as i128 - 1)),
            _ => self.cross_wide(arm),
        };
        Self::from_fn(|axis| Length(round_wide(product[axis], Length::BITS)))
    }

    /// The length, rounded down.
    #[inline]
    pub fn length(self) -> Length {
        Length(sqrt_u128(self.dot_wide(self) as u128) as i64)
    }

    /// The direction, or `None` for the zero vector.
    #[inline]
    pub fn direction(self) -> Option<Direction<D>> {
        Direction::toward(array::from_fn(|axis| self[axis].0))
    }

    /// The point a fraction of the way to `end`.
    #[inline(always)]
    pub fn lerp(self, end: Self, fraction: Unit) -> Self {
        self + (end - self) * fraction
    }
}

/// A vector of length 1.
#[state(axes)]
#[derive(Hash)]
pub struct Direction<const D: usize>(pub [Unit; D]);

impl<const D: usize> Direction<D> {
    /// The positive y axis.
    pub const UP: Self = Self::axis(1);

    /// A positive coordinate axis.
    #[inline(always)]
    pub const fn axis(axis: usize) -> Self {
        let mut components = [Unit::ZERO; D];
        components[axis] = Unit::ONE;
        Self(components)
    }

    /// The direction of components of any common scale, or `None` if all are zero. Up to four
    /// components. It uses no division.
    #[inline]
    pub fn toward(components: [i64; D]) -> Option<Self> {
        let bits = components.iter().fold(0, |bits, it| bits | it.unsigned_abs());
        // The largest magnitude becomes 2^30..2^31, so that four squares fit 64 bits.
        if bits == 0 {
            return None;
        }
        let spare = bits.leading_zeros();
        let mut scaled = components;
        for it in &mut scaled {
            let magnitude = (it.unsigned_abs() << spare >> 33) as i64;
            *it = if *it < 0 { -magnitude } else { magnitude };
        }
        let (mantissa, shift) = inverse_sqrt(scaled.iter().map(|it| (it * it) as u64).sum());
        let unit = |it: i64| Unit(round_shift(it * i64::from(mantissa), shift - Unit::BITS) as i32);
        Some(Self(array::from_fn(|axis| unit(scaled[axis]))))
    }

    /// [`toward`](Self::toward) for wide components.
    #[inline]
    pub fn toward_wide(components: [i128; D]) -> Option<Self> {
        let bits = components.iter().fold(0, |bits, it| bits | it.unsigned_abs());
        let excess = 66u32.saturating_sub(bits.leading_zeros());
        Self::toward(array::from_fn(|axis| (components[axis] >> excess) as i64))
    }

    /// The cosine of the angle to another direction.
    #[inline(always)]
    pub fn dot(self, other: Self) -> Unit {
        Unit::from_products((0..D).map(|axis| self[axis].times(other[axis])).sum())
    }

    /// The cross product, an [angular](spin_axes) quantity.
    #[inline(always)]
    pub fn cross(self, other: Self) -> [Unit; D] {
        cross_terms(Unit::ZERO, |i, j| {
            Unit::from_products(self[i].times(other[j]) - self[j].times(other[i]))
        })
    }

    /// Whether untrusted bits have length 1, to 2^-20.
    pub fn is_valid(self) -> bool {
        let squares: i128 = self.0.iter().map(|it| i128::from(it.times(*it))).sum();
        (squares - (1 << 60)).abs() < 1 << 41
    }
}

macro_rules! by_axis {
    ($name:ident, $component:ty) => {
        impl<const D: usize> Index<usize> for $name<D> {
            type Output = $component;
            #[inline(always)]
            fn index(&self, axis: usize) -> &$component {
                &self.0[axis]
            }
        }

        impl<const D: usize> IndexMut<usize> for $name<D> {
            #[inline(always)]
            fn index_mut(&mut self, axis: usize) -> &mut $component {
                &mut self.0[axis]
            }
        }

        impl<const D: usize> Neg for $name<D> {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                Self(array::from_fn(|axis| -self[axis]))
            }
        }
    };
}

by_axis!(Vector, Length);
by_axis!(Direction, Unit);

macro_rules! vector_operators {
    ($($operator:ident<$right:ty> for $left:ident: $method:ident($a:ident, $b:ident, $axis:ident) = $component:expr;)+) => {$(
        impl<const D: usize> $operator<$right> for $left<D> {
            type Output = Vector<D>;
            #[inline(always)]
            fn $method(self, $b: $right) -> Vector<D> {
                let $a = self;
                Vector::from_fn(|$axis| $component)
            }
        }
    )+};
}

vector_operators! {
    Add<Self> for Vector: add(a, b, axis) = a[axis] + b[axis];
    Sub<Self> for Vector: sub(a, b, axis) = a[axis] - b[axis];
    Mul<Unit> for Vector: mul(a, factor, axis) = a[axis] * factor;
    Mul<SoftFloat> for Vector: mul(a, factor, axis) = a[axis] * factor;
    Div<i64> for Vector: div(a, divisor, axis) = a[axis] / divisor;
    Mul<Length> for Direction: mul(a, length, axis) = length * a[axis];
}

impl<const D: usize> AddAssign for Vector<D> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const D: usize> SubAssign for Vector<D> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
