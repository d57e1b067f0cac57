//! Casts, overlaps and distances.

use super::{FpPoseN, FpVecN, engine, read, shape::FpShapeDefN};
use crate::{
    boundary::{Capacity, Count, FpStatus, Growable, In, Optional, Out, Size, guard},
    physics::common::{FpBodyId, FpQueryFilter, FpShapeId},
    state::FpArena,
};
use engine::{CastHit, Closest, Hit};
use fp_math::Fp;

/// What a query found. Lists have each shape once, the nearest first.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpHitN {
    /// The shape.
    shape: FpShapeId,
    /// Its body.
    body: FpBodyId,
    /// The shape's; for a level, that of the member.
    user_data: u64,
    /// How far a cast went, or how far apart the two are. It is negative in an overlap.
    distance: Fp,
    /// On the shape's surface, in the world.
    point: FpVecN,
    /// Out of that surface.
    normal: FpVecN,
    /// If it is false, nothing was found and the rest is zero.
    found: bool,
}

impl Growable for FpHitN {}

impl FpHitN {
    fn new<T>(hit: &Hit<T>, distance: Fp, point: FpVecN, normal: FpVecN) -> Self {
        let (shape, body) = (hit.shape.into(), hit.body.into());
        Self { shape, body, user_data: hit.user_data, distance, point, normal, found: true }
    }
}

impl From<Hit<CastHit>> for FpHitN {
    fn from(hit: Hit<CastHit>) -> Self {
        Self::new(&hit, hit.distance, hit.point, hit.normal)
    }
}

impl From<Hit<Closest>> for FpHitN {
    fn from(hit: Hit<Closest>) -> Self {
        Self::new(&hit, hit.distance, hit.point, hit.normal)
    }
}

/// The first shape on the line from `origin` to `origin + translation`.
#[unsafe(export_name = symbol!("cast_ray"))]
extern "C" fn fpN_cast_ray(
    arena: FpArena,
    origin: FpVecN,
    translation: FpVecN,
    filter: Optional<FpQueryFilter>,
    hit: Out<FpHitN>,
    size: Size,
) -> FpStatus {
    guard(|| {
        hit.fill_sized("hit", size, || {
            read(arena, |world| {
                let found = world.cast_ray(origin, translation, filter.filter()?)?;
                Ok(found.map(FpHitN::from).unwrap_or_default())
            })
        })
    })
}

/// Every shape on the line from `origin` to `origin + translation`.
#[unsafe(export_name = symbol!("cast_ray_all"))]
extern "C" fn fpN_cast_ray_all(
    arena: FpArena,
    origin: FpVecN,
    translation: FpVecN,
    filter: Optional<FpQueryFilter>,
    hits: Out<FpHitN>,
    size: Size,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let hits = hits.sized_list("hits", size, capacity, count)?;
        let found =
            read(arena, |world| Ok(world.cast_ray_all(origin, translation, filter.filter()?)?))?;
        hits.fill(found.into_iter().map(FpHitN::from))
    })
}

/// The first shape that a convex one touches as it moves from `pose` by `translation`.
#[unsafe(export_name = symbol!("cast_shape"))]
extern "C" fn fpN_cast_shape(
    arena: FpArena,
    shape: In<FpShapeDefN>,
    pose: FpPoseN,
    translation: FpVecN,
    filter: Optional<FpQueryFilter>,
    hit: Out<FpHitN>,
    size: Size,
) -> FpStatus {
    guard(|| {
        hit.fill_sized("hit", size, || {
            read(arena, |world| {
                let shape = shape.def("shape")?.to_shape()?;
                let found = world.cast_shape(&shape, pose.into(), translation, filter.filter()?)?;
                Ok(found.map(FpHitN::from).unwrap_or_default())
            })
        })
    })
}

/// Every shape that a convex one touches as it moves from `pose` by `translation`.
#[unsafe(export_name = symbol!("cast_shape_all"))]
extern "C" fn fpN_cast_shape_all(
    arena: FpArena,
    shape: In<FpShapeDefN>,
    pose: FpPoseN,
    translation: FpVecN,
    filter: Optional<FpQueryFilter>,
    hits: Out<FpHitN>,
    size: Size,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let hits = hits.sized_list("hits", size, capacity, count)?;
        let shape = shape.def("shape")?.to_shape()?;
        let found = read(arena, |world| {
            Ok(world.cast_shape_all(&shape, pose.into(), translation, filter.filter()?)?)
        })?;
        hits.fill(found.into_iter().map(FpHitN::from))
    })
}

/// The shapes that hold a point.
#[unsafe(export_name = symbol!("overlap_point"))]
extern "C" fn fpN_overlap_point(
    arena: FpArena,
    point: FpVecN,
    filter: Optional<FpQueryFilter>,
    hits: Out<FpHitN>,
    size: Size,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let hits = hits.sized_list("hits", size, capacity, count)?;
        let found = read(arena, |world| Ok(world.overlap_point(point, filter.filter()?)?))?;
        hits.fill(found.into_iter().map(FpHitN::from))
    })
}

/// The shapes that a convex one touches or overlaps at `pose`.
#[unsafe(export_name = symbol!("overlap_shape"))]
extern "C" fn fpN_overlap_shape(
    arena: FpArena,
    shape: In<FpShapeDefN>,
    pose: FpPoseN,
    filter: Optional<FpQueryFilter>,
    hits: Out<FpHitN>,
    size: Size,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let hits = hits.sized_list("hits", size, capacity, count)?;
        let shape = shape.def("shape")?.to_shape()?;
        let found =
            read(arena, |world| Ok(world.overlap_shape(&shape, pose.into(), filter.filter()?)?))?;
        hits.fill(found.into_iter().map(FpHitN::from))
    })
}

/// The shape nearest to a point, within `max_distance`.
#[unsafe(export_name = symbol!("closest_to_point"))]
extern "C" fn fpN_closest_to_point(
    arena: FpArena,
    point: FpVecN,
    max_distance: Fp,
    filter: Optional<FpQueryFilter>,
    hit: Out<FpHitN>,
    size: Size,
) -> FpStatus {
    guard(|| {
        hit.fill_sized("hit", size, || {
            read(arena, |world| {
                let found = world.closest_to_point(point, max_distance, filter.filter()?)?;
                Ok(found.map(FpHitN::from).unwrap_or_default())
            })
        })
    })
}

/// The shape nearest to a convex one at `pose`, within `max_distance`.
#[unsafe(export_name = symbol!("closest_to_shape"))]
extern "C" fn fpN_closest_to_shape(
    arena: FpArena,
    shape: In<FpShapeDefN>,
    pose: FpPoseN,
    max_distance: Fp,
    filter: Optional<FpQueryFilter>,
    hit: Out<FpHitN>,
    size: Size,
) -> FpStatus {
    guard(|| {
        hit.fill_sized("hit", size, || {
            read(arena, |world| {
                let shape = shape.def("shape")?.to_shape()?;
                let found =
                    world.closest_to_shape(&shape, pose.into(), max_distance, filter.filter()?)?;
                Ok(found.map(FpHitN::from).unwrap_or_default())
            })
        })
    })
}
