//! The shortest way to the goal through a window in an edge, if there were no other walls.

use crate::plane::{Xz, crossing, orient};

/// The part of an edge that is seen from `origin` between two rays.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) origin: Xz,
    /// The ends of the edge, as seen from the origin.
    pub(super) right_end: Xz,
    pub(super) left_end: Xz,
    pub(super) right_ray: Xz,
    pub(super) left_ray: Xz,
}

impl Window {
    /// Where a ray from the origin meets the edge.
    #[inline]
    pub(super) fn meet(&self, ray: Xz) -> Xz {
        let Self { origin, right_end, left_end, .. } = *self;
        if ray == right_end - origin || ray == left_end - origin {
            return origin + ray;
        }
        right_end.mix(left_end, crossing(right_end, left_end, origin, ray))
    }

    /// The way from the origin to the goal, or to its mirror image if it is on the origin's side
    /// of the edge, and which. The image can be far out of range, so it is at a quarter scale.
    #[inline]
    pub(super) fn heading(&self, goal: Xz) -> (Xz, bool) {
        let quarter = |v: Xz| Xz::new(v.x >> 2, v.z >> 2);
        if orient(self.right_end, self.left_end, goal) <= 0 {
            return (goal - self.origin, false);
        }
        let normal = (self.left_end - self.right_end).unit().left();
        let depth = (goal - self.right_end).along(normal);
        (quarter(goal - self.origin) - normal.times(depth / 2), true)
    }

    /// The length of the way. `straight` is the distance from the origin to the goal.
    #[inline]
    pub(super) fn way_to(&self, goal: Xz, straight: i64) -> i64 {
        let (heading, is_mirrored) = self.heading(goal);
        let via = |ray: Xz| {
            let point = self.meet(ray);
            self.origin.distance(point) + point.distance(goal)
        };
        if self.right_ray.cross(heading) < 0 {
            via(self.right_ray)
        } else if self.left_ray.cross(heading) > 0 {
            via(self.left_ray)
        } else if is_mirrored {
            heading.length() * 4
        } else {
            straight
        }
    }
}
