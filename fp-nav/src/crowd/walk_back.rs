//! An agent at rest goes back to its place when the traffic has passed.
//!
//! From close by it walks straight there. From farther off, or if that fails, it gets a route, and
//! others at rest make way for it. Only an agent with an order earns it more routes, so two that
//! want one place do not push each other off it for ever.

use super::{
    agent::AgentStatus,
    record::{AgentRecord, Setback},
    route::Route,
    settings::CrowdSettings,
    surroundings::Surroundings,
};
use crate::{
    frame::QueryPoint,
    plane::{Vertex, Xz, square},
    surface::Surface,
};

/// The routes that an agent may take back after it has made way.
const RETURNS: u8 = 4;
/// Within this many radii of its place, an agent needs no route.
const NEAR_RADII: i32 = 3;
/// One of a pack is back within this many radii of where it stood.
const PACK_RADII: i32 = 2;

impl AgentRecord {
    /// Whether it is at rest, and follows a route back to its place.
    pub(super) fn is_returning(&self) -> bool {
        self.is_resting() && !self.route.ahead().is_empty()
    }

    pub(super) fn wants_route_back(&self) -> bool {
        self.setback == Setback::Displaced
            && self.detours < RETURNS
            && self.is_resting()
            && self.is_placed()
            && self.lane == 0
            && !self.is_returning()
            && (self.anchor - self.spot.at()).length_squared()
                > square(NEAR_RADII * self.agent.radius)
    }

    /// Its place, on the floor of its goal.
    pub(super) fn home(&self) -> QueryPoint {
        QueryPoint { vertex: Vertex::new(self.anchor, self.goal.height), ..self.goal() }
    }

    /// Makes where it stands its place.
    pub(super) fn stay(&mut self) {
        (self.anchor, self.jam_ticks, self.detours) = (self.spot.at(), 0, RETURNS);
        if self.status == AgentStatus::Idle {
            (self.goal, self.goal_has_height) = (self.spot.vertex, true);
            self.setback = Setback::None;
        }
    }

    /// Notes that it makes way, for one that has an order or for one that goes back itself.
    pub(super) fn leave_place(&mut self, is_for_order: bool) {
        if self.status == AgentStatus::Idle && self.setback != Setback::Displaced {
            self.stay();
        }
        self.setback = Setback::Displaced;
        if is_for_order {
            self.detours = 0;
        }
    }

    /// Updates an agent with no order to carry out, which began the tick at `from`.
    pub(super) fn update_return(
        &mut self,
        surface: &Surface<'_>,
        seen: &Surroundings<'_>,
        settings: &CrowdSettings,
        from: Xz,
    ) {
        let Some(back) = self.way_back() else {
            self.jam_ticks = 0;
            return self.drift(from);
        };
        self.pass_corners(surface);
        let (mut way, near) = (back, NEAR_RADII * self.agent.radius);
        if let Some(&next) = self.route.ahead().first() {
            way = next.at - self.spot.at();
            let is_there = self.route.ahead().len() == 1 && way.length_squared() < square(near / 2);
            if is_there || self.lane > 0 || !surface.sees(self.spot, next) {
                self.route = Route::default();
            }
        }
        let pace = back.length().min((self.agent.speed / 2).into());
        if seen.has_traffic && !self.is_returning() || self.lane > 0 {
            self.jam_ticks = 0;
        } else if self.velocity.along(way.unit()) < pace / 2 {
            self.jam_ticks = self.jam_ticks.saturating_add(1);
        }
        if u32::from(self.jam_ticks) > settings.patience_ticks() {
            (self.route, self.jam_ticks) = (Route::default(), 0);
            if !self.wants_route_back() {
                self.stay();
            }
        }
    }

    /// The place of one that has none of its own moves with it, as it brakes or its pack closes up.
    fn drift(&mut self, from: Xz) {
        let is_displaced = self.setback == Setback::Displaced;
        match self.status {
            AgentStatus::Idle if !is_displaced || self.lane == 0 => self.stay(),
            AgentStatus::Arrived if self.keeps_place() => {}
            AgentStatus::Arrived | AgentStatus::Unreachable if !is_displaced => {
                self.anchor = self.anchor.offset_in_range(self.spot.at() - from);
            }
            _ => {}
        }
    }

    /// The offset to its place, if it is out of it.
    fn way_back(&self) -> Option<Xz> {
        let (back, radius) = (self.anchor - self.spot.at(), self.agent.radius);
        let slack = match self.status {
            AgentStatus::Arrived if self.keeps_place() => radius / 4,
            _ if self.setback != Setback::Displaced || !self.is_resting() => return None,
            AgentStatus::Idle => radius / 4,
            _ => PACK_RADII * radius,
        };
        (self.is_returning() || back.length_squared() >= square(slack)).then_some(back)
    }

    /// The preferred velocity of an agent with no order to carry out.
    pub(super) fn idle_velocity(&self) -> Xz {
        let back = self.way_back().map_or(Xz::ZERO, |it| it.clamp_length(self.agent.speed / 4));
        back + back
    }
}
