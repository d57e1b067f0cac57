//! Planning: choosing a search, resuming it, and finding a partial path to an unreachable goal.

use super::{
    Outcome, PathStatus, Reach, Request, SearchResult, Target, Waypoint, corridor, shortest,
    straighten,
};
use crate::{
    Query,
    frame::QueryPoint,
    polygon::{EdgeRef, Location},
    surface::{PolygonList, Surface},
};
use alloc::vec::Vec;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct SearchOptions {
    /// The room to keep from the mesh's walls, for an agent wider than it was baked for.
    pub(crate) clearance: i32,
    /// Whether a path up to an eighth longer than the best will do. It takes far fewer steps.
    pub(crate) is_greedy: bool,
}

/// The searches that a plan may need, in order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Attempt {
    #[default]
    First,
    /// To the nearest point that a flood reached: labels know nothing of filters.
    AfterFlood,
    /// A mesh that overlaps itself at a vertex can hide a corner, but not a corridor.
    ByCorridor,
}

/// One plan in progress, and the working memory of its searches.
#[derive(Default)]
pub(crate) struct Planner {
    start: Location,
    starts: PolygonList,
    target: Target,
    options: SearchOptions,
    attempt: Attempt,
    /// Whether the attempt's search has begun.
    is_under_way: bool,
    /// The steps of earlier attempts.
    earlier_steps: u32,
    /// All steps so far.
    pub(crate) steps: u32,
    shortest: shortest::Buffers,
    corridor: corridor::Buffers,
    pub(crate) route: Vec<Waypoint>,
}

impl Planner {
    /// Writes a route of at least one point.
    pub(crate) fn plan(
        &mut self,
        query: &Query<'_>,
        start: Location,
        wanted: QueryPoint,
    ) -> Outcome {
        let (surface, mut steps) = (&query.surface, 0);
        let starts = surface.holding(start);
        let target = Reach::new(surface, &starts).target(surface, start, wanted, &mut steps);
        self.begin(start, starts, target, SearchOptions::default());
        self.earlier_steps = steps.min(query.max_steps / 2);
        let status = self.resume(query, u32::MAX).unwrap_or(PathStatus::OutOfSteps);
        Outcome { status, steps: self.steps }
    }

    /// Sets up a plan from a location that the polygons `starts` hold.
    pub(crate) fn begin(
        &mut self,
        start: Location,
        starts: PolygonList,
        target: Target,
        options: SearchOptions,
    ) {
        (self.start, self.starts, self.target, self.options) = (start, starts, target, options);
        (self.attempt, self.is_under_way) = (Attempt::First, false);
        (self.earlier_steps, self.steps) = (0, 0);
    }

    /// Goes on until there is a route, or `None` once the plan has taken `pause_at` steps. Where
    /// it pauses has no effect on the route. The surface must be the same in each call.
    pub(crate) fn resume(&mut self, query: &Query<'_>, pause_at: u32) -> Option<PathStatus> {
        let result = loop {
            match (self.search(query, pause_at), self.attempt) {
                (SearchResult::Paused, _) => return None,
                (SearchResult::Exhausted, Attempt::First) => self.aim_within_flood(query),
                (SearchResult::Exhausted, Attempt::AfterFlood) => {
                    self.attempt = Attempt::ByCorridor
                }
                (result, _) => break result,
            }
            (self.earlier_steps, self.is_under_way) = (self.steps, false);
        };
        if self.route.is_empty() {
            self.route.push(self.start.vertex.into());
        }
        straighten(&mut self.route);
        Some(match result {
            SearchResult::OutOfSteps => PathStatus::OutOfSteps,
            SearchResult::Found if self.target.is_goal => PathStatus::Complete,
            _ => PathStatus::Partial,
        })
    }

    fn search(&mut self, query: &Query<'_>, pause_at: u32) -> SearchResult {
        let (surface, goal) = (&query.surface, self.target.location);
        let request = Request {
            start: self.start.vertex,
            starts: &self.starts,
            goal: goal.vertex,
            goals: &surface.holding(goal),
            options: self.options,
            max_steps: query.max_steps - self.earlier_steps,
            pause_at: pause_at.saturating_sub(self.earlier_steps),
        };
        let (cheapest, dearest) = query.filter.rates(surface.areas());
        let is_new = !core::mem::replace(&mut self.is_under_way, true);
        self.route.clear();
        let by_corridor =
            cheapest < dearest || self.options.clearance > 0 || self.attempt == Attempt::ByCorridor;
        let (result, steps) = if by_corridor {
            self.corridor.search(query, request, cheapest, is_new, &mut self.route)
        } else {
            self.shortest.search(surface, request, is_new, &mut self.route)
        };
        self.steps = self.earlier_steps + steps;
        result
    }

    fn aim_within_flood(&mut self, query: &Query<'_>) {
        let (surface, wanted) = (&query.surface, self.target.wanted);
        // Half of the steps that are left are kept for the search that follows.
        let (reached, steps) = flood(surface, &self.starts, (query.max_steps - self.steps) / 2);
        let found = surface.nearest_among(wanted, |polygon| reached[polygon as usize]);
        self.target = Target::short_of(surface, self.start, wanted, found);
        (self.attempt, self.steps) = (Attempt::AfterFlood, self.steps + steps);
    }
}

/// Which polygons are reached within a limit of steps, and the steps taken.
fn flood(surface: &Surface<'_>, starts: &[u32], max_steps: u32) -> (Vec<bool>, u32) {
    let mut reached = alloc::vec![false; surface.polygon_count()];
    starts.iter().for_each(|&polygon| reached[polygon as usize] = true);
    let (mut queue, mut steps) = (starts.to_vec(), 0);
    while let Some(&polygon) = queue.get(steps as usize).filter(|_| steps < max_steps) {
        steps += 1;
        let sides = (0..surface.outline(polygon).0.len()).map(|it| EdgeRef::new(polygon, it));
        let walked = sides.filter_map(|side| surface.cross(side)).map(|twin| twin.polygon);
        for other in walked.chain(surface.jumps_from(polygon).map(|it| it.1.to.polygon)) {
            if !core::mem::replace(&mut reached[other as usize], true) {
                queue.push(other);
            }
        }
    }
    (reached, steps)
}
