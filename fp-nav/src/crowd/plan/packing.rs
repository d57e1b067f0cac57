//! Giving the members of a packed group their places as they come near the goal.
//!
//! If all made for the goal itself, the first would block the rest. So the disc that they will
//! cover is filled from its far side, and each keeps to its own side of the stream. A group that
//! starts close by forms no stream, and gets all of its places at once.

use super::{
    Scheduler,
    guide::{Guide, Guides, lookahead},
};
use crate::{
    AgentStatus,
    crowd::{
        arrival::pack_radius,
        record::{AgentRecord, PlaceKind},
    },
    frame::RANGE,
    plane::{FINE, Xz, centre, root, square},
};
use alloc::vec::Vec;
use core::cmp::Reverse;

impl Scheduler<'_, '_> {
    /// Gives places to those of one new order, by slot, if they are all near its goal.
    pub(super) fn lay_out_pack(&mut self, slots: impl Iterator<Item = usize>) {
        let (records, guides) = (self.agents.slots_mut(), &mut self.memory.guides);
        let takes_place = |it: &AgentRecord| {
            it.guide != 0 && it.place == Xz::ZERO && !it.is_pursuing() && !it.is_resting()
        };
        let slots = slots.filter(|&it| takes_place(&records[it]));
        let mut members: Vec<_> = slots.map(|it| (records[it].spot.at(), it)).collect();
        let Some(first) = members.first().map(|it| &records[it.1]) else { return };
        let Some(guide) = guides.of(first) else { return };
        let (goal, radius) = (first.goal.at, guide.pack_radius());
        let reach = lookahead(&first.agent) + 3 * radius;
        if members.iter().any(|it| it.0.distance(goal) > reach) {
            return;
        }
        let way = goal - centre(members.iter().map(|it| it.0));
        let facing = if way == Xz::ZERO { Xz::new(1 << FINE, 0) } else { way.unit() };
        fill_disc(&mut members, facing, radius, |slot, place| {
            records[slot].take_place(place);
            guides.all[usize::from(records[slot].guide) - 1].placed += 1;
        });
    }

    /// Takes a group's places back if its path turns out to wind, which will mix its members up.
    pub(super) fn review_pack(&mut self, number: u16) {
        let guides = &mut self.memory.guides;
        let guide = guides.all[usize::from(number) - 1];
        let straight = guide.leg.start.at().distance(guide.leg.wanted.at);
        if guide.placed > 0
            && guides.length(&guide).abs_diff(straight) > guide.pack_radius() as u64 / 2
        {
            guides.all[usize::from(number) - 1].placed = 0;
            let members = self.agents.iter_mut().filter(|it| it.1.guide == number);
            members.for_each(|it| it.1.drop_packed_place());
        }
    }
}

/// Spreads positions, each with its slot, evenly over a disc, in rows across `facing`. Those in
/// front take the far rows, and keep their order in them, so that no paths cross.
fn fill_disc(
    members: &mut [(Xz, usize)],
    facing: Xz,
    radius: i64,
    mut place: impl FnMut(usize, Xz),
) {
    let count = members.len() as i64;
    // A square lattice of n points in a disc has √(4n / π) rows.
    let rows = root(count * 14 / 11).max(1);
    let middle_of = |half: i64, index: i64, parts: i64| half * (parts - 1 - 2 * index) / parts;
    let half_chord =
        |row| root(square(radius as i32) - square(middle_of(radius, row, rows) as i32)).max(1);
    let (total, mut so_far, mut first) = ((0..rows).map(half_chord).sum::<i64>(), 0, 0);
    members.sort_unstable_by_key(|it| (Reverse(it.0.along(facing)), it.1));
    for row in 0..rows {
        so_far += half_chord(row);
        let end = ((count * so_far + total / 2) / total) as usize;
        let members = &mut members[core::mem::replace(&mut first, end)..end];
        members.sort_unstable_by_key(|it| (Reverse(it.0.along(facing.left())), it.1));
        for (file, &(_, slot)) in (0..).zip(members.iter()) {
            let aside = middle_of(half_chord(row), file, members.len() as i64);
            place(slot, facing.times(middle_of(radius, row, rows)) + facing.left().times(aside));
        }
    }
}

impl Guide {
    fn pack_radius(&self) -> i64 {
        pack_radius(self.pack_area).min((RANGE / 4).into())
    }
}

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
        let radius = guide.pack_radius();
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
        record.take_place(place);
        let guide = &mut self.all[usize::from(record.guide) - 1];
        (guide.placed, guide.half_width) = (guide.placed.saturating_add(1), half_width as i32);
        self.has_changed = true;
    }
}

impl AgentRecord {
    fn take_place(&mut self, place: Xz) {
        (self.place, self.place_kind) =
            (if place == Xz::ZERO { Xz::new(1, 0) } else { place }, PlaceKind::Packed);
    }

    /// Gives up a place that it has only as one of a packed group.
    pub(in crate::crowd) fn drop_packed_place(&mut self) {
        if self.place_kind == PlaceKind::Packed {
            (self.place, self.place_kind) = (Xz::ZERO, PlaceKind::Exchangeable);
        }
    }

    /// Whether its next plan may give it a place. Those must go nearest first, or paths would cross.
    pub(super) fn awaits_place(&self) -> bool {
        self.guide != 0 && self.place == Xz::ZERO && self.remaining() <= 2 * lookahead(&self.agent)
    }
}
