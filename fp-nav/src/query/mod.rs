//! Questions about the surface.

mod nearest;
mod walk;

use crate::{
    Filter, Point,
    frame::{RANGE, direction},
    path::{Path, Planner},
    plane::{UNIT, Xz, square},
    polygon::{EdgeRef, Location},
    surface::Surface,
};
use alloc::vec::Vec;
use core::fmt;
use fp_math::{Fp, Rng, Vec3};
pub(crate) use walk::Walk;

/// Answers questions about a [mesh](crate::NavMesh::query), or about a
/// [navigation](crate::Navigation::query) with its obstacles, links and closed regions.
///
/// A start that is off the mesh is moved to its [nearest point](Self::nearest_point) first.
/// Queries change nothing, so a peer may run as many as it likes.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub(crate) surface: Surface<'a>,
    pub(crate) filter: &'a Filter,
    pub(crate) max_steps: u32,
}

/// A point on a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit<P> {
    /// The point, which is on the mesh.
    pub point: P,
    /// The wall's level unit normal, towards the walkable side.
    pub normal: P,
    /// The distance from the start, in plan.
    pub distance: Fp,
}

/// One convex polygon of the surface, for drawing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Face {
    /// Its vertices, counter-clockwise in (x, z).
    pub vertices: Vec<Vec3>,
    /// Whether the edge from each vertex to the next is a wall.
    pub walls: Vec<bool>,
    /// Its area type.
    pub area: u8,
    /// Its region.
    pub region: u16,
}

impl<'a> Query<'a> {
    /// The highest limit on the steps of one search, and the default.
    pub const MAX_STEPS: u32 = 1 << 23;

    pub(crate) fn new(surface: Surface<'a>) -> Self {
        Self { surface, filter: &const { Filter::new() }, max_steps: Self::MAX_STEPS }
    }

    /// Treats the filter's forbidden areas as walls, and prices paths by its costs.
    #[must_use]
    pub fn filter(self, filter: &'a Filter) -> Self {
        Self { surface: self.surface.excluding(filter.excluded()), filter, ..self }
    }

    /// Limits the work of a path search. A step is one visit to one polygon.
    #[must_use]
    pub fn max_steps(self, steps: u32) -> Self {
        Self { max_steps: steps.min(Self::MAX_STEPS), ..self }
    }

    /// Whether the allowed areas differ in cost.
    pub(crate) fn is_weighted(&self) -> bool {
        let (cheapest, dearest) = self.filter.rates(self.surface.areas());
        cheapest < dearest
    }

    pub(crate) fn locate(&self, point: impl Point) -> Option<Location> {
        self.surface.nearest(self.surface.mesh.frame.probe(point))
    }

    fn world<P: Point>(&self, spot: Location) -> P {
        self.surface.mesh.frame.world(spot.vertex)
    }

    fn hit<P: Point>(&self, from: Location, wall: EdgeRef, spot: Location) -> Hit<P> {
        let (a, b) = self.surface.ends(wall);
        let normal = direction((b.at - a.at).unit().left().times(UNIT.into()), 0);
        Hit {
            point: self.world(self.surface.on_own_side(spot)),
            normal,
            distance: Fp::from_raw(from.at().distance(spot.at())),
        }
    }

    /// The nearest point of the surface; `None` only if none of it is open.
    ///
    /// A floor within half the agent's height counts as level with the point, so a point just
    /// above a slope drops straight down.
    pub fn nearest_point<P: Point>(&self, point: P) -> Option<P> {
        self.locate(point).map(|spot| self.world(spot))
    }

    /// Whether a point is on the surface: exactly in plan, and to half the agent's height.
    pub fn contains<P: Point>(&self, point: P) -> bool {
        let probe = self.surface.mesh.frame.probe(point);
        self.locate(point).is_some_and(|spot| self.surface.closest_in(spot.polygon, probe).0.0 == 0)
    }

    /// The height of the surface straight above or below a point; of several, the nearest.
    pub fn height(&self, point: Vec3) -> Option<Fp> {
        let mut probe = self.surface.mesh.frame.probe(point);
        probe.has_height = false;
        let spot = self.surface.nearest(probe).filter(|spot| spot.at() == probe.vertex.at)?;
        Some(self.world::<Vec3>(spot).y)
    }

    /// The area type and the region at the nearest point.
    pub fn area_and_region(&self, point: impl Point) -> Option<(u8, u16)> {
        let polygon = self.surface.polygon(self.locate(point)?.polygon);
        Some((polygon.area, polygon.region))
    }

