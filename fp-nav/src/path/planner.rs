//! Planning: choosing a search, resuming it, and finding a partial path to an unreachable goal.

use super::{
    Outcome, PathStatus, Reach, Request, SearchResult, Target, Waypoint, corridor, cut_off::CutOff,
    pocket::PocketFinder, shortest, straighten,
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
    /// The steps of earlier attempts, and of looks backwards from the goal.
    earlier_steps: u32,
    /// All steps so far.
    pub(crate) steps: u32,
    cut_off: CutOff,
    pockets: PocketFinder,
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
        self.cut_off.clear();
    }

    /// Goes on until there is a route, or `None` once the plan has taken `pause_at` steps. Where
    /// it pauses has no effect on the route. The surface must be the same in each call.
    pub(crate) fn resume(&mut self, query: &Query<'_>, pause_at: u32) -> Option<PathStatus> {
        let result = loop {
            let steps_left = query.max_steps.saturating_sub(self.earlier_steps);
            let due = self.cut_off.next_look(&query.surface);
            let due = due
                .filter(|&it| self.attempt == Attempt::First && it < steps_left)
                .unwrap_or(u32::MAX);
            let until = pause_at.min(due.saturating_add(self.earlier_steps));
            match (self.search(query, until), self.attempt) {
                (SearchResult::Paused, _) if self.steps - self.earlier_steps >= due => {
                    if !self.aim_outside_cut_off(query) {
                        continue;
                    }
                }
                (SearchResult::Paused, _) if self.steps < pause_at.min(query.max_steps) => continue,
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
            max_steps: query.max_steps.saturating_sub(self.earlier_steps),
            pause_at: pause_at.saturating_sub(self.earlier_steps),
        };
        let (cheapest, dearest) = query.filter.rates(surface.areas());
        let is_new = !core::mem::replace(&mut self.is_under_way, true);
        self.route.clear();
        let by_corridor =
            cheapest < dearest || self.options.clearance > 0 || self.attempt == Attempt::ByCorridor;
        if is_new {
            self.pockets.begin(self.options.clearance);
        }
        let due = self.pockets.next_look.filter(|&it| it < request.max_steps);
        let (result, steps) = if by_corridor {
            let pause_at = request.pause_at.min(due.unwrap_or(u32::MAX));
            let request = Request { pause_at, ..request };
            self.corridor.search(query, request, cheapest, is_new, &mut self.route)
        } else {
            self.shortest.search(surface, request, is_new, &mut self.route)
        };
        if result == SearchResult::Paused && due.is_some_and(|it| steps >= it) {
            self.corridor.is_cut_off =
                self.pockets.look(query, request, cheapest, &mut self.earlier_steps);
        }
        self.steps = self.earlier_steps + steps;
        result
    }

    /// Takes the nearest point that may be reached instead, if the target proves to be cut off.
    fn aim_outside_cut_off(&mut self, query: &Query<'_>) -> bool {
        let (surface, wanted) = (&query.surface, self.target.wanted);
        if !self.cut_off.look(surface, &self.starts, self.target.location) {
            return false;
        }
        let reach = Reach::new(surface, &self.starts);
        let found =
            surface.nearest_among(wanted, |it| reach.holds(surface, it) && !self.cut_off.holds(it));
        self.target = Target::short_of(surface, self.start, wanted, found);
        true
    }

    fn aim_within_flood(&mut self, query: &Query<'_>) {
        let (surface, wanted) = (&query.surface, self.target.wanted);
        // Half of the steps that are left are kept for the search that follows.
        let (reached, steps) =
            flood(surface, &self.starts, query.max_steps.saturating_sub(self.steps) / 2);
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
