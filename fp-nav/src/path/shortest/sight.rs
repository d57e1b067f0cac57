//! What a root sees: cones through the polygons, and the corners, links and goal that they reveal.

use super::{Cone, Outlook, Root, Search};
use crate::{
    path::is_dead_end,
    plane::{NONE, Xz},
    polygon::{Edge, Side},
};

/// An arrival that cannot turn must win by this much to rule out one that can, in raw units, so
/// that rounded lengths never do.
const MARGIN: i64 = 32;

impl Search<'_> {
    /// Spreads cones from a root through the polygons that touch it.
    pub(super) fn look_around(&mut self, id: u32, root: &Root) {
        let surface = self.surface;
        let mut all_of = |polygons: &mut dyn Iterator<Item = u32>| {
            polygons.for_each(|polygon| self.spread(id, root, polygon, None));
        };
        let (mut side, sign) = match root.outlook {
            Outlook::RightTurn(side) => (side, -1),
            Outlook::LeftTurn(side) => (side, 1),
            Outlook::Around(side) => return all_of(&mut surface.fan(side).map(|it| it.polygon)),
            Outlook::Landing(jump) => {
                return all_of(&mut surface.touching(surface.jumps[jump as usize].to).into_iter());
            }
            Outlook::Start => {
                let starts = self.request.starts;
                return starts.iter().for_each(|&polygon| self.spread(id, root, polygon, None));
            }
        };
        let ahead = root.vertex.at - self.memory.roots[root.parent as usize].vertex.at;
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
    fn spread(&mut self, id: u32, root: &Root, polygon: u32, shadow: Option<(Xz, i64)>) {
        self.enter(id, root, polygon, |_| true);
        let outline = self.surface.outline(polygon);
        let depth = |ray: Xz| shadow.map_or(1, |(ahead, sign)| sign * ahead.cross(ray));
        let clip = |ray: Xz| shadow.filter(|_| depth(ray) < 0).map_or(ray, |(ahead, _)| ahead);
        for (index, a, b) in outline.segments() {
            let (side, edge) = (Side::new(polygon, index), &outline.0[index]);
            let (right, left) = (a - root.vertex.at, b - root.vertex.at);
            if self.surface.may_turn(edge) && depth(right) >= 0 && right != Xz::ZERO {
                self.see_vertex(id, root, side, edge);
            }
            if (depth(right) > 0 || depth(left) > 0) && right.cross(left) > 0 {
                self.pass(id, side, edge, clip(right), clip(left));
            }
        }
    }

    /// Carries a cone across the polygon that it enters, whose far edges run right to left.
    #[inline]
    pub(super) fn look_through(&mut self, cone: Cone, root: &Root) {
        let Cone { root: id, side: Side { polygon, index: entry }, right, left } = cone;
        self.enter(id, root, polygon, |ray| right.cross(ray) >= 0 && left.cross(ray) <= 0);
        let outline = self.surface.outline(polygon);
        let mut index = outline.after(entry.into());
        let mut from = outline.0[index].start.at - root.vertex.at;
        let (mut from_inside, mut from_beyond) = (right.cross(from), left.cross(from));
        loop {
            let next = outline.after(index);
            let to = outline.0[next].start.at - root.vertex.at;
            let (inside, beyond) = (right.cross(to), left.cross(to));
            if inside > 0 && from_beyond < 0 {
                let (right, left) = (
                    if from_inside >= 0 { from } else { right },
                    if beyond <= 0 { to } else { left },
                );
                self.pass(id, Side::new(polygon, index), &outline.0[index], right, left);
            }
            if beyond > 0 || next == usize::from(entry) {
                break;
            }
            if inside >= 0 && self.surface.may_turn(&outline.0[next]) {
                self.see_vertex(id, root, Side::new(polygon, next), &outline.0[next]);
            }
            (index, from, from_inside, from_beyond) = (next, to, inside, beyond);
        }
    }

    /// Counts a step, and notes the goal and the links that are seen in a polygon.
    #[inline]
    fn enter(&mut self, id: u32, root: &Root, polygon: u32, is_seen: impl Fn(Xz) -> bool) {
        self.steps += 1;
        let (surface, origin) = (self.surface, root.vertex.at);
        if self.request.goals.contains(&polygon) && is_seen(self.request.goal.at - origin) {
            self.found = self.found.min((root.cost + root.straight, id));
        }
        if surface.jumps.is_empty() {
            return;
        }
        for (index, jump) in
            surface.jumps_from(polygon).filter(|it| is_seen(it.1.from.at() - origin))
        {
            let cost = root.cost + origin.distance(jump.from.at()) + jump.cost;
            let entry = self.memory.best.entry(NONE - 2 - index);
            if cost < self.memory.best.costs[entry] {
                self.add_root(id, jump.to.vertex, Outlook::Landing(index), entry, cost, NONE);
            }
        }
    }

    #[inline]
    fn pass(&mut self, root: u32, side: Side, edge: &Edge, right: Xz, left: Xz) {
        let goals = self.request.goals;
        if edge.leads_to_pocket
            && !goals.is_empty()
            && is_dead_end(self.surface, edge.neighbour, goals)
        {
            return;
        }
        if let Some(side) = self.surface.cross_edge(side, edge) {
            self.memory.fresh.push(Cone { root, side, right, left });
        }
    }

    /// Makes a root of a corner that casts a shadow, unless a shorter way to it is known.
    fn see_vertex(&mut self, id: u32, root: &Root, side: Side, edge: &Edge) {
        let corner = if self.surface.is_plain {
            self.surface.mesh.corners.get(edge.corner as usize).copied()
        } else {
            self.surface.corner(side)
        };
        let Some(corner) = corner else { return };
        let ahead = corner.vertex.at - root.vertex.at;
        let outlook = match (ahead.cross(corner.first_wall), ahead.cross(corner.last_wall)) {
            (..0, ..=0) => Some(Outlook::RightTurn(corner.first)),
            (0.., 1..) => Some(Outlook::LeftTurn(corner.last)),
            // The end of a wall with no thickness, reached along that wall.
            (0, 0) if ahead.dot(corner.first_wall) < 0 => Some(Outlook::Around(corner.first)),
            _ => None,
        };
        let cost = root.cost + ahead.length() + if outlook.is_some() { 0 } else { MARGIN };
        let entry = self.memory.best.entry(corner.key);
        if cost < self.memory.best.costs[entry] {
            match outlook {
                Some(outlook) => {
                    self.add_root(id, corner.vertex, outlook, entry, cost, edge.corner)
                }
                None => self.memory.best.costs[entry] = cost,
            }
        }
    }
}
