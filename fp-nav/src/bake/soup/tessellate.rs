//! Filling each region with triangles that follow the floor's height.

use super::{contours::Contours, heightfield::Heightfield, regions::Regions};
use crate::{
    Error,
    bounds::Bounds,
    planar::{HalfEdgeMesh, LabelledTriangles, Segment, top_layer},
    plane::{Vertex, Xz, orient, plane_height},
};
use alloc::{collections::BTreeMap, vec::Vec};

/// Each round may add a vertex to every triangle, so this is ample for a region.
const MAX_ROUNDS: usize = 32;

pub(super) fn tessellate(
    floors: &Heightfield,
    regions: &Regions,
    contours: &Contours,
    height_error: i32,
    half_edges: &mut HalfEdgeMesh,
) -> Result<(), Error> {
    for (region, members) in regions.members.iter().enumerate() {
        let (edges, first) = (contours.edges(region), floors.cell(members[0]));
        let segment = |&(a, b, is_wall): &(Vertex, Vertex, bool)| Segment {
            is_wall,
            ..Segment::new(a.at, b.at, first.label)
        };
        let segments: Vec<_> = edges.iter().map(segment).collect();
        let mut heights: BTreeMap<_, _> = edges.iter().map(|it| (it.0.at, it.0.height)).collect();
        let samples = Samples::new(floors, regions, members);
        let mut inner = Vec::new();
        let mut triangles = LabelledTriangles::new(&segments, &inner, top_layer)?;
        for _ in 0..MAX_ROUNDS {
            let lifted = triangles
                .triangles()
                .map(|corners| corners.map(|at| Vertex::new(at, heights[&at])));
            let worst: Vec<_> =
                lifted.filter_map(|it| samples.worst(it, height_error, &segments)).collect();
            if worst.is_empty() {
                break;
            }
            inner.extend(worst.iter().map(|vertex| vertex.at));
            heights.extend(worst.iter().map(|vertex| (vertex.at, vertex.height)));
            triangles = LabelledTriangles::new(&segments, &inner, top_layer)?;
        }
        triangles.add_to(half_edges, |at| Vertex::new(floors.lattice.corner(at), heights[&at]));
    }
    Ok(())
}

/// The heights of the cell corners inside one region.
struct Samples {
    lowest: Xz,
    width: i32,
    heights: Vec<Option<i32>>,
}

impl Samples {
    fn new(floors: &Heightfield, regions: &Regions, members: &[u32]) -> Self {
        let Bounds { min, max } = Bounds::of(members.iter().map(|&cell| floors.cell(cell).place));
        let Xz { x: width, z: depth } = max - min + Xz::new(2, 2);
        let mut all =
            Self { lowest: min, width, heights: alloc::vec![None; (width * depth) as usize] };
        for &cell in members {
            let own = floors.around(cell, 0).filter(|it| regions.of(it.0) == regions.of(cell));
            // Both ways round meet all four cells only if no wall or border is near.
            if own.count() == 7 {
                let (vertex, index) = (floors.vertex(cell, 0), all.index(floors.cell(cell).place));
                all.heights[index] = Some(vertex.height);
            }
        }
        all
    }

    fn index(&self, at: Xz) -> usize {
        ((at.z - self.lowest.z) * self.width + at.x - self.lowest.x) as usize
    }

    /// The sample that a triangle misses by most, if by more than `limit`. One on the outline
    /// does not count: the region beyond would not know of it.
    fn worst(&self, triangle: [Vertex; 3], limit: i32, outline: &[Segment]) -> Option<Vertex> {
        let [a, b, c] = triangle.map(|vertex| vertex.at);
        let (Bounds { min, max }, mut worst) = (Bounds::of([a, b, c]), (i64::from(limit), None));
        for at in (min.z..=max.z).flat_map(|z| (min.x..=max.x).map(move |x| Xz::new(x, z))) {
            let Some(height) = self.heights[self.index(at)] else { continue };
            let depth = orient(a, b, at).min(orient(b, c, at)).min(orient(c, a, at));
            let error =
                if depth < 0 { 0 } else { (plane_height(triangle, at) - i64::from(height)).abs() };
            let holds = |it: &Segment| {
                orient(it.from, it.to, at) == 0 && (it.from - at).dot(it.to - at) <= 0
            };
            if error > worst.0 && (depth > 0 || !outline.iter().any(holds)) {
                worst = (error, Some(Vertex::new(at, height)));
            }
        }
        worst.1
    }
}
