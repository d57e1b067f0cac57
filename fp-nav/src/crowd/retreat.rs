//! Backing out of a passage that has no room for two abreast.
//!
//! Of two agents that have stalled face to face there, one retreats for as long as the other
//! follows it. Each agent in its way retreats from it in turn, so a file of any length backs off
//! together. Pushing alone would not do: it fades along a file, and at a bend it leads into the wall.

use super::{
    agent::AgentStatus,
    neighbours::Neighbour,
    record::{AgentRecord, HOPS},
    settings::CrowdSettings,
    surroundings::{Activity, Party},
};
use crate::{
    plane::{Xz, square},
    polygon::Location,
    surface::Surface,
};
use core::cmp::Reverse;

/// The `retreat` of an agent in the tick in which it takes over from one that cannot get away.
const TAKING_OVER: u8 = u8::MAX;
/// That of the agent that faces the oncoming one.
const FRONT: u8 = u8::MAX - 1;
/// After this many periods of patience without progress, the one that goes first retreats instead.
const TAKE_OVER_AFTER: u32 = 4;
/// The sine and cosine of 45°.
const EIGHTH_TURN: (i64, i64) = (759_250_125, 759_250_125);

impl AgentRecord {
    /// Updates its `retreat`, and gives the velocity at which it backs off, if it must.
    pub(super) fn back_off(
        &mut self,
        surface: &Surface<'_>,
        own: &Neighbour,
        near: &[&Neighbour],
        activities: &[Activity],
        settings: &CrowdSettings,
    ) -> Option<Xz> {
        let activity = &activities[own.slot as usize];
        // Only the nearest counts, or it would not notice when that one takes over.
        let is_oncoming = |it: &&&Neighbour| {
            let theirs = &activities[it.slot as usize];
            theirs.status == AgentStatus::Moving
                && theirs.goal != activity.goal
                && !is_behind((it, theirs), (own, activity))
        };
        let pursuer = (self.retreat >= FRONT).then(|| near.iter().find(is_oncoming)).flatten();
        let cause = near.iter().filter(|_| self.status == AgentStatus::Moving).find_map(|&other| {
            let is_pursuer = pursuer.is_some_and(|it| it.slot == other.slot);
            let theirs = (other, &activities[other.slot as usize]);
            let retreat = self.retreat_from(surface, (own, activity), theirs, is_pursuer, settings);
            (retreat > 0).then_some((retreat, other))
        });
        if self.retreat >= FRONT && cause.is_none() {
            // Its patience starts anew, or it would take over again at once.
            self.waited = 0;
        }
        self.retreat = cause.map_or(0, |it| it.0);
        let (_, other) = cause?;

        // It slows to a crawl as the gap opens, and so keeps the other's pace.
        let ((gap, touching), speed) = (gap_between(own, other), i64::from(self.agent.speed));
        let speed = (2 * speed * (touching - gap) / touching).clamp(speed / 32, speed);
        Some(self.way_from(surface, other.vertex.at).times(speed))
    }

    /// A velocity that keeps a gap to those that retreat from it. One that is pressed into the outer
    /// corner of a bend cannot slip out of it.
    pub(super) fn leave_gap(
        &self,
        mut velocity: Xz,
        own: &Neighbour,
        near: &[&Neighbour],
        activities: &[Activity],
    ) -> Xz {
        for &other in near {
            let retreat = activities[other.slot as usize].retreat;
            if retreat > 0 && (self.retreat == 0 || retreat < self.retreat) {
                let ((gap, touching), speed) =
                    (gap_between(own, other), i64::from(self.agent.speed));
                let most = (speed * (4 * gap - touching) / touching).max(-speed / 4);
                let towards = (other.vertex.at - own.vertex.at).unit();
                velocity = (velocity - towards.times((velocity.along(towards) - most).max(0)))
                    .clamp_length(self.agent.speed);
            }
        }
        velocity
    }

    /// In a file that retreats, the rearmost goes first, and all go before those that advance.
    pub(super) fn claim_way_back(&mut self) {
        let claim = u32::from(self.retreat) * (HOPS + 1);
        if self.retreat > 0 && !self.is_resting() && !(1..claim).contains(&self.borrowed_claim) {
            self.borrowed_claim = claim;
        }
    }

