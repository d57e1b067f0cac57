//! What a change of obstacles does to the surface, and what both ways of carving share.

use super::obstacle::Footprint;
use crate::{
    Error,
    filter::AREAS,
    planar::{HalfEdgeMesh, HotPixels, LabelledTriangles, Segment},
    plane::{NONE, Vertex, Xz, project},
    polygon::Outline,
    surface::Surface,
};
use alloc::{collections::BTreeMap, vec::Vec};
use smallvec::SmallVec;

/// Layers, lowest first: the baked polygon, each painted area type, and the holes.
pub(super) const FLOOR: u32 = 0;
const HOLE: u32 = AREAS as u32 + 1;

pub(super) struct Piece {
    pub(super) base: u32,
    pub(super) area: u8,
    /// Convex: each vertex, and whether the edge that starts there must stay a wall.
    pub(super) ring: SmallVec<[(Vertex, bool); 6]>,
}

#[derive(Default)]
pub(super) struct Patch {
    /// The baked polygons that change, in order, and whether each is carved afterwards.
    pub(super) bases: Vec<(u32, bool)>,
    /// The pieces and whole polygons that leave the surface, in order.
    pub(super) dropped: Vec<u32>,
    pub(super) pieces: Vec<Piece>,
}

impl Patch {
    /// Merges triangles, whose labels are area types, into convex pieces.
    pub(super) fn add_pieces(
        &mut self,
        base: u32,
        triangles: &LabelledTriangles,
        with_height: impl Fn(Xz) -> Vertex,
    ) {
        let mut faces = HalfEdgeMesh::default();
        triangles.add_to(&mut faces, with_height);
        faces.join();
        faces.merge(i32::MAX, false);
        self.pieces.extend(faces.rings().map(|(area, ring)| Piece {
            base,
            area: area as u8,
            ring: ring.collect(),
        }));
    }
}

impl Footprint {
    pub(super) fn segments(&self) -> impl Iterator<Item = Segment> {
        Segment::ring(&self.ring, self.area.map_or(HOLE, |area| u32::from(area) + 1))
    }
}

/// A baked polygon, triangulated together with the footprints that lie on it.
pub(super) struct Overlay<'a> {
    outline: Outline<'a>,
    /// Labelled by area type.
    pub(super) triangles: LabelledTriangles,
    rim_heights: BTreeMap<Xz, i32>,
}

impl<'a> Overlay<'a> {
    pub(super) fn new<'b>(
        baked: &Surface<'a>,
        base: u32,
        footprints: impl Iterator<Item = &'b Footprint>,
        hot: &HotPixels,
    ) -> Result<Self, Error> {
        let (outline, own_area) = (baked.outline(base), baked.polygon(base).area);
        let (mut segments, mut rim_heights) = (Vec::new(), BTreeMap::new());
        for (index, edge) in outline.0.iter().enumerate() {
            let (a, b) = outline.ends(index);
            for part in hot.bend(Segment::new(a.at, b.at, FLOOR)) {
                segments.push(Segment { is_wall: edge.neighbour == NONE, ..part });
                // Both sides of an edge must find the same height.
                let (low, high) = (a.min(b), a.max(b));
                let height = low.mix(high, project(low.at, high.at, part.from)).height;
                rim_heights.entry(part.from).or_insert(height);
            }
        }
        rim_heights.extend(outline.0.iter().map(|edge| (edge.start.at, edge.start.height)));
        segments.extend(footprints.flat_map(Footprint::segments).flat_map(|it| hot.bend(it)));
        let area = |layers: &[(u32, i32)]| match *layers {
            [(FLOOR, _)] => Some(own_area.into()),
            [(FLOOR, _), .., (top, _)] if top != HOLE => Some(top - 1),
            _ => None,
        };
        Ok(Self { outline, triangles: LabelledTriangles::new(&segments, &[], area)?, rim_heights })
    }

    pub(super) fn with_height(&self, at: Xz) -> Vertex {
        let inner = || self.outline.with_height(self.outline.snap_inside(at)).height;
        Vertex::new(at, self.rim_heights.get(&at).copied().unwrap_or_else(inner))
    }
}
