//! Making way in a corner, where an agent cannot back off. Without this, a file that has to retreat
//! would never get around a bend.

use super::record::AgentRecord;
use crate::{plane::Xz, surface::Surface};

impl AgentRecord {
    /// The velocity at which it can slip along a wall, if walls stop it in the unit direction `push`.
    pub(super) fn way_out_of_corner(&self, surface: &Surface<'_>, push: Xz) -> Option<Xz> {
        let (at, radius) = (self.spot.at(), i64::from(self.agent.radius));
        let reach = 2 * radius + i64::from(self.agent.clearance(surface.mesh));
        let slide = |way: Xz| {
            let moved = surface.slide(self.spot, at.offset_in_range(way.times(reach))).0.at() - at;
            (moved.length() > reach - radius).then(|| moved.unit())
        };
        if slide(push).is_some() {
            return None;
        }
        // Of two walls, it takes the one that leads back.
        let heading = self.heading(surface);
        let ways = [push.left(), -push.left()].into_iter().filter_map(slide);
        ways.min_by_key(|it| it.along(heading)).map(|it| it.times((self.agent.speed / 2).into()))
    }
}
