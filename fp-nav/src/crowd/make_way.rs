//! Agents at rest make way for those that have somewhere to go.
//!
//! One that stands in a walker's way steps aside and ahead. Each agent in its own way then does the
//! same, in about the same direction and as fast, so a crowd of any depth parts, or leaves a pass
//! that it fills. A push along the line of centres would fade with each agent, and wedge them
//! between the walls.

use super::{
    agent::AgentStatus,
    neighbours::Neighbour,
    record::{AgentRecord, Setback},
    settings::CrowdSettings,
    surroundings::{Activity, Party, Surroundings},
};
use crate::{
    plane::{UNIT, Xz, root, square},
    surface::Surface,
};

/// The `yielding` of an agent that makes way for a walker itself.
const FIRST: u8 = u8::MAX;
/// One that must give up only a short distance moves at this many times that a second.
const NUDGE_RATE: i64 = 4;
/// With this many radii of room beside it, it steps aside twice as fast as ahead. With less, it goes
/// more ahead.
const ROOM_RADII: i64 = 24;

impl Activity {
    /// An arbitrary rank that all walkers with one goal share, and those that make way for them.
    pub(super) fn stream_rank(&self) -> u8 {
        let mixed = (self.goal.x as u32).wrapping_mul(0x85eb_ca6b) ^ self.goal.z as u32;
        if self.is_resting { self.yields_to } else { (mixed.wrapping_mul(0x9e37_79b9) >> 24) as u8 }
    }
}

impl AgentRecord {
    /// Whether it has no wish to go anywhere.
    pub(super) fn is_resting(&self) -> bool {
        matches!(self.status, AgentStatus::Idle | AgentStatus::Arrived | AgentStatus::Unreachable)
    }

    /// Updates the `retreat` of an agent at rest, and gives the velocity at which it makes way.
    pub(super) fn make_way(
        &mut self,
        surface: &Surface<'_>,
        own: &Neighbour,
        near: &[&Neighbour],
        activities: &[Activity],
    ) -> Option<Xz> {
        let activity = &activities[own.slot as usize];
        let (mut sum, mut speed, mut cause) = (Xz::ZERO, 0, None);
        for &other in near.iter().filter(|it| own.can_move && it.avoids & own.layers != 0) {
            let theirs = (other, &activities[other.slot as usize]);
            let Some((level, velocity)) = self.asked_by(surface, (own, activity), theirs) else {
                continue;
            };
            // Between two streams it obeys one, or each would hold it in the way of the other.
            let (rank, best) = (theirs.1.stream_rank(), cause.map_or(0, |it: (u8, u8, Xz)| it.0));
            if rank > best {
                (sum, speed) = (Xz::ZERO, 0);
            }
            if rank >= best {
                (sum, speed) = (sum + velocity, speed.max(velocity.length()));
                cause = cause.max(Some((rank, level, other.vertex.at)));
            }
        }
        (self.room, self.retreat) = cause.map_or((0, 0), |it| (it.0, it.1));
        let way = self.way_along(surface, sum.unit(), cause?.2);
        self.setback = Setback::Displaced;
        Some(way.times(speed))
    }

    /// Counts down the wait before it goes back, which it keeps in `lane`. The wait spreads through
    /// a crowd, or those out of sight of the traffic would press back into its way.
    pub(super) fn wait_for_traffic(
        &mut self,
        seen: &Surroundings<'_>,
        settings: &CrowdSettings,
    ) -> bool {
        let most = settings.patience_ticks().div_ceil(2).min(u16::MAX.into()) as u16;
        let wait =
            if seen.has_passer || self.retreat > 0 { most } else { self.lane.max(seen.wait) };
        self.lane = wait.min(most).saturating_sub(1);
        wait > 0
    }

    /// The level of yielding and the velocity that one neighbour asks of it.
    fn asked_by(
        &self,
        surface: &Surface<'_>,
        (own, activity): Party<'_>,
        (other, theirs): Party<'_>,
    ) -> Option<(u8, Xz)> {
        // Those with one goal gather there, and a chaser means to meet its quarry. One of a lower
        // priority must first try to get around.
        let is_walker = theirs.status == AgentStatus::Moving
            && !(activity.is_settled() && theirs.goal == activity.goal)
            && theirs.quarry != own.slot
            && (other.priority >= own.priority || theirs.is_stalled || activity.yielding > 0);
        let (level, velocity, reach) = match theirs.yielding {
            _ if is_walker && theirs.retreat > 0 => (FIRST, other.intent, i64::MAX),
            _ if is_walker => (FIRST, theirs.preferred, theirs.last_leg),
            // One less with each agent, so that a ring of them cannot keep each other going.
            level
                if level > 1
                    && (theirs.yields_to, level) > (activity.yields_to, activity.yielding) =>
            {
                (level - 1, other.intent, i64::MAX)
            }
            _ => return None,
        };
        let (offset, touching) = (own.vertex.at - other.vertex.at, own.radius + other.radius);
        let (heading, width, top) =
            (velocity.unit(), touching + touching / 32, i64::from(self.agent.speed));
        let (ahead, aside) = (offset.along(heading), offset.along(heading.left()));
        if ahead <= 0 || aside.abs() >= i64::from(width) {
            return None;
        }
        // How far the other can go before they all but touch. Such gaps use up a slight push.
        let free = (ahead - root(square(width) - aside * aside)).max(0);
        let full = velocity.length();
        let absorbed = free * top / i64::from(touching) * if is_walker { 3 } else { 6 } / 5;
        // A firm push grows again where it is held up, or it would not reach the far side of a crowd.
        let is_held_up = !is_walker && full > top / 8 && other.velocity.along(heading) < full / 2;
        let speed = (full - absorbed + if is_held_up { full / 4 } else { 0 })
            .min((reach - free).saturating_mul(NUDGE_RATE));
        if speed <= 0 {
            return None;
        }
        let turn = if is_walker {
            let (side, enough) = (
                if aside > 0 { heading.left() } else { -heading.left() },
                ROOM_RADII * i64::from(own.radius),
            );
            let room = surface.walk_by(self.spot, side.times(enough)).at().distance(own.vertex.at);
            side.times(i64::from(UNIT) / 4 + i64::from(UNIT) * 7 / 4 * room / enough)
        } else {
            offset.unit().times((UNIT / 4).into())
        };
        Some((level, (heading.times(UNIT.into()) + turn).unit().times(speed.min(top))))
    }

    /// A unit direction, turned along the wall that it leads into.
    fn way_along(&self, surface: &Surface<'_>, way: Xz, pusher: Xz) -> Xz {
        let (radius, clearance) = (self.agent.radius, self.agent.clearance(surface.mesh));
        let moved =
            surface.slide_clear(self.spot, way.times(radius.into()), clearance) - self.spot.at();
        if moved.length_squared() > square(radius / 3) {
            moved.unit()
        } else {
            self.way_from(surface, pusher)
        }
    }
}
