//! An agent as the game defines it and sees it.

use crate::{
    Error, FilterId, LinkId, NavMesh,
    error::{ensure, raw_within},
    mesh::AgentSize,
    plane::UNIT,
    tag::IdTag,
};
use fp_arena::{Id, PoolRef, state};
use fp_math::{Fp, Vec3, fp};

/// Names an agent.
pub type AgentId = Id<Agent>;

/// An agent's size, speed and manners. Start from [`Agent::new`].
#[state]
pub struct Agent {
    pub(crate) filter: Option<FilterId>,
    pub(crate) user_data: u64,
    #[state(fraction_bits = 16)]
    pub(crate) radius: i32,
    #[state(fraction_bits = 16)]
    pub(crate) speed: i32,
    #[state(fraction_bits = 16)]
    pub(crate) acceleration: i32,
    #[state(fraction_bits = 16)]
    pub(crate) arrival_distance: i32,
    pub(crate) layers: u16,
    pub(crate) avoids: u16,
    pub(crate) priority: u8,
    pub(crate) wall_clearance: WallClearance,
}

/// Whether an agent keeps its own radius from walls.
#[state]
pub(crate) enum WallClearance {
    /// If the mesh states a radius. One of 0 may have been shrunk elsewhere.
    IfStated,
    Always,
    Never,
}

