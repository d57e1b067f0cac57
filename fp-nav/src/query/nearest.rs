//! Finding points on the surface.

use crate::{
    bounds::Bounds,
    frame::QueryPoint,
    plane::{FINE, Vertex, centre, orient, square},
    polygon::Location,
    surface::{PolygonList, Surface},
};
use fp_math::Rng;

/// Orders locations by distance from a query point: squared distance, then the rise to break ties.
pub(crate) type DistanceKey = (i64, i32);

impl Surface<'_> {
    /// The nearest point of one polygon, before it is settled exactly inside.
    ///
    /// Up to half the agent's height of rise is free. Otherwise a point above a slope would slide
    /// sideways, and a character's centre would not find the floor under its feet.
    pub(crate) fn closest_in(&self, polygon: u32, probe: QueryPoint) -> (DistanceKey, Vertex) {
        let outline = self.outline(polygon);
        let near = outline.closest(probe.vertex.at);
        let level = (near - probe.vertex.at).length_squared();
        let near = outline.with_height(outline.snap_inside(near));
        let rise = (near.height - probe.vertex.height).abs();
        let counted =
            if probe.has_height { (rise - self.mesh.agent_size.height / 2).max(0) } else { 0 };
        // A point that only rounds onto this polygon must lose to the one that holds it.
        let level = level.max(i64::from(near.at != probe.vertex.at));
        ((level.saturating_add(square(counted)), rise), near)
    }

    /// The nearest location of any open polygon.
    pub(crate) fn nearest(&self, probe: QueryPoint) -> Option<Location> {
        self.nearest_among(probe, |_| true)
    }

    /// The nearest location of the open polygons that `accept` takes.
    pub(crate) fn nearest_among(
        &self,
        probe: QueryPoint,
        accept: impl Fn(u32) -> bool,
    ) -> Option<Location> {
        let mut best: Option<(DistanceKey, Location)> = None;
        let limit = |best: Option<(DistanceKey, Location)>| best.map_or(i64::MAX, |it| it.0.0);
        self.mesh.tree.nearest(probe.vertex.at, |base| {
            for (polygon, bounds) in self.pieces(base) {
                if bounds.gap_squared(probe.vertex.at) <= limit(best)
                    && self.is_open(polygon)
                    && accept(polygon)
                {
                    let (distance_key, vertex) = self.closest_in(polygon, probe);
                    if best.is_none_or(|(least, _)| distance_key < least) {
                        best = Some((distance_key, Location { vertex, polygon }));
                    }
                }
            }
            limit(best)
        });
        best.map(|(_, spot)| spot)
    }

    /// Whether a query point is within the snap distance of a point of the mesh.
    pub(crate) fn is_within_snap(&self, spot: Vertex, probe: QueryPoint) -> bool {
        let fit = self.mesh.agent_size;
        (spot.at - probe.vertex.at).length_squared() <= square(fit.snap)
            && (!probe.has_height || (spot.height - probe.vertex.height).abs() <= fit.height)
    }

    /// The open polygons that hold a location, including those that meet it only in that point.
    pub(crate) fn holding(&self, spot: Location) -> PolygonList {
        let mut found = self.touching(spot);
        let point = spot.at();
        if self.outline(spot.polygon).segments().all(|(_, a, b)| orient(a, b, point) > 0) {
            return found;
        }
        self.mesh.tree.overlapping(Bounds::of([point]), |base| {
            for (polygon, _) in self.pieces(base).filter(|it| it.1.gap_squared(point) == 0) {
                let outline = self.outline(polygon);
                if self.is_open(polygon)
                    && !found.contains(&polygon)
                    && outline.contains(point)
                    && (outline.with_height(point).height - spot.vertex.height).abs() <= 2
                {
                    found.push(polygon);
                }
            }
        });
        found
    }

    /// A location, moved into its polygon if it lies on a wall with open surface right behind.
    /// A bare point there would not tell which side it is on.
    pub(crate) fn on_own_side(&self, location: Location) -> Location {
        if self.holding(location).len() == self.touching(location).len() {
            return location;
        }
        let (outline, at) = (self.outline(location.polygon), location.at());
        let middle = centre(outline.points());
        let beside = at.block(1).filter(|it| it.x == at.x || it.z == at.z);
        let mut candidates =
            beside.chain(at.block(1)).chain((0..=FINE).map(|bits| at.mix(middle, 1 << bits)));
        let inside =
            candidates.find(|&it| outline.segments().all(|(_, a, b)| orient(a, b, it) > 0));
        inside.map_or(location, |it| self.spot(location.polygon, it))
    }

    /// A point of a polygon, evenly distributed in plan.
    pub(crate) fn random_in(&self, polygon: u32, rng: &mut Rng) -> Location {
        let outline = self.outline(polygon);
        let size = |[a, b, c]: &[Vertex; 3]| orient(a.at, b.at, c.at);
        let mut rest = rng.range(0..self.size(polygon));
        let chosen = outline.triangles().find(|triangle| {
            rest -= size(triangle);
            rest < 0
        });
        let [a, b, c] = chosen.unwrap_or([outline.0[0].start; 3]).map(|vertex| vertex.at);
        let whole: i64 = 1 << FINE;
        let (u, v) = (rng.range(0..whole), rng.range(0..whole));
        let (u, v) = if u + v > whole { (whole - u, whole - v) } else { (u, v) };
        self.spot(polygon, a.mix(b, u) + (c - a).times(v))
    }

    /// Twice a polygon's area in plan.
    pub(crate) fn size(&self, polygon: u32) -> i64 {
        self.outline(polygon).triangles().map(|[a, b, c]| orient(a.at, b.at, c.at)).sum()
    }

    /// A point of the open surface, evenly distributed in plan.
    pub(crate) fn random(&self, rng: &mut Rng) -> Option<Location> {
        let mut below = |total: u128| {
            (u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64())).checked_rem(total)
        };
        let polygon = if self.is_plain {
            let chosen = below(*self.mesh.sizes.last()?)?;
            self.mesh.sizes.partition_point(|&total| total <= chosen) as u32
        } else {
            let mut rest = below(self.open_polygons().map(|it| self.size(it) as u128).sum())?;
            self.open_polygons().find(|&polygon| {
                let (left, is_past) = rest.overflowing_sub(self.size(polygon) as u128);
                rest = left;
                is_past
            })?
        };
        Some(self.random_in(polygon, rng))
    }

    pub(crate) fn open_polygons(&self) -> impl Iterator<Item = u32> + use<'_> {
        let all =
            (0..self.mesh.polygons.len() as u32).flat_map(|base| self.pieces(base)).map(|it| it.0);
        all.filter(|&polygon| self.is_open(polygon))
    }
}
