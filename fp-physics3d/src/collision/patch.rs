//! The points where two core shapes touch, and the choice of four of them.

use super::feature::MAX_CORNERS;
use crate::number::{Approach, Direction, Length, Separation, Unit, Vector};
use arrayvec::ArrayVec;
use fp_physics_core::{foundation, geometry::Tolerance};

/// A direction that no edge is likely to be square to.
const ASKEW: Direction =
    foundation::Direction([Unit::per_mille(829), Unit::per_mille(483), Unit::per_mille(282)]);

/// Contact points between core shapes.
pub(super) struct Patch {
    /// From the first to the second.
    pub normal: Direction,
    /// Each on the first, with the distance to the second along the normal.
    pub points: ArrayVec<(Vector, Length), { 2 * MAX_CORNERS + 2 }>,
    /// The sum of the two radii.
    pub radii: Length,
    /// Core shapes farther apart than this get no points.
    pub limit: Length,
    pub slop: Length,
    /// How much further apart the other points of shapes that touch may be.
    reach: Length,
}

impl Patch {
    #[inline(always)]
    pub(super) fn new(radii: Length, Tolerance { margin, slop, reach }: Tolerance) -> Self {
        Self {
            normal: Direction::UP,
            points: ArrayVec::new(),
            radii,
            limit: radii + margin,
            slop,
            reach,
        }
    }

    /// What it needs of a search for the nearest points.
    #[inline(always)]
    pub(super) fn approach(&self) -> Approach {
        Approach { tolerance: self.slop / 2, ..Approach::within(self.limit) }
    }

    /// A length too small to matter, for telling a tie from a difference.
    #[inline(always)]
    pub(super) fn slack(&self) -> Length {
        Length(self.slop.0 >> 3)
    }

    /// Adds a point, if it is near enough.
    #[inline(always)]
    pub(super) fn add(&mut self, point: Vector, gap: Length) {
        if gap <= self.limit + self.reach {
            _ = self.points.try_push((point, gap));
        }
    }

    /// The points that are within the limit.
    #[inline(always)]
    pub(super) fn near_points(&self) -> impl Iterator<Item = Vector> {
        self.points.iter().filter(|it| it.1 <= self.limit).map(|it| it.0)
    }

    /// Adds the nearest point of all, unless another stands for it.
    #[inline]
    pub(super) fn include(&mut self, nearest: &Separation) {
        if self.points.is_empty() {
            self.normal = nearest.normal;
        }
        if self.points.iter().all(|&(_, gap)| gap > nearest.distance + self.slack() * 2) {
            self.add(nearest.point, nearest.distance);
        }
    }

    /// Keeps a deep point, the one farthest from it, and the farthest on each side of their line.
    /// Depths within the slop do not count: a choice that changed as a stack swayed would feed the sway.
    #[inline(always)]
    pub(super) fn reduce(&mut self) {
        if self.points.len() > 4 && self.reach > Length::ZERO && self.near_points().count() >= 4 {
            self.points.retain(|it| it.1 <= self.limit);
        }
        if self.points.len() > 4 {
            self.choose_four();
        }
    }

    fn choose_four(&mut self) {
        let points = &self.points[..];
        let deep = points.iter().map(|it| it.1).min().unwrap_or_default() + self.slop;
        let rank = |it: &usize| points[*it].0.along(ASKEW);
        let first =
            (0..points.len()).filter(|&it| points[it].1 <= deep).max_by_key(rank).unwrap_or(0);
        let offset = |index: usize| points[index].0 - points[first].0;
        let second = clear_best(points.len(), |it| offset(it).dot_wide(offset(it)));
        let side = offset(second.unwrap_or(first)).moment(self.normal);
        let left = clear_best(points.len(), |it| offset(it).dot_wide(side));
        let right = clear_best(points.len(), |it| -offset(it).dot_wide(side));
        // With all on one side of the line, the fourth is the one that widens the triangle most.
        let is_wide = |it: &usize| Some(*it) != second && offset(*it).dot_wide(side) != 0;
        let (left, right) = (left.filter(is_wide), right.filter(is_wide));
        let fourth = left.xor(right).and_then(|third| {
            let turn = if left.is_some() { -self.normal } else { self.normal };
            let edges = [[second.unwrap_or(first), third], [third, first]];
            let outside = |it: usize, [from, to]: [usize; 2]| {
                (offset(it) - offset(from)).dot_wide((offset(to) - offset(from)).moment(turn))
            };
            let is_new = |it: &usize| *it != third && *it != first && Some(*it) != second;
            clear_best(points.len(), |it| outside(it, edges[0]).max(outside(it, edges[1])))
                .filter(is_new)
        });
        let chosen = [Some(first), second, left, right, fourth];
        let mut index = 0;
        self.points.retain(|_| (chosen.contains(&Some(index)), index += 1).0);
    }
}

/// The first index with a positive score within 1/128 of the highest.
#[inline(always)]
fn clear_best(count: usize, score: impl Fn(usize) -> i128) -> Option<usize> {
    let mut best = (None, 0);
    for index in 0..count {
        let score = score(index);
        if score > best.1 {
            best = (Some(index), score + (score >> 7));
        }
    }
    best.0
}
