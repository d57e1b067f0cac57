//! An agent's record in the arena.

use super::{
    agent::{Agent, AgentState, AgentStatus, MAX_SPEED},
    orders::Order,
    right_of_way::{BorrowedClaim, Passage},
    route::Route,
};
use crate::{
    AgentId, Error, Filter, Traversal,
    error::ensure,
    frame::{MeshFrame, QueryPoint, direction},
    plane::{NONE, Vertex, Xz, fraction, square},
    polygon::Location,
    surface::Surface,
    tag::IdTag,
};
use fp_arena::{Pool, PoolRef, state};
use fp_math::{Fp, Vec3};

/// Which kind of search an agent's next plan gets.
#[state]
pub(super) enum PlanStage {
    Quick,
    /// Its order is new, and others may have the same.
    New,
    /// A quick search was not enough.
    Long,
}

/// How firmly an agent keeps to its place at the goal.
#[state]
pub(super) enum PlaceKind {
    /// It [exchanges](super::exchange) it whenever that is shorter.
    Exchangeable,
    /// It exchanges it only when it is held up.
    Preferred,
    /// It is only a hint, given to it as one of a packed group.
    Packed,
    /// A wall has moved it, perhaps onto those of others, so it counts as packed.
    Moved,
}

/// What has kept an agent from where it should be.
#[state]
pub(super) enum Setback {
    None,
    /// It has reported being stuck, and has not got on since.
    Stuck,
    /// It has made way, or been teleported, since it settled.
    Displaced,
    /// It has been in a jam, and has not got on since. Those of a lower rank retreat from it.
    Wedged,
}

#[state]
pub(crate) struct AgentRecord {
    pub(crate) agent: Agent,
    pub(super) route: Route,
    /// Its polygon is [`NONE`] while no surface is open. On a link, this is where that began.
    pub(crate) spot: Location,
    /// In units a second.
    pub(super) velocity: Xz,
    /// The velocity that it last aimed for, which walls and other agents may have denied it.
    pub(super) intent: Xz,
    pub(super) goal: Vertex,
    /// Its offset from the goal in a formation, or zero.
    pub(super) place: Xz,
    /// The way left after its route, or from where it settled. `u32::MAX` if it is not known.
    #[state(fraction_bits = 8)]
    pub(super) beyond_route: u32,
    /// Where it last made progress, or settled.
    pub(super) anchor: Xz,
    /// Ticks since then, or 0 at rest.
    pub(super) waited: u32,
    /// How far along its link it is.
    #[state(fraction_bits = 16)]
    pub(super) crossed: u32,
    pub(super) borrowed_claim: BorrowedClaim,
    /// Its group's guide: an index plus one, or 0.
    pub(super) guide: u16,
    /// Ticks since it, or a chain of those that it waits for, made progress. At rest,
    /// the ticks for which it has failed to get back to its place.
    pub(super) jam_ticks: u16,
    /// How wide of its next corner it wants to run, and may: see [`lanes`](super::lanes). At
    /// rest, how long it still waits for traffic to pass.
    pub(super) lane: u16,
    pub(super) room: u8,
    /// How far to its right it must go to clear an [oncoming stream](super::counterflow).
    pub(super) shift: u8,
    pub(super) passage: Passage,
    /// How many detours it has made lately. At rest, how many routes it has taken
    /// [back](super::walk_back) to its place.
    pub(super) detours: u8,
    pub(super) order: Order,
    pub(super) stage: PlanStage,
    pub(super) place_kind: PlaceKind,
    pub(super) setback: Setback,
    /// Whether its goal was set since the last tick.
    pub(super) goal_has_moved: bool,
    /// Whether another agent was within a stride or two in the last tick.
    pub(super) is_in_throng: bool,
    pub(super) goal_has_height: bool,
    pub(super) status: AgentStatus,
    pub(super) traversal: Traversal,
    /// Whether it wants a new route. It follows the one it has meanwhile.
    pub(super) needs_plan: bool,
}

