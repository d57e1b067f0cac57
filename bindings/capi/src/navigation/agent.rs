//! Adding and reading agents.

use super::{FpNav, changes::FpLinkId, query::FpAreaCostsId};
use crate::{
    boundary::{Capacity, Count, FpStatus, Growable, In, Optional, Out, Size, guard},
    math::{FpOptional, FpVec3},
    state::FpArena,
};
use fp_nav::{Agent, AgentId, AgentState, AgentStatus, Event, EventKind};

/// Names an agent, or with 0 none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct FpAgentId {
    bits: u64,
}

id!(FpAgentId, AgentId);

/// An agent's size, speed and manners. The defaults are a person, in metres.
#[derive(Clone, Copy)]
#[repr(C)]
struct FpAgentDef {
    size: u32,
    /// From 0.001 to 128. If it is unset, 0.5.
    radius: FpOptional,
    /// Its top speed, up to 1,000. If it is unset, 3.
    speed: FpOptional,
    /// How much its velocity may change in a second. If it is unset, 10.
    acceleration: FpOptional,
    /// How near to its goal it counts as arrived. If it is unset, 1/16.
    arrival_distance: FpOptional,
    /// The costs that it plans by, if any.
    costs: FpAreaCostsId,
    /// A number for the game's own use.
    user_data: u64,
    /// The layers that it is in, a bit each. The default is 1.
    layers: u16,
    /// The layers whose agents it avoids. The default is all.
    avoids: u16,
    /// Its right of way: of two agents, the lower makes all the room.
    priority: u8,
}

impl Growable for FpAgentDef {}

impl Default for FpAgentDef {
    fn default() -> Self {
        Self {
            size: 0,
            radius: FpOptional::UNSET,
            speed: FpOptional::UNSET,
            acceleration: FpOptional::UNSET,
            arrival_distance: FpOptional::UNSET,
            costs: FpAreaCostsId::default(),
            user_data: 0,
            layers: 1,
            avoids: u16::MAX,
            priority: 0,
        }
    }
}

impl From<FpAgentDef> for Agent {
    fn from(def: FpAgentDef) -> Self {
        let mut agent = Self::new()
            .user_data(def.user_data)
            .layers(def.layers, def.avoids)
            .priority(def.priority);
        agent = def.radius.apply(agent, Self::radius);
        agent = def.speed.apply(agent, Self::speed);
        agent = def.acceleration.apply(agent, Self::acceleration);
        agent = def.arrival_distance.apply(agent, Self::arrival_distance);
        def.costs.get().map_or(agent, |costs| agent.filter(costs))
    }
}

enumeration! {
    /// What an agent is doing.
    enum FpAgentStatus {
        /// It has no goal. It still makes way for others.
        Idle = 0,
        /// It waits for its turn to plan.
        Planning = 1,
        /// It follows a route.
        Moving = 2,
        /// It is on a link.
        Crossing = 3,
        /// It got to its goal.
        Arrived = 4,
        /// It is as near to its goal as it can get, and goes on if the way opens.
        Unreachable = 5,
        /// It keeps the velocity that the game gave it.
        Steering = 6,
    }
}

mirror!(FpAgentStatus, AgentStatus: Idle, Planning, Moving, Crossing, Arrived, Unreachable, Steering);

/// An agent at one tick.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpAgentInfo {
    /// Its id.
    agent: FpAgentId,
    /// Where it is.
    position: FpVec3,
    /// Its level velocity.
    velocity: FpVec3,
    /// The link that it is on, if any.
    link: FpLinkId,
    /// The game's own number.
    user_data: u64,
    /// What it is doing.
    status: FpAgentStatus,
}

impl Growable for FpAgentInfo {}

impl FpAgentInfo {
    fn new((agent, state): (AgentId, AgentState)) -> Self {
        let AgentState { position, velocity, user_data, .. } = state;
        let link = state.link.map(FpLinkId::from).unwrap_or_default();
        Self {
            agent: agent.into(),
            position,
            velocity,
            link,
            user_data,
            status: state.status.into(),
        }
    }
}

