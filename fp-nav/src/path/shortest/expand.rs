//! Node expansion: projecting cones through polygons, to find visible corners, links and the goal.

use super::{Cone, Root, Search, Sector, Successor};
use crate::{
    path::{interval::Interval, is_dead_end},
    plane::{NONE, Xz},
    polygon::{Edge, EdgeRef},
    surface::Corner,
};

/// An arrival that cannot turn must win by this much to rule out one that can, in raw units, so
/// that rounded lengths never do.
const MARGIN: i64 = 32;

/// No shorter way to a vertex is known.
const NONE_SHORTER: i64 = i64::MAX;

/// The ray past a corner, and the side of it that the corner hides: 1 for left, -1 for right.
type Shadow = Option<(Xz, i64)>;

/// One end of an edge that a cone meets, relative to the root.
#[derive(Clone, Copy)]
struct End {
    at: Xz,
    /// The side of the cone: through `at` if that is in sight.
    ray: Xz,
    /// The cost of a shorter way to this end, less the root's.
    shorter: i64,
}

impl Search<'_> {
    /// Spreads cones from a root through the polygons that touch it.
    pub(super) fn expand_root(&mut self, id: u32, root: &Root) {
        let surface = self.surface;
        let mut all_of = |polygons: &mut dyn Iterator<Item = u32>| {
            polygons.for_each(|polygon| self.spread(id, root, polygon, None));
        };
        let (mut side, sign) = match root.sector {
            Sector::RightTurn(side) => (side, -1),
            Sector::LeftTurn(side) => (side, 1),
            Sector::Around(side) => return all_of(&mut surface.fan(side).map(|it| it.polygon)),
            Sector::Landing(jump) => {
                return all_of(&mut surface.touching(surface.jumps[jump as usize].to).into_iter());
            }
            Sector::Start => {
                let starts = self.request.starts;
                return starts.iter().for_each(|&polygon| self.spread(id, root, polygon, None));
            }
        };
        let ahead = root.vertex.at - self.buffers.roots[root.parent as usize].vertex.at;
        // The fan ends at the corner's other wall, if not before.
        loop {
            self.spread(id, root, side.polygon, Some((ahead, sign)));
            let (spoke, next) = if sign < 0 {
                (surface.ends(surface.previous(side)).0, surface.turn_left(side))
            } else {
                (surface.ends(side).1, surface.turn_right(side))
            };
            match next {
                Some(next) if sign * ahead.cross(spoke.at - root.vertex.at) > 0 => side = next,
                _ => break,
            }
        }
    }

    /// Looks across a polygon that touches the root; with a `shadow`, only to one side of a ray.
    fn spread(&mut self, id: u32, root: &Root, polygon: u32, shadow: Shadow) {
        self.enter(id, root, polygon, |_| true);
        let outline = self.surface.outline(polygon);
        let first = self.see_end(id, root, EdgeRef::new(polygon, 0), &outline.0[0], shadow);
        let mut from = first;
        for (index, edge) in outline.0.iter().enumerate() {
            let to = match outline.0.get(index + 1) {
                Some(next) => {
                    self.see_end(id, root, EdgeRef::new(polygon, index + 1), next, shadow)
                }
                None => first,
            };
            if from.at.cross(to.at) > 0 && from.ray.cross(to.ray) > 0 {
                self.pass(EdgeRef::new(polygon, index), edge, from, to);
            }
            from = to;
        }
    }

    #[inline(always)]
    fn see_end(&mut self, id: u32, root: &Root, side: EdgeRef, edge: &Edge, shadow: Shadow) -> End {
        let at = edge.start.at - root.vertex.at;
        match shadow {
            Some((ahead, sign)) if sign * ahead.cross(at) < 0 => {
                End { at, ray: ahead, shorter: NONE_SHORTER }
            }
            _ if at == Xz::ZERO => End { at, ray: at, shorter: NONE_SHORTER },
            _ => End { at, ray: at, shorter: self.see_vertex(id, root, side, edge) },
        }
    }

    /// Carries a cone across the polygon that it enters, whose far edges run right to left.
    #[inline]
    pub(super) fn expand_cone(&mut self, cone: Cone, root: &Root) {
        let Cone { root: id, side: EdgeRef { polygon, index: entry }, right, left } = cone;
        self.enter(id, root, polygon, |ray| right.cross(ray) >= 0 && left.cross(ray) <= 0);
        let (outline, entry) = (self.surface.outline(polygon), usize::from(entry));
        let at = |index: usize| outline.0[index].start.at - root.vertex.at;
        let mut index = outline.after(entry);
        // The far edges that lie wholly to the right of the cone.
        while outline.after(index) != entry && right.cross(at(outline.after(index))) < 0 {
            index = outline.after(index);
        }
        let ray = if right.cross(at(index)) >= 0 { at(index) } else { right };
        let mut from = End { at: at(index), ray, shorter: NONE_SHORTER };
        loop {
            let next = outline.after(index);
            let (at, edge) = (at(next), &outline.0[next]);
            let is_beyond = left.cross(at) > 0;
            let is_last = is_beyond || next == entry;
            let side = EdgeRef::new(polygon, next);
            let shorter =
                if is_last { NONE_SHORTER } else { self.see_vertex(id, root, side, edge) };
            let to = End { at, ray: if is_beyond { left } else { at }, shorter };
            if right.cross(to.at) > 0 && left.cross(from.at) < 0 {
                self.pass(EdgeRef::new(polygon, index), &outline.0[index], from, to);
            }
            if is_last {
                break;
            }
            (index, from) = (next, to);
        }
    }

    /// Counts a step, and notes the goal and the links that are seen in a polygon.
    #[inline]
    fn enter(&mut self, id: u32, root: &Root, polygon: u32, is_seen: impl Fn(Xz) -> bool) {
        self.steps += 1;
        let (surface, origin) = (self.surface, root.vertex.at);
        #[expect(clippy::manual_contains, reason = "`contains` is slower on a slice this short")]
        let holds_goal = self.request.goals.iter().any(|&it| it == polygon);
        if holds_goal && is_seen(self.request.goal.at - origin) {
            self.found = self.found.min((root.cost + root.straight, id));
        }
        if !surface.jumps.is_empty() {
            self.see_jumps(id, root, polygon, &is_seen);
        }
    }

    #[inline(never)]
    fn see_jumps(&mut self, id: u32, root: &Root, polygon: u32, is_seen: &dyn Fn(Xz) -> bool) {
        let (surface, origin) = (self.surface, root.vertex.at);
        for (index, jump) in
            surface.jumps_from(polygon).filter(|it| is_seen(it.1.from.at() - origin))
        {
            let cost = root.cost + origin.distance(jump.from.at()) + jump.cost;
            let entry = self.buffers.best.entry(NONE - 2 - index);
            if cost < self.buffers.best.costs[entry] {
                self.add_root(id, jump.to.vertex, Sector::Landing(index), entry, cost, 0);
            }
        }
    }

    #[inline(always)]
    fn pass(&mut self, side: EdgeRef, edge: &Edge, right: End, left: End) {
        let Some(side) = self.surface.cross_edge(side, edge) else { return };
        let goals = self.request.goals;
        if edge.leads_to_dead_end
            && !goals.is_empty()
            && is_dead_end(self.surface, edge.neighbour, goals)
        {
            return;
        }
        let (right_end, left_end) = (right.at, left.at);
        let interval = Interval { right_end, left_end, right_ray: right.ray, left_ray: left.ray };
        if !is_dominated(&interval, right.shorter, left.shorter) {
            self.buffers.successors.push(Successor { side, interval });
        }
    }

    /// Gives the vertex's [`End::shorter`].
    #[inline(always)]
    fn see_vertex(&mut self, id: u32, root: &Root, side: EdgeRef, edge: &Edge) -> i64 {
        if !self.surface.is_plain {
            return self.see_changed_vertex(id, root, side, edge);
        }
        let corner = self.surface.mesh.corners.get(edge.corner as usize);
        corner.map_or(NONE_SHORTER, |corner| self.see_corner(id, root, corner, edge.corner))
    }

    #[inline(never)]
    fn see_changed_vertex(&mut self, id: u32, root: &Root, side: EdgeRef, edge: &Edge) -> i64 {
        let corner = self.surface.may_turn(edge).then(|| self.surface.corner(side)).flatten();
        corner.map_or(NONE_SHORTER, |corner| self.see_corner(id, root, &corner, edge.corner))
    }

    /// Makes a root of a corner that casts a shadow, unless a shorter way to it is known.
    fn see_corner(&mut self, id: u32, root: &Root, corner: &Corner, baked: u32) -> i64 {
        let ahead = corner.vertex.at - root.vertex.at;
        let entry = self.buffers.best.entry(corner.key);
        let (cost, best) = (root.cost + ahead.length(), self.buffers.best.costs[entry]);
        if best <= cost {
            return if best < cost - MARGIN { best - root.cost } else { NONE_SHORTER };
        }
        let sector = match (ahead.cross(corner.first_wall), ahead.cross(corner.last_wall)) {
            (..0, ..=0) => Some(Sector::RightTurn(corner.first)),
            (0.., 1..) => Some(Sector::LeftTurn(corner.last)),
            // The end of a wall with no thickness, reached along that wall.
            (0, 0) if ahead.dot(corner.first_wall) < 0 => Some(Sector::Around(corner.first)),
            _ => None,
        };
        match sector {
            Some(sector) => {
                let (landmarks, at) = (&self.surface.mesh.landmarks, corner.vertex.at);
                let around_walls = self.landmarks.as_ref().map_or(0, |goal| match baked {
                    NONE => landmarks.bound_in(self.surface, corner.first.polygon, at, goal),
                    _ => landmarks.bound(baked, goal),
                });
                self.add_root(id, corner.vertex, sector, entry, cost, around_walls);
            }
            None => self.buffers.best.costs[entry] = best.min(cost + MARGIN),
        }
        NONE_SHORTER
    }
}

/// Whether a shorter way to an end of the edge, and on along the edge, wins all over the interval.
/// That way loses ground as it goes, so the interval's far side decides (Xin and Wang, 2009).
#[inline(always)]
fn is_dominated(interval: &Interval, right_shorter: i64, left_shorter: i64) -> bool {
    let wins = |shorter: i64, end: Xz, far_ray: Xz| {
        let far = interval.meet(far_ray);
        shorter + end.distance(far) + MARGIN < far.length()
    };
    right_shorter != NONE_SHORTER && wins(right_shorter, interval.right_end, interval.left_ray)
        || left_shorter != NONE_SHORTER && wins(left_shorter, interval.left_end, interval.right_ray)
}
