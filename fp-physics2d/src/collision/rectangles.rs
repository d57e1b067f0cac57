//! The axis of two cores that are rectangles, in closed form: boxes, capsules, segments and balls.

use super::{
    axis::Axis,
    clip::{Face, FacePoint},
};
use crate::{
    geometry::Polygon,
    orientation::{UnitComplex, left},
};
use core::hint::select_unpredictable;
use fp_physics_core::{
    foundation::{Direction, Length, Unit, Vector},
    geometry::{Orientation, Placement},
};

#[derive(Clone, Copy)]
struct Rectangle {
    centre: Vector<2>,
    axis: Direction<2>,
    /// Along the axis, and along it turned left.
    half: Vector<2>,
}

#[inline(always)]
pub(super) fn are(a: Polygon<'_>, b: Polygon<'_>) -> bool {
    a.head.half[0] >= Length::ZERO && b.head.half[0] >= Length::ZERO
}

impl Rectangle {
    /// The same rectangle with its axis out of the face that `other` is farthest in front of, and
    /// how far. `sizes` are the magnitudes of the cosine and the sine between the two axes.
    #[inline(always)]
    fn facing(self, other: &Self, [cosine, sine]: [Unit; 2]) -> (Self, Length) {
        let offset = other.centre - self.centre;
        let (along, across) = (offset.along(self.axis), offset.along(left(self.axis)));
        let ahead = along.abs() - self.half[0] - other.half.along(Direction([cosine, sine]));
        let beside = across.abs() - self.half[1] - other.half.along(Direction([sine, cosine]));
        let (axis, half, side) = select_unpredictable(
            ahead >= beside,
            (self.axis, self.half, along),
            (left(self.axis), Vector([self.half[1], self.half[0]]), across),
        );
        let axis = select_unpredictable(side < Length::ZERO, -axis, axis);
        (Self { axis, half, ..self }, ahead.max(beside))
    }

    /// The face that the axis points out of, with the edge of `other` that is turned most toward it.
    #[inline(always)]
    fn face(self, other: &Self, is_of_second: bool) -> Face {
        let (normal, tangent) = (self.axis, left(self.axis));
        let start = self.centre + normal * self.half[0] - tangent * self.half[1];
        let offset = other.centre - start;
        let mut incident =
            [FacePoint { along: offset.along(tangent), height: offset.along(normal) }; 2];
        if other.half != Vector::ZERO {
            // The edge's normal in the face's terms: it points `down`, and leans `on` along the face.
            let (up, on) = (other.axis.dot(normal), other.axis.dot(tangent));
            let (up, on, depth, width) = select_unpredictable(
                up.abs() >= on.abs(),
                (up, on, other.half[0], other.half[1]),
                (-on, up, other.half[1], other.half[0]),
            );
            let (down, on) = (up.abs(), select_unpredictable(up > Unit::ZERO, -on, on));
            let middle = FacePoint {
                along: incident[0].along + depth * on,
                height: incident[0].height - depth * down,
            };
            let (run, rise) = (width * down, width * on);
            incident = [
                FacePoint { along: middle.along - run, height: middle.height - rise },
                FacePoint { along: middle.along + run, height: middle.height + rise },
            ];
        }
        Face { is_of_second, normal, start, length: self.half[1] * 2, incident }
    }
}

/// What [`Axis::best`] gives.
#[inline(always)]
pub(super) fn best_axis(
    a: Polygon<'_>,
    b: Polygon<'_>,
    placement: &Placement<2, UnitComplex>,
    bias: Length,
    reach: Length,
) -> Axis {
    let centre =
        if b.head.core == Vector::ZERO { placement.position } else { placement.apply(b.head.core) };
    let are_points = [a.corners.len() == 1, b.corners.len() == 1];
    if are_points == [true; 2] {
        return Axis::between(a.head.core, centre);
    }
    let axis = placement.rotation.rotate_direction(b.corners[0].normal);
    let (a, b) = (
        Rectangle { centre: a.head.core, axis: a.corners[0].normal, half: a.head.half },
        Rectangle { centre, axis, half: b.head.half },
    );
    let sizes = [a.axis.dot(b.axis).abs(), a.axis.cross(b.axis)[0].abs()];

    let (mut own, mut distance) =
        if are_points[0] { (a, -Length::WORLD) } else { a.facing(&b, sizes) };
    let mut is_of_second = false;
    if !are_points[1] && distance <= reach {
        let (second, farther) = b.facing(&a, sizes);
        if farther > distance + bias {
            (own, distance, is_of_second) = (second, farther, true);
        }
    }
    if distance > reach {
        return Axis::far(distance);
    }
    Axis::at_face(own.face(if is_of_second { &a } else { &b }, is_of_second), distance)
}
