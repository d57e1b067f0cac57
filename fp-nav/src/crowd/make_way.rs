//! Agents at rest make way for those that have somewhere to go.
//!
//! One that stands in a walker's way steps aside, or ahead between walls. Each agent in its own way then does the
//! same, in about the same direction and as fast, so a crowd of any depth parts, or leaves a pass
//! that it fills. A push along the line of centres would fade with each agent, and wedge them
//! between the walls.

use super::{
    agent::AgentStatus,
    neighbours::Neighbour,
    record::AgentRecord,
    retreat::GAP,
    right_of_way::{LEADER, Rank},
    settings::CrowdSettings,
    surroundings::{Activity, Party, Surroundings},
};
use crate::{
    plane::{NONE, UNIT, Xz, root, square},
    surface::Surface,
};
use core::cmp::Reverse;

/// One that must give up only a short distance moves at this many times that a second.
const NUDGE_RATE: i64 = 4;
/// One that overlaps the spot where a walker is about to stop leaves it at this rate.
const CLEARING_RATE: i64 = 16;
/// With this many radii of room beside it, it steps straight aside. With less, it also goes ahead.
const ROOM_RADII: i64 = 24;

impl AgentRecord {
    /// Whether it has no wish to go anywhere.
    pub(super) fn is_resting(&self) -> bool {
        matches!(self.status, AgentStatus::Idle | AgentStatus::Arrived | AgentStatus::Unreachable)
    }

    /// Finds whom an agent at rest makes way for, and gives the velocity at which it does.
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
            let theirs = &activities[other.slot as usize];
            let Some(velocity) =
                self.asked_by(surface, (own, activity), (other, theirs), activities)
            else {
                continue;
            };
            // Between two streams it obeys one, or each would hold it in the way of the other.
            let (precedence, best) =
                (theirs.precedence(activities), cause.map(|it: (_, _, _)| it.0));
            let stream = |(rank, _): (Rank, u8)| Rank { stalled: Reverse(None), ..rank };
            if Some(stream(precedence)) > best.map(stream) {
                (sum, speed, cause) = (Xz::ZERO, 0, None);
            }
            if Some(stream(precedence)) >= best.map(stream) {
                (sum, speed) = (sum + velocity, speed.max(velocity.length()));
                cause = cause.max(Some((precedence, other.vertex.at, other.slot)));
            }
        }
        self.inherit(cause.map(|it| &activities[it.2 as usize]));
        let ((rank, _), pusher, slot) = cause?;
        self.leave_place(rank.has_order);
        let leader = activities[slot as usize].leader(activities);
        // Its leader may be far back, around a bend.
        let is_pusher = |it: &&&Neighbour| {
            let theirs = &activities[it.slot as usize];
            (theirs.yielding > 0 || !theirs.is_resting)
                && it.intent.dot(own.vertex.at - it.vertex.at) > 0
        };
        let pusher = near.iter().find(is_pusher).map_or(pusher, |it| it.vertex.at);
        let way = self.way_along(surface, sum.unit(), pusher, leader.is_stalled || leader.insists);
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
        let wait = match self.borrowed_claim.level() {
            // Those that make way for its return wait for it, and not it for them.
            0 if !seen.has_passer && self.is_returning() => 0,
            0 if !seen.has_passer => self.lane.max(seen.wait),
            _ => most,
        };
        if seen.has_passer {
            // To wait uses up none of its routes.
            self.detours = 0;
        }
        self.lane = wait.min(most).saturating_sub(1);
        wait > 0
    }

    /// The velocity that one neighbour asks of it.
    fn asked_by(
        &self,
        surface: &Surface<'_>,
        (own, activity): Party<'_>,
        (other, theirs): Party<'_>,
        activities: &[Activity],
    ) -> Option<Xz> {
        if activity.is_returning && !theirs.leader(activities).rank.has_order {
            return None;
        }
        // Those with one goal gather there, and a chaser means to meet its quarry. One of a lower
        // priority must first try to get around.
        let is_steered = theirs.status == AgentStatus::Steering;
        let is_held_up = theirs.is_stalled
            || is_steered
                && 4 * other.velocity.length_squared() < theirs.preferred.length_squared();
        let is_walker = theirs.is_under_way()
            && (is_steered || !(activity.is_settled() && theirs.goal == activity.goal))
            && theirs.quarry != own.slot
            && (other.priority >= own.priority || is_held_up || activity.yielding > 0);
        // Members of a formation exchange places instead.
        let is_fellow = theirs.goal == activity.goal
            && theirs.place != Xz::ZERO
            && activity.place != Xz::ZERO
            && other.radius == own.radius;
        let is_walker = is_walker || theirs.is_returning && theirs.yielding == 0 && !is_fellow;
        let (velocity, reach) = match theirs.level() {
            LEADER if is_walker => (theirs.preferred, theirs.last_leg),
            LEADER | 1 => return None,
            _ if is_walker => (other.intent, i64::MAX),
            _ if theirs.yielding > 0
                && (activity.yielding == 0
                    || theirs.precedence(activities) >= activity.precedence(activities)) =>
            {
                (other.intent, i64::MAX)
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
        if theirs.status == AgentStatus::Moving && free < reach && reach < i64::from(touching / 2) {
            // To step aside of one that stops so soon would gain little room, and that slowly.
            let from_end = offset - heading.times(reach);
            let overlap = i64::from(width) - from_end.length();
            return (overlap > 0)
                .then(|| from_end.unit().times((overlap * CLEARING_RATE).min(top)));
        }
        let full = velocity.length();
        // The gap that is left to loosen a jam must not use up the push.
        let slack =
            if theirs.leader(activities).is_jammed() { i64::from(touching) / GAP } else { 0 };
        let absorbed =
            (free - slack).max(0) * top / i64::from(touching) * if is_walker { 1 } else { 6 } / 5;
        // A firm push grows again where it is held up, or it would not reach the far side of a crowd.
        let is_held_up = !is_walker && full > top / 8 && other.velocity.along(heading) < full / 2;
        let speed = (full - absorbed + if is_held_up { full / 4 } else { 0 })
            .min((reach - free).saturating_mul(NUDGE_RATE));
        if speed <= 0 {
            return None;
        }
        let way = if is_walker {
            let (side, enough) = (
                if aside > 0 { heading.left() } else { -heading.left() },
                ROOM_RADII * i64::from(own.radius),
            );
            let room = surface.walk_by(self.spot, side.times(enough)).at().distance(own.vertex.at);
            // One that went ahead of a free walker in the open would be carried along by the stream.
            let is_slow = theirs.is_stalled || other.claim != NONE;
            let onward = if is_slow { enough } else { enough - room };
            heading.times(4 * onward * i64::from(UNIT) / enough)
                + side.times((enough + 7 * room) * i64::from(UNIT) / enough)
        } else {
            heading.times(UNIT.into()) + offset.unit().times((UNIT / 4).into())
        };
        Some(way.unit().times(speed.min(top)))
    }

    /// A unit direction, turned along the wall that it leads into. In a jam, a nook is no way out,
    /// so it looks farther ahead.
    fn way_along(&self, surface: &Surface<'_>, way: Xz, pusher: Xz, is_jam: bool) -> Xz {
        let radius = self.agent.radius;
        let (reach, enough) = if is_jam { (4 * radius, 3 * radius) } else { (radius, radius / 3) };
        let clearance = self.agent.clearance(surface.mesh);
        let moved =
            surface.slide_clear(self.spot, way.times(reach.into()), clearance) - self.spot.at();
        if moved.length_squared() > square(enough) {
            moved.unit()
        } else {
            self.way_from(surface, pusher)
        }
    }
}