const _: () = assert!(Pool::<AgentRecord>::SLOT_BYTES <= 256);

impl AgentRecord {
    pub(super) fn is_placed(&self) -> bool {
        self.spot.polygon != NONE
    }

    pub(super) fn is_packed(&self) -> bool {
        matches!(self.place_kind, PlaceKind::Packed | PlaceKind::Moved)
    }

    /// Whether it is on the surface, where it steers and is avoided.
    pub(super) fn is_walking(&self) -> bool {
        self.is_placed() && self.status != AgentStatus::Crossing
    }

    /// The way that it has left, or [`NONE`] if it moves freely. Of two that are held up, the one
    /// with the higher claim dodges.
    pub(super) fn claim(&self) -> u32 {
        if self.is_resting() && self.borrowed_claim.pushes() > 0 {
            return self.borrowed_claim.pushes();
        }
        let is_free = self.velocity.length_squared() >= square(self.agent.speed / 2);
        if is_free || self.route.on_foot().is_empty() { NONE } else { self.rank_by_way() }
    }

    /// When it moves in a tick, lowest first. A chaser goes last, to close up on its quarry.
    pub(super) fn rank_in_throng(&self) -> u32 {
        match self.status {
            _ if !self.is_in_throng => 0,
            _ if self.is_resting() => self.borrowed_claim.level().into(),
            AgentStatus::Moving if self.is_pursuing() || self.goal_has_moved => {
                1 << 31 | self.rank_by_way()
            }
            AgentStatus::Moving => self.rank_by_way().saturating_add(1 << u8::BITS),
            _ => 0,
        }
    }

    /// The way that it has left, in 256ths of a unit and under 31 bits.
    pub(super) fn rank_by_way(&self) -> u32 {
        (self.remaining() >> 8).min(i64::from(u32::MAX >> 2)) as u32
    }

    /// The way that it has left. Until its group's path is known, that is taken to be straight.
    pub(super) fn remaining(&self) -> i64 {
        match self.beyond_route {
            u32::MAX => self.spot.at().distance(self.goal.at),
            beyond => self.route.length_from(self.spot.at()) + (i64::from(beyond) << 8),
        }
    }

    pub(super) fn set_beyond_route(&mut self, way: i64) {
        self.beyond_route = (way >> 8).clamp(0, (u32::MAX - 1).into()) as u32;
    }

    pub(super) fn goal(&self) -> QueryPoint {
        QueryPoint { vertex: self.goal, has_height: self.goal_has_height }
    }

    /// Forgets the jams of one journey, or of one rest.
    pub(super) fn clear_jam(&mut self) {
        (self.waited, self.jam_ticks, self.setback) = (0, 0, Setback::None);
        (self.borrowed_claim, self.passage) = (BorrowedClaim::default(), Passage::Outside);
        (self.lane, self.room, self.shift) = (0, 0, 0);
    }

    /// Drops its route. If it was on the way somewhere, it waits for another.
    pub(super) fn lose_route(&mut self) {
        if matches!(self.status, AgentStatus::Moving | AgentStatus::Planning) {
            (self.status, self.route) =
                (AgentStatus::Planning, self.route.succeeded_by(Route::default()));
        } else if self.is_resting() {
            self.route = Route::default();
        }
        self.needs_plan |= matches!(self.status, AgentStatus::Planning | AgentStatus::Unreachable);
    }

    /// Plans again, from a surface that may have closed under it.
    pub(crate) fn restart(&mut self, surface: &Surface<'_>) {
        self.relocate(surface, None);
        self.lose_route();
        (self.guide, self.stage) = (0, PlanStage::New);
    }

