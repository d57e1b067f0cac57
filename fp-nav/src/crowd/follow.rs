//! Path following: the preferred velocity, the move, arrival, stuck detection and taking links.

use super::{
    agent::{AgentStatus, EventKind},
    avoid::Others,
    orders::Order,
    plan::lookahead,
    record::{AgentRecord, Setback},
    route::{Bypass, RouteEnd},
    settings::CrowdSettings,
    surroundings::{Activity, Surroundings},
};
use crate::{
    Traversal,
    frame::RANGE,
    plane::{Xz, root, square},
    surface::Surface,
};

/// Ticks between checks that the next waypoint is still in sight.
const LOOK_EVERY: u32 = 16;
/// An agent that is pushed this many radii from where it last made progress measures from there.
const SETBACK_RADII: i32 = 6;
/// With this many walkers around it, one that is held up is in a queue.
const QUEUE: u8 = 4;
/// An agent keeps to a bypass for this many periods of patience.
const BYPASS_SPELLS: u32 = 3;

impl AgentRecord {
    /// The velocity that its route asks for.
    pub(super) fn preferred_velocity(&self, heading: Xz, settings: &CrowdSettings) -> Xz {
        let (agent, mut speed) = (&self.agent, i64::from(self.agent.speed));
        // One that follows at a distance waits there. One that follows to touch keeps up.
        if self.order == Order::Caught && agent.arrival_distance > agent.radius / 4 {
            return Xz::ZERO;
        }
        let must_stop =
            !self.route.is_detour && (self.route.end != RouteEnd::Goal || !self.is_pursuing());
        // Only the last two legs can be short enough to matter, nearly always.
        if must_stop && self.route.on_foot().len() <= 2 {
            let rest = self.route.length_from(self.spot.at());
            // The speed from which it can just stop, with a quarter of its brakes to spare.
            let stoppable = root((rest.min(RANGE.into()) * 3 / 2) * i64::from(agent.acceleration));
            speed = speed.min(stoppable).min(rest * i64::from(settings.tick_rate));
        }
        heading.times(speed)
    }

    /// Moves by its velocity for one tick, as far as the walls allow.
    pub(super) fn walk(
        &mut self,
        surface: &Surface<'_>,
        settings: &CrowdSettings,
        others: Others<'_>,
    ) {
        let velocity = self.velocity;
        if velocity == Xz::ZERO {
            return;
        }
        let rate = settings.tick_rate as i32;
        let moved = |from: i32, speed: i32| {
            (from + (speed + speed.signum() * (rate / 2)) / rate).clamp(-RANGE, RANGE)
        };
        let from = self.spot.at();
        let to = Xz::new(moved(from.x, velocity.x), moved(from.z, velocity.z));
        if to == from && self.intent == Xz::ZERO {
            // An overlap too slight to move it would leave it this velocity for ever.
            self.velocity = Xz::ZERO;
            return;
        }
        let (spot, wall) = surface.slide(self.spot, to);
        // Avoidance knows only some of the walls, and another may turn it into a neighbour.
        if wall.is_none() || !others.is_run_into(self.agent.radius, from, spot.at()) {
            self.spot = spot;
        }
        if let Some(normal) = wall {
            let (slid, moved) =
                (velocity - normal.times(velocity.along(normal).min(0)), self.spot.at() - from);
            // In a nook the last wall leaves it a velocity that the one before denies.
            let most = (2 * (moved.length() + 1) * i64::from(rate)).min(i32::MAX.into());
            self.velocity = slid.clamp_length(most as i32);
        }
    }

