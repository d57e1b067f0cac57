//! What the game tells agents to do.

use super::{FpNav, agent::FpAgentId};
use crate::{
    boundary::{Count, FpStatus, In},
    math::FpVec3,
    state::FpArena,
};
use fp_nav::Formation;

enumeration! {
    /// How a group stands at its goal.
    enum FpFormation {
        /// Close around it, in the order in which they come.
        Packed = 0,
        /// As they stand now around their middle.
        Kept = 1,
    }
}

mirror!(FpFormation, Formation: Packed, Kept);

/// Sends an agent to a goal.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_set_goal(
    arena: FpArena,
    nav: FpNav,
    agent: FpAgentId,
    goal: FpVec3,
) -> FpStatus {
    nav.edit(arena, |nav, arena| Ok(nav.set_goal(arena, agent.into(), goal)?))
}

/// Sends agents to one goal. Those that stand together share one search.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_set_group_goal(
    arena: FpArena,
    nav: FpNav,
    agents: In<FpAgentId>,
    count: Count,
    goal: FpVec3,
    formation: FpFormation,
) -> FpStatus {
    nav.edit(arena, |nav, arena| {
        let ids: Vec<_> = agents.slice("agents", count)?.iter().map(|&id| id.into()).collect();
        Ok(nav.set_group_goal(arena, &ids, goal, formation.try_into()?)?)
    })
}

/// Has an agent chase another until it gets another order.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_follow(
    arena: FpArena,
    nav: FpNav,
    agent: FpAgentId,
    target: FpAgentId,
) -> FpStatus {
    nav.edit(arena, |nav, arena| Ok(nav.follow(arena, agent.into(), target.into())?))
}

/// Has an agent keep a level velocity. It still avoids others and slides along walls.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_steer(
    arena: FpArena,
    nav: FpNav,
    agent: FpAgentId,
    velocity: FpVec3,
) -> FpStatus {
    nav.edit(arena, |nav, arena| Ok(nav.steer(arena, agent.into(), velocity)?))
}

/// Takes an agent's order away.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_stop(arena: FpArena, nav: FpNav, agent: FpAgentId) -> FpStatus {
    nav.edit(arena, |nav, arena| Ok(nav.stop(arena, agent.into())?))
}

/// Puts an agent at rest at the nearest point to `position`. It keeps its goal.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_teleport(
    arena: FpArena,
    nav: FpNav,
    agent: FpAgentId,
    position: FpVec3,
) -> FpStatus {
    nav.edit(arena, |nav, arena| Ok(nav.teleport(arena, agent.into(), position)?))
}

/// Slides an agent to where the character that it drives ended up, and keeps its route.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_follow_body(
    arena: FpArena,
    nav: FpNav,
    agent: FpAgentId,
    position: FpVec3,
) -> FpStatus {
    nav.edit(arena, |nav, arena| Ok(nav.follow_body(arena, agent.into(), position)?))
}

/// Puts an agent at the far end of the link that it is on, in the next step.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_finish_link(arena: FpArena, nav: FpNav, agent: FpAgentId) -> FpStatus {
    nav.edit(arena, |nav, arena| Ok(nav.finish_link(arena, agent.into())?))
}
