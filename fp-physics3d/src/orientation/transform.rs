//! Rotations as matrices, for turning many vectors.

use super::Quaternion;
use crate::number::{Direction, Placement, Unit, Vector};
use fp_physics_core::foundation;

/// The rows of a rotation matrix.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axes(pub [Direction; 3]);

impl Axes {
    #[inline(always)]
    pub(crate) fn new(Quaternion([x, y, z, w]): Quaternion) -> Self {
        let twice = |sum: i64| Unit::from_products(2 * sum);
        let diagonal =
            |a: Unit, b: Unit| Unit::from_products((1 << 60) - 2 * (a.times(a) + b.times(b)));
        let (xy, xz, yz) = (x.times(y), x.times(z), y.times(z));
        let (wx, wy, wz) = (w.times(x), w.times(y), w.times(z));
        Self([
            foundation::Direction([diagonal(y, z), twice(xy - wz), twice(xz + wy)]),
            foundation::Direction([twice(xy + wz), diagonal(x, z), twice(yz - wx)]),
            foundation::Direction([twice(xz - wy), twice(yz + wx), diagonal(x, y)]),
        ])
    }

    /// Where a coordinate axis is turned to.
    #[inline(always)]
    pub(crate) fn column(&self, axis: usize) -> Direction {
        foundation::Direction([self.0[0][axis], self.0[1][axis], self.0[2][axis]])
    }

    #[inline(always)]
    pub(crate) fn inverse(&self) -> Self {
        Self([self.column(0), self.column(1), self.column(2)])
    }

    #[inline(always)]
    pub(crate) fn rotate(&self, vector: Vector) -> Vector {
        let [x, y, z] = self.0;
        foundation::Vector([vector.along(x), vector.along(y), vector.along(z)])
    }

    #[inline(always)]
    pub(crate) fn rotate_direction(&self, direction: Direction) -> Direction {
        let [x, y, z] = self.0;
        foundation::Direction([direction.dot(x), direction.dot(y), direction.dot(z)])
    }
}

/// A [`Placement`] with its rotation as a matrix.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Transform {
    pub position: Vector,
    pub axes: Axes,
}

impl Transform {
    #[inline(always)]
    pub(crate) fn new(placement: &Placement) -> Self {
        Self { position: placement.position, axes: Axes::new(placement.rotation) }
    }

    /// A point of this frame, in the outer one.
    #[inline(always)]
    pub(crate) fn apply(&self, point: Vector) -> Vector {
        self.position + self.axes.rotate(point)
    }

    /// A direction of the outer frame, in this one.
    #[inline(always)]
    pub(crate) fn unrotate(&self, direction: Direction) -> Direction {
        self.axes.inverse().rotate_direction(direction)
    }

    /// The outer frame, as seen from this one.
    #[inline(always)]
    pub(crate) fn inverse(&self) -> Self {
        let axes = self.axes.inverse();
        Self { position: -axes.rotate(self.position), axes }
    }
}
