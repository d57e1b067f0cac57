//! One tick of a crowd: review routes, plan, steer and move.

use super::{
    agent::{AgentStatus, Event},
    avoid::Avoidance,
    neighbours::{Body, Neighbourhood},
    route::{Route, RouteEnd},
    settings::Crowd,
    walker::Walker,
};
use crate::{Error, Filter, Navigation, PathStatus, Query, path::Planner, surface::Surface};
use alloc::vec::Vec;
use fp_arena::{Arena, PoolMut, PoolRef};

#[derive(Default)]
struct Scratch {
    planner: Planner,
    neighbourhood: Neighbourhood,
    events: Vec<Event>,
}

/// The surface, and the filters that narrow it for some agents.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub(super) all: Query<'a>,
    pub(super) filters: PoolRef<'a, Filter>,
}

impl<'a> Ground<'a> {
    #[inline]
    pub(super) fn query(&self, walker: &Walker) -> Query<'a> {
        let filter = walker.agent.filter.and_then(|id| self.filters.get(id));
        filter.map_or(self.all, |filter| self.all.filter(filter))
    }

    #[inline]
    pub(super) fn surface(&self, walker: &Walker) -> Surface<'a> {
        self.query(walker).surface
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
        let ground = self.ground(view);

        if crowd.has_changed {
            review_routes(crowd, &mut agents, &ground);
        }
        plan(crowd, &mut agents, &ground, &mut scratch.planner);
        advance(crowd, &mut agents, &ground, &mut scratch);
        crowd.tick = crowd.tick.wrapping_add(1);

        self.events.clear(arena);
        let stored = self.events.extend_from_slice(arena, &scratch.events);
        arena.put_scratch(scratch);
        Ok(stored?)
    }
}

/// Finds the agents whose way a change has cut, or may have opened.
fn review_routes(crowd: &mut Crowd, agents: &mut PoolMut<'_, Walker>, ground: &Ground<'_>) {
    for (_, walker) in agents.iter_mut().filter(|it| it.1.is_walking()) {
        let (surface, route) = (ground.surface(walker), &walker.route);
        walker.needs_plan |=
            walker.status == AgentStatus::Unreachable || route.end == RouteEnd::Closest;
        if route.end == RouteEnd::Landing && walker.usable_link(&surface).is_none()
            || crowd.has_new_walls && route.is_cut(&surface, walker.spot, crowd.new_walls)
        {
            walker.lose_route();
        }
    }
    (crowd.has_changed, crowd.has_new_walls, crowd.new_walls) = Default::default();
}

/// Gives routes to the agents that want one, in turn, until the budget is spent.
fn plan(
    crowd: &mut Crowd,
    agents: &mut PoolMut<'_, Walker>,
    ground: &Ground<'_>,
    planner: &mut Planner,
) {
    let (slots, budget) = (agents.slots_mut(), crowd.settings.step_budget);
    let first = (crowd.turn as usize).min(slots.len());
    crowd.steps = 0;
    for slot in (first..slots.len()).chain(0..first) {
        let walker = &mut slots[slot];
        if !walker.needs_plan || !walker.is_walking() {
            continue;
        }
        crowd.turn = slot as u32;
        if crowd.steps == budget {
            return;
        }
        let query = ground.query(walker).max_steps(budget - crowd.steps);
        let outcome =
            planner.plan(&query, walker.spot, &query.surface.touching(walker.spot), walker.goal());
        let had_all = crowd.steps == 0;
        crowd.steps = (crowd.steps + outcome.steps.max(1)).min(budget);
        if outcome.status == PathStatus::OutOfSteps && !had_all {
            // It goes first next tick, with the whole budget.
            return;
        }
        crowd.turn += 1;
        walker.take_route(Route::new(&planner.route, outcome.status));
    }
}

impl Walker {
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
    agents: &mut PoolMut<'_, Walker>,
    ground: &Ground<'_>,
    scratch: &mut Scratch,
) {
    let (Scratch { neighbourhood, events, .. }, settings) = (scratch, &crowd.settings);
    let walking = agents.iter().filter(|it| it.1.is_walking());
    neighbourhood.unsorted.clear();
    neighbourhood.unsorted.extend(
        walking.map(|(id, walker)| Body::of(id.index(), walker, settings.patience_ticks())),
    );
    neighbourhood.sort();
    let (avoidance, mut bodies) =
        (Avoidance::new(neighbourhood, settings), neighbourhood.unsorted.iter());
    events.clear();
    for (id, walker) in agents.iter_mut().filter(|it| it.1.is_placed()) {
        let (surface, link) = (ground.surface(walker), walker.route.link);
        let was_crossing = walker.status == AgentStatus::Crossing;
        let event = if was_crossing {
            walker.cross(&surface, settings)
        } else {
            avoidance.steer(
                &surface,
                bodies.next().expect("each walker has a body"),
                walker,
                walker.wanted_velocity(settings),
            );
            walker.walk(&surface, settings);
            let phase = crowd.tick.wrapping_add(id.index());
            (walker.status == AgentStatus::Moving)
                .then(|| walker.take_stock(&surface, settings, phase))
                .flatten()
        };
        let link = link.filter(|_| was_crossing || walker.status == AgentStatus::Crossing);
        events.extend(event.map(|kind| Event { agent: id.cast(), link, kind, ..Event::default() }));
    }
}
