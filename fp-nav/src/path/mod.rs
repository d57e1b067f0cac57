//! Path searches, and what they share.

mod clearance;
mod corridor;
mod cut_off;
mod funnel;
mod interval;
mod open_list;
mod planner;
mod pocket;
mod reach;
mod refract;
mod result;
mod shortest;

use crate::{
    LinkId,
    mesh::GoalDistances,
    plane::{NONE, Vertex, Xz},
    surface::Surface,
};
use alloc::vec::Vec;
pub(crate) use open_list::BestCosts;
pub(crate) use planner::{Planner, SearchOptions};
pub(crate) use reach::{Reach, Target};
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
    options: SearchOptions,
    max_steps: u32,
    /// Once it has taken this many steps, it stops where it can be resumed.
    pause_at: u32,
}

impl Request<'_> {
    /// The goal's distances to the landmarks, where those give a lower bound.
    fn landmarks(&self, surface: &Surface<'_>) -> Option<GoalDistances> {
        let is_sound = surface.jumps.is_empty() && !self.goals.is_empty();
        is_sound.then(|| surface.mesh.landmarks.locate(surface, self.goals, self.goal.at))?
    }

    /// The weight of the heuristic: 1, or 9/8 for weighted A*.
    #[inline]
    fn weighted(&self, estimate: i64) -> i64 {
        if self.options.is_greedy { estimate + (estimate >> 3) } else { estimate }
    }
}

/// The result of a search. Unless it is `Exhausted` or `Paused`, it has written a route.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SearchResult {
    Found,
    /// A wide agent cannot get there. The route ends at the nearest point that it can get to.
    Nearest,
    OutOfSteps,
    Exhausted,
    Paused,
}

/// What planning came to, besides the route.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    pub(crate) status: PathStatus,
    pub(crate) steps: u32,
}

/// Whether an edge with [`leads_to_dead_end`](crate::polygon::Edge) hides no goal and no link.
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
