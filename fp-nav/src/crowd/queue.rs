//! Queueing: how agents that go the same way share the room.
//!
//! If each took half of the dodging, all would slow down where a stream narrows, and lock into an
//! arch across the gap. So the one ahead goes as if it were alone, and the one behind keeps a small
//! gap to it. That leaves the slack in which two files merge into one.

use super::{
    agent::Agent,
    linear_program::HalfPlane,
    surroundings::{Activity, Party},
};
use crate::plane::{Xz, root};

/// The gap in a queue at a corner, in 32nds of the sum of the radii.
const GAP: i64 = 3;

impl Activity {
    /// Whether both have a route, and either one goal or headings within a quarter turn.
    pub(super) fn goes_with(&self, other: &Self) -> bool {
        self.heading.dot(other.heading) > 0
            || self.goal == other.goal && self.heading != Xz::ZERO && other.heading != Xz::ZERO
    }

    /// Positive if another, at this offset, is ahead. Of two that head for one point, that is the nearer.
    pub(super) fn lead_of(&self, other: &Self, offset: Xz) -> i64 {
        offset.along(self.heading) + offset.along(other.heading)
    }
}

/// The half-plane that keeps an agent behind another of its stream, unless it goes first itself.
pub(super) fn keep_behind(
    agent: &Agent,
    tick_rate: i64,
    (own, activity): Party<'_>,
    (other, theirs): Party<'_>,
) -> Option<HalfPlane> {
    let offset = other.vertex.at - own.vertex.at;
    if (activity.lead_of(theirs, offset), own.slot) < (0, other.slot) {
        return None;
    }
    let (normal, touching) = (-offset.unit(), i64::from(own.radius + other.radius));
    // With no corner to come, goals that lie close together must stay within reach.
    let gap = if activity.turn == 0 && theirs.turn == 0 { 0 } else { touching * GAP / 32 };
    let spare = -offset.along(normal) - touching - gap;
    let (speed, brakes) = (i64::from(agent.speed), i64::from(agent.acceleration));
    let mut closing = spare * (speed / i64::from(own.radius)).min(tick_rate / 2).max(1);
    if closing > 0 && closing.saturating_mul(closing) > 2 * brakes * spare {
        closing = root(2 * brakes * spare);
    }
    let coming = other.intent.along(normal).max(other.velocity.along(normal));
    Some(HalfPlane { normal, bound: (coming - closing).clamp(-2 * speed, speed / 2) })
}
