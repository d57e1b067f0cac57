//! Scenes that stay in motion, of the kinds that Box2D, Box3D and Jolt time themselves on.

mod machines;
mod props;
mod terrain;

use super::ragdolls;
use fp_math::fp;
use fp_scenes::{Dimensions, Scene};

/// The scenes in motion, which are timed over whole runs.
pub const MOVING: [&str; 16] = [
    "drum-2d",
    "paddle-2d",
    "smash-2d",
    "net-2d",
    "sprung-ragdolls-2d",
    "props-on-hills-2d",
    "drum-3d",
    "smash-3d",
    "sprung-ragdolls-3d",
    "rocks-3d",
    "cylinders-3d",
    "props-on-hills-3d",
    "props-on-fine-mesh-3d",
    "props-on-height-field-3d",
    "trees-3d",
    "characters-3d",
];

/// The scene whose name has this stem, and the ticks of its run.
pub(super) fn find(stem: &str, dimensions: Dimensions) -> Option<(Scene, u32)> {
    use Dimensions::{Three, Two};
    let hills = |cell| terrain::hills(dimensions, cell);
    Some(match (stem, dimensions) {
        ("drum", _) => (machines::drum(dimensions), 400),
        ("paddle", Two) => (machines::paddle(), 400),
        ("smash", _) => (machines::smash(dimensions), 200),
        ("net", Two) => (machines::net(), 300),
        ("sprung-ragdolls", _) => (ragdolls::sprung(hills(fp!(1))), 240),
        ("rocks", Three) => (props::heap(props::rock), 300),
        ("cylinders", Three) => (props::heap(props::barrel), 300),
        ("props-on-hills", _) => (props::scatter(hills(fp!(2))), 300),
        ("props-on-fine-mesh", Three) => (props::scatter(hills(fp!(0.4))), 300),
        ("props-on-height-field", Three) => (props::scatter(terrain::height_field()), 300),
        ("trees", Three) => (props::trees(hills(fp!(1))), 300),
        ("characters", Three) => (props::characters(hills(fp!(1))), 300),
        _ => return None,
    })
}
