//! What an agent wants this tick, and what it learns from its neighbours besides how to avoid them.

use super::{
    agent::AgentStatus,
    chase::Ring,
    counterflow::shift_for,
    neighbours::Neighbour,
    orders::{Order, Pursuit},
    record::AgentRecord,
    right_of_way::{LEADER, Rank},
    route::RouteEnd,
    settings::{Crowd, CrowdSettings},
};
use crate::{
    plane::{FINE, NONE, Xz, gap_squared, square},
    surface::Surface,
};

/// An agent, with what it was doing when the tick began.
pub(super) type Party<'a> = (&'a Neighbour, &'a Activity);

/// What an agent was doing when the tick began.
#[derive(Clone, Copy, Default)]
pub(super) struct Activity {
    /// The velocity that it would take if it were alone.
    pub(super) preferred: Xz,
    /// The unit direction in which its route leads, or zero without one.
    pub(super) heading: Xz,
    /// The next point of its route, or zero without one.
    pub(super) waypoint: Xz,
    pub(super) goal: Xz,
    /// Its place in a formation, or zero.
    pub(super) place: Xz,
    pub(super) status: AgentStatus,
    pub(super) is_resting: bool,
    /// See [`Route::turn`](super::route::Route::turn).
    pub(super) turn: i8,
    /// Whether it has made no progress for half its patience.
    pub(super) is_stalled: bool,
    /// Whether it has stalled or is at rest, in every other quarter of a patience. All share that clock.
    pub(super) is_off_turn: bool,
    /// See [`AgentRecord::is_loosening`].
    pub(super) is_loosening: bool,
    pub(super) rank: Rank,
    /// Whether those of a lower rank retreat from it.
    pub(super) insists: bool,
    /// Whether it has insisted for so long that those in its way must have nowhere to go.
    pub(super) is_overdue: bool,
    /// See [`AgentRecord::is_returning`].
    pub(super) is_returning: bool,
    /// The distance to where it stops, if no turn comes before that, or `i64::MAX`.
    pub(super) last_leg: i64,
    pub(super) jam_ticks: u16,
    /// How wide of its next corner it runs.
    lane: i32,
    /// How far to its right it must go to clear an oncoming stream.
    pub(super) shift: i32,
    /// Its [level](super::right_of_way::LEADER) as it [retreats](super::retreat), or 0.
    pub(super) retreat: u8,
    /// The same, for one at rest that [makes way](super::make_way).
    pub(super) yielding: u8,
    /// Whether it retreats against its route.
    pub(super) backs_off: bool,
    /// The slot of the walker that it gives way to, or its own.
    pub(super) leader: u32,
    /// The ticks for which one at rest still waits for traffic to pass.
    wait: u16,
    /// The slot of the agent that it follows, or [`NONE`].
    pub(super) quarry: u32,
    pub(super) ring: Ring,
}

impl Activity {
    pub(super) fn of(
        slot: u32,
        record: &AgentRecord,
        pursuit: Option<&Pursuit>,
        surface: &Surface<'_>,
        crowd: &Crowd,
    ) -> Self {
        let settings = &crowd.settings;
        let heading = record.heading(surface);
        let preferred = match pursuit {
            Some(pursuit) if record.order == Order::Steer => {
                pursuit.velocity.clamp_length(record.agent.speed)
            }
            _ if record.status == AgentStatus::Moving || record.is_returning() => {
                record.preferred_velocity(heading, settings)
            }
            _ => record.idle_velocity(),
        };
        let is_stalled =
            !record.is_resting() && record.waited >= settings.patience_ticks().div_ceil(2);
        let is_resting = record.is_resting();
        Self {
            preferred,
            heading,
            waypoint: record.route.ahead().first().map_or(Xz::ZERO, |it| it.at),
            goal: record.goal.at,
            place: if record.has_own_place() { record.place } else { Xz::ZERO },
            status: record.status,
            turn: record.route.turn(),
            is_stalled,
            is_off_turn: (is_stalled || is_resting)
                && crowd.tick / settings.patience_ticks().div_ceil(4) % 2 == 1,
            is_loosening: record.is_loosening(settings),
            rank: record.rank(slot, is_stalled),
            backs_off: record.borrowed_claim.backs_off(),
            insists: record.insists(),
            is_overdue: is_stalled && record.is_overdue(settings),
            is_returning: record.is_returning(),
            is_resting,
            retreat: if is_resting { 0 } else { record.borrowed_claim.level() },
            leader: record.borrowed_claim.leader().unwrap_or(slot),
            wait: if is_resting { record.lane } else { 0 },
            yielding: if is_resting { record.borrowed_claim.level() } else { 0 },
            last_leg: match record.route.ahead() {
                // It does not push off one that has taken its place.
                [end] if is_resting => {
                    end.at.distance(record.spot.at()) - 2 * i64::from(record.agent.radius)
                }
                [end] if record.route.end != RouteEnd::More => end.at.distance(record.spot.at()),
                _ => i64::MAX,
            },
            jam_ticks: record.jam_ticks,
            lane: record.lane(),
            shift: record.shift(),
            quarry: pursuit.and_then(|it| it.target).map_or(NONE, |id| id.index()),
            ring: pursuit.map_or(Ring::Away, |it| it.ring(record.order, settings)),
        }
    }

