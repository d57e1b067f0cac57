//! Giving the members of a packed group their places as they come near the goal.
//!
//! If all made for the goal itself, the first would block the rest. So the disc that they will
//! cover is filled from its far side, and each keeps to its own side of the stream.

use super::guide::{Guides, lookahead};
use crate::{
    AgentStatus,
    crowd::{
        arrival::pack_radius,
        record::{AgentRecord, PlaceKind},
    },
    frame::RANGE,
    plane::{Xz, root, square},
};

impl Guides {
    /// Whether a member has settled short of the goal, about as near as its group's path leads.
    pub(super) fn is_as_near_as_it_gets(&self, record: &AgentRecord) -> bool {
        let guide =
            self.of(record).filter(|it| it.is_partial && record.status == AgentStatus::Unreachable);
        guide.is_some_and(|guide| {
            let miss = self.end(guide).at.distance(record.goal.at);
            record.spot.at().distance(record.goal.at) <= miss + 3 * pack_radius(guide.pack_area)
        })
    }

    pub(super) fn assign_place(&mut self, record: &mut AgentRecord) {
        let Some(&guide) = self.of(record).filter(|_| record.place == Xz::ZERO) else { return };
        let Some(progress) = self.progress(&guide, record) else { return };
        let radius = pack_radius(guide.pack_area).min((RANGE / 4).into());
        // A group that starts around its goal only closes in.
        if progress.left > lookahead(&record.agent) || progress.total < 2 * radius {
            return;
        }
        let (number, count) = (i64::from(guide.placed), i64::from(guide.members.max(1)));
        // About where a chord cuts off that share of the disc.
        let depth = (radius * (count - 1 - 2 * number) / count * 7 / 8).max(-radius);
        let half_chord = root(square(radius as i32) - square(depth as i32));
        let half_width = i64::from(guide.half_width).max(progress.aside.abs()).min(RANGE.into());
        // A stream that is narrower than the disc fans out, by the golden ratio sequence.
        let fan = i64::from((number as u32).wrapping_mul(0x9e37_79b9) as i32 >> 16);
        let aside = progress.aside * half_chord / half_width.max(half_chord).max(1)
            + (((half_chord - half_width).max(0) * fan) >> 15);

        let facing = self.final_direction(&guide, 2 * radius);
        let place = facing.times(depth) + facing.left().times(aside.clamp(-radius, radius));
        (record.place, record.place_kind) =
            (if place == Xz::ZERO { Xz::new(1, 0) } else { place }, PlaceKind::Packed);
        let guide = &mut self.all[usize::from(record.guide) - 1];
        (guide.placed, guide.half_width) = (guide.placed.saturating_add(1), half_width as i32);
        self.has_changed = true;
    }
}

impl AgentRecord {
    /// Whether its next plan may give it a place. Those must go nearest first, or paths would cross.
    pub(super) fn awaits_place(&self) -> bool {
        self.guide != 0 && self.place == Xz::ZERO && self.remaining() <= 2 * lookahead(&self.agent)
    }
}
