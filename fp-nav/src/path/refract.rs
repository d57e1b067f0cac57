//! Pulling a corridor taut without cutting across dear areas.
//!
//! The line is pinned wherever the cost changes, and pulled taut between the pins. Each pin then
//! slides along its edge to where the line refracts as light would, and all is pulled again.

use super::{Waypoint, funnel::pull_taut};
use crate::{
    plane::{FINE, Vertex, Xz, mix, project},
    polygon::Side,
    surface::Surface,
};
use alloc::vec::Vec;

const MAX_ROUNDS: usize = 6;

/// An edge that a corridor crosses.
#[derive(Clone, Copy)]
pub(super) struct Portal {
    /// The edge, in the polygon before it.
    pub(super) side: Side,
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
    /// Each pin's portal, and its place in `line`.
    pins: Vec<(usize, usize)>,
}

impl Corridor {
    /// Extends a route from its last point through the portals to `end`, and forgets them.
    pub(super) fn pull(&mut self, surface: &Surface<'_>, end: Vertex, route: &mut Vec<Waypoint>) {
        let Some(start) = route.pop() else { return };
        let mut least = i128::MAX;
        for _ in 0..MAX_ROUNDS {
            let cost = self.pull_between_pins(surface, start, end);
            if cost >= least {
                break;
            }
            least = cost;
            self.best.clone_from(&self.line);
            if self.pins.is_empty() {
                break;
            }
            self.slide_pins(surface);
        }
        route.append(&mut self.best);
        self.portals.clear();
    }

    /// Writes `line`, and returns its cost.
    fn pull_between_pins(&mut self, surface: &Surface<'_>, start: Waypoint, end: Vertex) -> i128 {
        let Self { portals, ends, line, pins, .. } = self;
        line.clear();
        line.push(start);
        pins.clear();
        let mut cost = 0;
        let mut finish = |ends: &mut Vec<_>, to: Vertex, rate: i64| {
            let first = line.len() - 1;
            ends.push((to, to));
            pull_taut(ends, line);
            ends.clear();
            let legs =
                line[first..].windows(2).map(|leg| leg[0].vertex.at.distance(leg[1].vertex.at));
            cost += i128::from(legs.sum::<i64>()) * i128::from(rate);
            line.len() - 1
        };
        for (index, portal) in portals.iter().enumerate() {
            match portal.rates {
                [before, after] if before == after => ends.push(surface.ends(portal.side)),
                [before, _] => pins.push((index, finish(ends, portal.vertex, before))),
            }
        }
        finish(ends, end, portals.last().map_or(1, |last| last.rates[1]));
        cost
    }

    fn slide_pins(&mut self, surface: &Surface<'_>) {
        for &(index, place) in &self.pins {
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
