//! Contact reduction: of the triangles that a shape touches, the few that bear it.
//!
//! Triangles whose normals agree form a cluster. Were the shape to tilt a little, the first point of a
//! cluster to touch would be the one with the least `gap - tilt × distance`. The triangles that have
//! that point, for no tilt and for two in each of four directions, are kept. Each keeps its own normal, so a ball
//! still finds the bottom of a shallow groove.

use crate::{
    foundation::{Direction, Length, Unit, Vector},
    geometry::Manifold,
};
use alloc::vec::Vec;

/// The cosine of 11°: normals this near to the first of a cluster belong to it.
const AGREEING: Unit = Unit::per_mille(980);

/// A triangle within the margin.
#[derive(Clone, Copy)]
pub(super) struct Touch<const D: usize> {
    pub part: u32,
    pub manifold: Manifold<D>,
    /// The place of the contact that it has already.
    pub old: Option<usize>,
    pub is_kept: bool,
    least_gap: Length,
}

impl<const D: usize> Touch<D> {
    #[inline(always)]
    pub(super) fn new(part: u32, manifold: Manifold<D>) -> Self {
        let least_gap = manifold.deepest().unwrap_or_default().gap;
        Self { part, manifold, old: None, least_gap, is_kept: false }
    }
}

/// Working memory.
#[derive(Default)]
pub(super) struct Reduction {
    /// The touches that are in no cluster yet, and those of the present one.
    left: Vec<usize>,
    cluster: Vec<usize>,
    /// Each point of the cluster: its touch, its distance along an axis, and its gap.
    points: Vec<(usize, Length, Length)>,
}

impl Reduction {
    /// Keeps the touches that are marked so already, and those that bear the shape. `rises` are how far
    /// a slight and a steep tilt lift one end of a cluster over the other.
    pub(super) fn reduce<const D: usize>(
        &mut self,
        touches: &mut Vec<Touch<D>>,
        rises: [Length; 2],
        are_one_solid: &dyn Fn([u32; 2]) -> bool,
    ) {
        if touches.len() <= 2 {
            return;
        }
        self.left.extend(0..touches.len());
        while let Some(&deepest) = self.left.iter().min_by_key(|&&it| touches[it].least_gap) {
            let (normal, part) = (touches[deepest].manifold.normal, touches[deepest].part);
            let agrees = |it: &mut usize| {
                touches[*it].manifold.normal.dot(normal) >= AGREEING
                    && are_one_solid([part, touches[*it].part])
            };
            self.cluster.clear();
            self.cluster.extend(self.left.extract_if(.., |it| *it == deepest || agrees(it)));
            match self.cluster.len() {
                ..=2 => self.cluster.iter().for_each(|&it| touches[it].is_kept = true),
                _ => self.reduce_cluster(touches, deepest, rises),
            }
        }
        touches.retain(|it| it.is_kept);
    }

    fn reduce_cluster<const D: usize>(
        &mut self,
        touches: &mut [Touch<D>],
        deepest: usize,
        [slight, steep]: [Length; 2],
    ) {
        let rises = [slight, steep - touches[deepest].least_gap.min(Length::ZERO) * 4];
        // The longest way across the points finds two opposite corners, and its normal the other two.
        let normal = touches[deepest].manifold.normal;
        let farthest = |from: Vector<D>| {
            let points = self.cluster.iter().flat_map(|&it| touches[it].manifold.points());
            let offsets = points.map(|it| it.position - from);
            offsets.max_by_key(|it| it.dot_wide(*it)).map_or(from, |it| from + it)
        };
        let corner = farthest(touches[deepest].manifold.points()[0].position);
        if let Some(axis) = (farthest(corner) - corner).across(normal).direction() {
            for axis in [axis, Direction(normal.cross(axis))] {
                self.keep_ends(touches, (corner, axis), rises);
            }
        }
        let kept = self.cluster.iter().map(|&it| &touches[it]).filter(|it| it.is_kept);
        let least = kept.map(|it| it.least_gap).min();
        touches[deepest].is_kept |=
            least.is_none_or(|it| touches[deepest].least_gap < it - slight / 4);
    }

    /// Keeps what touches first when the shape tilts either way along an axis.
    fn keep_ends<const D: usize>(
        &mut self,
        touches: &mut [Touch<D>],
        (origin, axis): (Vector<D>, Direction<D>),
        [slight, steep]: [Length; 2],
    ) {
        self.points.clear();
        let (mut low, mut high) = (Length::ZERO, Length::ZERO);
        for &touch in &self.cluster {
            for point in touches[touch].manifold.points() {
                let distance = (point.position - origin).along(axis);
                (low, high) = (low.min(distance), high.max(distance));
                self.points.push((touch, distance, point.gap));
            }
        }
        if high - low < slight {
            return;
        }
        // A slight tilt finds what the shape rests on, and a steep one what it may swing down on.
        for rise in [slight, -slight, steep, -steep] {
            let tilt = rise.ratio((high - low).max(rise.abs()));
            // Near ties go to what is kept anyway, and then to what has its impulses from the last tick.
            let lead = |it: &Touch<D>| {
                rise.abs() / 32 * (3 * i64::from(it.is_kept) + i64::from(it.old.is_some()))
            };
            let points = self.points.iter();
            let first = points.min_by_key(|&&(touch, distance, gap)| {
                gap - distance * tilt - lead(&touches[touch])
            });
            if let Some(&(touch, ..)) = first {
                touches[touch].is_kept = true;
            }
        }
    }
}
