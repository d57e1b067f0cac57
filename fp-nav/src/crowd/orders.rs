//! What the game tells agents to do.

use super::{
    agent::{AgentId, AgentStatus, MAX_SPEED},
    formation::Formation,
    record::{AgentRecord, PlaceKind, PlanStage},
    route::Route,
};
use crate::{
    Error, Navigation, Point,
    error::ensure,
    frame::QueryPoint,
    plane::{Vertex, Xz, square},
};
use alloc::vec::Vec;
use fp_arena::{Arena, state};

/// The kind of order that an agent has.
#[state]
pub(super) enum Order {
    /// Its goal, or none.
    Goal,
    Follow,
    /// It follows, and is within its arrival distance.
    Caught,
    Steer,
    /// It follows, and is up against the [ring](super::chase) of those that got there first.
    Queued,
}

/// The rest of an order to follow or to steer. Few agents have one, so it is kept apart.
#[state]
pub(crate) struct Pursuit {
    /// An id of the pool.
    pub(super) target: Option<AgentId>,
    pub(super) velocity: Xz,
    /// Where the target stands, to within its diameter.
    pub(super) centre: Xz,
    /// The ticks since it first came up against the [ring](super::chase) there.
    pub(super) ring_ticks: u32,
}

impl Pursuit {
    pub(crate) fn check(&self) -> Result<(), Error> {
        let is_slow = |speed: i32| i64::from(speed).abs() <= MAX_SPEED.raw();
        ensure!(
            is_slow(self.velocity.x)
                && is_slow(self.velocity.z)
                && Vertex::new(self.centre, 0).is_in_range(),
            "a steering velocity or a target's position is out of range"
        );
        Ok(())
    }
}

impl Navigation {
    /// Sends an agent to a goal. Until its turn to plan comes, it keeps to the route it has.
    ///
    /// Agents with the very same goal gather around it, as a [group](Self::set_group_goal) does.
    /// One that has arrived at this goal and is still there stays at rest, and reports that again.
    pub fn set_goal(&self, arena: &mut Arena, id: AgentId, goal: impl Point) -> Result<(), Error> {
        let goal = self.mesh(arena).frame.probe(goal);
        self.give_order(arena, id, None, |record| record.set_goal(goal, Xz::ZERO))
    }

    /// Sends agents to one goal, and each [arrives](crate::EventKind::Arrived) in its place there.
    ///
    /// Four or more that stand together, and have one filter and fit the same gaps, share one
    /// search. If an id names no agent, none is sent.
    pub fn set_group_goal(
        &self,
        arena: &mut Arena,
        ids: &[AgentId],
        goal: impl Point,
        formation: Formation,
    ) -> Result<(), Error> {
        let mut ids = ids.to_vec();
        ids.sort_unstable();
        ids.dedup();
        let disc =
            |&id: &AgentId| self.record(arena.view(), id).map(|it| (it.spot.at(), it.agent.radius));
        let members = ids.iter().map(disc).collect::<Result<Vec<_>, _>>()?;
        let goal = self.mesh(arena).frame.probe(goal);
        let places = formation.places(&members, goal.vertex.at)?;
        // Places are laid out by where the members stand, so new ones would differ each time.
        let held = |&id: &AgentId| self.record(arena.view(), id).ok()?.place_at(goal);
        let held = ids.iter().map(held).collect::<Option<Vec<_>>>();
        let has_settled =
            |&id: &AgentId| self.record(arena.view(), id).is_ok_and(|it| it.is_resting());
        let is_there = ids.iter().any(has_settled);
        let is_repeated = held
            .is_some_and(|it| formation.matches(&it, &places, &members, goal.vertex.at, is_there));
        for (id, place) in ids.into_iter().zip(places) {
            self.give_order(arena, id, None, |record| {
                if is_repeated {
                    return record.set_goal(goal, record.ordered_place());
                }
                record.set_goal(goal, place);
                if formation == Formation::Kept {
                    record.place_kind = PlaceKind::Preferred;
                }
            })?;
        }
        Ok(())
    }

    /// Has an agent chase another at full speed, and stay with it until it gets another order.
    ///
    /// It reports [`Caught`](crate::EventKind::Caught) each time that the gap between the two
    /// closes to its arrival distance, and [`TargetLost`](crate::EventKind::TargetLost) if the other
    /// is removed. Followers surround a target that stands, and those with no room wait behind them.
    pub fn follow(&self, arena: &mut Arena, id: AgentId, target: AgentId) -> Result<(), Error> {
        let goal = self.record(arena.view(), target)?.spot.vertex.into();
        ensure!(id != target, "agent {id} cannot follow itself");
        let target = Some(self.tag(arena.view()).flip(target));
        let pursuit = Pursuit { target, ..Pursuit::default() };
        let key = self.tag(arena.view()).flip(id);
        if arena.get(self.pursuits).get(&key).is_some_and(|it| it.target == target) {
            return Ok(());
        }
        self.give_order(arena, id, Some(pursuit), |record| {
            record.order = Order::Follow;
            record.set_goal(goal, Xz::ZERO);
        })
    }

