//! Questions about the surface, and the costs of its areas.

use super::FpNav;
use crate::{
    boundary::{Capacity, Count, Error, FpStatus, Growable, In, Out, Result, Size, guard},
    math::FpVec3,
    state::FpArena,
};
use fp_math::Fp;
use fp_nav::{AREAS, Filter, FilterId, Query};

/// Names the costs of area types that agents can share, or with 0 none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct FpAreaCostsId {
    bits: u64,
}

id!(FpAreaCostsId, FilterId);

impl FpAreaCostsId {
    pub(super) fn get(self) -> Option<FilterId> {
        FilterId::from_bits(self.bits)
    }
}

/// Where a straight walk meets a wall.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpNavHit {
    /// On the wall.
    point: FpVec3,
    /// Level, toward the walkable side.
    normal: FpVec3,
    /// From the start, seen from above.
    distance: Fp,
    /// If it is false, the way is clear and the rest is zero.
    found: bool,
}

impl Growable for FpNavHit {}

/// What the best path comes to.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpPathInfo {
    /// The sum of the distances between its points.
    length: Fp,
    /// Whether it gets to the goal.
    complete: bool,
}

impl Growable for FpPathInfo {}

/// Asks a question that has no answer only if no surface is open.
fn ask<R>(arena: FpArena, nav: FpNav, question: impl FnOnce(Query<'_>) -> Option<R>) -> Result<R> {
    let answer = nav.view(arena, |nav, view| Ok(question(nav.query(&view))))?;
    answer.ok_or_else(|| Error::from(fp_nav::Error::NoOpenSurface))
}

/// Stores what a unit of distance costs in each of up to 32 area types, from 1/16 to 1,024. A
/// negative cost forbids the area. The areas that are left out cost 1.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_add_area_costs(
    arena: FpArena,
    nav: FpNav,
    costs: In<Fp>,
    count: Count,
    id: Out<FpAreaCostsId>,
) -> FpStatus {
    nav.edit(arena, |nav, arena| {
        ensure!(count <= AREAS, Invalid, "there are {AREAS} area types, not {count}");
        let costs = (0..).zip(costs.slice("costs", count)?);
        let filter = costs.fold(Filter::new(), |filter, (area, &cost)| {
            if cost.is_negative() { filter.exclude(area) } else { filter.cost(area, cost) }
        });
        id.fill("id", || Ok(nav.add_filter(arena, filter)?.into()))
    })
}

/// The nearest point of the open surface.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_get_nearest_point(
    arena: FpArena,
    nav: FpNav,
    point: FpVec3,
    nearest: Out<FpVec3>,
) -> FpStatus {
    guard(|| nearest.fill("nearest", || ask(arena, nav, |query| query.nearest_point(point))))
}

/// Where a short move ends, if it slides along the walls that it meets.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_move_along_surface(
    arena: FpArena,
    nav: FpNav,
    from: FpVec3,
    to: FpVec3,
    end: Out<FpVec3>,
) -> FpStatus {
    guard(|| end.fill("end", || ask(arena, nav, |query| query.move_along_surface(from, to))))
}

/// The first wall on a straight walk, which follows the floor.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_cast_ray(
    arena: FpArena,
    nav: FpNav,
    from: FpVec3,
    to: FpVec3,
    hit: Out<FpNavHit>,
    size: Size,
) -> FpStatus {
    guard(|| {
        let found = ask(arena, nav, |query| Some(query.cast_ray(from, to)))?;
        let found = found.map(|it| FpNavHit {
            point: it.point,
            normal: it.normal,
            distance: it.distance,
            found: true,
        });
        hit.fill_sized("hit", size, || Ok(found.unwrap_or_default()))
    })
}

/// The start, the turns and the end of the shortest path. If the goal cannot be reached, it ends as
/// near as one can get.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_find_path(
    arena: FpArena,
    nav: FpNav,
    from: FpVec3,
    to: FpVec3,
    points: Out<FpVec3>,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let points = points.list("points", capacity, count)?;
        points.fill(ask(arena, nav, |query| query.path(from, to))?.points().iter().copied())
    })
}

/// The length of the shortest path, and whether it gets there.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_measure_path(
    arena: FpArena,
    nav: FpNav,
    from: FpVec3,
    to: FpVec3,
    info: Out<FpPathInfo>,
    size: Size,
) -> FpStatus {
    guard(|| {
        info.fill_sized("info", size, || {
            let path = ask(arena, nav, |query| query.path(from, to))?;
            Ok(FpPathInfo { length: path.length(), complete: path.is_complete() })
        })
    })
}
