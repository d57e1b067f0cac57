//! The part of its path that an agent remembers.

use crate::{
    LinkId,
    path::Waypoint,
    plane::{Vertex, Xz, orient},
    polygon::Location,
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

/// Whether a route [keeps to wide gaps](super::plan), to get past a queue.
#[state]
pub(super) enum Bypass {
    None,
    Wanted,
    Taken,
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
    /// Whether it leads around agents that hold their position, rather than to the goal.
    pub(super) is_detour: bool,
    pub(super) bypass: Bypass,
    /// For how many more looks it keeps to a bypass, or does not search for another.
    pub(super) bypass_looks: u8,
}

impl Route {
    /// Takes as much of a path as fits, up to the end of its first link.
    pub(super) fn new(path: &[Waypoint], end: RouteEnd) -> Self {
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
                route.end = end;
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

    /// The next route, which must not lead back into the queue that this one bypasses.
    pub(super) fn succeeded_by(&self, next: Self) -> Self {
        let bypass = if self.bypass == Bypass::None { Bypass::None } else { Bypass::Wanted };
        Self { bypass, bypass_looks: self.bypass_looks, ..next }
    }

    /// A straight walk that more will follow.
    pub(super) fn towards(point: Vertex) -> Self {
        Self::new(&[point.into()], RouteEnd::More)
    }

    pub(super) fn detour(point: Vertex) -> Self {
        Self { is_detour: true, ..Self::towards(point) }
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
        (self.end, self.link, self.is_detour) = (RouteEnd::More, None, false);
    }

    /// Moves the goal, if it is the only point left.
    pub(super) fn move_goal_in_sight(&mut self, goal: Vertex) -> bool {
        let is_in_sight = self.end == RouteEnd::Goal && self.ahead().len() == 1;
        if is_in_sight {
            self.points[usize::from(self.next)] = goal;
        }
        is_in_sight
    }

    pub(super) fn advance(&mut self) {
        self.next = (self.next + 1).min(self.len);
    }

    /// Which way it turns at the next point: 1 for left, -1 for right, or 0 at the last on foot.
    #[inline]
    pub(super) fn turn(&self) -> i8 {
        self.turn_at(0)
    }

    /// The same, this many points later.
    #[inline]
    pub(super) fn turn_at(&self, later: usize) -> i8 {
        if later + 1 >= self.on_foot().len() {
            return 0;
        }
        if self.turns_left >> (usize::from(self.next) + later) & 1 == 1 { 1 } else { -1 }
    }

    /// The segments that are left to walk.
    pub(super) fn legs_from(&self, at: Xz) -> impl Iterator<Item = (Xz, Xz)> {
        self.on_foot().iter().scan(at, |from, to| Some((core::mem::replace(from, to.at), to.at)))
    }

    pub(super) fn length_from(&self, at: Xz) -> i64 {
        self.legs_from(at).map(|(a, b)| a.distance(b)).sum()
    }

    /// Whether a wall is in the way.
    pub(super) fn is_cut(&self, surface: &Surface<'_>, from: Location) -> bool {
        let walk = |from, to: &Vertex| surface.location_in_sight(from, to.at);
        self.on_foot().iter().try_fold(from, walk).is_none()
    }

    pub(super) fn is_valid(&self) -> bool {
        self.next <= self.len
            && usize::from(self.len) <= self.points.len()
            && self.points.iter().all(|point| point.is_in_range())
    }
}