    /// Whether it has stalled though it insists.
    pub(super) fn is_jammed(&self) -> bool {
        self.is_stalled && self.insists
    }

    /// Whether an order has it on the move, along a route or by a velocity.
    pub(super) fn is_under_way(&self) -> bool {
        self.status == AgentStatus::Moving
            || self.status == AgentStatus::Steering && self.preferred != Xz::ZERO
    }

    pub(super) fn is_settled(&self) -> bool {
        matches!(self.status, AgentStatus::Arrived | AgentStatus::Unreachable)
    }
}

pub(super) struct Surroundings<'a> {
    /// The slot of the agent that it chases, and so must not dodge, or [`NONE`].
    pub(super) quarry: u32,
    /// The status of an agent close by that has settled at the same goal.
    pub(super) settled_mate: Option<AgentStatus>,
    /// Whether it is up against the [ring](super::chase) around its quarry.
    pub(super) is_behind_ring: bool,
    /// Whether it is up against an agent that cannot move and stands on its goal.
    pub(super) is_goal_taken: bool,
    /// The nearest agent that cannot move and is in the way to the next waypoint.
    pub(super) blocker: Option<&'a Neighbour>,
    /// The fewest ticks without progress of itself and the neighbours that it may be waiting for.
    pub(super) jam_ticks: u16,
    /// How many of its neighbours have a route, if it has one too.
    pub(super) walkers: u8,
    /// Whether a neighbour is on the move to make room.
    pub(super) is_given_way: bool,
    /// The lane that leaves room for those abreast of it on the inside of the turn.
    pub(super) lane: i64,
    /// How far to its right it must go to clear an oncoming stream.
    pub(super) shift: i64,
    /// Whether it has no route, and an agent is near that has one, or waits for one to pass.
    pub(super) has_traffic: bool,
    /// Whether it has no route, and an agent is near that has one to another goal.
    pub(super) has_passer: bool,
    /// If it has no route, the longest that a neighbour at rest still waits for traffic to pass.
    pub(super) wait: u16,
    /// Whether it faces a walker with another goal, and one of the two has stalled.
    pub(super) is_opposed: bool,
    /// Whether that is so, or it or such a walker retreats, or those at rest have stalled it.
    pub(super) is_contested: bool,
    /// Whether a neighbour insists or gives way, so that it may have to [retreat](super::retreat).
    pub(super) has_jam: bool,
    /// The slot of the nearest member of its formation whose place it wants.
    pub(super) partner: Option<u32>,
}

