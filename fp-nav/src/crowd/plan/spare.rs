//! Searches that get only the steps that no order needs: bypasses, and ways back to a place of rest.
//!
//! Shortest paths lead a whole army through any crack between two trees. An agent that has to queue
//! searches again as if it were wider, and takes that *bypass* unless it is much longer.

use super::{
    Scheduler,
    guide::lookahead,
    leg::{Leg, length},
};
use crate::{
    AgentStatus, PathStatus,
    crowd::{
        record::AgentRecord,
        route::{Bypass, Route, RouteEnd},
    },
    mesh::AgentSize,
};

/// The most steps of one search.
const SPARE_STEPS: u32 = 2048;

impl Scheduler<'_, '_> {
    /// Agents take turns, from one that `tick` picks.
    pub(super) fn run_spare_searches(&mut self, tick: u32) {
        let (count, limit) = (self.agents.slots().len(), SPARE_STEPS.min(self.budget / 4));
        let first = tick.wrapping_mul(0x9e37_79b9) as usize % count.max(1);
        for slot in (first..count).chain(0..first) {
            if self.steps + limit > self.budget / 2 {
                return;
            }
            if self.agents.slots()[slot].wants_bypass() {
                self.search_bypass(slot, limit);
            } else if self.agents.slots()[slot].wants_route_back() {
                self.search_way_back(slot, limit);
            }
        }
    }

    fn search_way_back(&mut self, slot: usize, limit: u32) {
        let (record, planner) = (&mut self.agents.slots_mut()[slot], &mut self.memory.quick);
        let mut query = self.surfaces.query(&record.agent);
        // It was pushed there on foot, and one at rest crosses no link.
        query.surface.jumps = &[];
        let leg = Leg::new(record.spot, record.home(), record.agent.clearance(query.surface.mesh));
        leg.begin(&query, planner, &mut self.steps);
        let status = planner.resume(&query, limit);
        self.steps += planner.steps.max(1);
        record.detours += 1;
        if status.is_some() {
            record.route = Route::new(&planner.route, RouteEnd::More);
        }
    }

    fn search_bypass(&mut self, slot: usize, limit: u32) {
        let (record, memory) = (&mut self.agents.slots_mut()[slot], &mut *self.memory);
        record.route.bypass = Bypass::None;
        if memory.guides.of(record).is_some_and(|it| !it.is_planned()) {
            return;
        }
        let (query, planner) = (self.surfaces.query(&record.agent), &mut memory.quick);
        let leg = Leg::next(&query, record, &memory.guides, planner, &mut self.steps);
        let wider = record.agent.radius * 3 / 2;
        let clearance = (leg.clearance + wider).min(AgentSize::MAX_RADIUS.raw() as i32);
        Leg { is_greedy: true, ..leg }.begin_with(&query, clearance, planner, &mut self.steps);
        let status = planner.resume(&query, limit);
        self.steps += planner.steps.max(1);
        let way = length(&planner.route) + (i64::from(leg.beyond) << 8);
        if status == Some(PathStatus::Complete)
            && way <= record.remaining() + lookahead(&record.agent)
        {
            record.take_path(&planner.route, &leg, leg.end);
            record.route.bypass = Bypass::Taken;
        }
    }
}

impl AgentRecord {
    /// A route that falls short ends at a wall, where no wider way leads.
    fn wants_bypass(&self) -> bool {
        self.route.bypass == Bypass::Wanted
            && self.route.end != RouteEnd::Closest
            && self.status == AgentStatus::Moving
            && !self.needs_plan
            && !self.route.is_detour
    }
}
