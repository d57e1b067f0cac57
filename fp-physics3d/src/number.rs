//! The engine's number types in three dimensions, and what only 3D needs of them.

use crate::orientation::Quaternion;
pub(crate) use fp_physics_core::foundation::{Length, SoftFloat, Unit};
use fp_physics_core::{foundation, geometry};

pub(crate) type Vector = foundation::Vector<3>;
pub(crate) type Direction = foundation::Direction<3>;
pub(crate) type Aabb = foundation::Aabb<3>;
pub(crate) type Placement = geometry::Placement<3, Quaternion>;
pub(crate) type Approach = geometry::Approach<3>;
pub(crate) type Manifold = geometry::Manifold<3>;
pub(crate) type Separation = geometry::Separation<3>;

#[inline(always)]
pub(crate) const fn vector(x: Length, y: Length, z: Length) -> Vector {
    foundation::Vector([x, y, z])
}

/// The other two axes, in right-handed order.
#[inline(always)]
pub(crate) const fn other_axes(axis: usize) -> (usize, usize) {
    [(1, 2), (2, 0), (0, 1)][axis]
}

/// `value`, negated if `is_negative`.
#[inline(always)]
pub(crate) fn signed<T: core::ops::Neg<Output = T>>(value: T, is_negative: bool) -> T {
    if is_negative { -value } else { value }
}

/// Wide values with their lowest bits dropped, so that all fit 62 bits and keep their ratios.
#[inline(always)]
pub(crate) fn shrunk<const N: usize>(values: [i128; N]) -> [Length; N] {
    let bits = values.iter().fold(0, |bits, it| bits | it.unsigned_abs());
    let excess = 67u32.saturating_sub(bits.leading_zeros());
    values.map(|it| Length((it >> excess) as i64))
}

/// A vector along `a × b` whose largest component has 61 bits, unless the product is zero.
#[inline(always)]
pub(crate) fn cross(a: Vector, b: Vector) -> Vector {
    let [x, y, z] = a.cross_wide(b);
    let spare = (x.unsigned_abs() | y.unsigned_abs() | z.unsigned_abs() | 1).leading_zeros() - 3;
    let top = |it: i128| Length((it << spare >> 64) as i64);
    vector(top(x), top(y), top(z))
}

/// `part / whole`, held to `0..=1`, for a `whole` that is not negative.
#[inline(always)]
pub(crate) fn fraction(part: i128, whole: i128) -> Unit {
    if part <= 0 {
        return Unit::ZERO;
    }
    if part >= whole {
        return Unit::ONE;
    }
    let [part, whole] = shrunk([part, whole]);
    part.ratio(whole)
}

/// The direction of `a × b`, unless they are exactly parallel.
#[inline]
pub(crate) fn normal_to(a: Direction, b: Direction) -> Option<Direction> {
    let term = |(i, j): (usize, usize)| a[i].times(b[j]) - a[j].times(b[i]);
    Direction::toward([term((1, 2)), term((2, 0)), term((0, 1))])
}

/// Some direction at right angles. It changes smoothly around the coordinate axes.
#[inline]
pub(crate) fn perpendicular(direction: Direction) -> Direction {
    let helper = if direction[2].abs() < Unit::per_mille(800) { 2 } else { 0 };
    normal_to(direction, Direction::axis(helper)).unwrap_or(Direction::UP)
}

/// The outward normal of a counter-clockwise triangle, unless it has no area.
#[inline]
pub(crate) fn triangle_normal([a, b, c]: [Vector; 3]) -> Option<Direction> {
    Direction::toward_wide((b - a).cross_wide(c - a))
}
