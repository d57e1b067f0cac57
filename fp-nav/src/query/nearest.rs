//! Finding points on the surface.

use crate::{
    bounds::Bounds,
    frame::Probe,
    plane::{FINE, Vertex, orient, square},
    polygon::Spot,
    surface::{Surface, Touching},
};
use fp_math::Rng;

/// How far a spot is from a probe: a squared distance, then the rise to break ties.
pub(crate) type Remoteness = (i64, i32);

impl Surface<'_> {
    /// The nearest point of one polygon, before it is settled exactly inside.
    ///
    /// Up to half the agent's height of rise is free. Otherwise a point above a slope would slide
    /// sideways, and a character's centre would not find the floor under its feet.
    pub(crate) fn approach(&self, polygon: u32, probe: Probe) -> (Remoteness, Vertex) {
        let outline = self.outline(polygon);
        let near = outline.closest(probe.vertex.at);
        let level = (near - probe.vertex.at).length_squared();
        let near = outline.lift(outline.settle(near));
        let rise = (near.height - probe.vertex.height).abs();
        let counted = if probe.has_height { (rise - self.mesh.fit.height / 2).max(0) } else { 0 };
        // A point that only rounds onto this polygon must lose to the one that holds it.
        let level = level.max(i64::from(near.at != probe.vertex.at));
        ((level.saturating_add(square(counted)), rise), near)
    }

    /// The nearest spot of any open polygon.
    pub(crate) fn nearest(&self, probe: Probe) -> Option<Spot> {
        self.nearest_among(probe, |_| true)
    }

    /// The nearest spot of the open polygons that `accept` takes.
    pub(crate) fn nearest_among(&self, probe: Probe, accept: impl Fn(u32) -> bool) -> Option<Spot> {
        let mut best: Option<(Remoteness, Spot)> = None;
        let limit = |best: Option<(Remoteness, Spot)>| best.map_or(i64::MAX, |it| it.0.0);
        self.mesh.tree.nearest(probe.vertex.at, |base| {
            for polygon in self.pieces(base).filter(|&it| self.is_open(it) && accept(it)) {
                let bounds = Bounds::of(self.outline(polygon).points());
                if bounds.gap_squared(probe.vertex.at) <= limit(best) {
                    let (remoteness, vertex) = self.approach(polygon, probe);
                    if best.is_none_or(|(least, _)| remoteness < least) {
                        best = Some((remoteness, Spot { vertex, polygon }));
                    }
                }
            }
            limit(best)
        });
        best.map(|(_, spot)| spot)
    }

    /// Whether a spot is close enough to stand for a probe.
    pub(crate) fn stands_for(&self, spot: Vertex, probe: Probe) -> bool {
        let fit = self.mesh.fit;
        (spot.at - probe.vertex.at).length_squared() <= square(fit.snap)
            && (!probe.has_height || (spot.height - probe.vertex.height).abs() <= fit.height)
    }

    /// The open polygons that hold a spot, including those that meet it only in that point.
    pub(crate) fn holding(&self, spot: Spot) -> Touching {
        let mut found = self.touching(spot);
        let point = spot.at();
        if self.outline(spot.polygon).segments().all(|(_, a, b)| orient(a, b, point) > 0) {
            return found;
        }
        self.mesh.tree.overlapping(Bounds::of([point]), |base| {
            for polygon in self.pieces(base) {
                let outline = self.outline(polygon);
                if self.is_open(polygon)
                    && !found.contains(&polygon)
                    && outline.contains(point)
                    && (outline.lift(point).height - spot.vertex.height).abs() <= 2
                {
                    found.push(polygon);
                }
            }
        });
        found
    }

    /// A point of a polygon, evenly distributed in plan.
    pub(crate) fn random_in(&self, polygon: u32, rng: &mut Rng) -> Spot {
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
    pub(crate) fn random(&self, rng: &mut Rng) -> Option<Spot> {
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
        let all = (0..self.mesh.polygons.len() as u32).flat_map(|base| self.pieces(base));
        all.filter(|&polygon| self.is_open(polygon))
    }
}
