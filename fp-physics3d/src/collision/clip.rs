//! Cutting a polygon, a segment or a point down to what lies behind some planes.

use super::feature::Polygon;
use crate::number::{Direction, Length, Vector};

/// Keeps the part where `excess`, which is linear, is at most `slack`. Edges are cut where it is
/// zero, so an edge that lies along the plane is never cut at some chance place.
#[inline(always)]
pub(super) fn clip(polygon: &mut Polygon, slack: Length, excess: impl Fn(Vector) -> Length) {
    let corners = &polygon[..];
    if corners.iter().all(|&corner| excess(corner) <= slack) {
        return;
    }
    let mut kept = Polygon::new();
    let mut from = corners[corners.len() - 1];
    let mut from_excess = excess(from);
    for (index, &to) in corners.iter().enumerate() {
        let to_excess = excess(to);
        // A segment has one edge, and not two.
        let is_edge = index > 0 || corners.len() > 2;
        if is_edge && from_excess.min(to_excess) < -slack && from_excess.max(to_excess) > slack {
            _ = kept.try_push(from.lerp(to, from_excess.ratio(from_excess - to_excess)));
        }
        if to_excess <= slack {
            _ = kept.try_push(to);
        }
        (from, from_excess) = (to, to_excess);
    }
    polygon.clear();
    _ = polygon.try_extend_from_slice(&kept);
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
        let outward = (to - from).moment(normal);
        // Most edges cut nothing off, and need no unit normal to show it.
        if polygon.iter().any(|&corner| (corner - to).dot_wide(outward) > 0)
            && let Some(outward) = outward.direction()
        {
            clip(polygon, slack, |corner| (corner - to).along(outward));
        }
        from = to;
    }
}
