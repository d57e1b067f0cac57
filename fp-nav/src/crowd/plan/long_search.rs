//! The one search that may take several ticks.
//!
//! The state holds only what it is for, and how many steps it has had. Its open list is scratch:
//! after a rollback it is run again to that step, and comes out the same as if it had been kept.
//!
//! After a change of the surface it starts over, and takes twice the steps that it had at once, on
//! the budget of later ticks. So it ends however often the surface changes, at a few times its cost.

use super::{Scheduler, leg::Leg};
use crate::{
    AgentId, Filter, FilterId, NavMesh, PathStatus, Query,
    crowd::{
        record::{AgentRecord, PlanStage},
        settings::Crowd,
    },
    path::Planner,
    plane::Vertex,
    surface::Surface,
};
use fp_arena::{AssetId, state};

#[state]
pub(crate) struct LongSearch {
    /// Whom it is for, as an id of the pool, unless it is for a guide.
    agent: Option<AgentId>,
    filter: Option<FilterId>,
    leg: Leg,
    /// The agent's goal when it began.
    goal: Vertex,
    steps: u32,
    /// The steps that it takes at once, having started over.
    head_start: u32,
    /// The guide that it is for, or that its agent follows: an index plus one, or 0.
    guide: u16,
}

impl LongSearch {
    pub(super) fn start_over(&mut self) {
        self.head_start = self.head_start.max(2 * core::mem::take(&mut self.steps));
    }

    pub(super) fn is_valid(&self) -> bool {
        self.leg.is_valid() && self.goal.is_in_range() && self.steps <= Query::MAX_STEPS
    }
}

/// All that a search's course depends on.
#[derive(PartialEq, Eq)]
struct Inputs {
    leg: Leg,
    filter: Filter,
    mesh: AssetId<NavMesh>,
    surface: u64,
}

#[derive(Default)]
pub(super) struct Resumable {
    pub(super) planner: Planner,
    /// What the planner has paused in.
    paused: Option<Inputs>,
}

impl Scheduler<'_, '_> {
    pub(super) fn run_long_searches(
        &mut self,
        search: &mut LongSearch,
        crowd: &mut Crowd,
        mesh: AssetId<NavMesh>,
    ) {
        if !self.is_wanted(search) {
            *search = LongSearch::default();
        }
        // Each round takes a step at least.
        while self.steps < self.budget {
            if *search == LongSearch::default() {
                // Neither groups nor lone agents may starve the others.
                let guide = self.next_guide();
                let next =
                    guide.filter(|_| crowd.tick.is_multiple_of(2) || self.steps > self.budget / 2);
                let Some(next) = next.or_else(|| self.next_agent(crowd)).or(guide) else { return };
                *search = next;
            }
            let Some(status) = self.advance(search, mesh) else { return };
            self.finish(&core::mem::take(search), status);
        }
    }

    /// Whether its agent or its group still waits for it. A goal may have moved a little.
    fn is_wanted(&self, search: &LongSearch) -> bool {
        let guide =
            usize::from(search.guide).checked_sub(1).and_then(|it| self.memory.guides.all.get(it));
        let Some(id) = search.agent else {
            return guide.is_some_and(|it| {
                it.is_used
                    && !it.is_planned()
                    && (it.filter, it.leg.wanted) == (search.filter, search.goal)
            });
        };
        self.agents.get(id.cast()).is_some_and(|record| {
            let distance = search.leg.start.at().distance(search.goal.at);
            self.can_plan(record)
                && (record.guide, record.agent.filter) == (search.guide, search.filter)
                && record.goal.distance(search.goal) <= distance / 4
        })
    }

    fn next_guide(&self) -> Option<LongSearch> {
        let waiting =
            (1..).zip(&self.memory.guides.all).filter(|it| it.1.is_used && !it.1.is_planned());
        let (number, guide) =
            waiting.min_by_key(|it| it.1.leg.start.at().distance(it.1.leg.wanted.at))?;
        let (filter, leg) = (guide.filter, guide.leg);
        Some(LongSearch { filter, leg, goal: leg.wanted, guide: number, ..LongSearch::default() })
    }

    /// Agents take turns.
    fn next_agent(&mut self, crowd: &mut Crowd) -> Option<LongSearch> {
        let slots = self.agents.slots();
        let first = (crowd.turn as usize).min(slots.len());
        let is_due = |it: &AgentRecord| {
            self.can_plan(it)
                && it.stage != PlanStage::New
                && (it.stage == PlanStage::Long || !it.awaits_place())
                && !self.memory.guides.is_as_near_as_it_gets(it)
        };
        let slot = (first..slots.len()).chain(0..first).find(|&it| is_due(&slots[it]))?;
        crowd.turn = slot as u32 + 1;
        self.memory.guides.assign_place(&mut self.agents.slots_mut()[slot]);
        let (record, memory) = (&self.agents.slots()[slot], &mut *self.memory);
        let query = self.surfaces.query(&record.agent);
        Some(LongSearch {
            agent: self.agents.id_at(slot as u32).map(|id| id.cast()),
            filter: record.agent.filter,
            leg: Leg::next(&query, record, &memory.guides, &mut memory.quick, &mut self.steps),
            goal: record.goal,
            guide: record.guide,
            ..LongSearch::default()
        })
    }

