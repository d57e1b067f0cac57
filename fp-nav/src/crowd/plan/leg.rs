//! One search for an agent: to its goal, to its place in a formation, or to a point on the way.

use super::guide::{Guides, lookahead};
use crate::{
    AgentStatus, PathStatus, Query,
    crowd::{
        record::{AgentRecord, PlaceKind, PlanStage},
        route::{Route, RouteEnd},
    },
    frame::QueryPoint,
    mesh::AgentSize,
    path::{Planner, Reach, SearchOptions, Target, Waypoint},
    plane::{Vertex, Xz, square},
    polygon::Location,
    surface::Surface,
};
use fp_arena::state;

/// The most steps spent on finding out whether a place in a formation is near the goal on foot.
const PLACE_STEPS: u32 = 96;

#[state]
pub(super) struct Leg {
    pub(super) start: Location,
    pub(super) wanted: Vertex,
    /// The way that is left after it, with 8 fractional bits.
    pub(super) beyond: u32,
    pub(super) clearance: i32,
    pub(super) has_height: bool,
    /// What it leads to, if it gets to `wanted`.
    pub(super) end: RouteEnd,
    /// Whether the group's goal is out of reach.
    pub(super) is_partial: bool,
    pub(super) is_greedy: bool,
    pub(super) is_detour: bool,
    /// Whether a wall has moved its place in a formation, perhaps onto those of others.
    pub(super) is_place_moved: bool,
}

impl Leg {
    pub(super) fn new(start: Location, wanted: QueryPoint, clearance: i32) -> Self {
        let (wanted, has_height) = (wanted.vertex, wanted.has_height);
        Self { start, wanted, has_height, clearance, end: RouteEnd::Goal, ..Self::default() }
    }

    /// What an agent must search for now. Adds its work to `steps`.
    pub(super) fn next(
        query: &Query<'_>,
        record: &AgentRecord,
        guides: &Guides,
        planner: &mut Planner,
        steps: &mut u32,
    ) -> Self {
        let (surface, start) = (&query.surface, record.spot);
        let to =
            |wanted: QueryPoint| Self::new(start, wanted, record.agent.clearance(surface.mesh));
        if let Some(&point) = record.route.ahead().last().filter(|_| record.route.is_detour) {
            return Self {
                end: RouteEnd::More,
                beyond: record.beyond_route,
                is_detour: true,
                ..to(point.into())
            };
        }
        let (goal, is_partial) = match guides.of(record) {
            Some(guide) => match guides.point_ahead(query, guide, record) {
                Some((point, beyond)) => {
                    let is_partial = guide.is_partial;
                    return Self {
                        end: RouteEnd::More,
                        beyond,
                        is_partial,
                        is_greedy: true,
                        ..to(point.into())
                    };
                }
                None => (guides.end(guide).into(), guide.is_partial),
            },
            None => (record.goal(), false),
        };
        let mut leg = Self { is_partial, ..to(goal) };
        if is_partial && leg.clearance > 0 {
            // Its place may be past the gap that stops the group, which each would find out anew.
            leg.is_place_moved = true;
        } else if record.place != Xz::ZERO {
            let centre = Reach::new(surface, &[start.polygon]).target(surface, start, goal, steps);
            let place = place_near(query, centre.location, record.place, planner, steps);
            let is_place_moved = place.at() != centre.location.at().offset_in_range(record.place);
            leg = Self {
                is_place_moved,
                is_partial: is_partial || !centre.is_goal,
                ..to(place.vertex.into())
            };
        }
        Self { end: if leg.is_partial { RouteEnd::Closest } else { RouteEnd::Goal }, ..leg }
    }

    pub(super) fn wanted(&self) -> QueryPoint {
        QueryPoint { vertex: self.wanted, has_height: self.has_height }
    }

    /// Its end, if walking straight there is surely best.
    pub(super) fn end_in_sight(&self, query: &Query<'_>, record: &AgentRecord) -> Option<Vertex> {
        let is_exact = record.guide != 0 || record.is_pursuing();
        let is_simple = is_exact && self.clearance == 0 && query.surface.jumps.is_empty();
        let is_seen =
            is_simple && !query.is_weighted() && query.surface.sees(self.start, self.wanted);
        is_seen.then_some(self.wanted)
    }

    /// Sets a planner to it. Adds the work of finding the target to `steps`.
    pub(super) fn begin(&self, query: &Query<'_>, planner: &mut Planner, steps: &mut u32) {
        self.begin_with(query, self.clearance, planner, steps);
    }

