//! Arriving in a crowd, and standing there.
//!
//! Agents with one goal cannot all stand on it. One that meets an agent which has settled there
//! settles too, once it is within the disc that those before it fill.

use super::{
    agent::{AgentStatus, EventKind},
    chase::Ring,
    neighbours::NeighbourGrid,
    record::{AgentRecord, Setback},
    route::{Route, RouteEnd},
    settings::CrowdSettings,
    surroundings::{Activity, Surroundings},
};
use crate::{
    plane::{Xz, root, square},
    surface::Surface,
};
use alloc::vec::Vec;
use core::cell::OnceCell;

/// An agent that is this many radii from where it settled has to go there again.
const AWAY_RADII: i32 = 4;
/// The sine and cosine of 75°.
const SKIRT: (i64, i64) = (1_037_154_959, 277_904_834);

/// The radius of the disc that agents cover, from the sum of their squared radii. As they come,
/// they fill about 60% of it.
pub(super) fn pack_radius(squares: i64) -> i64 {
    root(squares) * 13 / 10
}

/// The agents that have settled at one goal.
struct Pack {
    goal: Xz,
    /// The sums of their radii, and of the squares of those.
    radii: i64,
    squares: i64,
}

pub(super) struct Packs<'a> {
    grid: &'a NeighbourGrid,
    activities: &'a [Activity],
    /// In order of goal. Most ticks never need it.
    packs: OnceCell<Vec<Pack>>,
}

impl<'a> Packs<'a> {
    pub(super) fn new(grid: &'a NeighbourGrid, activities: &'a [Activity]) -> Self {
        Self { grid, activities, packs: OnceCell::new() }
    }

    fn at(&self, goal: Xz) -> Option<&Pack> {
        let packs = self.packs.get_or_init(|| {
            let all =
                self.grid.unsorted.iter().map(|it| (&self.activities[it.slot as usize], it.radius));
            let mut settled: Vec<_> =
                all.filter(|it| it.0.is_settled()).map(|it| (it.0.goal, it.1)).collect();
            settled.sort_unstable();
            let pack = |members: &[(Xz, i32)]| Pack {
                goal: members[0].0,
                radii: members.iter().map(|it| i64::from(it.1)).sum(),
                squares: members.iter().fold(0, |sum, it| square(it.1).saturating_add(sum)),
            };
            settled.chunk_by(|a, b| a.0 == b.0).map(pack).collect()
        });
        packs.binary_search_by_key(&goal, |it| it.goal).ok().map(|index| &packs[index])
    }

    /// The status with which a moving agent stops short of its goal, if it should.
    pub(super) fn settles(
        &self,
        record: &AgentRecord,
        activity: &Activity,
        seen: &Surroundings<'_>,
        settings: &CrowdSettings,
    ) -> Option<AgentStatus> {
        let (radius, has_place) = (i64::from(record.agent.radius), record.has_own_place());
        if record.is_pursuing() || record.needs_plan && record.goal_has_moved {
            return None;
        }
        if seen.is_goal_taken && !has_place && record.route.on_foot().len() == 1 {
            return Some(AgentStatus::Arrived);
        }
        let (status, pack) = (seen.settled_mate?, self.at(activity.goal)?);
        let (disc, patience) = (pack_radius(pack.squares), settings.patience_ticks());
        let near_enough = match record.waited {
            // One of a formation gives up only on a place that is taken, or that it cannot get to.
            waited if has_place && waited < patience * 3 / 4 => return None,
            waited if has_place && waited < 3 * patience => 3 * radius,
            // Between walls the pack is no disc, but at worst a line.
            waited if waited >= patience => 3 * pack.radii + 2 * radius,
            waited if record.is_packed() && waited < patience / 2 => 3 * radius + disc / 8,
            _ => disc + radius,
        };
        (record.remaining() <= near_enough).then_some(status)
    }

    /// Answers an order that an agent has already carried out: with the same event, or by setting off.
    pub(super) fn confirm(
        &self,
        record: &mut AgentRecord,
        seen: &Surroundings<'_>,
    ) -> Option<EventKind> {
        if self.holds(record, seen) {
            return Some(record.settled_event());
        }
        record.set_off();
        None
    }

