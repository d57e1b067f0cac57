//! The gaps that an agent wider than the mesh's own does not fit through.
//!
//! A disc of radius `clearance` cannot cross a segment between two walls that is shorter than its
//! diameter. A gap is narrowest at a reflex corner, so these *barriers* run from such a corner to
//! the nearest point of another wall.

use super::BestCosts;
use crate::{
    bounds::Bounds,
    plane::{Xz, crossing, orient, project, square},
    polygon::EdgeRef,
    surface::Surface,
};
use alloc::vec::Vec;
use core::ops::Range;

/// A gap that is this much too narrow still counts as wide enough, in raw units.
const ROUNDING: i32 = 16;

/// The barriers of the polygons that one search has entered.
#[derive(Default)]
pub(super) struct Barriers {
    polygons: BestCosts,
    ranges: Vec<Range<usize>>,
    segments: Vec<(Xz, Xz)>,
    walls: Vec<(EdgeRef, Xz, Xz)>,
}

impl Barriers {
    pub(super) fn clear(&mut self) {
        self.polygons.clear();
        self.ranges.clear();
        self.segments.clear();
    }

    /// Finds those that may cross a polygon. Adds the polygons that it looks at to `steps`.
    pub(super) fn find(
        &mut self,
        surface: &Surface<'_>,
        polygon: u32,
        clearance: i32,
        steps: &mut u32,
    ) -> Range<usize> {
        if let Some(known) = self.ranges.get(self.polygons.entry(polygon)) {
            return known.clone();
        }
        let (outline, width) = (surface.outline(polygon), (2 * clearance - ROUNDING).max(0));
        let inside = Bounds::of(outline.points());
        let is_near = |a: Xz, b: Xz| {
            let is_beyond = |(_, c, d): (usize, Xz, Xz)| {
                let taxicab = i64::from((d - c).x.abs()) + i64::from((d - c).z.abs());
                orient(c, d, a).max(orient(c, d, b)) < -taxicab * i64::from(width)
            };
            Bounds::of([a, b]).overlaps(inside.grown(width)) && !outline.segments().any(is_beyond)
        };
        self.walls.clear();
        *steps += surface.walls_near(polygon, is_near, |side, a, b| self.walls.push((side, a, b)));
        let first = self.segments.len();
        for &(side, vertex, _) in &self.walls {
            let mut corner = None;
            for &(_, a, b) in self.walls.iter().filter(|it| it.1 != vertex && it.2 != vertex) {
                if Bounds::of([a, b]).gap_squared(vertex) >= square(width) {
                    continue;
                }
                let across = a.mix(b, project(a, b, vertex)) - vertex;
                if across.length_squared() < square(width)
                    && Bounds::of([vertex, vertex + across]).overlaps(inside)
                    && let Some(corner) = corner.get_or_insert_with(|| surface.corner(side))
                    && [corner.first_wall, corner.last_wall]
                        .iter()
                        .all(|wall| across.along(wall.unit()) <= i64::from(ROUNDING))
                {
                    // Past the wall, so that rounding leaves no crack.
                    self.segments.push((vertex, vertex + across + across.unit().times(4)));
                }
            }
        }
        self.ranges.push(first..self.segments.len());
        first..self.segments.len()
    }

    /// Whether a move crosses one of some barriers.
    pub(super) fn block(&self, range: &Range<usize>, from: Xz, to: Xz) -> bool {
        self.segments[range.clone()].iter().any(|&barrier| crosses(barrier, from, to))
    }

    /// Where a move meets the first of some barriers, or its end.
    pub(super) fn stop_short(&self, range: &Range<usize>, from: Xz, to: Xz) -> Xz {
        let met = self.segments[range.clone()].iter().filter(|&&it| crosses(it, from, to));
        let first = met.map(|&(a, b)| crossing(from, to, a, b - a)).min();
        first.map_or(to, |part| from.mix(to, part - part / 16))
    }
}

/// A point on the barrier's line counts as to its right.
fn crosses((a, b): (Xz, Xz), from: Xz, to: Xz) -> bool {
    (orient(a, b, from) > 0) != (orient(a, b, to) > 0)
        && orient(from, to, a).signum() * orient(from, to, b).signum() <= 0
}
