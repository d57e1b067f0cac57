//! One tick of a crowd: review routes, plan, steer and move.

use super::{
    agent::{AgentStatus, Event},
    avoid::Avoidance,
    neighbours::{Neighbour, NeighbourGrid},
    record::AgentRecord,
    route::{Route, RouteEnd},
    settings::Crowd,
};
use crate::{Error, Filter, Navigation, PathStatus, Query, path::Planner, surface::Surface};
use alloc::vec::Vec;
use fp_arena::{Arena, PoolMut, PoolRef};

#[derive(Default)]
struct Scratch {
    planner: Planner,
    grid: NeighbourGrid,
    events: Vec<Event>,
}

/// The surface, and the filters that narrow it for some agents.
#[derive(Clone, Copy)]
pub(super) struct AgentSurfaces<'a> {
    pub(super) all: Query<'a>,
    pub(super) filters: PoolRef<'a, Filter>,
}

impl<'a> AgentSurfaces<'a> {
    #[inline]
    pub(super) fn query(&self, record: &AgentRecord) -> Query<'a> {
        let filter = record.agent.filter.and_then(|id| self.filters.get(id));
        filter.map_or(self.all, |filter| self.all.filter(filter))
    }

    #[inline]
    pub(super) fn surface(&self, record: &AgentRecord) -> Surface<'a> {
        self.query(record).surface
    }
}

impl Navigation {
    /// Advances all agents by one tick, and replaces the [events](Self::events).
    ///
    /// It fails, and does nothing, only if the arena has no room for an event from each agent.
    pub fn step(&self, arena: &mut Arena) -> Result<(), Error> {
        let most_events = arena.get(self.agents).len().saturating_sub(arena[self.events].len());
        arena.ensure_room(most_events * size_of::<Event>())?;
        let mut scratch = arena.take_scratch::<Scratch>();
        let ((crowd, mut agents), view) = arena.lend((self.crowd, self.agents));
        let surfaces = self.surfaces(view);

        if crowd.has_changed {
            review_routes(crowd, &mut agents, &surfaces);
        }
        plan(crowd, &mut agents, &surfaces, &mut scratch.planner);
        advance(crowd, &mut agents, &surfaces, &mut scratch);
        crowd.tick = crowd.tick.wrapping_add(1);

        self.events.clear(arena);
        let stored = self.events.extend_from_slice(arena, &scratch.events);
        arena.put_scratch(scratch);
        Ok(stored?)
    }
}

/// Finds the agents whose way a change has cut, or may have opened.
fn review_routes(
    crowd: &mut Crowd,
    agents: &mut PoolMut<'_, AgentRecord>,
    surfaces: &AgentSurfaces<'_>,
) {
    for (_, record) in agents.iter_mut().filter(|it| it.1.is_walking()) {
        let (surface, route) = (surfaces.surface(record), &record.route);
        record.needs_plan |=
            record.status == AgentStatus::Unreachable || route.end == RouteEnd::Closest;
        if route.end == RouteEnd::Landing && record.usable_link(&surface).is_none()
            || crowd.has_new_walls && route.is_cut(&surface, record.spot, crowd.new_walls)
        {
            record.lose_route();
        }
    }
    (crowd.has_changed, crowd.has_new_walls, crowd.new_walls) = Default::default();
}

/// Gives routes to the agents that want one, in turn, until the budget is spent.
fn plan(
    crowd: &mut Crowd,
    agents: &mut PoolMut<'_, AgentRecord>,
    surfaces: &AgentSurfaces<'_>,
    planner: &mut Planner,
) {
    let (slots, budget) = (agents.slots_mut(), crowd.settings.step_budget);
    let first = (crowd.turn as usize).min(slots.len());
    crowd.steps = 0;
    for slot in (first..slots.len()).chain(0..first) {
        let record = &mut slots[slot];
        if !record.needs_plan || !record.is_walking() {
            continue;
        }
        crowd.turn = slot as u32;
        if crowd.steps == budget {
            return;
        }
        let query = surfaces.query(record).max_steps(budget - crowd.steps);
        let outcome =
            planner.plan(&query, record.spot, &query.surface.touching(record.spot), record.goal());
        let had_all = crowd.steps == 0;
        crowd.steps = (crowd.steps + outcome.steps.max(1)).min(budget);
        if outcome.status == PathStatus::OutOfSteps && !had_all {
            // It goes first next tick, with the whole budget.
            return;
        }
        crowd.turn += 1;
        record.take_route(Route::new(&planner.route, outcome.status));
    }
}

impl AgentRecord {
    fn take_route(&mut self, route: Route) {
        self.needs_plan = false;
        let reach = i64::from(self.agent.arrival_distance + self.agent.radius);
        let is_no_better = route.end == RouteEnd::Closest
            && matches!(route.ahead(), [end] if end.at.distance(self.spot.at()) <= reach);
        if self.status != AgentStatus::Unreachable || !is_no_better {
            (self.status, self.route) = (AgentStatus::Moving, route);
        }
    }
}

/// Each agent steers by where the others were when the tick began, so their order is no matter.
fn advance(
    crowd: &Crowd,
    agents: &mut PoolMut<'_, AgentRecord>,
    surfaces: &AgentSurfaces<'_>,
    scratch: &mut Scratch,
) {
    let (Scratch { grid, events, .. }, settings) = (scratch, &crowd.settings);
    let walking = agents.iter().filter(|it| it.1.is_walking());
    grid.unsorted.clear();
    grid.unsorted.extend(
        walking.map(|(id, record)| Neighbour::of(id.index(), record, settings.patience_ticks())),
    );
    grid.sort();
    let (avoidance, mut bodies) = (Avoidance::new(grid, settings), grid.unsorted.iter());
    events.clear();
    for (id, record) in agents.iter_mut().filter(|it| it.1.is_placed()) {
        let (surface, link) = (surfaces.surface(record), record.route.link);
        let was_crossing = record.status == AgentStatus::Crossing;
        let event = if was_crossing {
            record.cross(&surface, settings)
        } else {
            avoidance.steer(
                &surface,
                bodies.next().expect("each walker has a body"),
                record,
                record.wanted_velocity(settings),
            );
            record.walk(&surface, settings);
            let phase = crowd.tick.wrapping_add(id.index());
            (record.status == AgentStatus::Moving)
                .then(|| record.update_progress(&surface, settings, phase))
                .flatten()
        };
        let link = link.filter(|_| was_crossing || record.status == AgentStatus::Crossing);
        events.extend(event.map(|kind| Event { agent: id.cast(), link, kind, ..Event::default() }));
    }
}
