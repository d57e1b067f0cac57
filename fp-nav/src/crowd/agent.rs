//! An agent as the game defines it and sees it.

use crate::{
    Error, FilterId, LinkId,
    error::{ensure, raw_within},
    mesh::AgentSize,
    plane::UNIT,
};
use fp_arena::{Id, PoolRef, state};
use fp_math::{Fp, Vec3, fp};

/// Names an agent.
pub type AgentId = Id<Agent>;

/// An agent's size, speed and manners. Start from [`Agent::new`].
#[state]
pub struct Agent {
    pub(crate) filter: Option<FilterId>,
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

    /// Sets the room it keeps from other agents, from 0.001 to 128. The default is 0.5.
    ///
    /// The room it keeps from walls is the radius that the mesh was baked with.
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

    pub(super) fn check(&self, filters: PoolRef<'_, crate::Filter>) -> Result<(), Error> {
        let check =
            |name, raw: i32, low, high| raw_within(name, Fp::from_raw(raw.into()), low, high);
        check("the agent's radius", self.radius, fp!(0.001), AgentSize::MAX_RADIUS)?;
        check("the agent's speed", self.speed, Fp::ZERO, MAX_SPEED)?;
        check("the agent's acceleration", self.acceleration, fp!(0.01), fp!(30000))?;
        check("the agent's arrival distance", self.arrival_distance, Fp::ZERO, fp!(1000))?;
        ensure!(
            self.filter.is_none_or(|id| filters.contains(id)),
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
}

/// What happened to an agent.
#[state]
#[non_exhaustive]
pub enum EventKind {
    /// It got to its goal.
    Arrived,
    /// It got as near as it can to a goal that is out of reach.
    Unreachable,
    /// It has made no headway for a while. It keeps trying; this comes again only after it moved.
    Stuck,
    /// It set out on a link.
    LinkStarted,
    /// It got across a link.
    LinkFinished,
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
