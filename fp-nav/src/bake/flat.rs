//! What all level sources share: from a filled plane to a mesh.

use crate::{
    Error, NavMesh,
    error::raw_within,
    frame::Frame,
    mesh::Fit,
    planar::{Filling, Patchwork, Stroke, snap, top_layer, wall_margins},
    plane::{NONE, Vertex},
};
use alloc::vec::Vec;
use fp_math::Fp;

/// The layer of the margins along walls. It is above every mark.
const MARGIN: u32 = NONE - 1;

pub(super) fn check_radius(radius: Fp) -> Result<i32, Error> {
    raw_within("the agent radius", radius, Fp::ZERO, Fit::MAX_RADIUS)
}

/// Fills outlines that do not cross, and whose layers are marks.
pub(super) fn fill_marks(borders: &[Stroke]) -> Result<Filling, Error> {
    Filling::new(borders, &[], top_layer)
}

/// Takes `radius` off all along the walls, and merges what is left.
pub(super) fn finish(frame: Frame, mut filling: Filling, radius: i32) -> Result<NavMesh, Error> {
    if radius > 0 {
        let mut strokes = filling.borders();
        strokes.extend(wall_margins(&filling.rims().collect::<Vec<_>>(), radius, MARGIN));
        let uncovered = |layers: &[(u32, i32)]| top_layer(layers).filter(|&top| top != MARGIN);
        // Filling again drops the vertices that the margins cover.
        filling = fill_marks(&Filling::new(&snap(&strokes)?, &[], uncovered)?.borders())?;
    }
    let mut patchwork = Patchwork::default();
    filling.add_to(&mut patchwork, |at| Vertex::new(at, 0));
    patchwork.finish(frame, Fit::flat(radius), 0)
}
