//! Islands, and dead ends that a search need not enter.
//!
//! A depth-first walk numbers the polygons, so that all behind a bridge of the polygon graph is
//! one run of numbers.

use crate::{
    plane::NONE,
    polygon::{Edge, Polygon},
};
use alloc::{vec, vec::Vec};

#[derive(Clone, Copy)]
struct Entry {
    number: u32,
    /// One past the last number that the walk gave out below this polygon.
    end: u32,
    island: u32,
}

#[derive(Clone)]
pub(crate) struct DeadEnds(Vec<Entry>);

struct Visit {
    polygon: u32,
    edges: core::ops::Range<usize>,
    /// The parent's edge that led here.
    way_in: Option<usize>,
    /// The lowest number that can be reached from below, other than by the way in.
    lowest: u32,
}

impl DeadEnds {
    /// Also sets [`Edge::leads_to_dead_end`].
    pub(crate) fn find(polygons: &[Polygon], edges: &mut [Edge]) -> Self {
        let mut entries = vec![Entry { number: NONE, end: 0, island: 0 }; polygons.len()];
        let mut stack: Vec<Visit> = Vec::new();
        let mut count = 0;
        // Starting from a busy polygon makes it unlikely that the walk begins in a dead end.
        let portals = |&polygon: &u32| {
            let own = &edges[polygons[polygon as usize].edges()];
            own.iter().filter(|edge| edge.neighbour != NONE).count()
        };
        let all = 0..polygons.len() as u32;
        for island in all.clone().max_by_key(portals).into_iter().chain(all) {
            let mut next = (entries[island as usize].number == NONE).then_some((island, None));
            loop {
                if let Some((polygon, way_in)) = next.take() {
                    entries[polygon as usize] = Entry { number: count, end: 0, island };
                    let edges = polygons[polygon as usize].edges();
                    stack.push(Visit { polygon, edges, way_in, lowest: count });
                    count += 1;
                }
                let Some(visit) = stack.last_mut() else { break };
                if let Some(edge) = visit.edges.next() {
                    let first = polygons[visit.polygon as usize].edges().start;
                    let way_out = visit.way_in.map(|way| first + usize::from(edges[way].back));
                    let neighbour = edges[edge].neighbour;
                    if neighbour != NONE && Some(edge) != way_out {
                        match entries[neighbour as usize].number {
                            NONE => next = Some((neighbour, Some(edge))),
                            number => visit.lowest = visit.lowest.min(number),
                        }
                    }
                    continue;
                }
                let (entry, lowest) = (&mut entries[visit.polygon as usize], visit.lowest);
                entry.end = count;
                if let Some(way_in) = visit.way_in {
                    edges[way_in].leads_to_dead_end = lowest == entry.number;
                }
                stack.pop();
                if let Some(parent) = stack.last_mut() {
                    parent.lowest = parent.lowest.min(lowest);
                }
            }
        }
        Self(entries)
    }

    /// Whether `polygon` is in the dead end whose first polygon is `entrance`.
    #[inline]
    pub(crate) fn holds(&self, entrance: u32, polygon: u32) -> bool {
        let entrance = self.0[entrance as usize];
        (entrance.number..entrance.end).contains(&self.0[polygon as usize].number)
    }

    /// The same number for polygons that are connected.
    pub(crate) fn island(&self, polygon: u32) -> u32 {
        self.0[polygon as usize].island
    }
}
