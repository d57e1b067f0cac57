//! One tick of a crowd: carve, review routes, plan, steer and move.

use super::{
    agent::{AgentStatus, Event, EventKind},
    arrival::Packs,
    avoid::{Avoidance, Others},
    exchange::exchange_places,
    landing::Bodies,
    neighbours::{MAX_NEIGHBOURS, Neighbour, NeighbourGrid},
    orders::Pursuit,
    plan::Planning,
    record::AgentRecord,
    right_of_way::Passage,
    settings::Crowd,
    surroundings::{Activity, Surroundings},
};
use crate::{AgentId, Error, Filter, Navigation, Query, plane::Xz, surface::Surface, tag::IdTag};
use alloc::vec::Vec;
use fp_arena::{Arena, MapRef, PoolMut, PoolRef};
use smallvec::SmallVec;

#[derive(Default)]
struct Scratch {
    planning: Planning,
    grid: NeighbourGrid,
    /// By slot.
    activities: Vec<Activity>,
    positions: Vec<Xz>,
    /// A rank, and a place in the grid's unsorted list.
    order: Vec<(u32, u32)>,
    /// Those that began the tick on a link.
    crossing: Vec<AgentId>,
    /// The slots of pairs that may exchange their places in a formation.
    exchanges: Vec<[usize; 2]>,
    events: Vec<Event>,
}

/// The surface, and the filters that narrow it for some agents.
#[derive(Clone, Copy)]
pub(super) struct AgentSurfaces<'a> {
    pub(super) all: Query<'a>,
    pub(super) filters: PoolRef<'a, Filter>,
    pub(super) tag: IdTag,
}

impl<'a> AgentSurfaces<'a> {
    #[inline]
    pub(super) fn query(&self, agent: &crate::Agent) -> Query<'a> {
        let filter = agent.filter.and_then(|id| self.filters.get(self.tag.flip(id)));
        filter.map_or(self.all, |filter| self.all.filter(filter))
    }

    #[inline]
    pub(super) fn surface(&self, record: &AgentRecord) -> Surface<'a> {
        self.query(&record.agent).surface
    }
}

impl Navigation {
    /// Advances all agents by one tick, and replaces the [events](Self::events).
    ///
    /// It fails, and does nothing, only if the arena has no room for an event from each agent, or
    /// for the next obstacle that [waits](Self::pending_obstacles) to be carved.
    pub fn step(&self, arena: &mut Arena) -> Result<(), Error> {
        let most_events = arena.get(self.agents).len() + arena.get(self.pursuits).len();
        let room = most_events.saturating_sub(arena[self.events].len()) * size_of::<Event>();
        arena.ensure_room(room)?;
        self.carve_pending(arena, room)?;

        let mut scratch = arena.take_scratch::<Scratch>();
        scratch.events.clear();
        self.pursue(arena, &mut scratch.events);
        self.plan(arena, &mut scratch.planning, room);
        let ((crowd, mut agents), view) = arena.lend((self.crowd, self.agents));
        advance(crowd, &mut agents, &self.surfaces(view), view.get(self.pursuits), &mut scratch);
        crowd.tick = crowd.tick.wrapping_add(1);

        scratch.events.sort_by_key(|event| event.agent);
        self.events.clear(arena);
        let stored = self.events.extend_from_slice(arena, &scratch.events);
        arena.put_scratch(scratch);
        Ok(stored?)
    }
}

