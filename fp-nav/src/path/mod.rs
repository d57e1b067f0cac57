//! Planning: choosing a search, and finding a partial path when the goal is unreachable.

mod corridor;
mod funnel;
mod interval;
mod open_list;
mod refract;
mod result;
mod shortest;

use crate::{
    LinkId, Query,
    frame::QueryPoint,
    plane::{NONE, Vertex, Xz},
    polygon::{EdgeRef, Location},
    surface::Surface,
};
use alloc::vec::Vec;
pub use result::{Path, PathStatus};
pub(crate) use shortest::distances_from;

/// A point where a route starts, turns or ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint {
    pub(crate) vertex: Vertex,
    /// The link that leads from here to the next point.
    pub(crate) link: Option<LinkId>,
}

impl From<Vertex> for Waypoint {
    fn from(vertex: Vertex) -> Self {
        Self { vertex, link: None }
    }
}

/// One search's two ends, each with the polygons that touch it.
#[derive(Clone, Copy)]
struct Request<'a> {
    start: Vertex,
    starts: &'a [u32],
    goal: Vertex,
    goals: &'a [u32],
    max_steps: u32,
}

/// The result of a search. Unless it is `Exhausted`, it has written a route.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SearchResult {
    Found,
    OutOfSteps,
    Exhausted,
}

/// What planning came to, besides the route.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    pub(crate) status: PathStatus,
    pub(crate) steps: u32,
}

/// The working memory of searches. Nothing in it outlives a plan but the route.
#[derive(Default)]
pub(crate) struct Planner {
    shortest: shortest::Buffers,
    corridor: corridor::Buffers,
    reached: Vec<bool>,
    queue: Vec<u32>,
    pub(crate) route: Vec<Waypoint>,
}

impl Planner {
    /// Writes a route of at least one point, from a location that the polygons `starts` hold.
    pub(crate) fn plan(
        &mut self,
        query: &Query<'_>,
        start: Location,
        starts: &[u32],
        wanted: QueryPoint,
    ) -> Outcome {
        let surface = &query.surface;
        let areas = surface.jumps.iter().fold(surface.mesh.areas, |all, it| all | 1 << it.area);
        let (cheapest, dearest) = query.filter.rates(areas);
        let is_weighted = cheapest < dearest;
        let mut steps = 0;
        let search = |planner: &mut Self, goal: Location, steps: &mut u32, by_corridor: bool| {
            let (goals, max_steps) = (&surface.holding(goal), query.max_steps - *steps);
            let request =
                Request { start: start.vertex, starts, goal: goal.vertex, goals, max_steps };
            planner.route.clear();
            let (result, spent) = if !may_connect(surface, starts, goals) {
                (SearchResult::Exhausted, 0)
            } else if by_corridor {
                planner.corridor.search(query, request, cheapest, &mut planner.route)
            } else {
                planner.shortest.search(surface, request, &mut planner.route)
            };
            *steps += spent;
            result
        };

        let mut goal = surface.nearest(wanted).unwrap_or(start);
        let mut is_complete = surface.is_within_snap(goal.vertex, wanted);
        let mut result = search(self, goal, &mut steps, is_weighted);
        if result == SearchResult::Exhausted {
            goal = self.nearest_reachable(query, starts, wanted, &mut steps).unwrap_or(start);
            // Asking again from the end of a partial path must not creep along the wall.
            let distance_key = |spot: Location| surface.closest_in(spot.polygon, wanted).0;
            if goal.at().distance(start.at()) <= 2 && distance_key(goal) >= distance_key(start) {
                goal = start;
            }
            is_complete = false;
            result = search(self, goal, &mut steps, is_weighted);
        }
        if result == SearchResult::Exhausted {
            // A mesh that overlaps itself at a vertex can hide a corner, but not a corridor.
            result = search(self, goal, &mut steps, true);
        }
        if self.route.is_empty() {
            self.route.push(start.vertex.into());
        }
        straighten(&mut self.route);
        let status = match result {
            SearchResult::OutOfSteps => PathStatus::OutOfSteps,
            SearchResult::Found if is_complete => PathStatus::Complete,
            _ => PathStatus::Partial,
        };
        Outcome { status, steps }
    }

