//! Going around agents that hold their position.
//!
//! Paths ignore them, and velocity obstacles lead only around one at a time. So a blocked agent
//! finds the cluster with no gap that it fits, and heads for the nearer end of its silhouette.

use super::{
    lanes::tangent,
    neighbours::{Neighbour, NeighbourGrid},
    record::AgentRecord,
    route::Route,
    surroundings::Surroundings,
};
use crate::{plane::Xz, polygon::Location, surface::Surface};
use fp_math::Fp;
use smallvec::{SmallVec, smallvec};

/// Ticks between looks for a detour.
const LOOK_EVERY: u32 = 4;
/// The most agents of a cluster that one look takes in. The next finds the rest.
const MAX_CLUSTER: usize = 128;
/// After this many detours in a row the goal is taken to be hemmed in, and the agent gets stuck.
const MAX_DETOURS: u8 = 16;
/// A detour along a cluster whose end is hidden is this many radii long.
const LEG_RADII: i64 = 8;
/// After this many ticks without progress it tries detours again.
const RETRY_AFTER: u32 = 256;
/// Ticks of free walking that make up for one detour.
const FORGET_EVERY: u32 = 64;

/// The angle from one direction to another, in raw radians.
fn angle_between(from: Xz, to: Xz) -> i64 {
    let (from, to) = (from.unit(), to.unit());
    Fp::from_raw(to.along(from.left())).atan2(Fp::from_raw(to.along(from))).raw()
}

impl AgentRecord {
    pub(super) fn consider_detour(
        &mut self,
        surface: &Surface<'_>,
        grid: &NeighbourGrid,
        own: &Neighbour,
        seen: &Surroundings<'_>,
        phase: u32,
    ) {
        if self.route.is_detour || !phase.is_multiple_of(LOOK_EVERY) {
            return;
        }
        let Some(blocker) = seen.blocker else {
            self.detours = self.detours.saturating_sub(phase.is_multiple_of(FORGET_EVERY).into());
            return;
        };
        if self.waited >= RETRY_AFTER && self.detours >= MAX_DETOURS {
            self.detours = MAX_DETOURS / 2;
        }
        if self.detours < MAX_DETOURS
            && let Some(point) = self.way_around(surface, grid, own, blocker)
        {
            self.set_beyond_route(self.remaining());
            self.route = Route::detour(point.vertex);
            self.needs_plan = !surface.sees(self.spot, point.vertex);
            self.detours += 1;
        }
    }

    fn way_around(
        &self,
        surface: &Surface<'_>,
        grid: &NeighbourGrid,
        own: &Neighbour,
        blocker: &Neighbour,
    ) -> Option<Location> {
        let (at, waypoint) = (self.spot.at(), self.route.on_foot().first()?.at);
        let cluster = cluster(grid, own, blocker, waypoint - at, surface.mesh.agent_size.height);
        // Avoidance gets around one alone.
        if cluster.len() < 2 {
            return None;
        }
        let end = |turn: i8| {
            let graze = |it: &Neighbour| {
                let touching = own.radius + it.radius;
                tangent(it.vertex.at - at, touching + touching / 8, turn)
            };
            let (last, _) = cluster.iter().max_by_key(|(it, bearing)| {
                (bearing + angle_between(it.vertex.at - at, graze(it).0)) * -i64::from(turn)
            })?;
            let (direction, leg) = graze(last);
            // From close by, a near member hides the far end, so the way is measured by both.
            let by = |point: Xz| at.distance(point) + point.distance(waypoint);
            let on_this_side = cluster.iter().filter(|it| it.1 * i64::from(turn) <= 0);
            let outermost = on_this_side.map(|it| it.0).max_by_key(|it| by(it.vertex.at));
            let far = outermost.map_or(0, |it| at.distance(it.vertex.at));
            let leg = leg.max(far.min(LEG_RADII * i64::from(own.radius)));
            let point = at.offset_in_range(direction.times(leg + i64::from(own.radius)));
            // The cluster may reach a wall on this side.
            let beside = surface.location_in_sight(surface.nearest(last.vertex.into())?, point)?;
            let (is_closed, way) = outermost.map_or((false, 0), |it| {
                let touching = i64::from(own.radius + it.radius);
                let outward = match it.vertex.at - blocker.vertex.at {
                    Xz::ZERO => direction,
                    offset => offset.unit(),
                };
                let past = it.vertex.at.offset_in_range(outward.times(touching));
                let from = surface.nearest(it.vertex.into());
                let is_closed = from.and_then(|it| surface.location_in_sight(it, past)).is_none();
                (is_closed, by(it.vertex.at))
            });
            Some(((is_closed, way.max(by(point))), beside))
        };
        end(1).into_iter().chain(end(-1)).min_by_key(|it| it.0).map(|it| it.1)
    }
}

/// The immobile agents that are chained to `first`, each with its bearing from `own`. Bearings add
/// up along the chain, so those of a cluster that curls around `own` pass half a turn.
fn cluster<'a>(
    grid: &'a NeighbourGrid,
    own: &Neighbour,
    first: &'a Neighbour,
    ahead: Xz,
    rise: i32,
) -> SmallVec<[(&'a Neighbour, i64); 32]> {
    let offset = |it: &Neighbour| it.vertex.at - own.vertex.at;
    let mut found: SmallVec<[(&Neighbour, i64); 32]> =
        smallvec![(first, angle_between(ahead, offset(first)))];
    let mut next = 0;
    while let Some(&(member, bearing)) = found.get(next).filter(|_| found.len() < MAX_CLUSTER) {
        next += 1;
        let centre = Neighbour { avoids: own.avoids, ..*member };
        for other in
            grid.nearest_where(&centre, 2 * own.radius + own.radius / 8, rise, |it| !it.can_move)
        {
            if found.iter().all(|it| it.0.slot != other.slot) {
                found.push((other, bearing + angle_between(offset(member), offset(other))));
            }
        }
    }
    found
}
