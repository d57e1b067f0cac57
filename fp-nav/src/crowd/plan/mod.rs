//! Giving agents their routes, within a budget of search steps.
//!
//! New orders with one goal are grouped under a [guide](guide). Half of the budget goes to quick
//! searches, nearest goal first, so that a short order never waits for a long one. The rest goes to
//! one [long search](long_search) after the other, each of which may take several ticks. If
//! under half of the budget is spent by then, the searches that no order waits for get the [spare] steps.

mod guide;
mod leg;
mod long_search;
mod packing;
mod review;
mod spare;

use super::{
    agent::AgentStatus,
    record::{AgentRecord, PlanStage},
    route::{Route, RouteEnd},
    step::AgentSurfaces,
};
use crate::{
    Error, Navigation, PathStatus,
    changes::replace,
    error::ensure,
    path::Planner,
    plane::{Vertex, Xz},
    surface::Surface,
};
use alloc::vec::Vec;
use fp_arena::{Arena, PoolMut, View};
use guide::Guides;
pub(super) use guide::lookahead;
pub(crate) use guide::{Guide, GuidePoint};
use leg::Leg;
pub(crate) use long_search::LongSearch;
use long_search::Resumable;

/// The most steps of a quick search.
const QUICK_STEPS: u32 = 384;
/// What a straight walk counts as, when it makes a search needless.
const WALK_STEPS: u32 = 4;

/// The working memory of planning.
#[derive(Default)]
pub(super) struct Planning {
    quick: Planner,
    long: Resumable,
    guides: Guides,
    /// Slots, each with the distance to what it must plan for.
    waiting: Vec<(i64, u32)>,
}

/// One tick's planning.
struct Scheduler<'a, 'b> {
    agents: PoolMut<'b, AgentRecord>,
    surfaces: AgentSurfaces<'a>,
    memory: &'b mut Planning,
    /// The steps taken so far, and the most allowed.
    steps: u32,
    budget: u32,
}

impl Navigation {
    /// Leaves `room` bytes of the arena free.
    pub(super) fn plan(&self, arena: &mut Arena, memory: &mut Planning, room: usize) {
        let spare = arena.limit().saturating_sub(arena.live_bytes() + room);
        let ((crowd, agents, search), view) =
            arena.lend((self.crowd, self.agents, self.long_search));
        memory.guides.load(view.get(self.guides), view.get(self.guide_points), spare);
        let (surfaces, budget) = (self.surfaces(view), crowd.settings.step_budget);
        let mut scheduler = Scheduler { agents, surfaces, memory, steps: 0, budget };

        if crowd.has_changed {
            scheduler.review(crowd, view.get(self.new_walls));
            search.start_over();
        }
        scheduler.form_groups();
        scheduler.run_quick_searches();
        scheduler.steps = scheduler.steps.saturating_add(crowd.overspent);
        scheduler.run_long_searches(search, crowd, view[self.mesh]);
        scheduler.run_spare_searches(crowd.tick);
        scheduler.start_waiting_groups();
        crowd.steps = scheduler.steps.min(budget);
        crowd.overspent = scheduler.steps - crowd.steps;
        crowd.has_opened = false;
        (crowd.has_changed, crowd.has_new_walls, crowd.new_walls) = Default::default();

        self.new_walls.clear(arena);
        if memory.guides.has_changed {
            self.guides.clear(arena);
            let points = replace(arena, self.guide_points, &memory.guides.points);
            let stored = points.and_then(|()| replace(arena, self.guides, &memory.guides.all));
            debug_assert!(stored.is_ok(), "guides keep to the spare room");
        }
    }

    /// Drops all guides and the search in progress.
    pub(super) fn clear_plans(&self, arena: &mut Arena) {
        self.guides.clear(arena);
        self.guide_points.clear(arena);
        arena[self.long_search] = LongSearch::default();
    }

    pub(crate) fn check_plans(&self, view: View<'_>) -> Result<(), Error> {
        let (guides, points) = (view.get(self.guides), view.get(self.guide_points));
        guide::check(guides, points)?;
        let is_sound = view[self.long_search].is_valid()
            && view.get(self.agents).iter().all(|it| usize::from(it.1.guide) <= guides.len());
        ensure!(is_sound, "the search in progress, or an agent's guide, is damaged");
        Ok(())
    }
}

impl Scheduler<'_, '_> {
    /// Whether an agent wants a route, and does not wait for its group's search.
    fn can_plan(&self, record: &AgentRecord) -> bool {
        record.needs_plan
            && record.is_walking()
            && self.memory.guides.of(record).is_none_or(Guide::is_planned)
    }

