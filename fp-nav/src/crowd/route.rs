//! The part of its path that an agent remembers.

use crate::{
    LinkId, PathStatus,
    bounds::Bounds,
    path::Waypoint,
    plane::{Vertex, Xz, orient},
    polygon::Location,
    query::Walk,
    surface::Surface,
};
use fp_arena::state;

/// What comes at a route's last point.
#[state]
pub(super) enum RouteEnd {
    /// More of the path, to be planned when it is near.
    More,
    Goal,
    /// The nearest point to a goal that is out of reach.
    Closest,
    /// The far end of a link, which starts at the point before.
    Landing,
}

#[state]
pub(super) struct Route {
    pub(super) link: Option<LinkId>,
    points: [Vertex; 8],
    /// For each point, whether the path turns left there.
    turns_left: u16,
    next: u8,
    len: u8,
    pub(super) end: RouteEnd,
}

impl Route {
    /// Takes as much of a path as fits, up to the end of its first link.
    pub(super) fn new(path: &[Waypoint], status: PathStatus) -> Self {
        let mut route = Self::default();
        // The start is no waypoint, unless it is also the end or the start of a link.
        let first = usize::from(path.len() > 1 && path[0].link.is_none());
        let room = route.points.len();
        let takeoff = path[first..].iter().position(|point| point.link.is_some());
        let count = match takeoff {
            Some(takeoff) if takeoff + 2 <= room => {
                (route.link, route.end) = (path[first + takeoff].link, RouteEnd::Landing);
                takeoff + 2
            }
            Some(takeoff) => takeoff.min(room),
            None if path.len() - first > room => room,
            None => {
                route.end = match status {
                    PathStatus::Complete => RouteEnd::Goal,
                    PathStatus::Partial => RouteEnd::Closest,
                    PathStatus::OutOfSteps => RouteEnd::More,
                };
                path.len() - first
            }
        };
        for (stored, point) in route.points.iter_mut().zip(&path[first..first + count]) {
            *stored = point.vertex;
        }
        for (index, three) in path.windows(3).take(count).enumerate() {
            let [a, b, c] = [0, 1, 2].map(|it| three[it].vertex.at);
            route.turns_left |= u16::from(orient(a, b, c) > 0) << index;
        }
        Self { len: count as u8, ..route }
    }

    /// The points not yet passed.
    pub(super) fn ahead(&self) -> &[Vertex] {
        &self.points[self.next.into()..self.len.into()]
    }

    /// The points ahead that are walked to.
    pub(super) fn on_foot(&self) -> &[Vertex] {
        let ahead = self.ahead();
        &ahead[..ahead.len().saturating_sub((self.end == RouteEnd::Landing).into())]
    }

    pub(super) fn points_mut(&mut self) -> impl Iterator<Item = &mut Vertex> {
        self.points.iter_mut().take(self.len.into())
    }

    /// Keeps the waypoints, but marks the route as ending short of the goal.
    pub(super) fn forget_goal(&mut self) {
        self.len = self.next + self.on_foot().len() as u8;
        (self.end, self.link) = (RouteEnd::More, None);
    }

    pub(super) fn advance(&mut self) {
        self.next = (self.next + 1).min(self.len);
    }

    /// Passes the corners that no longer hide the point after them.
    pub(super) fn pass_corners(&mut self, at: Xz) {
        while let [corner, after, ..] = *self.on_foot() {
            let side = orient(corner.at, after.at, at);
            if if self.turns_left >> self.next & 1 == 1 { side > 0 } else { side < 0 } {
                break;
            }
            self.advance();
        }
    }

    /// Whether walls that moved within `changed` are in the way.
    pub(super) fn is_cut(
        &self,
        surface: &Surface<'_>,
        mut from: Location,
        changed: Bounds,
    ) -> bool {
        let points = self.on_foot();
        if !Bounds::of(points.iter().map(|point| point.at).chain([from.at()])).overlaps(changed) {
            return false;
        }
        points.iter().any(|&vertex| match surface.walk(from, vertex.at) {
            Walk::Arrived(polygon) => {
                from = Location { vertex, polygon };
                false
            }
            Walk::Blocked(_) => true,
        })
    }

    pub(super) fn is_valid(&self) -> bool {
        self.next <= self.len
            && usize::from(self.len) <= self.points.len()
            && self.points.iter().all(|point| point.is_in_range())
    }
}
