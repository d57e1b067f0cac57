//! One shape against the many triangles around it. Most are passed over without a search.

use super::manifold;
use crate::{
    geometry::{CoreShape, Part, Triangle},
    number::{Direction, Length, Manifold, Vector},
    orientation::Transform,
};
use arrayvec::ArrayVec;
use fp_physics_core::{foundation::wide, geometry::Tolerance};

/// How many separating planes are kept.
const PLANES: usize = 8;

/// Fills an empty manifold for each triangle that touches the shape. `frame` is its core shape's, in theirs.
#[inline(always)]
pub(crate) fn triangle_collider<'a>(
    shape: Part<'a>,
    frame: Transform,
    tolerance: Tolerance,
) -> impl FnMut(Part<'a>, &mut Manifold) {
    let ends = match shape.core_shape {
        CoreShape::Point(point) => Some([frame.apply(point); 2]),
        CoreShape::Segment([start, end]) => Some([frame.apply(start), frame.apply(end)]),
        _ => None,
    };
    // All that is under one of these levels keeps clear of the shape. The last to serve comes first.
    let mut planes = ArrayVec::<(Direction, Length), PLANES>::new();
    move |mut part, points| {
        let CoreShape::Triangle(triangle) = &mut part.core_shape else { return };
        let ([a, b, c], radius) = (triangle.corners, part.radius);
        let extent = |axis| a.along(axis).max(b.along(axis)).max(c.along(axis)) + radius;
        if let Some(place) = planes.iter().position(|&(axis, level)| extent(axis) < level) {
            return planes.swap(0, place);
        }
        let Some(face) = triangle.keep_normal() else { return };
        let limit = radius + shape.radius + tolerance.margin;
        if ends.is_some_and(|ends| is_beside((triangle, face), ends, limit, tolerance.slop)) {
            return;
        }
        let gap = manifold(&part, &shape, &frame, tolerance, points);
        if gap > tolerance.margin {
            planes.truncate(PLANES - 1);
            planes.insert(0, (points.normal, extent(points.normal) + gap - tolerance.margin));
        }
    }
}

/// Whether a segment is so far beyond an edge that no normal of the surface there leads to it within `limit`.
/// A ball or a capsule on smooth ground then belongs to a neighbour.
#[inline(always)]
fn is_beside(
    (triangle, face): (&Triangle<'_>, Direction),
    [start, end]: [Vector; 2],
    limit: Length,
    slop: Length,
) -> bool {
    let [a, b, c] = triangle.corners;
    let mut allowance = None;
    for (from, to) in [(a, b), (b, c), (c, a)] {
        let outward = (to - from).moment(face);
        let beyond = (start - from).dot_wide(outward).min((end - from).dot_wide(outward));
        if beyond > 0 {
            // A sixteenth more than the bend is over its tangent. The rest covers what counts as aligned.
            let allowance = allowance.get_or_insert_with(|| {
                let leaning = triangle.bend().map_or(limit, |bend| limit * bend);
                leaning + leaning / 16 + limit / 128 + slop / 4
            });
            if beyond > wide(allowance.0, outward.length_bound().0) {
                return true;
            }
        }
    }
    false
}
