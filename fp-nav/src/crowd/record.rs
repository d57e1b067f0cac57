//! An agent's record in the arena.

use super::{
    agent::{Agent, AgentState, AgentStatus, MAX_SPEED},
    route::Route,
};
use crate::{
    Error, Filter, Traversal,
    error::ensure,
    frame::{MeshFrame, QueryPoint, direction},
    plane::{NONE, Vertex, Xz, fraction, square},
    polygon::Location,
    surface::Surface,
};
use fp_arena::{Pool, PoolRef, state};
use fp_math::Vec3;

/// The low bits of a claim count how often it was passed on.
pub(super) const HOPS: u32 = 15;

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
    /// Priority inheritance: the [`claim`](Self::claim) of the agent that it yields to, plus one, or 0.
    pub(super) borrowed_claim: u32,
    pub(super) goal: Vertex,
    /// Where it last made progress, for stuck detection.
    pub(super) anchor: Xz,
    /// Ticks since then.
    pub(super) waited: u32,
    /// How far along its link it is.
    #[state(fraction_bits = 16)]
    pub(super) crossed: u32,
    pub(super) goal_has_height: bool,
    pub(super) status: AgentStatus,
    pub(super) traversal: Traversal,
    /// Whether it wants a new route. It follows the one it has meanwhile.
    pub(super) needs_plan: bool,
}

// A pool has up to an eighth to spare, which snapshots copy too.
const _: () = assert!(Pool::<AgentRecord>::SLOT_BYTES * 9 / 8 <= 256);

impl AgentRecord {
    pub(super) fn is_placed(&self) -> bool {
        self.spot.polygon != NONE
    }

    /// Whether it is on the surface, where it steers and is avoided.
    pub(super) fn is_walking(&self) -> bool {
        self.is_placed() && self.status != AgentStatus::Crossing
    }

    /// Its right of way in a jam, lowest first: the length of its route, or `NONE` if it moves freely.
    pub(super) fn claim(&self, patience: u32) -> u32 {
        let (points, slow) = (self.route.on_foot(), square(self.agent.speed / 2));
        let borrowed = if self.borrowed_claim == 0 { NONE } else { self.borrowed_claim };
        if points.is_empty() || self.velocity.length_squared() >= slow {
            return borrowed;
        }
        let legs = points
            .iter()
            .scan(self.spot.at(), |from, to| Some(core::mem::replace(from, to.at).distance(to.at)));
        let way = (legs.sum::<i64>() >> 4) as u32;
        // Reversed in every other period of patience: the agent that goes first may be the blocker.
        borrowed.min(if self.waited / patience % 2 == 1 { !way } else { way } & !HOPS)
    }

    pub(super) fn goal(&self) -> QueryPoint {
        QueryPoint { vertex: self.goal, has_height: self.goal_has_height }
    }

    /// Drops its route. If it was on the way somewhere, it waits for another.
    pub(super) fn lose_route(&mut self) {
        if matches!(self.status, AgentStatus::Moving | AgentStatus::Planning) {
            (self.status, self.route) = (AgentStatus::Planning, Route::default());
        }
        self.needs_plan |= matches!(self.status, AgentStatus::Planning | AgentStatus::Unreachable);
    }

    /// Plans again, from a surface that may have closed under it.
    pub(crate) fn restart(&mut self, surface: &Surface<'_>) {
        self.relocate(surface, None);
        self.lose_route();
    }

    /// Finds its polygon after a change. With `base`, pieces may have been numbered anew.
    pub(super) fn relocate(&mut self, surface: &Surface<'_>, base: Option<u32>) {
        let (Location { vertex, polygon }, is_placed) = (self.spot, self.is_placed());
        let mut candidates = match base {
            Some(base) => surface.pieces(base),
            None => polygon..polygon.saturating_add(1),
        };
        let holds = |&it: &u32| surface.is_open(it) && surface.outline(it).contains(vertex.at);
        if let Some(polygon) = candidates.find(holds) {
            self.spot.polygon = polygon;
            return;
        }
        // Prefer its own island, so that it is not moved through a wall.
        let island = |polygon: u32| surface.mesh.dead_ends.island(surface.polygon(polygon).base);
        let home = is_placed.then(|| island(base.unwrap_or(polygon)));
        let found = (surface
            .nearest_among(vertex.into(), |it| home.is_none_or(|home| island(it) == home)))
        .or_else(|| surface.nearest(vertex.into()));
        self.spot = found.unwrap_or(Location { vertex, polygon: NONE });
        self.lose_route();
    }

    pub(crate) fn move_to_frame(&mut self, old: MeshFrame, new: MeshFrame) {
        let convert = |vertex: &mut Vertex| *vertex = new.local(old.world::<Vec3>(*vertex));
        [&mut self.spot.vertex, &mut self.goal]
            .into_iter()
            .chain(self.route.points_mut())
            .for_each(convert);
    }

    pub(super) fn state(&self, frame: MeshFrame) -> AgentState {
        let (mut position, waypoint) = (self.spot.vertex, self.route.ahead().first().copied());
        let is_crossing = self.status == AgentStatus::Crossing;
        if let Some(end) = waypoint.filter(|_| is_crossing) {
            position = position.mix(end, fraction(self.crossed.into(), position.distance(end)));
        }
        AgentState {
            agent: self.agent,
            position: frame.world(position),
            velocity: direction(self.velocity, 0),
            status: self.status,
            waypoint: waypoint.map(|vertex| frame.world(vertex)),
            link: self.route.link.filter(|_| is_crossing),
        }
    }

    pub(crate) fn check(&self, filters: PoolRef<'_, Filter>) -> Result<(), Error> {
        self.agent.check(filters)?;
        let is_slow = |speed: i32| i64::from(speed).abs() <= 2 * MAX_SPEED.raw();
        let places = [self.spot.vertex, self.goal, Vertex::new(self.anchor, 0)];
        let is_sound = places.iter().all(|vertex| vertex.is_in_range())
            && [self.velocity, self.intent].iter().all(|it| is_slow(it.x) && is_slow(it.z))
            && self.route.is_valid();
        ensure!(is_sound, "an agent's position, velocity or route is out of range");
        Ok(())
    }
}