impl<'a> Surroundings<'a> {
    pub(super) fn of(
        own: &Neighbour,
        record: &AgentRecord,
        near: &[&'a Neighbour],
        activities: &[Activity],
        settings: &CrowdSettings,
    ) -> Self {
        let (activity, at) = (&activities[own.slot as usize], own.vertex.at);
        let mut seen = Self {
            quarry: activity.quarry,
            settled_mate: None,
            is_behind_ring: false,
            is_goal_taken: false,
            blocker: None,
            jam_ticks: activity.jam_ticks,
            walkers: 0,
            is_given_way: false,
            lane: 0,
            shift: 0,
            has_traffic: false,
            has_passer: false,
            wait: 0,
            is_contested: activity.retreat > 0,
            has_jam: false,
            is_opposed: false,
            partner: None,
        };
        let waypoint =
            record.route.on_foot().first().filter(|_| !activity.is_resting).map(|it| it.at);
        for &other in near {
            let (offset, touching) = (other.vertex.at - at, own.radius + other.radius);
            let (theirs, distance) = (&activities[other.slot as usize], offset.length_squared());
            let is_close = is_up_against(distance, touching);
            let is_mate = theirs.goal == activity.goal;
            seen.is_opposed |= (theirs.is_stalled || activity.is_stalled)
                && !is_mate
                && offset.dot(activity.heading) > 0
                && offset.dot(theirs.heading) < 0
                && activity.heading.dot(theirs.heading) <= 0;
            seen.is_contested |= seen.is_opposed
                || !is_mate && theirs.retreat > 0
                || theirs.yielding > 0 && activity.is_stalled;
            seen.has_jam |= theirs.insists || theirs.level() < LEADER;
            if is_mate
                && activity.place != Xz::ZERO
                && theirs.place != Xz::ZERO
                && other.can_move
                && other.radius == own.radius
                && record.wants_place(offset, theirs.place, settings)
            {
                seen.partner = seen.partner.or(Some(other.slot));
            }
            let from_goal = (other.vertex.at - activity.goal).length_squared();
            let Some(waypoint) = waypoint else {
                seen.has_traffic |= theirs.is_under_way() || theirs.wait > 0;
                seen.wait = seen.wait.max(theirs.wait);
                seen.has_passer |=
                    theirs.is_under_way() && (!is_mate || theirs.status == AgentStatus::Steering);
                seen.is_goal_taken |= !other.can_move && from_goal < square(touching);
                if is_mate && theirs.is_settled() {
                    seen.settled_mate = Some(theirs.status);
                }
                continue;
            };
            if record.goal_has_moved && from_goal < square(other.radius) && seen.quarry == NONE {
                seen.quarry = other.slot;
            }
            if is_close && is_mate && theirs.is_settled() {
                seen.settled_mate = Some(theirs.status);
            }
            let is_in_the_way = || {
                offset.dot(activity.heading) > 0
                    && gap_squared(at, waypoint, other.vertex.at) < square(touching)
            };
            seen.is_behind_ring |= theirs.ring == Ring::Joined
                && theirs.quarry == activity.quarry
                && is_close
                && is_in_the_way();
            if !other.can_move && other.slot != seen.quarry {
                seen.is_goal_taken |= is_close && from_goal < square(touching);
                seen.blocker = seen.blocker.or(is_in_the_way().then_some(other));
            }
            if theirs.status == AgentStatus::Moving && other.slot != seen.quarry {
                seen.shift = seen.shift.max(shift_for((own, activity), (other, theirs)));
            }
            seen.is_given_way |= (theirs.yielding > 0
                || theirs.shift > 0
                || theirs.retreat > 0 && theirs.leader(activities).goal != theirs.goal)
                && other.velocity.length_squared() > square(record.agent.speed / 8);
            if theirs.status != AgentStatus::Moving {
                continue;
            }
            seen.walkers += 1;
            // Those that chase it, or close up behind it, must not hide that it is wedged.
            if theirs.jam_ticks < seen.jam_ticks
                && theirs.quarry != own.slot
                && !(!theirs.backs_off
                    && activity.goes_with(theirs)
                    && activity.lead_of(theirs, offset) < 0)
            {
                seen.jam_ticks = theirs.jam_ticks;
            }
            if distance <= square(2 * touching) {
                seen.lane = seen.lane.max(lane_beside(activity, theirs, offset, touching));
            }
        }
        seen
    }
}

/// Whether two agents all but touch. `touching` is the sum of their radii.
pub(super) fn is_up_against(distance_squared: i64, touching: i32) -> bool {
    distance_squared <= square(touching + touching / 4)
}

/// A neighbour's lane plus the distance between the two, if it is on the inside of the same turn.
fn lane_beside(own: &Activity, other: &Activity, offset: Xz, touching: i32) -> i64 {
    // Within 60° of each other.
    let is_alike = own.heading.along(other.heading) > 1 << (FINE - 1);
    if own.turn == 0 || own.turn != other.turn || !is_alike {
        return 0;
    }
    let inward = offset.along(own.heading.left()) * i64::from(own.turn);
    if inward < i64::from(touching / 4) || offset.along(own.heading).abs() > i64::from(touching) {
        return 0;
    }
    i64::from(other.lane) + inward.min((touching + touching / 4).into())
}
