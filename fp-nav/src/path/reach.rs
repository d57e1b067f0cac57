//! What can be reached from a start, by the labels of the components and the links between them.

use crate::{frame::QueryPoint, plane::Vertex, polygon::Location, surface::Surface};
use core::cell::Cell;
use smallvec::SmallVec;

/// Distances that differ by less than about this, in raw units, count as equal.
const TIE: i32 = 16;

/// The labels of the components that a start may reach, in order. A filter can forbid more.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Reach(SmallVec<[u32; 4]>);

/// Where a search is to end.
#[derive(Clone, Copy, Default)]
pub(crate) struct Target {
    pub(crate) location: Location,
    pub(crate) wanted: QueryPoint,
    /// Whether the location counts as the point that was wanted.
    pub(crate) is_goal: bool,
}

impl Reach {
    pub(crate) fn new(surface: &Surface<'_>, starts: &[u32]) -> Self {
        let mut open: SmallVec<[u32; 4]> = starts.iter().map(|&it| surface.component(it)).collect();
        let usable = surface.jumps.iter().filter(|it| surface.allows(it.area));
        let mut links: SmallVec<[(u32, u32); 8]> = usable
            .map(|it| (surface.component(it.from.polygon), surface.component(it.to.polygon)))
            .collect();
        links.sort_unstable();
        let mut labels = SmallVec::new();
        while let Some(label) = open.pop() {
            if let Err(place) = labels.binary_search(&label) {
                labels.insert(place, label);
                let onward = &links[links.partition_point(|it| it.0 < label)..];
                open.extend(onward.iter().take_while(|it| it.0 == label).map(|it| it.1));
            }
        }
        Self(labels)
    }

    pub(crate) fn holds(&self, surface: &Surface<'_>, polygon: u32) -> bool {
        self.0.binary_search(&surface.component(polygon)).is_ok()
    }

    /// The nearest point to `wanted` that may be reached from `start`. Adds its work to `steps`.
    pub(crate) fn target(
        &self,
        surface: &Surface<'_>,
        start: Location,
        wanted: QueryPoint,
        steps: &mut u32,
    ) -> Target {
        let location = surface.nearest(wanted).unwrap_or(start);
        if surface.is_within_snap(location.vertex, wanted)
            && surface.holding(location).iter().any(|&it| self.holds(surface, it))
        {
            return Target { location, wanted, is_goal: true };
        }
        // All sides of a building are as near to its middle, so the side of the start wins a tie.
        let at = wanted.vertex.at + (start.at() - wanted.vertex.at).clamp_length(TIE);
        let probe = QueryPoint { vertex: Vertex { at, ..wanted.vertex }, ..wanted };
        let tested = Cell::new(0);
        let found = surface.nearest_among(probe, |polygon| {
            tested.set(tested.get() + 1);
            self.holds(surface, polygon)
        });
        let found =
            found.map(|it| Location { vertex: surface.closest_in(it.polygon, wanted).1, ..it });
        // Looking up a label is far quicker than a step of a search.
        *steps += tested.get() / 8;
        Target::short_of(surface, start, wanted, found)
    }
}

impl Target {
    /// The end of a partial path. Asking again from there must not creep along the wall.
    pub(super) fn short_of(
        surface: &Surface<'_>,
        start: Location,
        wanted: QueryPoint,
        found: Option<Location>,
    ) -> Self {
        let key = |it: Location| surface.closest_in(it.polygon, wanted).0;
        let is_better = |it: &Location| it.at().distance(start.at()) > 2 || key(*it) < key(start);
        Self { location: found.filter(is_better).unwrap_or(start), wanted, is_goal: false }
    }
}
