//! Agents that follow paths and avoid each other.

mod agent;
mod avoid;
mod follow;
mod limits;
mod neighbours;
mod route;
mod settings;
mod step;
mod walker;

use crate::{Error, Navigation, Point, Query, Traversal, error::ensure, plane::Xz};
pub use agent::{Agent, AgentId, AgentState, AgentStatus, Event, EventKind};
use fp_arena::{Arena, AsView, View};
use route::Route;
pub(crate) use settings::Crowd;
pub use settings::CrowdSettings;
use step::Ground;
pub(crate) use walker::Walker;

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
        let mut walker = Walker { agent, ..Walker::default() };
        walker.spot = self
            .ground(arena.view())
            .query(&walker)
            .locate(position)
            .ok_or(Error::NoOpenSurface)?;
        Ok(self.agents.insert(arena, walker)?.cast())
    }

    /// Removes an agent.
    pub fn remove_agent(&self, arena: &mut Arena, id: AgentId) -> Result<(), Error> {
        self.agents.remove(arena, id.cast()).map(drop).ok_or(Error::NotFound("agent"))
    }

    /// Changes an agent's definition. It keeps its place and its goal.
    pub fn set_agent(&self, arena: &mut Arena, id: AgentId, agent: Agent) -> Result<(), Error> {
        agent.check(arena.get(self.filters))?;
        self.edit(arena, id, |walker, ground| {
            if core::mem::replace(&mut walker.agent, agent).filter != agent.filter {
                walker.restart(&ground.surface(walker));
            }
            Ok(())
        })
    }

    /// Sends an agent to a goal. Until its turn to plan comes, it keeps to the route it has.
    pub fn set_goal(&self, arena: &mut Arena, id: AgentId, goal: impl Point) -> Result<(), Error> {
        self.edit(arena, id, |walker, ground| {
            let probe = ground.all.surface.mesh.frame.probe(goal);
            (walker.goal, walker.goal_has_height, walker.needs_plan) =
                (probe.vertex, probe.has_height, true);
            match walker.status {
                AgentStatus::Crossing | AgentStatus::Planning => {}
                AgentStatus::Moving => walker.route.forget_goal(),
                _ => {
                    (walker.status, walker.anchor, walker.waited) =
                        (AgentStatus::Planning, walker.spot.at(), 0)
                }
            }
            Ok(())
        })
    }

    /// Takes an agent's goal away. It brakes, or first gets across the link that it is on.
    pub fn stop(&self, arena: &mut Arena, id: AgentId) -> Result<(), Error> {
        self.edit(arena, id, |walker, _| {
            walker.needs_plan = false;
            if walker.status != AgentStatus::Crossing {
                (walker.status, walker.route) = (AgentStatus::Idle, Route::default());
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
        self.edit(arena, id, |walker, ground| {
            walker.spot = ground.query(walker).locate(position).ok_or(Error::NoOpenSurface)?;
            walker.velocity = Xz::ZERO;
            if walker.status == AgentStatus::Crossing {
                walker.leave_link();
            }
            walker.lose_route();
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
        self.edit(arena, id, |walker, ground| {
            if walker.is_walking() {
                let surface = ground.surface(walker);
                walker.spot = surface
                    .slide(walker.spot, surface.mesh.frame.ray_end(walker.spot.at(), position))
                    .0;
            }
            Ok(())
        })
    }

    /// Puts an agent at the far end of the link that it is on, in the next step.
    pub fn finish_link(&self, arena: &mut Arena, id: AgentId) -> Result<(), Error> {
        self.edit(arena, id, |walker, _| {
            ensure!(walker.status == AgentStatus::Crossing, "agent {id} is not on a link");
            walker.traversal = Traversal::Instant;
            Ok(())
        })
    }

    /// An agent, unless it was removed.
    pub fn agent(&self, state: &impl AsView, id: AgentId) -> Result<AgentState, Error> {
        let walker =
            state.view().get(self.agents).get(id.cast()).ok_or(Error::NotFound("agent"))?;
        Ok(walker.state(self.mesh(state).frame))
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
            .map(move |(id, walker)| (id.cast(), walker.state(frame)))
    }

    /// What happened in the last step, in order of agent.
    pub fn events<'a>(&self, state: &'a impl AsView) -> &'a [Event] {
        state.view().get(self.events)
    }

    /// How much of the [budget](CrowdSettings::step_budget) the last step spent.
    pub fn search_steps(&self, state: &impl AsView) -> u32 {
        state.view()[self.crowd].steps
    }

    fn ground<'a>(&self, view: View<'a>) -> Ground<'a> {
        Ground { all: Query::new(self.surface(view)), filters: view.get(self.filters) }
    }

    fn edit(
        &self,
        arena: &mut Arena,
        id: AgentId,
        change: impl FnOnce(&mut Walker, &Ground<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let ((agents,), view) = arena.lend((self.agents,));
        change(agents.into_mut(id.cast()).ok_or(Error::NotFound("agent"))?, &self.ground(view))
    }

    /// Keeps agents on the surface after a change. If pieces were numbered anew, `base` gives the
    /// baked polygon of an old id.
    pub(crate) fn relocate_agents(&self, arena: &mut Arena, base: impl Fn(u32) -> Option<u32>) {
        let ((mut agents,), view) = arena.lend((self.agents,));
        let ground = self.ground(view);
        for (_, walker) in agents.iter_mut() {
            walker.relocate(&ground.surface(walker), base(walker.spot.polygon));
        }
    }
}
