//! The velocity nearest to a wanted one, within half-planes and a top speed.

use crate::plane::{FINE, Xz, root, round_fine, square};

/// Allows the velocities whose component along `normal` is at least `least`.
#[derive(Clone, Copy, Default)]
pub(super) struct Limit {
    /// A unit vector.
    pub(super) normal: Xz,
    pub(super) least: i64,
}

/// Rounding may break a limit by this much, in raw units a second.
const SLACK: i64 = 4;

impl Limit {
    #[inline]
    pub(super) fn allows(&self, velocity: Xz) -> bool {
        velocity.along(self.normal) + 2 * SLACK >= self.least
    }

    /// The point of this limit's edge that is nearest to `wanted` and that `others` allow.
    fn nearest_on_edge(&self, others: &[Self], wanted: Xz, speed: i32) -> Option<Xz> {
        if self.least.abs() > i64::from(speed) {
            return None;
        }
        let (foot, along) = (self.normal.times(self.least), self.normal.left());
        let half = root(square(speed) - self.least * self.least);
        let (mut low, mut high) = (-half, half);
        for other in others {
            // The other limit asks that `rate × distance ≥ shortfall`.
            let rate = round_fine(along.dot(other.normal));
            let shortfall = (other.least - SLACK - foot.along(other.normal)) << FINE;
            match (low * rate >= shortfall, high * rate >= shortfall) {
                (true, true) => {}
                (false, true) => low = shortfall / rate,
                (true, false) => high = shortfall / rate,
                (false, false) => return None,
            }
        }
        Some(foot + along.times(wanted.along(along).max(low).min(high)))
    }
}

/// Meets the limits in order. One that cannot be met with those before it is eased: first so
/// that it allows standing still, and failing that it is dropped.
pub(super) fn nearest_allowed(limits: &mut [Limit], wanted: Xz, speed: i32) -> Xz {
    let mut velocity = wanted;
    for index in 0..limits.len() {
        let (before, [limit, ..]) = limits.split_at_mut(index) else { break };
        for eased in [limit.least / 2, limit.least.min(0), -i64::from(speed) - SLACK] {
            if limit.allows(velocity) {
                break;
            }
            if let Some(nearest) = limit.nearest_on_edge(before, wanted, speed) {
                velocity = nearest;
                break;
            }
            limit.least = eased.min(limit.least);
        }
    }
    velocity
}
