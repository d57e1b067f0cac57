//! Path following: the preferred velocity, the move, arrival, stuck detection and links.

use super::{
    agent::{AgentStatus, EventKind},
    record::AgentRecord,
    route::{Route, RouteEnd},
    settings::CrowdSettings,
};
use crate::{
    Traversal,
    frame::RANGE,
    plane::{NONE, Xz, root, square},
    surface::Surface,
};

/// Ticks between checks that the next waypoint is still in sight.
const LOOK_EVERY: u32 = 16;
/// The sine and cosine of 60°. An agent that leans by this much still moves on if its way opens.
const LEAN: (i64, i64) = (929_887_697, 536_870_912);

impl AgentRecord {
    /// The velocity that its route asks for.
    pub(super) fn wanted_velocity(&self, settings: &CrowdSettings) -> Xz {
        let Some((next, later)) = self.route.on_foot().split_first() else { return Xz::ZERO };
        let (offset, mut speed) = (next.at - self.spot.at(), i64::from(self.agent.speed));
        // Only the last two legs can be short enough to matter, nearly always.
        if let [] | [_] = later {
            let rest = offset.length() + later.first().map_or(0, |last| last.at.distance(next.at));
            // The speed from which it can just stop, with a quarter of its brakes to spare.
            let stoppable =
                root((rest.min(RANGE.into()) * 3 / 2) * i64::from(self.agent.acceleration));
            speed = speed.min(stoppable).min(rest * i64::from(settings.tick_rate));
        }
        // One that stays stuck leans to each side in turn, which loosens those wedged around it.
        let ahead = offset.unit().times(speed);
        match self.waited / settings.patience_ticks() / 2 % 3 {
            0 => ahead,
            1 => ahead.turned_right(LEAN),
            _ => ahead.turned_right((-LEAN.0, LEAN.1)),
        }
    }

    /// Moves by its velocity for one tick, as far as the walls allow.
    pub(super) fn walk(&mut self, surface: &Surface<'_>, settings: &CrowdSettings) {
        let velocity = self.velocity;
        if velocity == Xz::ZERO {
            return;
        }
        let rate = settings.tick_rate as i32;
        let moved = |from: i32, speed: i32| {
            (from + (speed + speed.signum() * (rate / 2)) / rate).clamp(-RANGE, RANGE)
        };
        let from = self.spot.at();
        let (spot, wall) =
            surface.slide(self.spot, Xz::new(moved(from.x, velocity.x), moved(from.z, velocity.z)));
        self.spot = spot;
        if let Some(normal) = wall {
            self.velocity = velocity - normal.times(velocity.along(normal).min(0));
        }
    }

    /// Updates the route of an agent that is moving. `phase` spreads rare work over the ticks.
    pub(super) fn update_progress(
        &mut self,
        surface: &Surface<'_>,
        settings: &CrowdSettings,
        phase: u32,
    ) -> Option<EventKind> {
        let (at, before) = (self.spot.at(), self.route.ahead().len());
        self.route.pass_corners(at);
        let Some(&next) = self.route.on_foot().first() else {
            self.lose_route();
            return None;
        };
        if self.route.on_foot().len() == 1 {
            let reach = match self.route.end {
                RouteEnd::Goal | RouteEnd::Closest => self.agent.arrival_distance,
                RouteEnd::More | RouteEnd::Landing => self.agent.radius / 2,
            };
            // A tick's move is rounded, so it can come no nearer than this for sure.
            if (next.at - at).length_squared() <= square(reach.max(2))
                && surface.sees(self.spot, next)
            {
                return self.end_route(surface);
            }
            self.needs_plan |= before > 1 && self.route.end == RouteEnd::More;
        }
        if phase.is_multiple_of(LOOK_EVERY) && !self.needs_plan && !surface.sees(self.spot, next) {
            self.needs_plan = true;
        }
        self.detect_stall(settings)
    }

    fn detect_stall(&mut self, settings: &CrowdSettings) -> Option<EventKind> {
        let patience = settings.patience_ticks();
        let headway = ((i64::from(self.agent.speed) * settings.patience.raw()) >> 19)
            .min(self.agent.radius.into());
        if (self.spot.at() - self.anchor).length_squared() > headway * headway {
            (self.anchor, self.waited) = (self.spot.at(), 0);
            return None;
        }
        self.waited = self.waited.saturating_add(1);
        self.needs_plan |= self.waited.is_multiple_of(patience);
        (self.waited == patience).then_some(EventKind::Stuck)
    }

    fn end_route(&mut self, surface: &Surface<'_>) -> Option<EventKind> {
        let link = self.usable_link(surface).filter(|_| self.route.end == RouteEnd::Landing);
        if let Some(traversal) = link {
            self.route.advance();
            (self.status, self.traversal) = (AgentStatus::Crossing, traversal);
            (self.velocity, self.crossed, self.needs_plan) = (Xz::ZERO, 0, true);
            return Some(EventKind::LinkStarted);
        }
        let (status, event) = match self.route.end {
            RouteEnd::Goal => (AgentStatus::Arrived, EventKind::Arrived),
            RouteEnd::Closest => (AgentStatus::Unreachable, EventKind::Unreachable),
            RouteEnd::More | RouteEnd::Landing => {
                self.lose_route();
                return None;
            }
        };
        (self.status, self.route) = (status, Route::default());
        self.needs_plan &= status == AgentStatus::Unreachable;
        Some(event)
    }

    /// How the link that its route ends in is crossed, if that is still where it was.
    pub(super) fn usable_link(&self, surface: &Surface<'_>) -> Option<Traversal> {
        let [.., from, to] = *self.route.ahead() else { return None };
        let mut jumps = surface.jumps.iter().filter(|jump| Some(jump.link) == self.route.link);
        jumps
            .find(|jump| (jump.from.at(), jump.to.at()) == (from.at, to.at))
            .map(|jump| jump.traversal)
    }

    /// Goes on along its link.
    pub(super) fn cross(
        &mut self,
        surface: &Surface<'_>,
        settings: &CrowdSettings,
    ) -> Option<EventKind> {
        let end = self.route.ahead().first().copied().unwrap_or(self.spot.vertex);
        let stride = (self.agent.speed as u32).div_ceil(settings.tick_rate);
        match self.traversal {
            Traversal::Manual => return None,
            Traversal::Glide => self.crossed = self.crossed.saturating_add(stride),
            Traversal::Instant => self.crossed = u32::MAX,
        }
        if i64::from(self.crossed) < self.spot.vertex.distance(end) {
            return None;
        }
        (self.spot.vertex, self.spot.polygon, self.anchor) = (end, NONE, end.at);
        self.leave_link();
        self.relocate(surface, None);
        Some(EventKind::LinkFinished)
    }

    /// On a link, `needs_plan` says whether it has a goal to go on to.
    pub(super) fn leave_link(&mut self) {
        (self.route, self.crossed, self.waited) = (Route::default(), 0, 0);
        self.status = if self.needs_plan { AgentStatus::Planning } else { AgentStatus::Idle };
    }
}
