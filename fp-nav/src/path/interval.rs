//! Polyanya's heuristic: the distance to the goal through an interval of an edge, ignoring walls.

use crate::plane::{Xz, crossing, orient};

/// The part of an edge that is seen between two rays. Points are relative to where they start.
#[derive(Clone, Copy)]
pub(super) struct Interval {
    pub(super) right_end: Xz,
    pub(super) left_end: Xz,
    pub(super) right_ray: Xz,
    pub(super) left_ray: Xz,
}

impl Interval {
    /// Where a ray meets the edge.
    #[inline(always)]
    pub(super) fn meet(&self, ray: Xz) -> Xz {
        let Self { right_end, left_end, .. } = *self;
        if ray == right_end || ray == left_end {
            return ray;
        }
        right_end.mix(left_end, crossing(right_end, left_end, Xz::ZERO, ray))
    }

    /// The way to the goal, or to its mirror image if it is on the near side of the edge, and
    /// which. The image can be far out of range, so it is at a quarter scale.
    #[inline]
    pub(super) fn heading(&self, goal: Xz) -> (Xz, bool) {
        if orient(self.right_end, self.left_end, goal) <= 0 {
            return (goal, false);
        }
        let normal = (self.left_end - self.right_end).unit().left();
        let depth = (goal - self.right_end).along(normal);
        (Xz::new(goal.x >> 2, goal.z >> 2) - normal.times(depth / 2), true)
    }

    /// The length of the way. `straight` is the distance to the goal.
    #[inline]
    pub(super) fn heuristic(&self, goal: Xz, straight: i64) -> i64 {
        let (heading, is_mirrored) = self.heading(goal);
        let is_right = self.right_ray.cross(heading) < 0;
        if is_right || self.left_ray.cross(heading) > 0 {
            let point = self.meet(if is_right { self.right_ray } else { self.left_ray });
            point.length() + point.distance(goal)
        } else if is_mirrored {
            heading.length() * 4
        } else {
            straight
        }
    }
}
