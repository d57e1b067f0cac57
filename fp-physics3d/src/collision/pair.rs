//! Two core shapes, in the frame of the first.

use super::{closed_form, gjk, triangle_edges};
use crate::{
    geometry::CoreShape,
    number::{Approach, Direction, Length, Separation, Vector},
    orientation::Transform,
};

/// A point of the first core shape minus one of the second, and that point of the first.
pub(super) type Difference = (Vector, Vector);

#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub first: &'a CoreShape<'a>,
    pub second: &'a CoreShape<'a>,
    /// The second's.
    pub frame: &'a Transform,
}

impl Pair<'_> {
    /// The point of the second that is least far along a direction.
    #[inline]
    pub(super) fn lowest(&self, direction: Direction) -> Vector {
        self.frame.apply(self.second.support(-self.frame.unrotate(direction)))
    }

    /// The difference that is farthest along a direction.
    #[inline]
    pub(super) fn support(&self, direction: Direction) -> Difference {
        let highest = self.first.support(direction);
        (highest - self.lowest(direction), highest)
    }

    /// The space between the two along a direction. Their distance is the greatest of these.
    pub(super) fn gap(&self, direction: Direction) -> Length {
        -self.support(direction).0.along(direction)
    }

    /// The sum of the radii of curved core shapes.
    pub(super) fn curvature_radius(&self) -> Length {
        let radius = |core_shape: &CoreShape<'_>| match *core_shape {
            CoreShape::Cylinder { radius, .. } => radius,
            _ => Length::ZERO,
        };
        radius(self.first) + radius(self.second)
    }

    /// How closely a search follows their curves: to so many `bits` of the radius, or to eight fewer
    /// where the tolerance allows.
    #[inline(always)]
    pub(super) fn curve_precision(&self, approach: &Approach, bits: u32) -> Length {
        let radius = self.curvature_radius().0;
        Length((approach.tolerance.0 / 8).clamp(radius >> bits, radius >> (bits - 8)))
    }

    /// How they lie to each other. If they keep clear, the result may be only a bound on the distance.
    #[inline]
    pub(super) fn nearest(&self, approach: &Approach) -> Separation {
        let placed = |ends: [Vector; 2]| [self.frame.apply(ends[0]), self.frame.apply(ends[1])];
        let found = match (self.first, self.second) {
            (first, &CoreShape::Point(Vector::ZERO)) => {
                closed_form::to_point(first, self.frame.position)
            }
            (first, &CoreShape::Point(point)) => {
                closed_form::to_point(first, self.frame.apply(point))
            }
            (&CoreShape::Segment(a), &CoreShape::Segment(b)) => closed_form::segments(a, placed(b)),
            (&CoreShape::Cuboid(half), &CoreShape::Segment(ends)) => {
                closed_form::cuboid_to_segment(half, placed(ends))
            }
            (CoreShape::Cylinder { .. }, _)
            | (CoreShape::Cuboid(_), CoreShape::Cylinder { .. }) => {
                closed_form::cylinder_sides(self, approach)
            }
            (CoreShape::Triangle(triangle), CoreShape::Segment(_) | CoreShape::Cuboid(_)) => {
                triangle_edges::nearest(self, triangle, approach)
            }
            _ => None,
        };
        found.unwrap_or_else(|| gjk::nearest(self, approach))
    }
}
