//! Splitting a concave outline into convex parts: clip ears, then merge the triangles wherever
//! the result stays convex (Hertel and Mehlhorn). Every predicate is exact.

use crate::foundation::{Error, Vector, require};
use alloc::vec::Vec;
use fp_spatial::{FlatCorners, clip_ears};

type Point = Vector<2>;

const MAX_POINTS: usize = 1024;
/// Parts with more corners collide more slowly than two parts do.
const MAX_CORNERS: usize = 8;

/// Positive if `c` is to the left of the way from `a` to `b`.
fn side(a: Point, b: Point, c: Point) -> i128 {
    (b - a).cross_wide(c - a)[0].signum()
}

pub(crate) fn convex_parts(mut points: Vec<Point>) -> Result<Vec<Vec<Point>>, Error> {
    points.dedup();
    if points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    require((3..=MAX_POINTS).contains(&points.len()), "an outline needs from 3 to 1,024 points")?;
    require(is_simple(&points), "an outline crosses or touches itself")?;
    let count = points.len();
    let lowest = (0..count).min_by_key(|&index| points[index]).unwrap_or(0);
    if side(points[(lowest + count - 1) % count], points[lowest], points[(lowest + 1) % count]) < 0
    {
        points.reverse();
    }

    let mut parts: Vec<Vec<Point>> = Vec::new();
    let raw: Vec<_> = points.iter().map(|it| it.0.map(|it| it.0)).collect();
    let rest = clip_ears(&raw, FlatCorners::Drop, |ear| {
        let mut part = ear.map(|index| points[index]).to_vec();
        parts.retain(|other| !merge(&mut part, other));
        parts.push(part);
    });
    require(rest.len() < 3, "an outline is flat")?;
    Ok(parts)
}

fn around(points: &[Point], index: usize) -> [Point; 3] {
    [points.len() - 1, 0, 1].map(|step| points[(index + step) % points.len()])
}

fn is_simple(points: &[Point]) -> bool {
    let count = points.len();
    let doubles_back = |index| {
        let [a, b, c] = around(points, index);
        side(a, b, c) == 0 && (a - b).dot_wide(c - b) > 0
    };
    let meet = |first: usize, second: usize| {
        let [a, b, c, d] = [first, first + 1, second, second + 1].map(|it| points[it % count]);
        let boxes_overlap =
            (0..2).all(|axis| a.min(b)[axis] <= c.max(d)[axis] && c.min(d)[axis] <= a.max(b)[axis]);
        boxes_overlap && side(a, b, c) * side(a, b, d) <= 0 && side(c, d, a) * side(c, d, b) <= 0
    };
    (0..count).all(|first| {
        let last = if first == 0 { count - 1 } else { count };
        !doubles_back(first) && !(first + 2..last).any(|second| meet(first, second))
    })
}

/// Adds `other` to `part`, if they share an edge and are convex together.
fn merge(part: &mut Vec<Point>, other: &[Point]) -> bool {
    if part.len() + other.len() - 2 > MAX_CORNERS {
        return false;
    }
    for here in 0..part.len() {
        let (start, end) = (part[here], part[(here + 1) % part.len()]);
        let Some(there) = other.iter().position(|&it| it == start) else { continue };
        if around(other, there)[0] == end {
            let mut joined = part.clone();
            let added = (1..other.len() - 1).map(|step| other[(there + step) % other.len()]);
            joined.splice(here + 1..here + 1, added);
            let turns = (0..joined.len()).map(|index| around(&joined, index));
            let is_convex = turns.into_iter().all(|[a, b, c]| side(a, b, c) >= 0);
            if is_convex {
                *part = joined;
            }
            return is_convex;
        }
    }
    false
}
