//! String pulling over weighted regions.
//!
//! The path keeps a point on each edge where the cost changes, and is string-pulled between these.
//! Each such point then slides along its edge to satisfy Snell's law, and this repeats.

use super::{Waypoint, funnel::string_pull};
use crate::{
    plane::{FINE, Vertex, Xz, mix, project},
    polygon::EdgeRef,
    surface::Surface,
};
use alloc::vec::Vec;

const MAX_ROUNDS: usize = 6;

/// An edge that a corridor crosses.
#[derive(Clone, Copy)]
pub(super) struct Portal {
    /// The edge, in the polygon before it.
    pub(super) side: EdgeRef,
    /// Where the search crossed it.
    pub(super) vertex: Vertex,
    /// The costs before and after it.
    pub(super) rates: [i64; 2],
}

#[derive(Default)]
pub(super) struct Corridor {
    pub(super) portals: Vec<Portal>,
    ends: Vec<(Vertex, Vertex)>,
    line: Vec<Waypoint>,
    best: Vec<Waypoint>,
    /// For each change of cost, its portal and its place in `line`.
    boundary_points: Vec<(usize, usize)>,
}

impl Corridor {
    /// Extends a route from its last point through the portals to `end`, and forgets them.
    pub(super) fn pull(&mut self, surface: &Surface<'_>, end: Vertex, route: &mut Vec<Waypoint>) {
        let Some(start) = route.pop() else { return };
        let mut least = i128::MAX;
        for _ in 0..MAX_ROUNDS {
            let cost = self.pull_between_boundaries(surface, start, end);
            if cost >= least {
                break;
            }
            least = cost;
            self.best.clone_from(&self.line);
            if self.boundary_points.is_empty() {
                break;
            }
            self.refract_boundary_points(surface);
        }
        route.append(&mut self.best);
        self.portals.clear();
    }

    /// Writes `line`, and returns its cost.
    fn pull_between_boundaries(
        &mut self,
        surface: &Surface<'_>,
        start: Waypoint,
        end: Vertex,
    ) -> i128 {
        let Self { portals, ends, line, boundary_points, .. } = self;
        line.clear();
        line.push(start);
        boundary_points.clear();
        let mut cost = 0;
        let mut finish = |ends: &mut Vec<_>, to: Vertex, rate: i64| {
            let first = line.len() - 1;
            ends.push((to, to));
            string_pull(ends, line);
            ends.clear();
            let legs =
                line[first..].windows(2).map(|leg| leg[0].vertex.at.distance(leg[1].vertex.at));
            cost += i128::from(legs.sum::<i64>()) * i128::from(rate);
            line.len() - 1
        };
        for (index, portal) in portals.iter().enumerate() {
            match portal.rates {
                [before, after] if before == after => ends.push(surface.ends(portal.side)),
                [before, _] => boundary_points.push((index, finish(ends, portal.vertex, before))),
            }
        }
        finish(ends, end, portals.last().map_or(1, |last| last.rates[1]));
        cost
    }

    fn refract_boundary_points(&mut self, surface: &Surface<'_>) {
        for &(index, place) in &self.boundary_points {
            let portal = &mut self.portals[index];
            let elsewhere = |point: &&Waypoint| point.vertex.at != portal.vertex.at;
            let (before, after) = self.line.split_at(place);
            let neighbours = [before.iter().rev().find(elsewhere), after.iter().find(elsewhere)];
            let (a, b) = surface.ends(portal.side);
            if let [Some(before), Some(after)] = neighbours {
                let at = refraction(a.at, b.at, [before.vertex.at, after.vertex.at], portal.rates);
                portal.vertex = surface.spot(portal.side.polygon, at).vertex;
                self.line[place].vertex = portal.vertex;
            }
        }
    }
}

/// The point of the edge `a`, `b` by which the way between two points is cheapest.
fn refraction(a: Xz, b: Xz, points: [Xz; 2], rates: [i64; 2]) -> Xz {
    let along = (b - a).unit();
    // The cost is convex along the edge, and is least between the two points' feet.
    let [first, second] = points.map(|point| project(a, b, point) as i32);
    let (mut low, mut high) = (first.min(second), first.max(second));
    while high - low > 1 {
        let middle = mix(low, high, 1 << (FINE - 1));
        let at = a.mix(b, middle.into());
        let slope = |side: usize| (at - points[side]).unit().along(along) * rates[side];
        if slope(0) + slope(1) < 0 { low = middle } else { high = middle }
    }
    a.mix(b, if high == 1 << FINE { high } else { low }.into())
}
