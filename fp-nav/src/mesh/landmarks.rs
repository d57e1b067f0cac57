//! Lower bounds on path lengths that know about walls.
//!
//! For any landmark L, the way from a corner c to the goal g is at least |d(L, c) − d(L, g)|,
//! where d is the true shortest distance. Obstacles and filters only lengthen paths, so the bound
//! survives them; links do not.

use super::DRIFT;
use crate::{
    NavMesh,
    path::distances_from,
    plane::{NONE, Xz},
    surface::Surface,
};
use alloc::{vec, vec::Vec};

const COUNT: usize = 8;
/// Searches on smaller meshes are too short to repay placing landmarks.
const MIN_CORNERS: usize = 512;
/// Distances drop this many bits, to fit 32.
const COARSE: u32 = 8;
/// Covers the rounding of two distances, in coarse units.
const SLACK: i32 = 8;
/// Sums of two coarse distances must fit too.
const FARTHEST: i64 = 1 << (29 + COARSE);
const UNKNOWN: i32 = -1;

/// Each corner's distance to each landmark. All lie on the island with the most corners.
#[derive(Clone, Default)]
pub(crate) struct Landmarks(Vec<[i32; COUNT]>);

/// Limits on the goal's distance to each landmark.
#[derive(Clone, Copy)]
pub(crate) struct GoalDistances {
    low: [i32; COUNT],
    high: [i32; COUNT],
}

impl Landmarks {
    /// Puts each landmark on the corner that is farthest from those before it.
    pub(crate) fn place(mesh: &NavMesh) -> Self {
        let island = |corner: usize| mesh.dead_ends.island(mesh.corners[corner].first.polygon);
        let all = 0..mesh.corners.len();
        let mut sizes = vec![0; mesh.polygons.len()];
        all.clone().for_each(|corner| sizes[island(corner) as usize] += 1);
        let size = |corner: &usize| sizes[island(*corner) as usize];
        let Some(seed) = all.clone().max_by_key(size).filter(|seed| size(seed) >= MIN_CORNERS)
        else {
            return Self::default();
        };
        let members: Vec<_> = all.filter(|&corner| island(corner) == island(seed)).collect();
        let position = |&corner: &usize| mesh.corners[corner].vertex.at;
        let mut next = members.iter().copied().min_by_key(position).unwrap_or(seed);

        let mut table = vec![[UNKNOWN; COUNT]; mesh.corners.len()];
        let mut nearest = vec![i32::MAX; mesh.corners.len()];
        for landmark in 0..COUNT {
            let distances = distances_from(mesh, next, &members);
            let Some(distances) = distances.filter(|all| all.iter().all(|&it| it < FARTHEST))
            else {
                return Self::default();
            };
            for (&corner, distance) in members.iter().zip(distances) {
                let (row, coarse) = (&mut table[corner], (distance >> COARSE) as i32);
                row[landmark] = coarse;
                nearest[corner] = nearest[corner].min(coarse);
            }
            next = members.iter().copied().max_by_key(|&corner| nearest[corner]).unwrap_or(seed);
        }
        Self(table)
    }

    fn row(&self, corner: u32) -> Option<&[i32; COUNT]> {
        self.0.get(corner as usize).filter(|row| row[0] != UNKNOWN)
    }

    /// Brackets the goal's distances by those of the corners of the polygons it touches.
    pub(crate) fn locate(
        &self,
        surface: &Surface<'_>,
        polygons: &[u32],
        goal: Xz,
    ) -> Option<GoalDistances> {
        let mut all = GoalDistances { low: [i32::MAX; COUNT], high: [0; COUNT] };
        for &polygon in polygons {
            let base = &surface.mesh.polygons[surface.polygon(polygon).base as usize];
            let (mut low, mut high) = ([0; COUNT], [1 << 30; COUNT]);
            for edge in surface.mesh.edges[base.edges()].iter().filter(|it| it.corner != NONE) {
                let gap = (edge.start.at.distance(goal) >> COARSE) as i32 + SLACK;
                for (landmark, distance) in self.row(edge.corner)?.iter().enumerate() {
                    low[landmark] = low[landmark].max(distance - gap);
                    high[landmark] = high[landmark].min(distance + gap);
                }
            }
            // Where walls pinch, the goal has a distance on each side, and either may count.
            for landmark in 0..COUNT {
                all.low[landmark] = all.low[landmark].min(low[landmark]);
                all.high[landmark] = all.high[landmark].max(high[landmark]);
            }
        }
        Some(all)
    }

    /// A lower bound on the way from any point of a polygon, by the corners of its baked polygon.
    pub(crate) fn bound_in(
        &self,
        surface: &Surface<'_>,
        polygon: u32,
        point: Xz,
        goal: &GoalDistances,
    ) -> i64 {
        let base = &surface.mesh.polygons[surface.polygon(polygon).base as usize];
        surface.mesh.edges[base.edges()].iter().fold(0, |best, edge| {
            let from_corner = self.bound(edge.corner, goal);
            if from_corner <= best {
                best
            } else {
                best.max(from_corner - edge.start.at.distance(point) - i64::from(DRIFT))
            }
        })
    }

    /// A lower bound on the way from a corner to the goal, in raw units.
    #[inline]
    pub(crate) fn bound(&self, corner: u32, goal: &GoalDistances) -> i64 {
        let Some(row) = self.row(corner) else { return 0 };
        let gaps = (0..COUNT).map(|it| (goal.low[it] - row[it]).max(row[it] - goal.high[it]));
        i64::from(gaps.fold(0, i32::max)) << COARSE
    }
}
