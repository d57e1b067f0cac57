//! The 2D linear program of ORCA: the velocity nearest to the preferred one, within half-planes
//! and a top speed.

use crate::plane::{FINE, Xz, root, round_fine, square};

/// Allows the velocities whose component along `normal` is at least `bound`.
#[derive(Clone, Copy, Default)]
pub(super) struct HalfPlane {
    /// A unit vector.
    pub(super) normal: Xz,
    pub(super) bound: i64,
}

/// Rounding may break a half-plane by this much, in raw units a second.
const SLACK: i64 = 4;

impl HalfPlane {
    #[inline]
    pub(super) fn allows(&self, velocity: Xz) -> bool {
        velocity.along(self.normal) + 2 * SLACK >= self.bound
    }

    /// The point of this half-plane's edge that is nearest to `wanted` and that `others` allow.
    fn nearest_on_edge(&self, others: &[Self], wanted: Xz, speed: i32) -> Option<Xz> {
        if self.bound.abs() > i64::from(speed) {
            return None;
        }
        let (foot, along) = (self.normal.times(self.bound), self.normal.left());
        let half = root(square(speed) - self.bound * self.bound);
        let (mut low, mut high) = (-half, half);
        for other in others {
            // The other half-plane asks that `rate × distance ≥ shortfall`.
            let rate = round_fine(along.dot(other.normal));
            let shortfall = (other.bound - SLACK - foot.along(other.normal)) << FINE;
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

/// Meets the half-planes in order. One that cannot be met with those before it is eased: first so
/// that it allows standing still, and failing that it is dropped.
pub(super) fn nearest_allowed(limits: &mut [HalfPlane], wanted: Xz, speed: i32) -> Xz {
    let mut velocity = wanted;
    for index in 0..limits.len() {
        let (before, [limit, ..]) = limits.split_at_mut(index) else { break };
        for eased in [limit.bound / 2, limit.bound.min(0), -i64::from(speed) - SLACK] {
            if limit.allows(velocity) {
                break;
            }
            if let Some(nearest) = limit.nearest_on_edge(before, wanted, speed) {
                velocity = nearest;
                break;
            }
            limit.bound = eased.min(limit.bound);
        }
    }
    velocity
}