enumeration! {
    /// What happened to an agent.
    enum FpNavEventKind {
        /// It got to its goal, or to its place among others that did.
        Arrived = 0,
        /// It got as near as it can to a goal that is out of reach.
        Unreachable = 1,
        /// It has made no progress for a while. It keeps trying.
        Stuck = 2,
        /// It set out on a link.
        LinkStarted = 3,
        /// It got across a link.
        LinkFinished = 4,
        /// It came within its arrival distance of the agent that it follows.
        Caught = 5,
        /// The agent that it followed was removed.
        TargetLost = 6,
    }
}

mirror!(
    FpNavEventKind,
    EventKind: Arrived, Unreachable, Stuck, LinkStarted, LinkFinished, Caught, TargetLost
);

/// Something that happened in a step of a navigation.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpNavEvent {
    /// To whom.
    agent: FpAgentId,
    /// The link, if it is about one.
    link: FpLinkId,
    /// What.
    kind: FpNavEventKind,
}

impl Growable for FpNavEvent {}

impl From<&Event> for FpNavEvent {
    fn from(event: &Event) -> Self {
        let link = event.link.map(FpLinkId::from).unwrap_or_default();
        Self { agent: event.agent.into(), link, kind: event.kind.into() }
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
extern "C" fn fp_agent_def_init(def: Out<FpAgentDef>, size: Size) -> FpStatus {
    def.init(size)
}

/// Adds an idle agent at the nearest point of the surface.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_add_agent(
    arena: FpArena,
    nav: FpNav,
    position: FpVec3,
    def: Optional<FpAgentDef>,
    agent: Out<FpAgentId>,
) -> FpStatus {
    nav.edit(arena, |nav, arena| {
        agent.fill("agent", || Ok(nav.add_agent(arena, position, def.def("def")?.into())?.into()))
    })
}

/// Removes an agent.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_remove_agent(arena: FpArena, nav: FpNav, agent: FpAgentId) -> FpStatus {
    nav.edit(arena, |nav, arena| Ok(nav.remove_agent(arena, agent.into())?))
}

/// Whether the id names an agent.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_contains_agent(
    arena: FpArena,
    nav: FpNav,
    agent: FpAgentId,
    found: Out<bool>,
) -> FpStatus {
    let look = || nav.view(arena, |nav, view| Ok(nav.agent(&view, agent.into()).is_ok()));
    guard(|| found.fill("found", look))
}

/// Changes an agent's definition. It keeps its place and its goal.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_set_agent(
    arena: FpArena,
    nav: FpNav,
    agent: FpAgentId,
    def: In<FpAgentDef>,
) -> FpStatus {
    nav.edit(arena, |nav, arena| Ok(nav.set_agent(arena, agent.into(), def.def("def")?.into())?))
}

/// Reads an agent.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_get_agent(
    arena: FpArena,
    nav: FpNav,
    agent: FpAgentId,
    info: Out<FpAgentInfo>,
    size: Size,
) -> FpStatus {
    guard(|| {
        let state = nav.view(arena, |nav, view| Ok(nav.agent(&view, agent.into())?))?;
        info.fill_sized("info", size, || Ok(FpAgentInfo::new((agent.into(), state))))
    })
}

/// Reads every agent, in order of id.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_get_agents(
    arena: FpArena,
    nav: FpNav,
    agents: Out<FpAgentInfo>,
    size: Size,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let agents = agents.sized_list("agents", size, capacity, count)?;
        nav.view(arena, |nav, view| agents.fill(nav.agents(&view).map(FpAgentInfo::new)))
    })
}

/// What happened in the last step, in order of agent.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_get_events(
    arena: FpArena,
    nav: FpNav,
    events: Out<FpNavEvent>,
    size: Size,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let events = events.sized_list("events", size, capacity, count)?;
        nav.view(arena, |nav, view| events.fill(nav.events(&view).iter().map(FpNavEvent::from)))
    })
}
