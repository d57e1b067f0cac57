//! Growing walls and obstacles by a radius. Arcs become polygons that enclose them.

use super::Segment;
use crate::plane::{FINE, Xz, orient, round_fine};
use alloc::{collections::BTreeMap, vec::Vec};
use smallvec::SmallVec;

/// The cosine of 46°, the widest arc that one point stands for. That point is 8.6% too far out.
const WIDEST: i64 = 745_883_746;

/// Points around the origin, turning left from one unit normal to another, by at most half a turn.
fn arc(from: Xz, to: Xz, radius: i32, points: &mut SmallVec<[Xz; 4]>) {
    let cosine = round_fine(from.dot(to));
    let half = |v: Xz| Xz::new(v.x / 2, v.z / 2);
    if cosine >= WIDEST {
        let reach = (i64::from(radius) << (FINE + 1)) / ((1 << FINE) + cosine);
        points.push((half(from) + half(to)).times(reach));
    } else {
        let middle = (half(from) - half(to)).left().unit();
        arc(from, middle, radius, points);
        arc(middle, to, radius, points);
    }
}

/// The points that lead around the outside of the left turn `a`, `b`, `c`.
fn round_corner([a, b, c]: [Xz; 3], radius: i32) -> SmallVec<[Xz; 4]> {
    let mut points = SmallVec::new();
    arc((a - b).unit().left(), (b - c).unit().left(), radius, &mut points);
    points.iter_mut().for_each(|point| *point = *point + b);
    points
}

/// The counter-clockwise hull, with no straight angles. It has fewer than three points if flat.
pub(crate) fn convex_hull(mut points: Vec<Xz>) -> Vec<Xz> {
    points.sort_unstable();
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let mut hull: Vec<Xz> = Vec::new();
    for _ in 0..2 {
        let floor = hull.len();
        for &point in &points {
            while matches!(hull[floor..], [.., a, b] if orient(a, b, point) <= 0) {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}

/// A [hull](convex_hull) grown by a radius.
pub(crate) fn grow_convex(hull: &[Xz], radius: i32) -> Vec<Xz> {
    let points = match *hull {
        [only] => [Xz::new(1, 0), Xz::new(-1, 0)]
            .into_iter()
            .flat_map(|step| round_corner([only + step, only, only + step], radius))
            .collect(),
        _ => (0..hull.len())
            .flat_map(|it| {
                round_corner([0, 1, 2].map(|step| hull[(it + step) % hull.len()]), radius)
            })
            .collect(),
    };
    convex_hull(points)
}

/// Outlines that cover all within `radius` on the left of some [rims](super::LabelledTriangles::boundary_edges).
pub(crate) fn wall_margins(boundary_edges: &[[Xz; 3]], radius: i32, layer: u32) -> Vec<Segment> {
    let beside = |a: Xz, b: Xz| (b - a).unit().left().times(radius.into());
    let mut starts = BTreeMap::new();
    let mut segments = Vec::new();
    // Each wall's margin is a quad, and each corner's a fan. Sides that two share are left out.
    let mut ends = Vec::with_capacity(boundary_edges.len());
    for &[a, b, c] in boundary_edges {
        let (end, start) = if orient(a, b, c) <= 0 {
            let fan = round_corner([c, b, a], radius);
            segments.extend(fan.windows(2).map(|pair| Segment::new(pair[0], pair[1], layer)));
            (fan[fan.len() - 1], fan[0])
        } else {
            let (end, start) = (b + beside(a, b), b + beside(b, c));
            segments.extend([Segment::new(start, b, layer), Segment::new(b, end, layer)]);
            (end, start)
        };
        starts.insert((b, c), start);
        ends.push(end);
    }
    for (&[a, b, _], end) in boundary_edges.iter().zip(ends) {
        segments.extend([Segment::new(a, b, layer), Segment::new(end, starts[&(a, b)], layer)]);
    }
    segments
}
