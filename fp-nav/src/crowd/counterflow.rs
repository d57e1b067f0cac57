//! Sorting two streams that meet head on into one lane each.
//!
//! Velocity obstacles see a few neighbours, so two crowds in a corridor press each other to a
//! standstill. An agent that an oncoming one holds up works out how far to its right it must go to
//! pass it: its *shift*. Those behind it take that over, so the whole column moves to its right,
//! which leaves room for the other.

use super::{
    neighbours::Neighbour, record::AgentRecord, right_of_way::Passage, surroundings::Activity,
};
use crate::{
    plane::{FINE, NONE, Xz, square},
    surface::Surface,
};

/// The fractional bits of a stored shift, which is in radii.
const SHIFT_BITS: u32 = 3;
/// The cosine of 60°. Headings within that are alike, and within that of opposite are opposed.
const ALIKE: i64 = 1 << (FINE - 1);
/// Within this many radii of their goals, agents head every way and are no stream. A shift would
/// drive a crowd of them round in a circle.
const ARRIVAL_RADII: i64 = 16;

/// The shift that one moving neighbour asks of an agent. It may be negative.
pub(super) fn shift_for(
    (own, activity): (&Neighbour, &Activity),
    (other, theirs): (&Neighbour, &Activity),
) -> i64 {
    let is_held_up = own.claim != NONE || other.claim != NONE;
    let is_arriving =
        activity.last_leg.min(theirs.last_leg) < ARRIVAL_RADII * i64::from(own.radius);
    if !is_held_up && theirs.shift == 0 || is_arriving {
        return 0;
    }
    let (offset, touching) = (other.vertex.at - own.vertex.at, own.radius + other.radius);
    let (ahead, right) = (offset.along(activity.heading), -offset.along(activity.heading.left()));
    let cosine = activity.heading.along(theirs.heading);
    if ahead <= 0 {
        return 0;
    }
    // Both headings count, so that two never take a shift from each other.
    if cosine >= ALIKE && theirs.shift > 0 && ahead + offset.along(theirs.heading) > 0 {
        // It fades within a few ranks of a column that still moves, and hardly at all in a jam.
        let fade = touching / if theirs.is_stalled { 64 } else { 2 };
        return i64::from(theirs.shift - fade) + right;
    }
    // Those with one goal, and two that both give chase, mean to meet.
    let mean_to_pass =
        theirs.goal != activity.goal && (activity.quarry == NONE || theirs.quarry == NONE);
    let is_in_the_way = cosine < -ALIKE
        && right <= i64::from(touching)
        && offset.length_squared() <= square(2 * touching)
        && other.priority >= own.priority;
    // At a hairpin, one stream seems to meet itself. Only a lasting jam shows that there are two.
    let are_two_streams = || {
        let to_goal = |it: &Activity| (it.goal - own.vertex.at).unit();
        activity.is_stalled && theirs.is_stalled || to_goal(activity).along(to_goal(theirs)) < ALIKE
    };
    if is_held_up && mean_to_pass && is_in_the_way && are_two_streams() {
        return right + i64::from(touching + touching / 10);
    }
    0
}

impl AgentRecord {
    pub(super) fn shift(&self) -> i32 {
        ((i64::from(self.shift) * i64::from(self.agent.radius)) >> SHIFT_BITS) as i32
    }

    /// Stores its shift, and turns its preferred velocity: by 90° for a shift of a radius or more.
    pub(super) fn keep_right(&mut self, surface: &Surface<'_>, preferred: Xz, shift: i64) -> Xz {
        self.shift = 0;
        if shift <= 0 || self.passage != Passage::Outside {
            return preferred;
        }
        let radius = i64::from(self.agent.radius);
        self.shift = ((shift << SHIFT_BITS) / radius).min(u8::MAX.into()) as u8;
        // One at a wall keeps its course. It still passes the shift on, as the wall may be a tree.
        let clearance = i64::from(self.agent.clearance(surface.mesh));
        let right = preferred.unit().left().times(-radius / 2 - clearance);
        if surface.walk_by(self.spot, right).at().distance(self.spot.at()) < radius / 4 + clearance
        {
            return preferred;
        }
        let part = i32::from(self.shift).min(1 << SHIFT_BITS) << 16;
        let turn = Xz::new((1 << (SHIFT_BITS + 16)) - part, part).unit();
        preferred.turned_right((turn.z.into(), turn.x.into()))
    }
}
