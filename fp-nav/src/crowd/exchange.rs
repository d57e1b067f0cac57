//! Members of a formation exchange places, so that none has to push through the others.
//!
//! Two neighbours do so if that lowers the sum of their squared distances to their places. The
//! exchanges sort a stream by the order in which it comes, and move a vacancy to whoever needs it.

use super::{
    agent::AgentStatus,
    record::{AgentRecord, PlaceKind},
    route::RouteEnd,
    settings::CrowdSettings,
};
use crate::{
    plane::{Vertex, Xz, square},
    surface::Surface,
};

impl AgentRecord {
    /// Whether it gains by having the place of a neighbour with the same goal.
    pub(super) fn wants_place(&self, offset: Xz, theirs: Xz, settings: &CrowdSettings) -> bool {
        let is_held_up = match self.status {
            AgentStatus::Moving => self.waited >= settings.patience_ticks() * 3 / 4,
            // On its way back it would push the others out of their places.
            _ => self.is_returning() || u32::from(self.jam_ticks) >= settings.patience_ticks() / 2,
        };
        // The margin keeps two that stand abreast from exchanging to and fro.
        (is_held_up || self.place_kind != PlaceKind::Preferred)
            && offset.dot(self.place - theirs) > square(self.agent.radius)
    }

    /// It with another place, unless a wall hides that.
    fn with_place(mut self, surface: &Surface<'_>, place: Xz) -> Option<Self> {
        (self.place, self.place_kind) = (place, PlaceKind::Exchangeable);
        if self.status == AgentStatus::Moving && self.route.end == RouteEnd::More {
            return (!self.needs_plan).then_some(self);
        }
        let point: Vertex =
            surface.location_in_sight(self.spot, self.goal.at.offset_in_range(place))?.vertex;
        match self.status {
            AgentStatus::Arrived => (self.anchor, self.jam_ticks) = (point.at, 0),
            AgentStatus::Moving if !self.needs_plan && self.route.move_goal_in_sight(point) => {}
            _ => return None,
        }
        Some(self)
    }
}

/// Exchanges the places of two agents, if both can take the other's.
pub(super) fn exchange_places(surface: &Surface<'_>, [a, b]: [&mut AgentRecord; 2]) {
    let kind = |it: &AgentRecord| (it.goal, it.agent.radius, it.agent.filter);
    if kind(a) == kind(b)
        && a.has_own_place()
        && b.has_own_place()
        && (b.spot.at() - a.spot.at()).dot(a.place - b.place) > 0
        && let Some(pair) = a.with_place(surface, b.place).zip(b.with_place(surface, a.place))
    {
        (*a, *b) = pair;
    }
}
