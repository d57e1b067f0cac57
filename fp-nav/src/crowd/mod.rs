//! Agents that follow paths and avoid each other.

mod agent;
mod avoid;
mod follow;
mod linear_program;
mod neighbours;
mod record;
mod route;
mod settings;
mod step;

use crate::{Error, Navigation, Point, Query, Traversal, error::ensure, plane::Xz};
pub use agent::{Agent, AgentId, AgentState, AgentStatus, Event, EventKind};
use fp_arena::{Arena, AsView, View};
pub(crate) use record::AgentRecord;
use route::Route;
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
        agent.check(arena.get(self.filters))?;
        let limit = Self::MAX_AGENTS;
        ensure!(arena.get(self.agents).len() < limit, "a navigation holds at most {limit} agents");
        let mut record = AgentRecord { agent, ..AgentRecord::default() };
        record.spot = self
            .surfaces(arena.view())
            .query(&record)
            .locate(position)
            .ok_or(Error::NoOpenSurface)?;
        Ok(self.agents.insert(arena, record)?.cast())
    }

    /// Removes an agent.
    pub fn remove_agent(&self, arena: &mut Arena, id: AgentId) -> Result<(), Error> {
        self.agents.remove(arena, id.cast()).map(drop).ok_or(Error::NotFound("agent"))
    }

    /// Changes an agent's definition. It keeps its place and its goal.
    pub fn set_agent(&self, arena: &mut Arena, id: AgentId, agent: Agent) -> Result<(), Error> {
        agent.check(arena.get(self.filters))?;
        self.edit(arena, id, |record, surfaces| {
            if core::mem::replace(&mut record.agent, agent).filter != agent.filter {
                record.restart(&surfaces.surface(record));
            }
            Ok(())
        })
    }

    /// Sends an agent to a goal. Until its turn to plan comes, it keeps to the route it has.
    pub fn set_goal(&self, arena: &mut Arena, id: AgentId, goal: impl Point) -> Result<(), Error> {
        self.edit(arena, id, |record, surfaces| {
            let probe = surfaces.all.surface.mesh.frame.probe(goal);
            (record.goal, record.goal_has_height, record.needs_plan) =
                (probe.vertex, probe.has_height, true);
            match record.status {
                AgentStatus::Crossing | AgentStatus::Planning => {}
                AgentStatus::Moving => record.route.forget_goal(),
                _ => {
                    (record.status, record.anchor, record.waited) =
                        (AgentStatus::Planning, record.spot.at(), 0)
                }
            }
            Ok(())
        })
    }

    /// Takes an agent's goal away. It brakes, or first gets across the link that it is on.
    pub fn stop(&self, arena: &mut Arena, id: AgentId) -> Result<(), Error> {
        self.edit(arena, id, |record, _| {
            record.needs_plan = false;
            if record.status != AgentStatus::Crossing {
                (record.status, record.route) = (AgentStatus::Idle, Route::default());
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
            record.spot = surfaces.query(record).locate(position).ok_or(Error::NoOpenSurface)?;
            record.velocity = Xz::ZERO;
            if record.status == AgentStatus::Crossing {
                record.leave_link();
            }
            record.lose_route();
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

    /// Puts an agent at the far end of the link that it is on, in the next step.
    pub fn finish_link(&self, arena: &mut Arena, id: AgentId) -> Result<(), Error> {
        self.edit(arena, id, |record, _| {
            ensure!(record.status == AgentStatus::Crossing, "agent {id} is not on a link");
            record.traversal = Traversal::Instant;
            Ok(())
        })
    }

    /// An agent, unless it was removed.
    pub fn agent(&self, state: &impl AsView, id: AgentId) -> Result<AgentState, Error> {
        let record =
            state.view().get(self.agents).get(id.cast()).ok_or(Error::NotFound("agent"))?;
        Ok(record.state(self.mesh(state).frame))
    }

    /// All agents, in order of id.
    pub fn agents<'a, S: AsView>(
        &self,
        state: &'a S,
    ) -> impl Iterator<Item = (AgentId, AgentState)> + use<'a, S> {
        let frame = self.mesh(state).frame;
        state
            .view()
            .get(self.agents)
            .iter()
            .map(move |(id, record)| (id.cast(), record.state(frame)))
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
        AgentSurfaces { all: Query::new(self.surface(view)), filters: view.get(self.filters) }
    }

    fn edit(
        &self,
        arena: &mut Arena,
        id: AgentId,
        change: impl FnOnce(&mut AgentRecord, &AgentSurfaces<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let ((agents,), view) = arena.lend((self.agents,));
        change(agents.into_mut(id.cast()).ok_or(Error::NotFound("agent"))?, &self.surfaces(view))
    }

    /// Keeps agents on the surface after a change. If pieces were numbered anew, `base` gives the
    /// baked polygon of an old id.
    pub(crate) fn relocate_agents(&self, arena: &mut Arena, base: impl Fn(u32) -> Option<u32>) {
        let ((mut agents,), view) = arena.lend((self.agents,));
        let surfaces = self.surfaces(view);
        for (_, record) in agents.iter_mut() {
            record.relocate(&surfaces.surface(record), base(record.spot.polygon));
        }
    }
}
