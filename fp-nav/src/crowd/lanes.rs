//! Rounding corners on a broad front.
//!
//! Shortest paths all touch a corner in one point, where a crowd would jam and go in single file.
//! So an agent runs on the tangent to a circle around the corner. Its radius, the *lane*, is that
//! of the neighbour on its inner side plus the distance between them, as far as there is room.

use super::{record::AgentRecord, settings::CrowdSettings, surroundings::Surroundings};
use crate::{
    plane::{Xz, orient, root, square},
    surface::Surface,
};

/// The widest lane, in radii of the agent.
const MAX_LANE: i32 = 24;
/// The fractional bits of a stored lane, and of the stored room, which are both in radii.
const LANE_BITS: u32 = 10;
const ROOM_BITS: u32 = 3;
/// Ticks between measurements of the room beside a corner.
const MEASURE_EVERY: u32 = 8;

/// The direction that passes a circle with its centre on the left (`turn` 1) or the right (-1),
/// and the distance to where it touches. From inside, the circle is taken to be smaller.
pub(super) fn tangent(to_centre: Xz, radius: i32, turn: i8) -> (Xz, i64) {
    let axis = to_centre.unit();
    let leg = root((to_centre.length_squared() - square(radius)).max(0));
    let slope = Xz::new((leg / 2) as i32, radius / 2 * i32::from(turn)).unit();
    (axis.turned_right((slope.z.into(), slope.x.into())), leg)
}

impl AgentRecord {
    /// How wide of the next corner it runs for the sake of others.
    pub(super) fn lane(&self) -> i32 {
        let stored = self.lane.min(u16::from(self.room) << (LANE_BITS - ROOM_BITS));
        ((i64::from(stored) * i64::from(self.agent.radius)) >> LANE_BITS) as i32
    }

    /// The unit direction in which its route leads, or zero.
    #[inline]
    pub(super) fn heading(&self, surface: &Surface<'_>) -> Xz {
        let Some(next) = self.route.on_foot().first() else { return Xz::ZERO };
        let (offset, turn) = (next.at - self.spot.at(), self.route.turn());
        match self.lane() + self.agent.clearance(surface.mesh) {
            radius if radius > 1 && turn != 0 => tangent(offset, radius, turn).0,
            _ => offset.unit(),
        }
    }

    /// Passes the corners whose circles no longer hide the point after them.
    pub(super) fn pass_corners(&mut self, surface: &Surface<'_>) {
        let (at, clearance) = (self.spot.at(), self.agent.clearance(surface.mesh));
        while let [corner, after, ..] = *self.route.on_foot() {
            let (turn, next_turn) = (self.route.turn(), self.route.turn_at(1));
            if orient(corner.at, after.at, at).signum() == i64::from(turn) {
                return;
            }
            let lane = if next_turn == turn { self.lane() } else { 0 };
            if self.lane() + clearance > 1 {
                let onward = match lane + clearance {
                    radius if radius > 1 && next_turn != 0 => {
                        tangent(after.at - at, radius, next_turn).0
                    }
                    _ => after.at - at,
                };
                if self.heading(surface).cross(onward).signum() == i64::from(turn) {
                    return;
                }
            }
            self.route.advance();
            if next_turn != turn {
                (self.lane, self.room) = (0, 0);
            } else if self.lane() > 0 && !self.is_resting() {
                // The next corner may be that of a door, which it would run past.
                self.measure_room(surface);
            }
        }
    }

    pub(super) fn update_lane(
        &mut self,
        surface: &Surface<'_>,
        seen: &Surroundings<'_>,
        settings: &CrowdSettings,
        phase: u32,
    ) {
        if seen.lane == 0 && self.lane == 0 {
            return;
        }
        let in_radii = |length: i64| (length << LANE_BITS) / i64::from(self.agent.radius);
        // It drifts back to the inside at half its speed.
        let drift = in_radii((self.agent.speed / 2).into()) / i64::from(settings.tick_rate) + 1;
        let lane = in_radii(seen.lane).max(i64::from(self.lane) - drift);
        self.lane = lane.min((MAX_LANE << LANE_BITS).into()) as u16;
        if phase.is_multiple_of(MEASURE_EVERY) {
            self.measure_room(surface);
        }
    }

    fn measure_room(&mut self, surface: &Surface<'_>) {
        let room = (self.room_beside_corner(surface) << ROOM_BITS) / i64::from(self.agent.radius);
        self.room = room.clamp(0, u8::MAX.into()) as u8;
    }

    /// The widest lane that stays clear of walls, and of the point where the route turns back.
    fn room_beside_corner(&self, surface: &Surface<'_>) -> i64 {
        let [corner, after, ..] = *self.route.on_foot() else { return 0 };
        let Some(origin) = surface.location_in_sight(self.spot, corner.at) else { return 0 };
        let (turn, at) = (self.route.turn(), self.spot.at());
        let points = self.route.on_foot().iter().enumerate();
        let bend_end =
            points.skip_while(|it| self.route.turn_at(it.0) == turn).map(|it| it.1).next();
        let wanted = (i64::from(self.lane) * i64::from(self.agent.radius)) >> LANE_BITS;
        let margin = 2 * i64::from(self.agent.clearance(surface.mesh));
        let most = (wanted + 2 * i64::from(self.agent.radius) + margin)
            .min(bend_end.map_or(0, |it| it.at.distance(corner.at)) * 3 / 4 + margin);
        let free = |leg: Xz| {
            let outward = leg.unit().left().times(-most * i64::from(turn));
            surface.walk_by(origin, outward).at().distance(corner.at)
        };
        let room = free(corner.at - at).min(free(after.at - corner.at)) - margin;
        // A lane that leads into some other wall is no use either.
        let (direction, leg) = tangent(corner.at - at, room.min(wanted).max(0) as i32, turn);
        let ahead = direction.times(leg.min(4 * i64::from(self.agent.radius)));
        match surface.location_in_sight(self.spot, at.offset_in_range(ahead)) {
            Some(_) => room,
            None => i64::from(self.lane()) / 2,
        }
    }
}