    fn nearest_reachable(
        &mut self,
        query: &Query<'_>,
        starts: &[u32],
        wanted: QueryPoint,
        steps: &mut u32,
    ) -> Option<Location> {
        let surface = &query.surface;
        if surface.is_plain && surface.jumps.is_empty() {
            return surface
                .nearest_among(wanted, |polygon| may_connect(surface, starts, &[polygon]));
        }
        let Self { reached, queue, .. } = self;
        reached.clear();
        reached.resize(surface.polygon_count(), false);
        starts.iter().for_each(|&polygon| reached[polygon as usize] = true);
        queue.clear();
        queue.extend(starts);
        let mut next = 0;
        // Half of the steps that are left are kept for the search that follows.
        let allowed = (query.max_steps - *steps) as usize / 2;
        while let Some(&polygon) = queue.get(next).filter(|_| next < allowed) {
            next += 1;
            let sides = (0..surface.outline(polygon).0.len()).map(|it| EdgeRef::new(polygon, it));
            let walked = sides.filter_map(|side| surface.cross(side)).map(|twin| twin.polygon);
            for other in walked.chain(surface.jumps_from(polygon).map(|it| it.1.to.polygon)) {
                if !core::mem::replace(&mut reached[other as usize], true) {
                    queue.push(other);
                }
            }
        }
        *steps += next as u32;
        surface.nearest_among(wanted, |polygon| reached[polygon as usize])
    }
}

/// False if the two sets of polygons are surely on different islands.
fn may_connect(surface: &Surface<'_>, starts: &[u32], goals: &[u32]) -> bool {
    let island = |&polygon: &u32| surface.mesh.dead_ends.island(surface.polygon(polygon).base);
    !surface.jumps.is_empty() || starts.iter().any(|a| goals.iter().any(|b| island(a) == island(b)))
}

/// Whether an edge with [`leads_to_pocket`](crate::polygon::Edge) hides no goal and no link.
#[inline]
fn is_dead_end(surface: &Surface<'_>, entrance: u32, goals: &[u32]) -> bool {
    debug_assert_ne!(entrance, NONE);
    let holds =
        |polygon: u32| surface.mesh.dead_ends.holds(entrance, surface.polygon(polygon).base);
    !goals.iter().copied().chain(surface.jumps.iter().map(|it| it.from.polygon)).any(holds)
}

/// The least that a route costs from its last link that beats walking in a straight line.
///
/// An estimate that is capped by this never overshoots, even with teleporters about.
fn shortcut_bound(surface: &Surface<'_>, goal: Xz) -> i64 {
    let shortcuts = surface.jumps.iter().filter(|it| it.cost < it.from.at().distance(it.to.at()));
    shortcuts.map(|jump| jump.cost + jump.to.at().distance(goal)).min().unwrap_or(i64::MAX)
}

/// Drops points that repeat, or lie exactly on the line between their neighbours.
fn straighten(route: &mut Vec<Waypoint>) {
    route.dedup_by(|next, kept| {
        let repeats = kept.link.is_none() && kept.vertex.at == next.vertex.at;
        if repeats {
            kept.link = next.link;
        }
        repeats
    });
    drop_bends(route, |a, b, c| (b - a).cross(c - b) == 0 && (b - a).dot(c - b) > 0);
}

/// Drops the points between two walked segments for which `is_straight(before, point, after)`.
fn drop_bends(route: &mut Vec<Waypoint>, is_straight: impl Fn(Xz, Xz, Xz) -> bool) {
    let mut kept = 0;
    for index in 0..route.len() {
        if let [.., a, b] = route[..kept]
            && a.link.is_none()
            && b.link.is_none()
            && is_straight(a.vertex.at, b.vertex.at, route[index].vertex.at)
        {
            kept -= 1;
        }
        route[kept] = route[index];
        kept += 1;
    }
    route.truncate(kept);
}