    /// The `retreat` that one neighbour asks of it, or 0.
    fn retreat_from(
        &self,
        surface: &Surface<'_>,
        (own, activity): Party<'_>,
        (other, theirs): Party<'_>,
        is_pursuer: bool,
        settings: &CrowdSettings,
    ) -> u8 {
        if theirs.retreat == 0
            && self.retreat < FRONT
            && !(activity.is_stalled || theirs.is_stalled)
            && theirs.yielding == 0
        {
            return 0;
        }
        let (offset, touching) = (other.vertex.at - own.vertex.at, own.radius + other.radius);
        let is_close = offset.length_squared() <= square(2 * touching);
        // Where the other stands, unless a wall is between them.
        let spot = || {
            let spot = surface.slide(self.spot, other.vertex.at).0;
            (spot.at().distance(other.vertex.at) < i64::from(touching)).then_some(spot)
        };
        let needed = touching + touching / 8 + activity.clearance + theirs.clearance;
        let is_narrow = |spot: Location| surface.is_narrower(spot, needed);
        if theirs.retreat > 0 && is_behind((own, activity), (other, theirs)) {
            let is_in_its_way = is_close && spot().is_some();
            // One less with each agent, so that a ring of them cannot keep each other retreating.
            return if is_in_its_way { theirs.retreat.min(FRONT) - 1 } else { 0 };
        }
        // One at rest that another stream drives at it counts as the front of its file.
        if theirs.yielding > 0 {
            let is_driven_at_it =
                is_close && offset.dot(other.intent) < 0 && offset.dot(activity.heading) > 0;
            let is_outranked =
                theirs.yields_to > activity.stream_rank() || theirs.goal == activity.goal;
            let is_jammed = activity.is_stalled && is_outranked;
            return if is_driven_at_it && (is_jammed || self.retreat > 0) && spot().is_some() {
                FRONT - 1
            } else {
                0
            };
        }
        let is_head_on =
            is_close && offset.dot(activity.heading) > 0 && offset.dot(theirs.heading) < 0;
        if theirs.retreat == FRONT
            && self.retreat < FRONT
            && is_head_on
            && activity.is_stalled
            && self.waited.is_multiple_of(TAKE_OVER_AFTER * settings.patience_ticks())
        {
            return TAKING_OVER;
        }

        // Those with one goal, and a chaser and its quarry, do not mean to pass each other.
        if theirs.status != AgentStatus::Moving
            || theirs.goal == activity.goal
            || activity.quarry == other.slot
            || theirs.quarry == own.slot
        {
            return 0;
        }
        if self.retreat >= FRONT {
            let is_followed = is_pursuer
                && (theirs.retreat == 0 || self.retreat == TAKING_OVER)
                && offset.along(theirs.heading) < offset.length() / 2
                && spot().is_some_and(|it| is_narrow(it) || is_narrow(self.spot));
            return if is_followed { FRONT } else { 0 };
        }

        if !is_head_on || !(activity.is_stalled || theirs.is_stalled) || theirs.retreat > 0 {
            return 0;
        }
        let Some(spot) = spot() else { return 0 };
        // One that is in the passage goes before one that wants to enter it, and one that will
        // leave it before one that will stay there and block it.
        let narrow = [self.spot, spot].map(is_narrow);
        let stays = |it: &Activity| {
            it.end.and_then(|end| surface.nearest(end.into())).is_some_and(is_narrow)
        };
        let rank = |is_narrow: bool, (body, activity): Party<'_>| {
            (!is_narrow, stays(activity), Reverse(body.priority), activity.remaining, body.slot)
        };
        let loses = rank(narrow[0], (own, activity)) > rank(narrow[1], (other, theirs));
        if loses && narrow[1] { FRONT } else { 0 }
    }

    /// The unit direction in which the walls let it get farthest from a point.
    pub(super) fn way_from(&self, surface: &Surface<'_>, point: Xz) -> Xz {
        let (at, reach) = (self.spot.at(), 4 * self.agent.radius);
        let clearance = self.agent.clearance(surface.mesh);
        let away = (at - point).unit().times(reach.into());
        let half_right = away.turned_right(EIGHTH_TURN);
        let ends = [away, half_right, half_right.left(), -away.left(), away.left()]
            .map(|way| surface.slide_clear(self.spot, way, clearance));
        let moves = ends.into_iter().filter(|it| it.distance(at) > i64::from(reach / 4));
        let best = moves.min_by_key(|&it| Reverse((it - point).length_squared()));
        best.map_or(away, |it| it - at).unit()
    }
}

/// Whether one agent comes after another in a file, which may bend between the two.
fn is_behind((own, activity): Party<'_>, (other, theirs): Party<'_>) -> bool {
    let offset = other.vertex.at - own.vertex.at;
    let (towards, away) = (offset.along(activity.heading), offset.along(theirs.heading));
    towards + away > 0 && (activity.goal == theirs.goal || towards.min(away) > -offset.length() / 2)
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

    /// Whether walls are less than `width` apart on a line through a location. It tries four lines,
    /// so it may take them to be a twelfth farther apart than they are.
    fn is_narrower(&self, location: Location, width: i32) -> bool {
        let along = Xz::new(width, 0);
        let diagonal = along.turned_right(EIGHTH_TURN);
        [along, along.left(), diagonal, diagonal.left()].into_iter().any(|way| {
            let [a, b] = [way, -way].map(|it| self.walk_by(location, it).at());
            a.distance(b) < i64::from(width - width / 64)
        })
    }
}
