//! Backing off for a walker that has the [right of way](super::right_of_way).
//!
//! A walker *insists* when it meets others in a passage for one, or is wedged anywhere. One of a
//! lower rank that is in its way retreats from it, and each in the way of that one in turn, so a
//! file of any length backs off together. Pushing alone would not do: it fades along a file, and at
//! a bend it leads into the wall.

use super::{
    linear_program::HalfPlane,
    neighbours::{MAX_NEIGHBOURS, Neighbour},
    record::AgentRecord,
    right_of_way::{LEADER, Passage},
    settings::CrowdSettings,
    surroundings::{Activity, Party},
};
use crate::{
    plane::{FINE, Xz, square},
    polygon::Location,
    surface::Surface,
};
use core::cmp::Reverse;
use smallvec::SmallVec;

/// After this many periods of patience without progress, a leader's turn is over.
const TURN_SPELLS: u32 = 4;
/// The gap in a retreat is the sum of the radii over this.
pub(super) const GAP: i64 = 8;

impl AgentRecord {
    pub(super) fn insists(&self) -> bool {
        self.passage != Passage::Outside || self.is_wedged()
    }

    /// True for one tick at the end of each turn.
    pub(super) fn is_overdue(&self, settings: &CrowdSettings) -> bool {
        self.waited.is_multiple_of(TURN_SPELLS * settings.patience_ticks())
    }

    /// Finds whom it retreats from, and gives the velocity that it wants instead.
    pub(super) fn back_off(
        &mut self,
        surface: &Surface<'_>,
        own: &Neighbour,
        near: &[&Neighbour],
        activities: &[Activity],
        wanted: Xz,
    ) -> Xz {
        let activity = &activities[own.slot as usize];
        let parties = near.iter().map(|&it| (it, &activities[it.slot as usize]));
        let pushers = parties.filter(|&(other, theirs)| {
            let leader = theirs.leader(activities);
            theirs.level() > 1
                && theirs.leader != own.slot
                && (leader.insists || theirs.yielding > 0 && activity.is_stalled)
                && theirs.precedence(activities) > (activity.rank, LEADER)
                && self.is_in_way(surface, (own, activity), (other, theirs), leader)
        });
        let pushers: SmallVec<[_; MAX_NEIGHBOURS]> = pushers.collect();
        let best = pushers.iter().map(|it| it.1).max_by_key(|it| it.precedence(activities));
        self.inherit(best);
        // The highest level may reach past another agent.
        let nearest = pushers.iter().find(|it| best.is_some_and(|best| best.leader == it.1.leader));
        let Some(&(other, theirs)) = nearest else { return wanted };
        // One that leads the way only passes the rank on.
        if (other.vertex.at - own.vertex.at).dot(activity.heading) <= 0
            && way_of((other, theirs)).dot(activity.heading) > 0
            || rounds_corner_with((own, activity), (other, theirs))
        {
            return wanted;
        }
        self.borrowed_claim.back_off();
        let leader = theirs.leader(activities);
        if leader.is_overdue && leader.goal != activity.goal && !theirs.backs_off {
            self.borrowed_claim.promote_over(leader.rank);
            // Its turn begins.
            self.waited = 1;
        }
        // It slows to a crawl as the gap opens, and so keeps the other's pace.
        let ((gap, touching), speed) = (gap_between(own, other), i64::from(self.agent.speed));
        let speed = (2 * speed * (touching - gap) / touching).clamp(speed / 32, speed);
        self.way_from(surface, other.vertex.at).times(speed)
    }

    /// Whether it is close to another, and where that one means to go.
    fn is_in_way(
        &self,
        surface: &Surface<'_>,
        (own, activity): Party<'_>,
        (other, theirs): Party<'_>,
        leader: &Activity,
    ) -> bool {
        let (offset, touching) = (own.vertex.at - other.vertex.at, own.radius + other.radius);
        // In the open a long reach would drive a whole army back.
        let reach =
            if theirs.rank.passage == Passage::Outside { touching * 5 / 4 } else { 2 * touching };
        // A chaser and its quarry do not mean to pass each other.
        if offset.length_squared() > square(reach)
            || activity.quarry == other.slot
            || theirs.quarry == own.slot
            || other.avoids & own.layers == 0
            || !own.can_move
        {
            return false;
        }
        let way = way_of((other, theirs));
        let (ahead, aside) = (offset.along(way), offset.along(way.left()).abs());
        let is_ahead = ahead > 0 && aside < i64::from(touching + touching / 16);
        // A passage may bend between the two.
        let comes_at_it = (leader.rank.passage != Passage::Outside || theirs.backs_off)
            && activity.goal != leader.goal
            && offset.dot(activity.heading) < 0
            && ahead > -offset.length() / 2;
        // How near it can get to the other, which a wall may keep it from.
        let nearest = || surface.slide(self.spot, other.vertex.at).0.at().distance(other.vertex.at);
        (is_ahead || comes_at_it) && nearest() < i64::from(touching + touching / 4)
    }