    /// The same, through only the gaps that leave this clearance.
    pub(super) fn begin_with(
        &self,
        query: &Query<'_>,
        clearance: i32,
        planner: &mut Planner,
        steps: &mut u32,
    ) {
        let surface = &query.surface;
        let starts = surface.touching(self.start);
        let mut target =
            Reach::new(surface, &starts).target(surface, self.start, self.wanted(), steps);
        if self.end != RouteEnd::More {
            target.location = surface.clear_of_walls(target.location, self.clearance);
        }
        let options = SearchOptions { clearance, is_greedy: self.is_greedy };
        planner.begin(self.start, starts, target, options);
    }

    /// What a path that was found for it leads to, or `None` if it is no use for following a guide.
    pub(super) fn route_end(
        &self,
        status: PathStatus,
        path: &[Waypoint],
        record: &AgentRecord,
    ) -> Option<RouteEnd> {
        let miss = path.last().map_or(0, |it| it.vertex.at.distance(self.wanted.at));
        match (status, self.end) {
            (PathStatus::Complete, end) => Some(end),
            (PathStatus::Partial, RouteEnd::More) => {
                (self.is_detour || miss <= lookahead(&record.agent) / 4).then_some(RouteEnd::More)
            }
            (PathStatus::Partial, _) => Some(RouteEnd::Closest),
            (PathStatus::OutOfSteps, _) => Some(RouteEnd::More),
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        self.start.vertex.is_in_range()
            && self.wanted.is_in_range()
            && (0..=AgentSize::MAX_RADIUS.raw()).contains(&i64::from(self.clearance))
    }
}

/// The point at an offset from the goal, if that is not much farther on foot. Otherwise the first
/// wall on the way there.
fn place_near(
    query: &Query<'_>,
    goal: Location,
    offset: Xz,
    planner: &mut Planner,
    steps: &mut u32,
) -> Location {
    let (surface, at) = (&query.surface, goal.at().offset_in_range(offset));
    let wall = surface.walk_by(goal, offset);
    let wanted = QueryPoint { vertex: Vertex::new(at, wall.vertex.height), has_height: true };
    let may_be_reached = |it: &Location| {
        wall.at() != at && Reach::new(surface, &[goal.polygon]).holds(surface, it.polygon)
    };
    let Some(location) = surface.nearest(wanted).filter(may_be_reached) else { return wall };
    let target = Target { location, wanted, is_goal: true };
    planner.begin(goal, surface.touching(goal), target, SearchOptions::default());
    let is_found = planner.resume(query, PLACE_STEPS) == Some(PathStatus::Complete);
    *steps += planner.steps;
    if is_found && length(&planner.route) <= offset.length() * 3 / 2 { location } else { wall }
}

pub(super) fn length(path: &[Waypoint]) -> i64 {
    path.windows(2).map(|leg| leg[0].vertex.at.distance(leg[1].vertex.at)).sum()
}

impl Surface<'_> {
    /// A location moved away from the walls that are within `clearance`, as far as a few tries do.
    pub(in crate::crowd) fn clear_of_walls(
        &self,
        mut location: Location,
        clearance: i32,
    ) -> Location {
        for _ in 0..if clearance > 0 { 4 } else { 0 } {
            let Some(wall) = self.nearest_walls(location, clearance).first().copied() else {
                break;
            };
            if square(clearance - wall.distance) < 16 {
                break;
            }
            location =
                self.walk_by(location, wall.normal.times((clearance - wall.distance).into()));
        }
        location
    }
}

impl AgentRecord {
    pub(super) fn take_path(&mut self, path: &[Waypoint], leg: &Leg, end: RouteEnd) {
        (self.needs_plan, self.stage) = (false, PlanStage::Quick);
        let way = length(path) + (i64::from(leg.beyond) << 8);
        // One that has settled short of its goal stays, unless a way opened that leads farther.
        let slack = i64::from(self.agent.arrival_distance + 2 * self.agent.radius);
        let is_no_better =
            (leg.is_partial || end == RouteEnd::Closest) && way <= self.remaining() + slack;
        if self.status == AgentStatus::Unreachable && is_no_better {
            self.guide = 0;
            return;
        }
        if leg.is_place_moved && !self.is_packed() {
            self.place_kind =
                if self.place == Xz::ZERO { PlaceKind::Packed } else { PlaceKind::Moved };
        }
        let turn = self.route.turn();
        if self.is_resting() {
            self.clear_jam();
        } else if self.status != AgentStatus::Moving {
            self.waited = 0;
        }
        (self.status, self.route) =
            (AgentStatus::Moving, self.route.succeeded_by(Route::new(path, end)));
        self.route.is_detour = leg.is_detour && self.route.end == RouteEnd::More;
        self.set_beyond_route(way - self.route.length_from(leg.start.at()));
        if self.route.turn() != turn {
            (self.lane, self.room) = (0, 0);
        }
    }
}
