//! Getting out of a lock.
//!
//! The [right of way](super::right_of_way) says who goes, but discs can wedge each other between
//! walls so that none is able to. Those in a jam therefore step apart now and then, and they give a
//! little, so that there is always more room to get out than they had to get in.

use super::{
    neighbours::Neighbour,
    record::{AgentRecord, Setback},
    right_of_way::Passage,
    settings::CrowdSettings,
};
use crate::{plane::Xz, surface::Surface};

/// A jammed agent gives by its radius over this.
const GIVE: i32 = 128;

impl AgentRecord {
    /// Whether it steps apart, and so do those that give way to it. That lasts a quarter of its
    /// patience. It comes half-way to being stuck in a passage, and anywhere after every two
    /// periods of patience without progress.
    pub(super) fn is_loosening(&self, settings: &CrowdSettings) -> bool {
        let quarter = settings.patience_ticks().div_ceil(4);
        let is_locked =
            self.passage != Passage::Outside && u32::from(self.jam_ticks) / quarter == 2;
        self.is_wedged() && (is_locked || self.waited / quarter % 8 == 7)
    }

    /// The radius that others see.
    pub(super) fn firm_radius(&self, settings: &CrowdSettings) -> i32 {
        let (radius, patience) = (self.agent.radius, settings.patience_ticks());
        let gives = self.is_wedged()
            && (u32::from(self.jam_ticks) >= patience / 2 || self.waited >= 2 * patience);
        if gives { radius - radius / GIVE } else { radius }
    }

    pub(super) fn is_wedged(&self) -> bool {
        matches!(self.setback, Setback::Wedged | Setback::Stuck)
    }

    /// The velocity away from the agents and walls that it is up against, if there are any.
    pub(super) fn step_apart(
        &self,
        surface: &Surface<'_>,
        own: &Neighbour,
        near: &[&Neighbour],
    ) -> Option<Xz> {
        let from_agents = near.iter().map(|other| {
            let (away, touching) = (own.vertex.at - other.vertex.at, own.radius + other.radius);
            away.unit().times((i64::from(touching + touching / 4) - away.length()).max(0))
        });
        let reach = self.agent.clearance(surface.mesh) + own.radius / 2;
        let walls = surface.nearest_walls(self.spot, reach);
        let from_walls =
            walls.iter().take(4).map(|it| it.normal.times((reach - it.distance).into()));
        let sum = from_agents.chain(from_walls).fold(Xz::ZERO, |sum, it| sum + it);
        (sum != Xz::ZERO).then(|| sum.unit().times((self.agent.speed / 2).into()))
    }
}
