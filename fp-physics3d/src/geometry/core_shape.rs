//! Convex shapes without their rounding.

use super::{Hull, Triangle};
use crate::number::{Direction, Length, Vector, signed, vector};
use core::hint::select_unpredictable;
use fp_physics_core::foundation;

/// A convex shape is every point within some radius of one of these.
#[derive(Clone, Copy, Debug)]
pub(crate) enum CoreShape<'a> {
    Point(Vector),
    Segment([Vector; 2]),
    /// Its half extents.
    Cuboid(Vector),
    /// Along y.
    Cylinder {
        half_height: Length,
        radius: Length,
    },
    Hull(&'a Hull),
    Triangle(Triangle<'a>),
}

impl CoreShape<'_> {
    /// A point that is farthest in a direction.
    #[inline]
    pub(crate) fn support(&self, direction: Direction) -> Vector {
        // By an index, since no branch could predict the choice.
        let farther = |points: &[Vector], a: usize, b: usize| {
            select_unpredictable((points[b] - points[a]).along(direction).0 > 0, b, a)
        };
        match *self {
            Self::Point(point) => point,
            Self::Segment(ref ends) => ends[farther(ends, 0, 1)],
            Self::Cuboid(half) => Vector::from_fn(|axis| signed(half[axis], direction[axis].0 < 0)),
            Self::Cylinder { half_height, radius } => {
                let [x, z] = (outward(direction[0].0.into(), direction[2].0.into()) * radius).0;
                vector(x, signed(half_height, direction[1].0 < 0), z)
            }
            Self::Hull(hull) => hull.support(direction),
            Self::Triangle(Triangle { ref corners, .. }) => {
                corners[farther(corners, farther(corners, 0, 1), 2)]
            }
        }
    }

    /// A point well inside.
    #[inline]
    pub(crate) fn centre(&self) -> Vector {
        match *self {
            Self::Point(point) => point,
            Self::Segment([start, end]) => start + (end - start) / 2,
            Self::Cuboid(_) | Self::Cylinder { .. } => Vector::ZERO,
            Self::Hull(hull) => hull.mass_data.centre,
            Self::Triangle(Triangle { corners: [a, b, c], .. }) => (a + b + c) / 3,
        }
    }

    /// No two of its points are farther apart than this.
    #[inline]
    pub(crate) fn width(&self) -> Length {
        match *self {
            Self::Point(_) => Length::ZERO,
            Self::Segment([start, end]) => (end - start).sum_abs(),
            Self::Cuboid(half) => half.sum_abs() * 2,
            Self::Cylinder { half_height, radius } => (half_height + radius) * 2,
            Self::Hull(hull) => hull.extent * 4,
            Self::Triangle(Triangle { corners: [a, b, c], .. }) => {
                (b - a).sum_abs() + (c - a).sum_abs()
            }
        }
    }
}

/// The direction away from a cylinder's axis, in x and z; +x on the axis.
#[inline]
pub(crate) fn outward(x: i64, z: i64) -> foundation::Direction<2> {
    foundation::Direction::toward([x, z]).unwrap_or(foundation::Direction::axis(0))
}