    /// Has an agent keep a level velocity, up to its top speed, until it gets another order. It
    /// still avoids other agents and slides along walls.
    pub fn steer(&self, arena: &mut Arena, id: AgentId, velocity: impl Point) -> Result<(), Error> {
        let level = velocity.to_world().xz().clamp_length_max(MAX_SPEED);
        let narrow = |speed: fp_math::Fp| speed.clamp(-MAX_SPEED, MAX_SPEED).raw() as i32;
        let pursuit =
            Pursuit { velocity: Xz::new(narrow(level.x), narrow(level.y)), ..Pursuit::default() };
        self.give_order(arena, id, Some(pursuit), |record| {
            record.order = Order::Steer;
            record.stop();
        })
    }

    /// Takes an agent's order away. It brakes, or first gets across the link that it is on.
    pub fn stop(&self, arena: &mut Arena, id: AgentId) -> Result<(), Error> {
        self.give_order(arena, id, None, AgentRecord::stop)
    }

    fn give_order(
        &self,
        arena: &mut Arena,
        id: AgentId,
        pursuit: Option<Pursuit>,
        change: impl FnOnce(&mut AgentRecord),
    ) -> Result<(), Error> {
        let was_pursuing = self.record(arena.view(), id)?.is_pursuing();
        let id = self.tag(arena.view()).flip(id);
        match pursuit {
            Some(pursuit) => drop(self.pursuits.insert(arena, id, pursuit)?),
            None if was_pursuing => drop(self.pursuits.remove(arena, &id)),
            None => {}
        }
        let record = &mut arena.get_mut(self.agents)[id.cast()];
        record.order = Order::Goal;
        change(record);
        Ok(())
    }
}

impl AgentRecord {
    /// Whether it has a [`Pursuit`].
    pub(super) fn is_pursuing(&self) -> bool {
        self.order != Order::Goal
    }

    /// Its offset from a goal, if it was sent there and has had no other order since.
    fn place_at(&self, goal: QueryPoint) -> Option<Xz> {
        let is_sent = self.status != AgentStatus::Idle && !self.is_pursuing();
        (is_sent && goal == self.goal()).then_some(self.place)
    }

    /// Its place, unless that is only a hint.
    fn ordered_place(&self) -> Xz {
        if self.place_kind == PlaceKind::Packed { Xz::ZERO } else { self.place }
    }

    pub(super) fn set_goal(&mut self, goal: QueryPoint, place: Xz) {
        let is_same = goal == self.goal() && place == self.ordered_place();
        if is_same && self.is_where_it_settled() {
            self.goal_has_moved = true;
            return;
        }
        let is_nudged =
            (goal.vertex.at - self.goal.at).length_squared() < square(4 * self.agent.radius);
        if !is_same {
            (self.goal, self.goal_has_height) = (goal.vertex, goal.has_height);
            (self.place, self.place_kind) = (place, PlaceKind::Exchangeable);
        }
        self.goal_has_moved = true;
        // Repeating an order must not undo the work done for it.
        if self.route.is_detour && is_nudged || is_same && self.guide != 0 {
            self.guide = if is_same { self.guide } else { 0 };
            return;
        }
        self.detours = if is_nudged && !self.is_resting() { self.detours } else { 0 };
        self.set_off();
    }

    /// Has it plan anew for the goal that it has.
    pub(super) fn set_off(&mut self) {
        (self.needs_plan, self.stage, self.guide) = (true, PlanStage::New, 0);
        match self.status {
            AgentStatus::Crossing | AgentStatus::Planning => {}
            AgentStatus::Moving => self.route.forget_goal(),
            _ => {
                self.drop_packed_place();
                (self.status, self.anchor) = (AgentStatus::Planning, self.spot.at());
                self.route = Route::default();
                self.clear_jam();
            }
        }
    }

    pub(super) fn stop(&mut self) {
        (self.needs_plan, self.guide) = (false, 0);
        if self.status != AgentStatus::Crossing {
            (self.status, self.route) = (self.idle_status(), Route::default());
            self.clear_jam();
        }
    }

    pub(super) fn idle_status(&self) -> AgentStatus {
        if self.order == Order::Steer { AgentStatus::Steering } else { AgentStatus::Idle }
    }
}
