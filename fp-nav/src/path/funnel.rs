//! String pulling.

use super::Waypoint;
use crate::plane::{Vertex, orient};
use alloc::vec::Vec;

/// Extends a route from its last point by the shortest line through some portals.
///
/// Each portal is its right and its left end. The last is a single point, where the line ends.
pub(super) fn string_pull(portals: &[(Vertex, Vertex)], route: &mut Vec<Waypoint>) {
    let (Some(start), Some(&(end, _))) = (route.last(), portals.last()) else { return };
    let (mut apex, mut next) = (start.vertex, 0);
    // Each round moves the apex to a later portal.
    while next < portals.len() {
        // The funnel's sides, each with the portal that set it.
        let mut sides: Option<[(Vertex, usize); 2]> = None;
        let mut bend = (end, portals.len());
        for (index, &(right, left)) in portals.iter().enumerate().skip(next) {
            let turn = |a: Vertex, b: Vertex| orient(apex.at, a.at, b.at);
            let Some([tight_right, tight_left]) = &mut sides else {
                // A portal that the apex lies on constrains nothing.
                let is_on =
                    turn(right, left) == 0 && (right.at - apex.at).dot(left.at - apex.at) <= 0;
                sides = (!is_on).then_some([(right, index), (left, index)]);
                continue;
            };
            if turn(tight_left.0, right) > 0 && turn(tight_right.0, right) >= 0 {
                bend = *tight_left;
                break;
            }
            if turn(tight_right.0, left) < 0 && turn(tight_left.0, left) <= 0 {
                bend = *tight_right;
                break;
            }
            if turn(tight_right.0, right) >= 0 {
                *tight_right = (right, index);
            }
            if turn(tight_left.0, left) <= 0 {
                *tight_left = (left, index);
            }
        }
        (apex, next) = (bend.0, bend.1 + 1);
        route.push(apex.into());
    }
    route.push(end.into());
}