    /// Whether a settled agent has no room to get nearer. Those that it settled behind may have left.
    fn holds(&self, record: &AgentRecord, seen: &Surroundings<'_>) -> bool {
        let (radius, pack) = (record.agent.radius, self.at(record.goal.at));
        if record.status == AgentStatus::Unreachable || record.has_own_place() || seen.is_goal_taken
        {
            return true;
        }
        let (radii, squares) =
            pack.map_or((0, 0), |it| (it.radii - i64::from(radius), it.squares - square(radius)));
        let reach = match seen.settled_mate {
            // Between walls the pack is no disc, but at worst a line.
            Some(_) => 3 * radii + 2 * i64::from(radius),
            None => 3 * pack_radius(squares),
        };
        let hint = if record.is_packed() && squares > 0 { record.place.length() } else { 0 };
        record.spot.at().distance(record.goal.at)
            <= reach + hint + i64::from(record.agent.arrival_distance)
    }
}

impl AgentRecord {
    /// Whether it is one of a formation.
    pub(super) fn has_own_place(&self) -> bool {
        self.place != Xz::ZERO && !self.is_packed()
    }

    /// Whether it goes back to where it arrived: in a formation, or on the very goal.
    pub(super) fn keeps_place(&self) -> bool {
        let is_on_goal =
            i64::from(self.beyond_route) << 8 <= i64::from(self.agent.arrival_distance);
        self.has_own_place() || self.place == Xz::ZERO && is_on_goal
    }

    /// One that a pack or a ring holds up skirts it, which fills its flanks and not its tail.
    pub(super) fn skirting(
        &self,
        surface: &Surface<'_>,
        activity: &Activity,
        seen: &Surroundings<'_>,
        settings: &CrowdSettings,
    ) -> Xz {
        let preferred = activity.preferred;
        let is_held_up = seen.settled_mate.is_some()
            && !self.has_own_place()
            && self.waited >= settings.patience_ticks() / 16;
        if !is_held_up && activity.ring != Ring::Seeking {
            return preferred;
        }
        let side = if preferred.cross(self.velocity) > 0 { -1 } else { 1 };
        let is_open = |way: &Xz| {
            let ahead =
                self.spot.at().offset_in_range(way.unit().times(8 * i64::from(self.agent.radius)));
            surface.location_in_sight(self.spot, ahead).is_some()
        };
        let ways = [side, -side].map(|side| preferred.turned_right((SKIRT.0 * side, SKIRT.1)));
        ways.into_iter().find(is_open).unwrap_or(preferred)
    }

    /// Ends its journey where it stands, as `Arrived` or `Unreachable`.
    pub(super) fn settle(&mut self, status: AgentStatus) -> EventKind {
        self.set_beyond_route(self.remaining());
        let place = self.route.ahead().last().filter(|_| self.route.end == RouteEnd::Goal);
        self.anchor = place.filter(|_| self.keeps_place()).map_or(self.spot.at(), |it| it.at);
        (self.status, self.route) = (status, Route::default());
        (self.guide, self.detours) = (0, 0);
        self.clear_jam();
        self.needs_plan &= status == AgentStatus::Unreachable;
        self.settled_event()
    }

    pub(super) fn settled_event(&self) -> EventKind {
        if self.status == AgentStatus::Arrived {
            EventKind::Arrived
        } else {
            EventKind::Unreachable
        }
    }

    /// Whether it has settled, and neither the game nor passers-by have moved it far since.
    pub(super) fn is_where_it_settled(&self) -> bool {
        let (at, is_displaced) = (self.spot.at(), self.setback == Setback::Displaced);
        let miss = match self.status {
            _ if self.is_pursuing() => return false,
            // It may have given up on the way back, so its anchor tells nothing.
            AgentStatus::Arrived if is_displaced => {
                let place = self.goal.at.offset_in_range(self.place);
                let in_pack = at.distance(self.goal.at)
                    - self.place.length()
                    - (i64::from(self.beyond_route) << 8);
                if self.keeps_place() { at.distance(place) } else { in_pack }
            }
            // Its own formation keeps it from its place.
            AgentStatus::Arrived if self.has_own_place() && self.jam_ticks > 0 => 0,
            AgentStatus::Arrived | AgentStatus::Unreachable => at.distance(self.anchor),
            _ => return false,
        };
        miss <= i64::from(self.agent.arrival_distance + AWAY_RADII * self.agent.radius)
    }
}
