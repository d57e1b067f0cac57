//! Turning overlapping outlines into convex polygons, with exact tests throughout.
//!
//! Baking and carving share these stages: [`snap`] removes crossings, [`LabelledTriangles`] triangulates and
//! labels what the outlines enclose, and [`HalfEdgeMesh`] merges the triangles.

mod fill;
mod half_edge;
mod merge;
mod offset;
mod snap;
mod triangulation;

use crate::plane::{Xz, ring_pairs};
pub(crate) use fill::{LabelledTriangles, top_layer};
pub(crate) use half_edge::HalfEdgeMesh;
pub(crate) use offset::{convex_hull, grow_convex, wall_margins};
pub(crate) use snap::{HotPixels, crossings, snap};

/// A directed part of an outline, with its layer's inside on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Segment {
    pub(crate) from: Xz,
    pub(crate) to: Xz,
    pub(crate) layer: u32,
    /// Whether it stays a wall even with surface on both sides.
    pub(crate) is_wall: bool,
}

impl Segment {
    pub(crate) fn new(from: Xz, to: Xz, layer: u32) -> Self {
        Self { from, to, layer, is_wall: false }
    }

    pub(crate) fn ring(points: &[Xz], layer: u32) -> impl Iterator<Item = Self> {
        ring_pairs(points).map(move |(from, to)| Self::new(from, to, layer))
    }
}