/// Saturates, so that [`Agent::check`] still refuses what is too large.
fn narrow(value: Fp) -> i32 {
    value.raw().clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

impl Agent {
    /// A person, in metres and seconds.
    pub fn new() -> Self {
        let (radius, speed, acceleration, arrival_distance) =
            (UNIT / 2, 3 * UNIT, 10 * UNIT, UNIT / 16);
        Self {
            radius,
            speed,
            acceleration,
            arrival_distance,
            layers: 1,
            avoids: u16::MAX,
            ..Self::default()
        }
    }

    /// Sets its radius, from 0.001 to 128. The default is 0.5.
    ///
    /// Bake the mesh for the smallest agent. A wider one [keeps](Self::keep_radius_from_walls) the rest of
    /// its radius from the walls, and takes only the gaps that it fits.
    #[must_use]
    pub fn radius(self, radius: Fp) -> Self {
        Self { radius: narrow(radius), ..self }
    }

    /// Sets its top speed, up to 1,000 units a second. The default is 3.
    #[must_use]
    pub fn speed(self, speed: Fp) -> Self {
        Self { speed: narrow(speed), ..self }
    }

    /// Sets how much its velocity may change in a second, from 0.01 to 30,000. The default is 10.
    ///
    /// Only touching a wall or another agent changes it faster.
    #[must_use]
    pub fn acceleration(self, acceleration: Fp) -> Self {
        Self { acceleration: narrow(acceleration), ..self }
    }

    /// Sets how near to its goal it counts as arrived, up to 1,000. The default is 1/16.
    #[must_use]
    pub fn arrival_distance(self, distance: Fp) -> Self {
        Self { arrival_distance: narrow(distance), ..self }
    }

    /// Sets its right of way: of two agents, the lower makes all the room. The default is 0.
    #[must_use]
    pub const fn priority(self, priority: u8) -> Self {
        Self { priority, ..self }
    }

    /// Sets the layers that it is in, and those whose agents it avoids, a bit for each. By default
    /// it is in the first and avoids all.
    #[must_use]
    pub const fn layers(self, layers: u16, avoids: u16) -> Self {
        Self { layers, avoids, ..self }
    }

    /// Sets the [stored filter](crate::Navigation::add_filter) that it plans and moves by.
    #[must_use]
    pub const fn filter(self, filter: FilterId) -> Self {
        Self { filter: Some(filter), ..self }
    }

    /// Sets whether it keeps its own radius from walls, or only the mesh's. By default it does,
    /// unless the mesh has a radius of 0, as one that was shrunk by another tool has.
    #[must_use]
    pub const fn keep_radius_from_walls(self, keeps: bool) -> Self {
        let wall_clearance = if keeps { WallClearance::Always } else { WallClearance::Never };
        Self { wall_clearance, ..self }
    }

    /// Sets a number for the game's own use, such as the [bits](Id::to_bits) of a unit's id.
    #[must_use]
    pub const fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    /// The room that it keeps from the mesh's walls.
    #[inline]
    pub(super) fn clearance(&self, mesh: &NavMesh) -> i32 {
        match (self.wall_clearance, mesh.agent_size.radius) {
            (WallClearance::Never, _) | (WallClearance::IfStated, 0) => 0,
            (_, baked) => (self.radius - baked).max(0),
        }
    }

    pub(super) fn check(
        &self,
        filters: PoolRef<'_, crate::Filter>,
        tag: IdTag,
    ) -> Result<(), Error> {
        let check =
            |name, raw: i32, low, high| raw_within(name, Fp::from_raw(raw.into()), low, high);
        check("the agent's radius", self.radius, fp!(0.001), AgentSize::MAX_RADIUS)?;
        check("the agent's speed", self.speed, Fp::ZERO, MAX_SPEED)?;
        check("the agent's acceleration", self.acceleration, fp!(0.01), fp!(30000))?;
        check("the agent's arrival distance", self.arrival_distance, Fp::ZERO, fp!(1000))?;
        ensure!(
            self.filter.is_none_or(|id| filters.contains(tag.flip(id))),
            "the agent's filter does not exist"
        );
        Ok(())
    }
}

pub(super) const MAX_SPEED: Fp = fp!(1000);

/// What an agent is doing.
#[state]
#[non_exhaustive]
pub enum AgentStatus {
    /// It has no goal. It still makes way for others.
    Idle,
    /// It waits for its turn at the planning budget.
    Planning,
    /// It follows a route.
    Moving,
    /// It is on a link.
    Crossing,
    /// It got to its goal, and is idle.
    Arrived,
    /// It is as near as it can get to its goal, and goes on if the way opens.
    Unreachable,
    /// It keeps the [velocity](crate::Navigation::steer) that the game gave it.
    Steering,
}

/// An agent at one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AgentState {
    /// Its definition.
    pub agent: Agent,
    /// Where it is: on the mesh, unless it glides along a link. In 2D, take [`Vec3::xz`].
    pub position: Vec3,
    /// Its level velocity.
    pub velocity: Vec3,
    /// What it is doing.
    pub status: AgentStatus,
    /// The point that it is heading for.
    pub waypoint: Option<Vec3>,
    /// The link that it is on.
    pub link: Option<LinkId>,
    /// The goal that it was given, while it is on its way or has settled there. Its height is 0 if
    /// it was a `Vec2`.
    pub goal: Option<Vec3>,
    /// The agent that it [follows](crate::Navigation::follow).
    pub target: Option<AgentId>,
    /// The way that it has left, in plan, while it has a route.
    pub remaining_distance: Option<Fp>,
    /// Its [radius](Agent::radius).
    pub radius: Fp,
    /// Its [top speed](Agent::speed).
    pub max_speed: Fp,
    /// Its [acceleration](Agent::acceleration).
    pub acceleration: Fp,
    /// Its [arrival distance](Agent::arrival_distance).
    pub arrival_distance: Fp,
    /// Its [priority](Agent::priority).
    pub priority: u8,
    /// The [layers](Agent::layers) that it is in.
    pub layers: u16,
    /// The layers whose agents it avoids.
    pub avoids: u16,
    /// Its [filter](Agent::filter).
    pub filter: Option<FilterId>,
    /// Its [user data](Agent::user_data).
    pub user_data: u64,
}

/// What happened to an agent.
#[state]
#[non_exhaustive]
pub enum EventKind {
    /// It got to its goal, or to its place among others that did.
    Arrived,
    /// It got as near as it can to a goal that is out of reach.
    Unreachable,
    /// Neither it nor the queue that it is in has made progress for a while. It keeps trying, and
    /// this comes again only after it has got on.
    Stuck,
    /// It set out on a link.
    LinkStarted,
    /// It got across a link.
    LinkFinished,
    /// It came within its arrival distance of the agent that it follows.
    Caught,
    /// The agent that it followed was removed, and it is idle.
    TargetLost,
}

/// Something that happened in the last step.
#[state]
#[non_exhaustive]
pub struct Event {
    /// To whom.
    pub agent: AgentId,
    /// The link, if it is about one.
    pub link: Option<LinkId>,
    /// What.
    pub kind: EventKind,
}