    /// Finds its polygon after a change. With `base`, pieces may have been numbered anew.
    pub(super) fn relocate(&mut self, surface: &Surface<'_>, base: Option<u32>) {
        let (Location { vertex, polygon }, is_placed) = (self.spot, self.is_placed());
        let holds = |&it: &u32| surface.is_open(it) && surface.outline(it).contains(vertex.at);
        let found = match base {
            Some(base) => surface
                .pieces(base)
                .filter(|it| it.1.gap_squared(vertex.at) == 0)
                .map(|it| it.0)
                .find(holds),
            None => is_placed.then_some(polygon).filter(holds),
        };
        if let Some(polygon) = found {
            self.spot.polygon = polygon;
            return;
        }
        // Prefer its own island, so that it is not moved through a wall.
        let island = |polygon: u32| surface.island(polygon);
        let home = is_placed.then(|| island(base.unwrap_or(polygon)));
        let found = (surface
            .nearest_among(vertex.into(), |it| home.is_none_or(|home| island(it) == home)))
        .or_else(|| surface.nearest(vertex.into()));
        self.spot = found.unwrap_or(Location { vertex, polygon: NONE });
        self.lose_route();
    }

    pub(crate) fn move_to_frame(&mut self, old: MeshFrame, new: MeshFrame) {
        let convert = |vertex: &mut Vertex| *vertex = new.local(old.world::<Vec3>(*vertex));
        let mut anchor = Vertex::new(self.anchor, self.spot.vertex.height);
        [&mut self.spot.vertex, &mut self.goal, &mut anchor]
            .into_iter()
            .chain(self.route.points_mut())
            .for_each(convert);
        self.anchor = anchor.at;
    }

    /// Where it is, which on a link is not where its `spot` is.
    pub(super) fn position(&self) -> Vertex {
        let start = self.spot.vertex;
        match self.route.ahead().first().filter(|_| self.status == AgentStatus::Crossing) {
            Some(&end) => start.mix(end, fraction(self.crossed.into(), start.distance(end))),
            None => start,
        }
    }

    pub(super) fn state(&self, frame: MeshFrame, target: Option<AgentId>) -> AgentState {
        let (agent, waypoint) = (self.agent, self.route.ahead().first().copied());
        let is_crossing = self.status == AgentStatus::Crossing;
        let has_goal = match self.status {
            AgentStatus::Idle | AgentStatus::Steering => false,
            AgentStatus::Crossing => self.needs_plan,
            _ => true,
        };
        let goal: Vec3 = frame.world(self.goal);
        let goal = if self.goal_has_height { goal } else { Vec3::new(goal.x, Fp::ZERO, goal.z) };
        let number = |raw: i32| Fp::from_raw(raw.into());
        AgentState {
            agent,
            goal: has_goal.then_some(goal),
            target,
            remaining_distance: (self.status == AgentStatus::Moving)
                .then(|| Fp::from_raw(self.remaining())),
            radius: number(agent.radius),
            max_speed: number(agent.speed),
            acceleration: number(agent.acceleration),
            arrival_distance: number(agent.arrival_distance),
            priority: agent.priority,
            layers: agent.layers,
            avoids: agent.avoids,
            filter: agent.filter,
            user_data: agent.user_data,
            position: frame.world(self.position()),
            velocity: direction(self.velocity, 0),
            status: self.status,
            waypoint: waypoint.map(|vertex| frame.world(vertex)),
            link: self.route.link.filter(|_| is_crossing),
        }
    }

    pub(crate) fn check(&self, filters: PoolRef<'_, Filter>, tag: IdTag) -> Result<(), Error> {
        self.agent.check(filters, tag)?;
        let is_slow = |speed: i32| i64::from(speed).abs() <= 2 * MAX_SPEED.raw();
        let places =
            [self.spot.vertex, self.goal, Vertex::new(self.anchor, 0), Vertex::new(self.place, 0)];
        let is_sound = places.iter().all(|vertex| vertex.is_in_range())
            && [self.velocity, self.intent].iter().all(|it| is_slow(it.x) && is_slow(it.z))
            && self.route.is_valid();
        ensure!(is_sound, "an agent's position, velocity or route is out of range");
        Ok(())
    }
}
