//! What only 2D has, and what `N` stands for in it.

use crate::{
    boundary::{Count, FpStatus, In, Out},
    math::{FpRot2 as FpRotationN, FpVec2, FpVec2 as FpVecN},
    state::Physics::Dim2 as InstalledN,
};
use fp_math::Fp as FpAngularN;
use fp_physics2d::{self as engine, Shape};
use shared::FpGeometryN as FpGeometry2;

const DIMENSIONS: u32 = 2;

macro_rules! symbol {
    ($name:literal) => {
        concat!("fp2_", $name)
    };
}

#[path = "dim_n/mod.rs"]
mod shared;

/// A line, which is solid from both sides and has no mass.
#[unsafe(no_mangle)]
extern "C" fn fp2_geometry_segment(
    start: FpVec2,
    end: FpVec2,
    geometry: Out<FpGeometry2>,
) -> FpStatus {
    geometry.prepare(|| Ok(Shape::segment(start, end)))
}

/// Joined lines with no bumps at the seams, for a static or kinematic body. They are solid below
/// when listed left to right. If it is `closed`, the last point joins the first. It is an asset.
#[unsafe(no_mangle)]
extern "C" fn fp2_geometry_chain(
    points: In<FpVec2>,
    count: Count,
    closed: bool,
    geometry: Out<FpGeometry2>,
) -> FpStatus {
    geometry.prepare(|| {
        let points = points.slice("points", count)?.iter().copied();
        Ok(if closed { Shape::closed_chain(points) } else { Shape::chain(points) })
    })
}
