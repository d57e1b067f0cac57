//! Walking over the surface in a straight line, and sliding along its walls.

use crate::{
    bounds::Bounds,
    frame::RANGE,
    plane::{Vertex, Xz, crossing, gap_squared, orient, project, square},
    polygon::{EdgeRef, Location},
    surface::Surface,
};
use alloc::{collections::BTreeSet, vec};
use smallvec::SmallVec;

/// How many walls one move may slide along.
const MAX_SLIDES: usize = 4;
/// How many polygons a look for the walls around a wide agent may enter.
const MAX_FLOOD: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NearWall {
    pub(crate) distance: i32,
    /// The unit direction away from it.
    pub(crate) normal: Xz,
}

/// Where a straight walk ends.
#[derive(Clone, Copy)]
pub(crate) enum Walk {
    /// At its target, in this polygon.
    Arrived(u32),
    /// At this wall.
    Blocked(EdgeRef),
}

impl Surface<'_> {
    /// Follows a line from a location. It may graze walls and corners; every test is exact.
    pub(crate) fn walk(&self, from: Location, target: Xz) -> Walk {
        let (origin, mut polygon) = (from.at(), from.polygon);
        let direction = target - origin;
        // The line only ever advances, so it meets no polygon twice.
        for _ in 0..=self.polygon_count() {
            let outline = self.outline(polygon);
            let exit = outline.segments().find_map(|(index, a, b)| {
                if orient(a, b, target) >= 0 {
                    return None;
                }
                let sides = (direction.cross(a - origin), direction.cross(b - origin));
                (sides.0 <= 0 && sides.1 >= 0).then_some((index, sides))
            });
            let Some((index, sides)) = exit else { return Walk::Arrived(polygon) };
            let edge = EdgeRef::new(polygon, index);
            let next = match sides {
                (0, _) => self.pass_vertex(edge, direction),
                (_, 0) => self.pass_vertex(EdgeRef::new(polygon, outline.after(index)), direction),
                _ => self.cross(edge).map(|twin| twin.polygon).ok_or(edge),
            };
            match next {
                Ok(next) => polygon = next,
                Err(wall) => return Walk::Blocked(wall),
            }
        }
        Walk::Blocked(EdgeRef::new(from.polygon, 0))
    }

    /// The polygon in which a line goes on from a vertex, or else the wall it would slide along.
    fn pass_vertex(&self, vertex: EdgeRef, direction: Xz) -> Result<u32, EdgeRef> {
        let mut walls: Option<[(EdgeRef, Xz); 2]> = None;
        for member in self.fan(vertex) {
            let ((at, ahead), previous) = (self.ends(member), self.previous(member));
            let (ahead, behind) = (ahead.at - at.at, self.ends(previous).0.at - at.at);
            if ahead.cross(direction) >= 0 && behind.cross(direction) <= 0 {
                return Ok(member.polygon);
            }
            let first = walls.map_or((member, ahead), |[first, _]| first);
            walls = Some([first, (previous, behind)]);
        }
        let best = walls.into_iter().flatten().max_by_key(|(_, wall)| wall.unit().dot(direction));
        Err(best.map_or(vertex, |(side, _)| side))
    }

    /// Where a line from `origin` to `target` meets the wall that blocked it.
    pub(crate) fn impact(&self, wall: EdgeRef, origin: Xz, target: Xz) -> Location {
        let (a, b) = self.ends(wall);
        self.spot(wall.polygon, a.at.mix(b.at, crossing(a.at, b.at, origin, target - origin)))
    }

    /// Where a straight walk ends, unless a wall stops it.
    pub(crate) fn location_in_sight(&self, from: Location, target: Xz) -> Option<Location> {
        let Walk::Arrived(polygon) = self.walk(from, target) else { return None };
        Some(Location { vertex: self.outline(polygon).with_height(target), polygon })
    }

    /// Where a straight walk by `offset` ends: there, or at the first wall.
    pub(crate) fn walk_by(&self, from: Location, offset: Xz) -> Location {
        let target = from.at().offset_in_range(offset);
        match self.walk(from, target) {
            Walk::Arrived(polygon) => self.spot(polygon, target),
            Walk::Blocked(wall) => self.impact(wall, from.at(), target),
        }
    }

    /// Floods from a polygon across the edges that `is_near` takes, and visits the walls among
    /// them. Returns the number of polygons entered, which is at most [`MAX_FLOOD`].
    pub(crate) fn walls_near(
        &self,
        polygon: u32,
        is_near: impl Fn(Xz, Xz) -> bool,
        mut wall: impl FnMut(EdgeRef, Xz, Xz),
    ) -> u32 {
        let (mut entered, mut next) = (SmallVec::<[u32; 32]>::from_slice(&[polygon]), 0);
        while let Some(&polygon) = entered.get(next) {
            next += 1;
            for (index, a, b) in self.outline(polygon).segments().filter(|it| is_near(it.1, it.2)) {
                let side = EdgeRef::new(polygon, index);
                match self.cross(side) {
                    None => wall(side, a, b),
                    Some(twin) if entered.len() == MAX_FLOOD || entered.contains(&twin.polygon) => {
                    }
                    Some(twin) => entered.push(twin.polygon),
                }
            }
        }
        next as u32
    }

    /// The walls within `reach` of a location, nearest first. Two that meet at their nearest point
    /// count as one.
    pub(crate) fn nearest_walls(&self, from: Location, reach: i32) -> SmallVec<[NearWall; 8]> {
        let (at, mut found) = (from.at(), SmallVec::<[NearWall; 8]>::new());
        let is_near = |a, b| {
            Bounds::of([a, b]).gap_squared(at) <= square(reach)
                && gap_squared(a, b, at) <= square(reach)
        };
        self.walls_near(from.polygon, is_near, |_, a, b| {
            let away = at - a.mix(b, project(a, b, at));
            // Rounding hides the direction from a point that is on the wall.
            let normal =
                if away.length_squared() < 64 { (b - a).unit().left() } else { away.unit() };
            if orient(a, b, at) >= 0 {
                found.push(NearWall { distance: away.length() as i32, normal });
            }
        });
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Whether a straight walk reaches a point, on the same floor.
    pub(crate) fn sees(&self, from: Location, target: Vertex) -> bool {
        let Walk::Arrived(polygon) = self.walk(from, target.at) else { return false };
        let rise = self.outline(polygon).with_height(target.at).height - target.height;
        rise.abs() <= self.mesh.agent_size.height / 2
    }

    /// Moves towards a target, sliding along walls. Also gives the last wall's inward normal.
    pub(crate) fn slide(&self, mut from: Location, wanted: Xz) -> (Location, Option<Xz>) {
        let (mut target, mut normal) = (wanted, None);
        for _ in 0..MAX_SLIDES {
            let wall = match self.walk(from, target) {
                Walk::Arrived(polygon) => {
                    return (
                        Location { vertex: self.outline(polygon).with_height(target), polygon },
                        normal,
                    );
                }
                Walk::Blocked(wall) => wall,
            };
            from = self.impact(wall, from.at(), target);
            let (a, b) = self.ends(wall);
            let along = (b.at - a.at).unit();
            normal = Some(along.left());
            let distance = (wanted - from.at()).along(along).clamp((-RANGE).into(), RANGE.into());
            let step = along.times(distance);
            let slid = |from: i32, step: i32| (from + step).clamp(-RANGE, RANGE);
            target = Xz::new(slid(from.at().x, step.x), slid(from.at().z, step.z));
            // Rounding must not leave the new target behind the same wall.
            if orient(a.at, b.at, target) < 0 {
                target = target + Xz::new(along.left().x.signum(), along.left().z.signum());
            }
        }
        (from, normal)
    }

    /// Visits the polygons that can be walked to without leaving a circle, and their walls.
    ///
    /// `wall` gets each wall and its nearest point, and returns the squared radius to go on with.
    pub(crate) fn flood_circle(
        &self,
        from: Location,
        mut radius_squared: i64,
        mut wall: impl FnMut(EdgeRef, Xz) -> i64,
    ) -> BTreeSet<u32> {
        let (mut seen, mut open) = (BTreeSet::from([from.polygon]), vec![from.polygon]);
        let mut next = 0;
        while let Some(&polygon) = open.get(next) {
            next += 1;
            for (index, a, b) in self.outline(polygon).segments() {
                let (side, near) =
                    (EdgeRef::new(polygon, index), a.mix(b, project(a, b, from.at())));
                if (near - from.at()).length_squared() > radius_squared {
                    continue;
                }
                match self.cross(side) {
                    Some(twin) if seen.insert(twin.polygon) => open.push(twin.polygon),
                    Some(_) => {}
                    None => radius_squared = wall(side, near),
                }
            }
        }
        seen
    }
}
