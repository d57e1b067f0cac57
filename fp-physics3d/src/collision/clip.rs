//! Cutting a polygon, a segment or a point down to what lies behind some planes.

use super::feature::{MAX_CORNERS, Polygon};
use crate::number::{Direction, Length, Unit, Vector};
use arrayvec::ArrayVec;
use fp_physics_core::foundation;

/// Keeps the part where `excess`, which is linear, is at most `slack`. Edges are cut where it is
/// zero, so an edge that lies along the plane is never cut at some chance place.
#[inline(always)]
pub(super) fn clip(polygon: &mut Polygon, slack: Length, excess: impl Fn(Vector) -> Length) {
    let (mut corners, mut outside) = (ArrayVec::<_, { 2 * MAX_CORNERS }>::new(), 0);
    for &corner in polygon.iter() {
        let excess = excess(corner);
        corners.push((corner, excess));
        outside += usize::from(excess > slack);
    }
    if outside > 0 {
        polygon.clear();
        if outside < corners.len() {
            cut(&corners, slack, polygon);
        }
    }
}

/// From corners on both sides of a plane, each with its excess.
#[inline(never)]
fn cut(corners: &[(Vector, Length)], slack: Length, kept: &mut Polygon) {
    let mut from = &corners[corners.len() - 1];
    for (index, to) in corners.iter().enumerate() {
        // A segment has one edge, and not two.
        let is_edge = index > 0 || corners.len() > 2;
        if is_edge && from.1.min(to.1) < -slack && from.1.max(to.1) > slack {
            _ = kept.try_push(from.0.lerp(to.0, from.1.ratio(from.1 - to.1)));
        }
        if to.1 <= slack {
            _ = kept.try_push(to.0);
        }
        from = to;
    }
}

/// Keeps the part whose shadow along `normal` falls on a face that is counter-clockwise about it.
pub(super) fn clip_to_face(
    polygon: &mut Polygon,
    face: &[Vector],
    normal: Direction,
    slack: Length,
) {
    let Some(&(mut from)) = face.last() else { return };
    for &to in face {
        if polygon.is_empty() {
            return;
        }
        let outward = roughly_unit((to - from).moment(normal));
        clip(polygon, slack, |corner| (corner - to).along(outward));
        from = to;
    }
}

/// A vector scaled by a power of two, to a length of 0.5 to 1.8. A slack needs no more, and it takes no root.
#[inline(always)]
fn roughly_unit(vector: Vector) -> Direction {
    let spare = (vector.max_abs().0 | 1).leading_zeros() - 1;
    let part = |axis: usize| Unit((vector[axis].0 << spare >> (63 - Unit::BITS)) as i32);
    foundation::Direction([part(0), part(1), part(2)])
}