/// Each agent chooses its velocity by how things stood when the tick began. They then move one
/// after the other, each as far as the others' latest positions allow. Those in a throng go in
/// order of the way they have left, so that each finds the room that the one ahead has just left.
/// Those on links go last, and land where there is room then.
fn advance(
    crowd: &Crowd,
    agents: &mut PoolMut<'_, AgentRecord>,
    surfaces: &AgentSurfaces<'_>,
    pursuits: MapRef<'_, AgentId, Pursuit>,
    scratch: &mut Scratch,
) {
    let Scratch { grid, activities, positions, order, crossing, exchanges, events, .. } = scratch;
    grid.unsorted.clear();
    order.clear();
    // A leader may have been removed, and scratch must decide nothing.
    activities.clear();
    activities.resize(agents.slots().len(), Activity::default());
    positions.resize(agents.slots().len(), Xz::ZERO);
    let mut report = |id: AgentId, link, kind| {
        events.push(Event { agent: surfaces.tag.flip(id), link, kind, ..Event::default() });
    };
    for (id, record) in agents.iter_mut().filter(|it| it.1.is_placed()) {
        let slot = id.index();
        if record.status == AgentStatus::Crossing {
            crossing.push(id.cast());
            continue;
        }
        let pursuit = record.is_pursuing().then(|| pursuits.get(&id.cast())).flatten();
        activities[slot as usize] =
            Activity::of(slot, record, pursuit, &surfaces.all.surface, crowd);
        positions[slot as usize] = record.spot.at();
        order.push((record.rank_in_throng(), grid.unsorted.len() as u32));
        let radius = record.firm_radius(&crowd.settings);
        grid.unsorted.push(Neighbour { radius, ..Neighbour::of(slot, record) });
    }
    grid.sort();
    order.sort_unstable();

    let avoidance = Avoidance::new(&crowd.settings);
    let tick = Tick { crowd, grid, activities, avoidance, packs: Packs::new(grid, activities) };
    for own in order.iter().map(|it| &grid.unsorted[it.1 as usize]) {
        let record = &mut agents.slots_mut()[own.slot as usize];
        let event = tick.walk(&surfaces.surface(record), own, record, positions, exchanges);
        (positions[own.slot as usize], record.goal_has_moved) = (record.spot.at(), false);
        let link = record.route.link.filter(|_| record.status == AgentStatus::Crossing);
        if let Some(kind) = event
            && let Some(id) = agents.id_at(own.slot)
        {
            report(id.cast(), link, kind);
        }
    }
    let mut landed = Vec::new();
    for id in crossing.drain(..) {
        let record = &mut agents[id.cast()];
        let (surface, link) = (surfaces.surface(record), record.route.link);
        let bodies = Bodies { grid, positions, landed: &landed };
        if record.cross(&surface, &crowd.settings, id.index(), bodies) {
            landed.push(Neighbour::of(id.index(), record));
            report(id, link, EventKind::LinkFinished);
        }
    }
    for slots in exchanges.drain(..) {
        if let Ok(pair) = agents.slots_mut().get_disjoint_mut(slots) {
            exchange_places(&surfaces.surface(pair[0]), pair);
        }
    }
}

/// What all agents read as they move.
struct Tick<'a> {
    crowd: &'a Crowd,
    grid: &'a NeighbourGrid,
    activities: &'a [Activity],
    avoidance: Avoidance,
    packs: Packs<'a>,
}

impl Tick<'_> {
    fn walk(
        &self,
        surface: &Surface<'_>,
        own: &Neighbour,
        record: &mut AgentRecord,
        positions: &[Xz],
        exchanges: &mut Vec<[usize; 2]>,
    ) -> Option<EventKind> {
        let (settings, activity) = (&self.crowd.settings, &self.activities[own.slot as usize]);
        let is_sent_again = record.goal_has_moved && activity.is_settled();
        if !own.can_move && own.velocity == Xz::ZERO && record.status != AgentStatus::Moving {
            record.inherit(None);
            return is_sent_again.then(|| record.settled_event());
        }
        let (sight, rise) = (self.avoidance.sight(own, record), surface.mesh.agent_size.height);
        let near: SmallVec<[_; MAX_NEIGHBOURS]> = self.grid.nearest(own, sight, rise).collect();
        let seen = Surroundings::of(own, record, &near, self.activities, settings);
        exchanges.extend(seen.partner.map(|it| [own.slot as usize, it as usize]));
        let others =
            Others { near: &near, positions, activities: self.activities, quarry: seen.quarry };
        let preferred = record.skirting(surface, activity, &seen, settings);
        let preferred = record.keep_right(surface, preferred, seen.shift);
        let mut wanted = record.keep_up(preferred, others);
        if activity.is_resting {
            let aside = record.make_way(surface, own, &near, self.activities);
            let is_waiting = record.wait_for_traffic(&seen, settings);
            wanted = aside.unwrap_or(if is_waiting { Xz::ZERO } else { wanted });
        } else if record.status == AgentStatus::Moving && seen.has_jam {
            wanted = record.back_off(surface, own, &near, self.activities, wanted);
        } else {
            record.inherit(None);
        }
        let is_loosening = activity.is_loosening || activity.leader(self.activities).is_loosening;
        let apart = is_loosening.then(|| record.step_apart(surface, own, &near)).flatten();
        record.passage = match record.status {
            AgentStatus::Moving if seen.is_contested || record.passage != Passage::Outside => {
                record.find_passage(surface)
            }
            _ => Passage::Outside,
        };
        let wanted = apart.unwrap_or(wanted);
        self.avoidance.steer(surface, own, record, others, wanted, apart.is_some());
        record.walk(surface, settings, others);
        if record.status != AgentStatus::Moving {
            record.update_return(surface, &seen, settings, own.vertex.at);
            return is_sent_again.then(|| self.packs.confirm(record, &seen)).flatten();
        }
        if let Some(status) = self.packs.settles(record, activity, &seen, settings) {
            return Some(record.settle(status));
        }
        let phase = self.crowd.tick.wrapping_add(own.slot);
        record.note_ring(&seen);
        record.update_lane(surface, &seen, settings, phase);
        record.consider_detour(surface, self.grid, own, &seen, phase);
        record.update_progress(surface, settings, activity, &seen, phase)
    }
}
