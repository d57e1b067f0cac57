//! Shortest paths by brute force: Dijkstra over all pairs of corners that see each other.

use crate::support::float;
use fp_math::Vec2;

type Point = [f64; 2];

/// A square floor from 0 to `size`, less the insides of convex, counter-clockwise holes.
pub(crate) struct Oracle {
    pub(crate) size: f64,
    pub(crate) holes: Vec<Vec<Vec2>>,
}

fn point(vector: Vec2) -> Point {
    [float(vector.x), float(vector.y)]
}

fn side(a: Point, b: Point, c: Point) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

impl Oracle {
    fn sees(&self, from: Point, to: Point) -> bool {
        self.holes.iter().all(|hole| {
            let (mut enters, mut leaves) = (0.0f64, 1.0f64);
            for (index, &a) in hole.iter().enumerate() {
                let (a, b) = (point(a), point(hole[(index + 1) % hole.len()]));
                match (side(a, b, from), side(a, b, to)) {
                    (..=0.0, ..=0.0) => return true,
                    (start @ ..=0.0, end) => enters = enters.max(start / (start - end)),
                    (start, end @ ..=0.0) => leaves = leaves.min(start / (start - end)),
                    _ => {}
                }
            }
            enters >= leaves
        })
    }

    pub(crate) fn is_free(&self, at: Vec2) -> bool {
        let at = point(at);
        at.iter().all(|c| (0.0..=self.size).contains(c)) && self.sees(at, at)
    }

    pub(crate) fn distance(&self, from: Vec2, to: Vec2) -> Option<f64> {
        let mut corners: Vec<_> =
            self.holes.concat().into_iter().filter(|&it| self.is_free(it)).collect();
        corners.sort_by_key(|corner| corner.to_array());
        corners.dedup();
        let mut open: Vec<_> =
            corners.into_iter().chain([to]).map(|it| (f64::INFINITY, point(it))).collect();
        let mut current = (0.0, point(from));
        while current.1 != point(to) {
            for (cost, other) in &mut open {
                let via = current.0 + (other[0] - current.1[0]).hypot(other[1] - current.1[1]);
                if via < *cost && self.sees(current.1, *other) {
                    *cost = via;
                }
            }
            open.sort_by(|a, b| b.0.total_cmp(&a.0));
            current = open.pop().filter(|nearest| nearest.0.is_finite())?;
        }
        Some(current.0)
    }
}