    /// Updates the route of an agent that is moving. `phase` spreads rare work over the ticks.
    pub(super) fn update_progress(
        &mut self,
        surface: &Surface<'_>,
        settings: &CrowdSettings,
        activity: &Activity,
        seen: &Surroundings<'_>,
        phase: u32,
    ) -> Option<EventKind> {
        let (at, before) = (self.spot.at(), self.route.ahead().len());
        self.pass_corners(surface);
        let Some(&next) = self.route.on_foot().first() else {
            self.lose_route();
            return None;
        };
        let is_guided =
            self.guide != 0 && !self.route.is_detour && self.route.end == RouteEnd::More;
        if self.route.on_foot().len() == 1 {
            // A tick's move is rounded, so it can come no nearer than 2 for sure.
            let reach = self.reach(surface, settings).max(2);
            if (next.at - at).length_squared() <= square(reach) && surface.sees(self.spot, next) {
                return self.end_route(surface);
            }
            self.needs_plan |= before > 1 && self.route.end == RouteEnd::More && !is_guided;
        }
        if seen.blocker.is_none() && self.is_held_by_walls(surface, settings) {
            return Some(self.settle(AgentStatus::Unreachable));
        }
        if (phase.is_multiple_of(LOOK_EVERY) || self.borrowed_claim.backs_off()) && !self.needs_plan
        {
            self.needs_plan = is_guided && self.is_due_on_guide() || !surface.sees(self.spot, next);
        }
        // Pushed off its route, a wide agent may see its waypoint through a gap that it does not fit.
        self.needs_plan |= self.waited == settings.patience_ticks().div_ceil(2)
            && !self.is_in_throng
            && self.agent.clearance(surface.mesh) > 0;
        if phase.is_multiple_of(LOOK_EVERY) {
            self.consider_bypass(seen, settings);
        }
        self.detect_stall(settings, activity, seen)
    }

    /// One that queues asks for a way through wider gaps, and keeps to that for a while.
    fn consider_bypass(&mut self, seen: &Surroundings<'_>, settings: &CrowdSettings) {
        let patience = settings.patience_ticks();
        if self.route.bypass_looks > 0 {
            self.route.bypass_looks -= 1;
        } else if seen.walkers >= QUEUE
            && self.waited >= patience.div_ceil(4)
            && !self.is_pursuing()
        {
            let looks = (BYPASS_SPELLS * patience / LOOK_EVERY).clamp(1, u8::MAX.into());
            (self.route.bypass, self.route.bypass_looks) = (Bypass::Wanted, looks as u8);
        } else {
            self.route.bypass = Bypass::None;
        }
    }

    /// Whether it is half-way to the point of its guide that it planned to, or has the goal in range.
    fn is_due_on_guide(&self) -> bool {
        let reach = lookahead(&self.agent);
        self.route.length_from(self.spot.at()) < reach / 2 || self.remaining() < reach
    }

    /// Whether a wide agent, alone near the end of its route, has run into a nook that narrows to nothing.
    /// Before it gives up on its real goal, it has planned once more.
    fn is_held_by_walls(&self, surface: &Surface<'_>, settings: &CrowdSettings) -> bool {
        let quarters = match self.route.end {
            RouteEnd::Closest => 1,
            RouteEnd::Goal if self.route.on_foot().len() == 1 => 5,
            _ => return false,
        };
        let clearance = self.agent.clearance(surface.mesh);
        self.waited > settings.patience_ticks() * quarters / 4
            && !self.is_in_throng
            && self.remaining() < 16 * i64::from(clearance)
            && !surface.nearest_walls(self.spot, clearance + self.agent.radius / 2).is_empty()
    }

    /// How near to the end of its route counts as there.
    fn reach(&self, surface: &Surface<'_>, settings: &CrowdSettings) -> i32 {
        let (agent, clearance) = (&self.agent, self.agent.clearance(surface.mesh));
        let stride = agent.speed / settings.tick_rate as i32;
        match self.route.end {
            // In a crowd, not all can touch the point.
            RouteEnd::More if self.route.is_detour => {
                let radii = if self.waited > settings.patience_ticks() / 8 { 3 } else { 1 };
                (radii * agent.radius).max(stride) + clearance
            }
            RouteEnd::More | RouteEnd::Landing => agent.radius / 2 + clearance * 3 / 2,
            // Walls may keep a wide agent from the end itself.
            _ if clearance > 0 && self.waited >= settings.patience_ticks() / 4 => {
                agent.arrival_distance + 2 * clearance
            }
            RouteEnd::Goal | RouteEnd::Closest => agent.arrival_distance,
        }
    }