    /// The first wall on a straight walk, which follows the floor and ignores the height of `to`.
    pub fn cast_ray<P: Point>(&self, from: P, to: P) -> Option<Hit<P>> {
        let from = self.locate(from)?;
        let target = self.surface.mesh.frame.ray_end(from.at(), to);
        let Walk::Blocked(wall) = self.surface.walk(from, target) else { return None };
        Some(self.hit(from, wall, self.surface.impact(wall, from.at(), target)))
    }

    /// Where a short move ends, if it slides along the walls that it meets: at most four.
    ///
    /// It stops just short of a wall of no thickness, so that the next move starts on the same side.
    pub fn move_along_surface<P: Point>(&self, from: P, to: P) -> Option<P> {
        let from = self.locate(from)?;
        let target = self.surface.mesh.frame.ray_end(from.at(), to);
        Some(self.world(self.surface.on_own_side(self.surface.slide(from, target).0)))
    }

    /// The nearest wall of the same floor, if one is within `max_distance`.
    pub fn nearest_wall<P: Point>(&self, point: P, max_distance: Fp) -> Option<Hit<P>> {
        let from = self.locate(point)?;
        let mut best: Option<(i64, EdgeRef, Xz)> = None;
        self.surface.flood_circle(from, radius_squared(max_distance)?, |wall, near| {
            let gap = (near - from.at()).length_squared();
            best = best.filter(|best| best.0 <= gap).or(Some((gap, wall, near)));
            gap
        });
        best.map(|(_, wall, near)| self.hit(from, wall, self.surface.spot(wall.polygon, near)))
    }

    /// A random point, evenly distributed over the surface in plan.
    pub fn random_point<P: Point>(&self, rng: &mut Rng) -> Option<P> {
        self.surface.random(rng).map(|spot| self.world(spot))
    }

    /// A random point within `radius` that can be walked to from `centre`.
    ///
    /// Where the surface fills only a sliver of the circle, it may be the centre itself.
    pub fn random_point_near<P: Point>(&self, centre: P, radius: Fp, rng: &mut Rng) -> Option<P> {
        let (from, limit) = (self.locate(centre)?, radius_squared(radius)?);
        let reached = self.surface.flood_circle(from, limit, |_, _| limit);
        let bounds = self.surface.mesh.tree.bounds();
        let mut around = |at: i32, low: i32, high: i32| {
            let (at, radius) = (i64::from(at), radius.raw().min(u32::MAX.into()));
            rng.range((at - radius).max(low.into())..=(at + radius).min(high.into())) as i32
        };
        let found = (0..256).find_map(|_| {
            let x = around(from.at().x, bounds.min.x, bounds.max.x);
            let point = Xz::new(x, around(from.at().z, bounds.min.z, bounds.max.z));
            let holds = |polygon: &&u32| self.surface.outline(**polygon).contains(point);
            let is_inside = (point - from.at()).length_squared() <= limit;
            let polygon = is_inside.then(|| reached.iter().find(holds))??;
            Some(self.surface.spot(*polygon, point))
        });
        Some(self.world(found.unwrap_or(from)))
    }

    /// The best path: the shortest in plan if all allowed areas cost the same, and otherwise a
    /// cheap corridor pulled taut.
    ///
    /// If the goal cannot be reached, the path ends as near to it as one can get: see
    /// [`Path::status`]. It is `None` only if no surface is open.
    pub fn path<P: Point>(&self, from: P, to: P) -> Option<Path<P>> {
        let (frame, start) = (self.surface.mesh.frame, self.locate(from)?);
        let mut planner = Planner::default();
        let outcome = planner.plan(self, start, frame.probe(to));
        Some(Path::new(frame, &planner.route, outcome))
    }

    /// The open polygons.
    pub fn faces(&self) -> impl Iterator<Item = Face> {
        self.surface.open_polygons().map(|id| {
            let (surface, polygon) = (&self.surface, self.surface.polygon(id));
            let edges = surface.outline(id).0;
            Face {
                vertices: edges.iter().map(|edge| surface.mesh.frame.world(edge.start)).collect(),
                walls: (0..edges.len())
                    .map(|it| surface.cross(EdgeRef::new(id, it)).is_none())
                    .collect(),
                area: polygon.area,
                region: polygon.region,
            }
        })
    }
}

/// `None` for a negative radius.
pub(crate) fn radius_squared(radius: Fp) -> Option<i64> {
    let is_small = radius.raw() < i64::from(RANGE) * 2;
    (!radius.is_negative()).then(|| if is_small { square(radius.raw() as i32) } else { i64::MAX })
}

impl fmt::Debug for Query<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Query").field("mesh", self.surface.mesh).finish_non_exhaustive()
    }
}
