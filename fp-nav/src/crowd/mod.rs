//! Agents that follow paths and avoid each other.

mod agent;
mod arrival;
mod avoid;
mod chase;
mod counterflow;
mod detour;
mod exchange;
mod follow;
mod formation;
mod index;
mod landing;
mod lanes;
mod linear_program;
mod loosen;
mod make_way;
mod neighbours;
mod orders;
mod plan;
mod queue;
mod record;
mod retreat;
mod right_of_way;
mod route;
mod settings;
mod step;
mod surroundings;
mod walk_back;

use crate::{
    Error, Navigation, Point, Query, Traversal,
    error::ensure,
    plane::{NONE, Xz},
};
pub use agent::{Agent, AgentId, AgentState, AgentStatus, Event, EventKind};
use alloc::vec::Vec;
pub use formation::Formation;
use fp_arena::{Arena, AsView, View};
use fp_math::Vec3;
pub use index::AgentIndex;
pub(crate) use orders::Pursuit;
pub(crate) use plan::{Guide, GuidePoint, LongSearch};
pub(crate) use record::AgentRecord;
use record::Setback;
pub(crate) use settings::Crowd;
pub use settings::CrowdSettings;
use step::AgentSurfaces;

impl Navigation {
    /// The most agents in one navigation.
    pub const MAX_AGENTS: usize = 1 << 17;

    /// Adds an idle agent at the nearest point of the surface.
    pub fn add_agent(
        &self,
        arena: &mut Arena,
        position: impl Point,
        agent: Agent,
    ) -> Result<AgentId, Error> {
        agent.check(arena.get(self.filters), self.tag(arena.view()))?;
        let limit = Self::MAX_AGENTS;
        ensure!(arena.get(self.agents).len() < limit, "a navigation holds at most {limit} agents");
        let mut record = AgentRecord { agent, ..AgentRecord::default() };
        record.spot = self
            .surfaces(arena.view())
            .query(&agent)
            .locate(position)
            .ok_or(Error::NoOpenSurface)?;
        Ok(self.tag(arena.view()).flip(self.agents.insert(arena, record)?.cast()))
    }

    /// Removes an agent.
    pub fn remove_agent(&self, arena: &mut Arena, id: AgentId) -> Result<(), Error> {
        let id = self.tag(arena.view()).flip(id);
        self.agents.remove(arena, id.cast()).ok_or(Error::NotFound("agent"))?;
        self.pursuits.remove(arena, &id);
        Ok(())
    }

    /// Changes an agent's definition. It keeps its place and its goal.
    pub fn set_agent(&self, arena: &mut Arena, id: AgentId, agent: Agent) -> Result<(), Error> {
        agent.check(arena.get(self.filters), self.tag(arena.view()))?;
        self.edit(arena, id, |record, surfaces| {
            let (old, mesh) =
                (core::mem::replace(&mut record.agent, agent), surfaces.all.surface.mesh);
            if (old.filter, old.clearance(mesh)) != (agent.filter, agent.clearance(mesh)) {
                record.restart(&surfaces.surface(record));
            }
            Ok(())
        })
    }

    /// Puts an agent at rest at the nearest point to `position`. It keeps its goal.
    pub fn teleport(
        &self,
        arena: &mut Arena,
        id: AgentId,
        position: impl Point,
    ) -> Result<(), Error> {
        self.edit(arena, id, |record, surfaces| {
            record.spot =
                surfaces.query(&record.agent).locate(position).ok_or(Error::NoOpenSurface)?;
            record.velocity = Xz::ZERO;
            if record.is_resting() {
                // It does not walk back of its own accord, but a new order finds it away.
                record.setback = Setback::Displaced;
                record.stay();
            }
            if record.status == AgentStatus::Crossing {
                record.leave_link();
            }
            record.restart(&surfaces.surface(record));
            Ok(())
        })
    }

    /// Slides an agent over the surface to where its body is, and keeps its route and velocity.
    ///
    /// To drive a physics character: step the crowd, move the character by the agent's velocity,
    /// and call this with where it ended up. An agent on a link ignores it.
    pub fn follow_body(
        &self,
        arena: &mut Arena,
        id: AgentId,
        position: impl Point,
    ) -> Result<(), Error> {
        self.edit(arena, id, |record, surfaces| {
            if record.is_walking() {
                let surface = surfaces.surface(record);
                record.spot = surface
                    .slide(record.spot, surface.mesh.frame.ray_end(record.spot.at(), position))
                    .0;
            }
            Ok(())
        })
    }

