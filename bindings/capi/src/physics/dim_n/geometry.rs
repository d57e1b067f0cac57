//! Geometry that takes work to prepare.

use super::{FpVecN, engine::Shape, physics, shape::FpShapeDefN};
use crate::{
    boundary::{Count, FpStatus, Handle, In, Out, Result, guard},
    state::FpArena,
};

/// A prepared hull, chain, mesh or the like, which any number of shapes and arenas can share.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct FpGeometryN {
    id: u64,
}

handle!(FpGeometryN, Shape, "geometry of this dimension");

impl Out<FpGeometryN> {
    pub(crate) fn prepare(self, describe: impl FnOnce() -> Result<Shape>) -> FpStatus {
        guard(|| {
            self.fill("geometry", || {
                let shape = describe()?;
                shape.check()?;
                Ok(FpGeometryN::create(shape))
            })
        })
    }
}

/// The convex hull of points in any order. It must not be flat. In 3D it is an asset.
#[unsafe(export_name = symbol!("geometry_convex"))]
extern "C" fn fpN_geometry_convex(
    points: In<FpVecN>,
    count: Count,
    geometry: Out<FpGeometryN>,
) -> FpStatus {
    geometry.prepare(|| Ok(Shape::convex(points.slice("points", count)?.iter().copied())))
}

/// Many shapes as one asset, for a static or kinematic body. Snapshots are no larger for them. Each
/// keeps its own surface, filter and user data.
#[unsafe(export_name = symbol!("geometry_level"))]
extern "C" fn fpN_geometry_level(
    shapes: In<FpShapeDefN>,
    count: Count,
    geometry: Out<FpGeometryN>,
) -> FpStatus {
    geometry.prepare(|| {
        let shapes = shapes.defs("shapes", count)?.map(|def| def?.to_shape());
        Ok(Shape::level(shapes.collect::<Result<Vec<_>>>()?))
    })
}

/// Destroys a geometry. The shapes that were made from it stay.
#[unsafe(export_name = symbol!("geometry_destroy"))]
extern "C" fn fpN_geometry_destroy(geometry: FpGeometryN) -> FpStatus {
    guard(|| geometry.destroy())
}

/// Adds a shape's asset, if it is one, and keeps it for good. A large mesh or level that a tick
/// will add then need not be sent to a late joiner.
#[unsafe(export_name = symbol!("preload"))]
extern "C" fn fpN_preload(arena: FpArena, def: In<FpShapeDefN>) -> FpStatus {
    guard(|| {
        let shape = def.def("def")?.to_shape()?;
        arena.set_up(|arena, parts| Ok(physics(parts)?.world(arena).preload(&shape)?))
    })
}
