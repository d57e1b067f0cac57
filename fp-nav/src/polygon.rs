//! Convex polygons, as the baked mesh and its carved pieces both store them.

use crate::plane::{FINE, NONE, Vertex, Xz, centre, orient, plane_height, project, ring_pairs};
use core::ops::Range;
use fp_arena::state;

/// The most edges that a polygon has.
pub(crate) const MAX_EDGES: usize = 64;

#[state(no_padding)]
pub(crate) struct Polygon {
    pub(crate) first_edge: u32,
    /// The baked polygon that this is, or is a piece of.
    pub(crate) base: u32,
    pub(crate) region: u16,
    pub(crate) area: u8,
    pub(crate) edge_count: u8,
}

impl Polygon {
    #[inline]
    pub(crate) fn edges(&self) -> Range<usize> {
        let first = self.first_edge as usize;
        first..first + usize::from(self.edge_count)
    }
}

/// An edge of a counter-clockwise polygon. It ends where the next one starts.
#[state]
pub(crate) struct Edge {
    pub(crate) start: Vertex,
    /// The polygon on the other side, or [`NONE`] at a wall.
    pub(crate) neighbour: u32,
    /// The entry for `start` in the mesh's corners, or [`NONE`].
    pub(crate) corner: u32,
    /// Which of the neighbour's edges this is.
    pub(crate) back: u8,
    /// Whether a path could turn at `start`, given some filter or closed region.
    pub(crate) may_turn: bool,
    /// Whether this is a bridge of the polygon graph, with a dead end behind it.
    pub(crate) leads_to_dead_end: bool,
}

impl Edge {
    pub(crate) fn wall(start: Vertex) -> Self {
        Self { start, neighbour: NONE, corner: NONE, ..Self::default() }
    }
}

/// An edge, and with it the vertex where it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct EdgeRef {
    pub(crate) polygon: u32,
    pub(crate) index: u8,
}

impl EdgeRef {
    #[inline]
    pub(crate) fn new(polygon: u32, index: usize) -> Self {
        Self { polygon, index: index as u8 }
    }
}

/// A point of the surface: exactly inside its polygon, or on its outline.
#[state(no_padding)]
pub(crate) struct Location {
    pub(crate) vertex: Vertex,
    pub(crate) polygon: u32,
}

impl Location {
    #[inline]
    pub(crate) fn at(self) -> Xz {
        self.vertex.at
    }
}

/// The edges of one polygon.
#[derive(Clone, Copy)]
pub(crate) struct Outline<'a>(pub(crate) &'a [Edge]);

impl<'a> Outline<'a> {
    #[inline]
    pub(crate) fn after(self, index: usize) -> usize {
        if index + 1 == self.0.len() { 0 } else { index + 1 }
    }

    #[inline]
    pub(crate) fn before(self, index: usize) -> usize {
        if index == 0 { self.0.len() - 1 } else { index - 1 }
    }

    #[inline]
    pub(crate) fn ends(self, index: usize) -> (Vertex, Vertex) {
        (self.0[index].start, self.0[self.after(index)].start)
    }

    /// Each edge's index and ends.
    #[inline]
    pub(crate) fn segments(self) -> impl Iterator<Item = (usize, Xz, Xz)> + 'a {
        (0..self.0.len()).map(move |index| {
            let (a, b) = self.ends(index);
            (index, a.at, b.at)
        })
    }

    pub(crate) fn points(self) -> impl ExactSizeIterator<Item = Xz> + 'a {
        self.0.iter().map(|edge| edge.start.at)
    }

    #[inline]
    pub(crate) fn contains(self, point: Xz) -> bool {
        self.segments().all(|(_, a, b)| orient(a, b, point) >= 0)
    }

    /// The triangles around the first vertex, less those without area.
    pub(crate) fn triangles(self) -> impl Iterator<Item = [Vertex; 3]> + 'a {
        let fan = self.0[1..].windows(2).map(move |pair| [self.0[0], pair[0], pair[1]]);
        fan.map(|edges| edges.map(|edge| edge.start))
            .filter(|[a, b, c]| orient(a.at, b.at, c.at) > 0)
    }

    /// A point of the polygon with its height.
    pub(crate) fn with_height(self, point: Xz) -> Vertex {
        let holder = self.triangles().find(|[a, _, c]| orient(a.at, c.at, point) <= 0);
        let height = holder.map_or(self.0[0].start.height, |it| plane_height(it, point) as i32);
        Vertex::new(point, height)
    }

    /// The nearest point of the polygon, give or take rounding: see [`snap_inside`](Self::snap_inside).
    pub(crate) fn closest(self, point: Xz) -> Xz {
        let facing = ring_pairs(self.0)
            .map(|(a, b)| (a.start.at, b.start.at))
            .filter(|&(a, b)| orient(a, b, point) < 0);
        let candidates = facing.map(|(a, b)| a.mix(b, project(a, b, point)));
        candidates.min_by_key(|&near| (near - point).length_squared()).unwrap_or(point)
    }

    /// A lattice point exactly in the polygon, next to one that rounding may have left outside.
    pub(crate) fn snap_inside(self, point: Xz) -> Xz {
        if self.contains(point) {
            return point;
        }
        // The tip of a sliver holds few lattice points, so look ever farther towards the middle.
        let middle = centre(self.points());
        let inwards = (0..=FINE).map(|bits| point.mix(middle, 1 << bits));
        let inside = point.block(1).chain(inwards).find(|&near| self.contains(near));
        let candidates = inside.into_iter().chain(self.points());
        candidates.min_by_key(|&near| (near - point).length_squared()).unwrap_or(point)
    }
}