    /// Puts an agent at the far end of the link that it is on, or beside those who stand there.
    /// That is in the next step, unless it has to wait for room.
    pub fn finish_link(&self, arena: &mut Arena, id: AgentId) -> Result<(), Error> {
        self.edit(arena, id, |record, _| {
            ensure!(record.status == AgentStatus::Crossing, "agent {id} is not on a link");
            record.traversal = Traversal::Instant;
            Ok(())
        })
    }

    /// An agent, unless it was removed.
    pub fn agent(&self, state: &impl AsView, id: AgentId) -> Result<AgentState, Error> {
        let view = state.view();
        Ok(self.agent_state(view, id, self.record(view, id)?, self.mesh(state).frame))
    }

    /// The waypoints that an agent has planned and not passed: at most the next eight.
    pub fn route(&self, state: &impl AsView, id: AgentId) -> Result<Vec<Vec3>, Error> {
        let (record, frame) = (self.record(state.view(), id)?, self.mesh(state).frame);
        Ok(record.route.ahead().iter().map(|&it| frame.world(it)).collect())
    }

    /// All agents, in order of id.
    pub fn agents<'a, S: AsView>(
        &self,
        state: &'a S,
    ) -> impl Iterator<Item = (AgentId, AgentState)> + use<'a, S> {
        let (navigation, view, frame) = (*self, state.view(), self.mesh(state).frame);
        let tag = self.tag(view);
        view.get(self.agents).iter().map(move |(id, record)| {
            let id = tag.flip(id.cast());
            (id, navigation.agent_state(view, id, record, frame))
        })
    }

    /// What happened in the last step, in order of agent.
    pub fn events<'a>(&self, state: &'a impl AsView) -> &'a [Event] {
        state.view().get(self.events)
    }

    /// How much of the [budget](CrowdSettings::step_budget) the last step spent.
    pub fn search_steps(&self, state: &impl AsView) -> u32 {
        state.view()[self.crowd].steps
    }

    fn surfaces<'a>(&self, view: View<'a>) -> AgentSurfaces<'a> {
        AgentSurfaces {
            all: Query::new(self.surface(view)),
            filters: view.get(self.filters),
            tag: self.tag(view),
        }
    }

    fn record<'a>(&self, view: View<'a>, id: AgentId) -> Result<&'a AgentRecord, Error> {
        view.get(self.agents).get(self.tag(view).flip(id).cast()).ok_or(Error::NotFound("agent"))
    }

    fn agent_state(
        &self,
        view: View<'_>,
        id: AgentId,
        record: &AgentRecord,
        frame: crate::frame::MeshFrame,
    ) -> AgentState {
        let target = || {
            let tag = self.tag(view);
            Some(tag.flip(view.get(self.pursuits).get(&tag.flip(id))?.target?))
        };
        record.state(frame, record.is_pursuing().then(target).flatten())
    }

    fn edit(
        &self,
        arena: &mut Arena,
        id: AgentId,
        change: impl FnOnce(&mut AgentRecord, &AgentSurfaces<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let ((agents,), view) = arena.lend((self.agents,));
        change(
            agents.into_mut(self.tag(view).flip(id).cast()).ok_or(Error::NotFound("agent"))?,
            &self.surfaces(view),
        )
    }

    /// Keeps agents on the surface after a change. `base` gives the baked polygon of each polygon
    /// that the change took away.
    pub(crate) fn relocate_agents(&self, arena: &mut Arena, base: impl Fn(u32) -> Option<u32>) {
        let ((mut agents,), view) = arena.lend((self.agents,));
        let surfaces = self.surfaces(view);
        for (_, record) in agents.iter_mut() {
            let base = base(record.spot.polygon);
            if base.is_some() || !record.is_placed() {
                record.relocate(&surfaces.surface(record), base);
            }
        }
    }

    /// Puts all agents on a surface whose polygon ids are all new, and has them plan again.
    pub(crate) fn restart_agents(&self, arena: &mut Arena) {
        self.clear_plans(arena);
        let ((mut agents,), view) = arena.lend((self.agents,));
        let surfaces = self.surfaces(view);
        for (_, record) in agents.iter_mut() {
            record.spot.polygon = NONE;
            record.return_rank();
            record.restart(&surfaces.surface(record));
        }
    }
}