    fn run_quick_searches(&mut self) {
        let mut waiting = core::mem::take(&mut self.memory.waiting);
        waiting.clear();
        for (id, record) in self.agents.iter() {
            if self.can_plan(record) && record.stage != PlanStage::Long {
                let distance = record.spot.at().distance(record.goal.at);
                let distance = if record.guide == 0 {
                    distance
                } else {
                    distance.min(lookahead(&record.agent))
                };
                waiting.push((distance, id.index()));
            }
        }
        waiting.sort_unstable();
        let limit = QUICK_STEPS.min(self.budget / 2);
        for &(_, slot) in &waiting {
            if self.steps + limit > self.budget / 2 {
                break;
            }
            // An earlier member may have dissolved its group.
            if self.can_plan(&self.agents.slots()[slot as usize]) {
                self.search_quickly(slot as usize, limit);
            }
        }
        self.memory.waiting = waiting;
    }

    fn search_quickly(&mut self, slot: usize, limit: u32) {
        let record = &mut self.agents.slots_mut()[slot];
        if self.memory.guides.is_as_near_as_it_gets(record) {
            (record.guide, record.needs_plan) = (0, false);
            return;
        }
        self.memory.guides.assign_place(record);
        let record = &self.agents.slots()[slot];
        let (query, Planning { quick, guides, .. }) =
            (self.surfaces.query(&record.agent), &mut *self.memory);
        let leg = Leg::next(&query, record, guides, quick, &mut self.steps);
        if let Some(end) = leg.end_in_sight(&query, record) {
            self.steps += WALK_STEPS;
            let path = [leg.start.vertex.into(), end.into()];
            return self.agents.slots_mut()[slot].take_path(&path, &leg, leg.end);
        }
        leg.begin(&query, quick, &mut self.steps);
        let status = quick.resume(&query, limit);
        self.steps += quick.steps.max(1);
        match status {
            Some(status) => self.finish_leg(slot, &leg, status, false),
            None if guides.of(record).is_some_and(|it| it.is_cut) => self.dissolve(record.guide),
            None => self.agents.slots_mut()[slot].stage = PlanStage::Long,
        }
    }

    /// Gives an agent the route that the quick or the long planner holds.
    fn finish_leg(&mut self, slot: usize, leg: &Leg, status: PathStatus, is_long: bool) {
        let path = if is_long { &self.memory.long.planner.route } else { &self.memory.quick.route };
        let record = &mut self.agents.slots_mut()[slot];
        let (number, guide) = (record.guide, self.memory.guides.of(record).copied());
        match leg.route_end(status, path, record) {
            Some(end) => {
                record.take_path(path, leg, end);
                if end == RouteEnd::Closest && guide.is_some_and(|it| it.is_outdated) {
                    self.look_for_opening(number);
                }
            }
            None if guide.is_some_and(|it| it.is_cut) => self.dissolve(number),
            // It is across some barrier from the rest of its group.
            None => (record.guide, record.stage) = (0, PlanStage::Long),
        }
    }

    /// Members of a group that still have no route set off straight for the goal meanwhile.
    fn start_waiting_groups(&mut self) {
        if self.memory.guides.all.is_empty() {
            return;
        }
        for (_, record) in self.agents.iter_mut() {
            if record.guide != 0 && record.status == AgentStatus::Planning && record.is_placed() {
                let aim = self.memory.guides.first_aim(record) - record.spot.at();
                let reach = (lookahead(&record.agent) / 4) as i32;
                let (surface, ahead) = (self.surfaces.surface(record), aim.clamp_length(reach));
                if let Some(end) = first_leg(&surface, record, ahead) {
                    (record.status, record.route) = (AgentStatus::Moving, Route::towards(end));
                }
            }
        }
    }
}

/// The end of a straight walk, as nearly `ahead` as walls allow. In a nook it is the longest.
fn first_leg(surface: &Surface<'_>, record: &AgentRecord, ahead: Xz) -> Option<Vertex> {
    let (enough, mut best) = (2 * i64::from(record.agent.radius), (0, None));
    for way in ahead.compass() {
        let end = surface.walk_by(record.spot, way).vertex;
        let length = end.at.distance(record.spot.at());
        if length > enough {
            return Some(end);
        } else if length > best.0 {
            best = (length, Some(end));
        }
    }
    best.1
}
