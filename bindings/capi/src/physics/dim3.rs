//! What only 3D has, and what `N` stands for in it.

use super::common::FpJointId;
use crate::{
    boundary::{Count, FpStatus, In, Out},
    math::{FpQuat as FpRotationN, FpVec3, FpVec3 as FpAngularN, FpVec3 as FpVecN},
    state::{FpArena, Physics::Dim3 as InstalledN},
};
use fp_math::Fp;
use fp_physics3d::{self as engine, Shape};
use shared::FpGeometryN as FpGeometry3;

const DIMENSIONS: u32 = 3;

macro_rules! symbol {
    ($name:literal) => {
        concat!("fp3_", $name)
    };
}

#[path = "dim_n/mod.rs"]
mod shared;

/// A cylinder along y.
#[unsafe(no_mangle)]
extern "C" fn fp3_geometry_cylinder(
    half_height: Fp,
    radius: Fp,
    geometry: Out<FpGeometry3>,
) -> FpStatus {
    geometry.prepare(|| Ok(Shape::cylinder(half_height, radius)))
}

/// Triangles for a static or kinematic body, as three indices each. They are counter-clockwise seen
/// from outside, and solid from that side only. It is an asset.
#[unsafe(no_mangle)]
extern "C" fn fp3_geometry_mesh(
    vertices: In<FpVec3>,
    vertex_count: Count,
    indices: In<u32>,
    index_count: Count,
    geometry: Out<FpGeometry3>,
) -> FpStatus {
    geometry.prepare(|| {
        let vertices = vertices.slice("vertices", vertex_count)?.iter().copied();
        Ok(Shape::mesh(vertices, indices.triangles(index_count)?.iter().copied()))
    })
}

/// Terrain for a static or kinematic body: rows of `columns` heights, `cell` apart, along x and
/// then z from the shape's origin. It is an asset.
#[unsafe(no_mangle)]
extern "C" fn fp3_geometry_height_field(
    heights: In<Fp>,
    count: Count,
    columns: u32,
    cell: Fp,
    geometry: Out<FpGeometry3>,
) -> FpStatus {
    geometry.prepare(|| {
        Ok(Shape::height_field(columns, cell, heights.slice("heights", count)?.iter().copied()))
    })
}

/// Turns a wheel's axle about its suspension, to an angle within 4 radians either way.
#[unsafe(no_mangle)]
extern "C" fn fp3_joint_set_steering(arena: FpArena, joint: FpJointId, angle: Fp) -> FpStatus {
    shared::edit_joint(arena, joint, |joint| joint.set_steering(angle))
}