    /// The unit direction in which the walls let it get farthest from a point.
    pub(super) fn way_from(&self, surface: &Surface<'_>, point: Xz) -> Xz {
        let (at, reach) = (self.spot.at(), 4 * self.agent.radius);
        let clearance = self.agent.clearance(surface.mesh);
        let away = (at - point).unit().times(reach.into());
        let ends = away
            .compass()
            .into_iter()
            .take(5)
            .map(|way| surface.slide_clear(self.spot, way, clearance));
        let moves = ends.into_iter().filter(|it| it.distance(at) > i64::from(reach / 4));
        // The length of the move counts too, or a nook would beat a passage that turns back.
        let best = moves.min_by_key(|it| Reverse(it.distance(point) + it.distance(at)));
        best.map_or(away, |it| it - at).unit()
    }
}

/// The unit direction in which an agent wants those ahead of it to go.
fn way_of((body, activity): Party<'_>) -> Xz {
    match activity.yielding {
        0 if activity.backs_off => -activity.heading,
        0 => activity.heading,
        _ => body.intent.unit(),
    }
}

/// Whether two face each other only because of a hairpin. They go the same way if they have the
/// corner that the other is rounding on the same side.
fn rounds_corner_with((own, activity): Party<'_>, (other, theirs): Party<'_>) -> bool {
    let inward = (theirs.waypoint - own.vertex.at).along(activity.heading.left());
    !theirs.backs_off
        && activity.heading.along(theirs.heading) < -(1 << (FINE - 2))
        && inward * i64::from(theirs.turn) > i64::from(own.radius / 2)
        && (theirs.waypoint - other.vertex.at).length_squared() < square(own.radius + other.radius)
}

/// Whether one of two agents must [leave a gap](leave_gap) to the other. Walkers do in any retreat.
/// One that makes way at rest needs it to get out of a nook, or once it has failed to let its leader by.
pub(super) fn needs_gap([a, b]: [Party<'_>; 2], activities: &[Activity]) -> bool {
    if !a.1.is_resting && !b.1.is_resting {
        return a.1.retreat.max(b.1.retreat) > 0;
    }
    let is_caught = |(own, activity): Party<'_>, (other, theirs): Party<'_>| {
        if activity.yielding == 0 || theirs.is_resting && theirs.yielding == 0 {
            return false;
        }
        activity.leader(activities).is_jammed()
            || !theirs.is_resting
                && theirs.leader == activity.leader
                && theirs.level() > activity.level()
                && own.intent.dot(other.vertex.at - own.vertex.at) > 0
    };
    is_caught(a, b) || is_caught(b, a)
}

/// The half-plane that keeps a gap to one that is farther along a retreat. Without that slack, two
/// lock between the walls, and one that is pressed into the outer corner of a bend cannot slip out.
pub(super) fn leave_gap(pair: [Party<'_>; 2], speed: i32) -> Option<HalfPlane> {
    let [(own, activity), (other, theirs)] = pair;
    let offset = other.vertex.at - own.vertex.at;
    let is_behind = if activity.leader == theirs.leader && activity.level() != theirs.level() {
        activity.level() > theirs.level()
    } else {
        let leads = pair.map(|it| offset.along(way_of(it)));
        // Of two that block each other, a wall may keep either from backing out, so they take turns.
        let is_swapped = leads[0] > 0 && leads[1] < 0 && activity.is_off_turn && theirs.is_off_turn;
        ((leads[0] + leads[1], own.slot) > (0, other.slot)) != is_swapped
    };
    let ((gap, touching), speed) = (gap_between(own, other), i64::from(speed));
    let closing = (4 * speed * (gap - touching / GAP) / touching).max(-speed / 8);
    let normal = -offset.unit();
    let leaving = (-other.velocity.along(normal)).max(0);
    is_behind.then_some(HalfPlane { normal, bound: (-closing - leaving).max(-2 * speed) })
}

/// The gap between two agents, and the sum of their radii.
fn gap_between(a: &Neighbour, b: &Neighbour) -> (i64, i64) {
    let touching = i64::from(a.radius + b.radius);
    (a.vertex.at.distance(b.vertex.at) - touching, touching)
}

impl Surface<'_> {
    /// About where a move ends for an agent that keeps `clearance` from the walls.
    pub(super) fn slide_clear(&self, from: Location, by: Xz, clearance: i32) -> Xz {
        let end = self.slide(from, from.at().offset_in_range(by)).0;
        self.clear_of_walls(end, clearance).at()
    }
}