    /// Spends what is left of the budget on it.
    fn advance(&mut self, search: &mut LongSearch, mesh: AssetId<NavMesh>) -> Option<PathStatus> {
        let query =
            self.surfaces.query(&crate::Agent { filter: search.filter, ..crate::Agent::default() });
        let (surface, Resumable { planner, paused }) = (&query.surface, &mut self.memory.long);
        if !surface.holds(search.leg.start) || !surface.is_open(search.leg.start.polygon) {
            let Some(start) = surface.nearest(search.leg.start.vertex.into()) else {
                *search = LongSearch::default();
                return None;
            };
            search.leg.start = start;
        }
        let inputs = || Inputs {
            leg: search.leg,
            filter: *query.filter,
            mesh,
            surface: surface.fingerprint(),
        };
        let now = (search.steps > 0).then(inputs);
        if paused.take().is_none_or(|it| Some(it) != now || planner.steps != search.steps) {
            let mut steps = 0;
            search.leg.begin(&query, planner, &mut steps);
            self.steps += if search.steps == 0 { steps } else { 0 };
        }
        let allowed = search.steps + self.budget.saturating_sub(self.steps).max(1);
        let status = planner.resume(&query, allowed.max(search.head_start));
        self.steps += planner.steps.saturating_sub(search.steps).max(1);
        if status.is_none() {
            *paused = Some(now.unwrap_or_else(inputs));
            search.steps = planner.steps;
        }
        status
    }

    fn finish(&mut self, search: &LongSearch, status: PathStatus) {
        let Some(id) = search.agent else {
            let (memory, index) = (&mut *self.memory, usize::from(search.guide) - 1);
            let is_partial = status != PathStatus::Complete;
            if memory.guides.set_path(index, &memory.long.planner.route, is_partial).is_none() {
                // The arena is full, so each searches for itself.
                let members = self.agents.iter_mut().filter(|it| it.1.guide == search.guide);
                members.for_each(|it| it.1.guide = 0);
                (memory.guides.all[index].is_used, memory.guides.has_changed) = (false, true);
            }
            return self.review_pack(search.guide);
        };
        self.finish_leg(id.index() as usize, &search.leg, status, true);
        let record = &mut self.agents.slots_mut()[id.index() as usize];
        // It may have walked on, or been moved, and so may its goal.
        let Some(&next) = record.route.on_foot().first().filter(|_| !record.needs_plan) else {
            return;
        };
        if record.spot.vertex != search.leg.start.vertex
            && !self.surfaces.surface(record).sees(record.spot, next)
        {
            record.lose_route();
        } else if record.goal != search.goal {
            record.route.forget_goal();
            record.needs_plan = true;
        }
    }
}

impl Surface<'_> {
    /// A hash of all that obstacles, links and regions have changed.
    fn fingerprint(&self) -> u64 {
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        let point = |it: Vertex| pair(it.at.x as u32, it.at.z as u32);
        let carved = &self.carved;
        let lists = [
            hash(carved.edges, |it| {
                [
                    point(it.start),
                    pair(
                        it.neighbour,
                        (it.start.height as u32).rotate_left(8) ^ u32::from(it.back),
                    ),
                ]
            }),
            hash(carved.polygons, |it| [pair(it.base, it.first_edge), it.area.into()]),
            hash(carved.bases, |&it| [it, carved.areas.into()]),
            hash(self.closed, |&it| [it.into(), 0]),
            hash(self.components, |it| [it.polygon.into(), it.label.into()]),
            hash(self.jumps, |it| [twox_hash::XxHash3_64::oneshot(fp_arena::bytes_of(it)), 0]),
        ];
        hash(&lists, |&it| [it, 0])
    }
}

/// A sum of one folded product for each item, so that the processor can overlap them.
fn hash<T>(items: &[T], words: impl Fn(&T) -> [u64; 2]) -> u64 {
    const ODD: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd6e8_feb8_6659_fd93];
    (1..).zip(items).fold(0, |sum: u64, (place, item)| {
        let ([a, b], keys) = (words(item), ODD.map(|it| it.wrapping_mul(place)));
        let product = u128::from(a ^ keys[0]) * u128::from(b ^ keys[1]);
        sum.wrapping_add(product as u64 ^ (product >> 64) as u64)
    })
}
