//! Following another agent, and surrounding one that stands.
//!
//! Those that have caught it form a *ring*, and close ranks for one that comes later. If that makes no
//! room, it skirts the ring in search of a gap. In the end it joins the ring from outside: nobody makes
//! room for it any more, so it can only slide nearer, and all come to rest.

use super::{
    agent::{Event, EventKind},
    avoid::Others,
    neighbours::Neighbour,
    orders::{Order, Pursuit},
    record::AgentRecord,
    settings::CrowdSettings,
    surroundings::{Surroundings, is_up_against},
};
use crate::{
    Navigation,
    plane::{Xz, square},
};
use alloc::vec::Vec;
use fp_arena::Arena;

/// A follower gives up after this many periods of patience, of which it presses in for the first.
const SEEKING_PERIODS: u32 = 3;

/// What a follower does about the ring around its quarry.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Ring {
    #[default]
    Away,
    /// It skirts the ring.
    Seeking,
    /// It has caught its quarry, or given up.
    Joined,
}

impl Pursuit {
    pub(super) fn ring(&self, order: Order, settings: &CrowdSettings) -> Ring {
        let patience = settings.patience_ticks();
        match order {
            Order::Caught => Ring::Joined,
            _ if self.ring_ticks >= SEEKING_PERIODS * patience => Ring::Joined,
            Order::Queued if self.ring_ticks > patience => Ring::Seeking,
            _ => Ring::Away,
        }
    }
}

impl Navigation {
    /// Moves each follower's goal to where its target is.
    pub(super) fn pursue(&self, arena: &mut Arena, events: &mut Vec<Event>) {
        if arena.get(self.pursuits).is_empty() {
            return;
        }
        let ((mut agents, mut pursuits), view) = arena.lend((self.agents, self.pursuits));
        let (rise, tag) = (self.surface(view).mesh.agent_size.height, self.tag(view));
        for (&id, pursuit) in pursuits.iter_mut() {
            let Some(target) = pursuit.target else { continue };
            let quarry = agents.get(target.cast()).map(|it| Neighbour::of(target.index(), it));
            let Some(record) = agents.get_mut(id.cast()) else { continue };
            let kind = match quarry {
                Some(quarry) => record.chase(&quarry, pursuit, rise),
                None => {
                    record.order = Order::Goal;
                    record.stop();
                    Some(EventKind::TargetLost)
                }
            };
            events.extend(kind.map(|kind| Event { agent: tag.flip(id), kind, ..Event::default() }));
        }
        for lost in events.iter().filter(|it| it.kind == EventKind::TargetLost) {
            self.pursuits.remove(arena, &tag.flip(lost.agent));
        }
    }
}

impl AgentRecord {
    fn chase(&mut self, quarry: &Neighbour, pursuit: &mut Pursuit, rise: i32) -> Option<EventKind> {
        let distance = self.spot.at().distance(quarry.vertex.at);
        if !self.needs_plan && self.route.move_goal_in_sight(quarry.vertex) {
            // Its group's path and its place there belong to where the quarry was.
            (self.goal, self.guide) = (quarry.vertex, 0);
            self.drop_packed_place();
        } else if self.goal.distance(quarry.vertex) > (distance / 8).max(self.agent.radius.into()) {
            self.set_goal(quarry.vertex.into(), Xz::ZERO);
        }
        if (quarry.vertex.at - pursuit.centre).length_squared() > square(2 * quarry.radius) {
            (pursuit.centre, pursuit.ring_ticks) = (quarry.vertex.at, 0);
        } else if pursuit.ring_ticks > 0 || self.order == Order::Queued {
            pursuit.ring_ticks = pursuit.ring_ticks.saturating_add(1);
        }
        let reach = i64::from(self.agent.radius + quarry.radius + self.agent.arrival_distance);
        let was_caught = self.order == Order::Caught;
        // It has to get well away before it can be caught again.
        let slack = if was_caught { self.agent.radius / 2 } else { 0 };
        let is_level = (quarry.vertex.height - self.spot.vertex.height).abs() < rise;
        let is_caught = is_level && distance <= reach + i64::from(slack);
        if is_caught != was_caught {
            self.order = if is_caught { Order::Caught } else { Order::Follow };
        }
        (is_caught && !was_caught).then_some(EventKind::Caught)
    }

    /// Notes whether a follower that has not caught its quarry is up against the ring.
    pub(super) fn note_ring(&mut self, seen: &Surroundings<'_>) {
        if matches!(self.order, Order::Follow | Order::Queued) {
            self.order = if seen.is_behind_ring { Order::Queued } else { Order::Follow };
        }
    }

    /// One that is sent to another's position anew in each tick brakes to that one's speed, and
    /// not to a halt, or it would trail it by its stopping distance. One that has caught a quarry
    /// that stands stops pushing.
    pub(super) fn keep_up(&self, preferred: Xz, others: Others<'_>) -> Xz {
        let Others { near, activities, quarry, .. } = others;
        let Some(theirs) = activities.get(quarry as usize) else { return preferred };
        let body = near.iter().find(|it| it.slot == quarry);
        if self.is_pursuing() {
            let is_slow =
                |it: &Neighbour| it.velocity.length_squared() <= square(self.agent.speed / 3);
            let stands = !theirs.is_under_way()
                || theirs.ring == Ring::Joined && body.is_some_and(|it| is_slow(it));
            let is_done = self.order == Order::Caught && stands;
            return if is_done { self.close_ranks(others) } else { preferred };
        }
        let heading = preferred.unit();
        let flight = body.map_or(0, |it| it.velocity.along(heading).max(0));
        (preferred + heading.times(flight)).clamp_length(self.agent.speed)
    }

    /// The velocity round its quarry that leaves room for a chaser who is up against it.
    fn close_ranks(&self, others: Others<'_>) -> Xz {
        let at = self.spot.at();
        let wants_in = |it: &&&Neighbour| {
            let (theirs, touching) =
                (&others.activities[it.slot as usize], self.agent.radius + it.radius);
            theirs.quarry == others.quarry
                && theirs.ring != Ring::Joined
                && is_up_against((it.vertex.at - at).length_squared(), touching)
        };
        let Some(chaser) = others.near.iter().find(wants_in) else { return Xz::ZERO };
        let round = (self.goal.at - at).unit().left();
        round.times((at - chaser.vertex.at).along(round).signum() * i64::from(self.agent.speed / 4))
    }
}
