//! The pieces that stand in for carved polygons, as the arena stores them.
//!
//! A piece keeps its id until a change replaces it, so a change writes only what it touches.

use crate::{
    bounds::Bounds,
    polygon::{Edge, EdgeRef, Polygon},
};
use fp_arena::state;

/// A piece, filed under its baked polygon.
#[state(no_padding)]
pub(crate) struct PieceEntry {
    pub(crate) base: u32,
    pub(crate) piece: u32,
    pub(crate) bounds: Bounds,
}

/// An unused piece id. It keeps its range of edges for the next piece with as many.
#[state(no_padding)]
#[derive(PartialOrd, Ord)]
pub(crate) struct FreePiece {
    pub(crate) edge_count: u32,
    pub(crate) piece: u32,
}

/// The piece that a baked edge leads to, now that its neighbour is carved. Without an override,
/// such an edge is a wall.
#[state]
pub(crate) struct EdgeOverride {
    pub(crate) edge: u32,
    pub(crate) polygon: u32,
    pub(crate) index: u8,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Carved<'a> {
    /// One bit for each baked polygon that is carved. Empty if none is.
    pub(crate) bases: &'a [u64],
    /// In order of baked polygon, then piece.
    pub(crate) index: &'a [PieceEntry],
    /// The base of a free one is `NONE`.
    pub(crate) polygons: &'a [Polygon],
    pub(crate) edges: &'a [Edge],
    /// In order of edge.
    pub(crate) overrides: &'a [EdgeOverride],
    /// One bit for each area type that an obstacle may have painted.
    pub(crate) areas: u32,
}

impl<'a> Carved<'a> {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.bases.is_empty()
    }

    #[inline]
    pub(crate) fn is_carved(&self, base: u32) -> bool {
        self.bases.get(base as usize / 64).is_some_and(|word| word >> (base % 64) & 1 == 1)
    }

    pub(crate) fn pieces(&self, base: u32) -> &'a [PieceEntry] {
        let rest = &self.index[self.index.partition_point(|it| it.base < base)..];
        &rest[..rest.partition_point(|it| it.base == base)]
    }

    #[inline]
    pub(crate) fn override_of(&self, edge: u32) -> Option<EdgeRef> {
        let found =
            self.overrides[self.overrides.binary_search_by_key(&edge, |it| it.edge).ok()?];
        Some(EdgeRef { polygon: found.polygon, index: found.index })
    }
}
