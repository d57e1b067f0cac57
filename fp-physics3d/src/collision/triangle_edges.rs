//! The distance from a triangle to a segment or a box, without a search.
//!
//! Take the other shape's point that is lowest over the triangle's plane. If that is not over the
//! triangle, the triangle's nearest point is on an edge that it lies beyond. An edge's nearest point is
//! the triangle's too if the third corner does not rise along its normal.

use super::{
    closed_form::{cuboid_to_segment, is_behind, segments},
    pair::Pair,
};
use crate::{
    geometry::{CoreShape, Triangle},
    number::{Approach, Length, Separation, Vector, signed},
};

/// `None` if they overlap by more than twice the tolerance, and in a few other cases.
pub(super) fn nearest(
    pair: &Pair<'_>,
    triangle: &Triangle<'_>,
    approach: &Approach,
) -> Option<Separation> {
    let (face, [a, b, c]) = (triangle.normal()?, triangle.corners);
    // Along a far longer edge, the rounding of a point would tilt the normal.
    if pair.first.width() > pair.second.width() * 32 {
        return None;
    }
    let is_back = (pair.frame.apply(pair.second.centre()) - a).along(face) < Length::ZERO;
    let lowest = pair.lowest(signed(face, is_back));
    for (edge, third) in [([a, b], c), ([b, c], a), ([c, a], b)] {
        if !is_behind(edge, face, lowest) {
            let found = from_edge(pair, edge, approach)?;
            let offset = third - found.point;
            if offset.along(found.normal).0 <= offset.max_abs().0 >> 26 {
                return Some(found);
            }
        }
    }
    None
}

#[inline(always)]
fn from_edge(pair: &Pair<'_>, edge: [Vector; 2], approach: &Approach) -> Option<Separation> {
    let frame = pair.frame;
    match *pair.second {
        CoreShape::Segment([start, end]) => segments(edge, [frame.apply(start), frame.apply(end)]),
        CoreShape::Cuboid(half) => {
            let back = frame.axes.inverse();
            let edge =
                [back.rotate(edge[0] - frame.position), back.rotate(edge[1] - frame.position)];
            // An edge that is pressed a little into the box gets its normal from a smaller box.
            let skin = Vector::splat(approach.tolerance * 2).min(half / 2);
            let found =
                cuboid_to_segment(half, edge).or_else(|| cuboid_to_segment(half - skin, edge))?;
            let (normal, point) = (found.normal, found.point + found.normal * found.distance);
            Some(Separation {
                distance: (point - pair.second.support(normal)).along(normal),
                normal: -frame.axes.rotate_direction(normal),
                point: frame.apply(point),
            })
        }
        _ => None,
    }
}