    /// Only a move along its route is progress, and not one to and fro, or to the side.
    fn detect_stall(
        &mut self,
        settings: &CrowdSettings,
        activity: &Activity,
        seen: &Surroundings<'_>,
    ) -> Option<EventKind> {
        let (patience, moved) = (settings.patience_ticks(), self.spot.at() - self.anchor);
        let enough = ((i64::from(self.agent.speed) * settings.patience.raw()) >> 19)
            .min(self.agent.radius.into());
        let is_content = matches!(self.order, Order::Caught | Order::Queued);
        if moved.along(activity.heading) > enough || is_content {
            (self.anchor, self.waited, self.jam_ticks, self.setback) =
                (self.spot.at(), 0, 0, Setback::None);
            return None;
        }
        if moved.length_squared() > square(SETBACK_RADII * self.agent.radius) {
            self.anchor = self.spot.at();
        }
        (self.waited, self.jam_ticks) =
            (self.waited.saturating_add(1), seen.jam_ticks.saturating_add(1));
        // To make room, or to wait for room or for a place at the goal, is to queue.
        if (self.shift > 0 || seen.settled_mate.is_some()) && self.waited < 4 * patience
            || seen.is_given_way && self.waited < 2 * patience
        {
            self.jam_ticks = 0;
        }
        let is_wedged = u32::from(self.jam_ticks) >= patience.div_ceil(2)
            || seen.is_opposed && self.waited >= 2 * patience;
        if is_wedged && self.setback != Setback::Stuck {
            self.setback = Setback::Wedged;
        }
        let is_jammed = u32::from(self.jam_ticks) >= patience;
        if self.waited.is_multiple_of(patience) && (is_jammed || self.route.is_detour) {
            (self.needs_plan, self.route.is_detour) = (true, false);
        }
        // One that runs round those in its way makes no headway either.
        let is_stuck = is_jammed && self.velocity.length_squared() <= square(self.agent.speed / 3);
        (is_stuck && core::mem::replace(&mut self.setback, Setback::Stuck) != Setback::Stuck)
            .then_some(EventKind::Stuck)
    }

    fn end_route(&mut self, surface: &Surface<'_>) -> Option<EventKind> {
        let link = self.usable_link(surface).filter(|_| self.route.end == RouteEnd::Landing);
        if let Some(traversal) = link {
            self.route.advance();
            (self.status, self.traversal) = (AgentStatus::Crossing, traversal);
            (self.velocity, self.crossed, self.waited, self.needs_plan) = (Xz::ZERO, 0, 0, true);
            return Some(EventKind::LinkStarted);
        }
        match self.route.end {
            RouteEnd::Goal if self.is_pursuing() => None,
            RouteEnd::Goal => Some(self.settle(AgentStatus::Arrived)),
            RouteEnd::Closest => Some(self.settle(AgentStatus::Unreachable)),
            RouteEnd::More | RouteEnd::Landing => {
                self.lose_route();
                None
            }
        }
    }

    /// How the link that its route ends in is crossed, if that is still where it was.
    pub(super) fn usable_link(&self, surface: &Surface<'_>) -> Option<Traversal> {
        let [.., from, to] = *self.route.ahead() else { return None };
        let mut jumps = surface.jumps.iter().filter(|jump| Some(jump.link) == self.route.link);
        jumps
            .find(|jump| (jump.from.at(), jump.to.at()) == (from.at, to.at))
            .map(|jump| jump.traversal)
    }
}
