//! What all level sources share: from a filled plane to a mesh.

use crate::{
    Error, NavMesh,
    error::raw_within,
    frame::MeshFrame,
    mesh::AgentSize,
    planar::{HalfEdgeMesh, LabelledTriangles, Segment, snap, top_layer, wall_margins},
    plane::{NONE, Vertex},
};
use alloc::vec::Vec;
use fp_math::Fp;

/// The layer of the margins along walls. It is above every mark.
const MARGIN: u32 = NONE - 1;

pub(super) fn check_radius(radius: Fp) -> Result<i32, Error> {
    raw_within("the agent radius", radius, Fp::ZERO, AgentSize::MAX_RADIUS)
}

/// Fills outlines that do not cross, and whose layers are marks.
pub(super) fn fill_marks(borders: &[Segment]) -> Result<LabelledTriangles, Error> {
    LabelledTriangles::new(borders, &[], top_layer)
}

/// Takes `radius` off all along the walls, and merges what is left.
pub(super) fn finish(
    frame: MeshFrame,
    mut triangles: LabelledTriangles,
    radius: i32,
) -> Result<NavMesh, Error> {
    if radius > 0 {
        let mut segments = triangles.borders();
        segments.extend(wall_margins(
            &triangles.boundary_edges().collect::<Vec<_>>(),
            radius,
            MARGIN,
        ));
        let uncovered = |layers: &[(u32, i32)]| top_layer(layers).filter(|&top| top != MARGIN);
        // Filling again drops the vertices that the margins cover.
        triangles =
            fill_marks(&LabelledTriangles::new(&snap(&segments)?, &[], uncovered)?.borders())?;
    }
    let mut half_edges = HalfEdgeMesh::default();
    triangles.add_to(&mut half_edges, |at| Vertex::new(at, 0));
    half_edges.finish(frame, AgentSize::flat(radius), 0)
}
