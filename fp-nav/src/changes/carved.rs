//! The pieces that stand in for carved polygons.

use crate::polygon::{Edge, EdgeRef, Polygon};
use alloc::vec::Vec;
use core::ops::Range;
use fp_arena::state;

/// A baked polygon, and the ids of its pieces. It may have none.
#[state(no_padding)]
pub(crate) struct Replaced {
    pub(crate) base: u32,
    pub(crate) first: u32,
    pub(crate) end: u32,
}

/// Where a baked edge leads now that its neighbour is carved: to a piece, or to no polygon.
#[state]
pub(crate) struct EdgeOverride {
    pub(crate) edge: u32,
    pub(crate) polygon: u32,
    pub(crate) index: u8,
}

/// Each list is in order of baked polygon or edge.
#[derive(Clone, Copy, Default)]
pub(crate) struct Carved<'a> {
    pub(crate) replaced: &'a [Replaced],
    pub(crate) polygons: &'a [Polygon],
    pub(crate) edges: &'a [Edge],
    pub(crate) doors: &'a [EdgeOverride],
}

/// A [`Carved`] that is not in the arena yet.
#[derive(Default)]
pub(crate) struct Carving {
    pub(crate) replaced: Vec<Replaced>,
    pub(crate) polygons: Vec<Polygon>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) doors: Vec<EdgeOverride>,
}

impl Carved<'_> {
    #[inline]
    pub(crate) fn pieces(&self, base: u32) -> Option<Range<u32>> {
        let entry = self.replaced[self.replaced.binary_search_by_key(&base, |it| it.base).ok()?];
        Some(entry.first..entry.end)
    }

    #[inline]
    pub(crate) fn door(&self, edge: u32) -> Option<EdgeRef> {
        let door = self.doors[self.doors.binary_search_by_key(&edge, |it| it.edge).ok()?];
        Some(EdgeRef { polygon: door.polygon, index: door.index })
    }
}
