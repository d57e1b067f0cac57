//! Baking and loading navmeshes.

use crate::{
    boundary::{
        Capacity, Count, FpStatus, Growable, Handle, In, Optional, Out, Result, Size, guard,
    },
    math::{FpOptional, FpVec2, FpVec3},
};
use fp_math::Fp;
use fp_nav::{BakeSettings, Grid, Mark, NavMesh, Soup};
use std::sync::Arc;

/// A baked navmesh, which any number of arenas can share.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct FpNavMesh {
    id: u64,
}

handle!(FpNavMesh, Arc<NavMesh>, "navmesh");

fn create(mesh: Out<FpNavMesh>, make: impl FnOnce() -> Result<NavMesh>) -> FpStatus {
    guard(|| mesh.fill("mesh", || Ok(FpNavMesh::create(Arc::new(make()?)))))
}

/// The agent that a level is baked for. The defaults are a person, in metres.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpBakeDef {
    size: u32,
    /// The distance to keep from walls and ledges, up to 128. If it is unset, 0.5.
    radius: FpOptional,
    /// The headroom needed. If it is unset, 2.
    height: FpOptional,
    /// The highest step, up or down. If it is unset, 0.9.
    step: FpOptional,
    /// The steepest slope in radians. If it is unset, 45 degrees.
    slope: FpOptional,
    /// The side of the cells in which the level is sampled. If it is unset, about a third of the
    /// radius.
    cell_size: FpOptional,
}

impl Growable for FpBakeDef {}

/// Fills in the defaults.
#[unsafe(no_mangle)]
extern "C" fn fp_bake_def_init(def: Out<FpBakeDef>, size: Size) -> FpStatus {
    def.init(size)
}

/// Reads a baked file, such as `fpsim` writes.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_mesh_load(bytes: In<u8>, count: Count, mesh: Out<FpNavMesh>) -> FpStatus {
    create(mesh, || Ok(NavMesh::from_bytes(bytes.slice("bytes", count)?)?))
}

/// Bakes a level's triangles, as three indices each. One can be walked on if it is
/// counter-clockwise seen from above and not too steep.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_mesh_bake(
    vertices: In<FpVec3>,
    vertex_count: Count,
    indices: In<u32>,
    index_count: Count,
    def: Optional<FpBakeDef>,
    mesh: Out<FpNavMesh>,
) -> FpStatus {
    create(mesh, || {
        let def = def.def("def")?;
        let mut settings = def.radius.apply(BakeSettings::new(), BakeSettings::radius);
        settings = def.height.apply(settings, BakeSettings::height);
        settings = def.step.apply(settings, BakeSettings::step);
        settings = def.slope.apply(settings, BakeSettings::slope);
        settings = def.cell_size.apply(settings, BakeSettings::cell_size);
        let vertices = vertices.slice("vertices", vertex_count)?;
        Ok(Soup::new().add(vertices, indices.triangles(index_count)?)?.bake(&settings)?)
    })
}

/// Bakes rows of `columns` square cells, along x and then z from `origin`. A cell is 0 if it is
/// blocked, and otherwise its area type plus 1.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_mesh_bake_grid(
    cells: In<u8>,
    count: Count,
    columns: u32,
    origin: FpVec2,
    cell_size: Fp,
    agent_radius: Fp,
    mesh: Out<FpNavMesh>,
) -> FpStatus {
    create(mesh, || {
        let (cells, width) = (cells.slice("cells", count)?, columns as usize);
        let is_whole = width > 0 && count.is_multiple_of(width);
        ensure!(is_whole, Invalid, "{count} cells are not whole rows of {columns}");
        let grid = Grid::from_fn(columns, (count / width) as u32, |x, z| {
            let area = cells[z as usize * width + x as usize].checked_sub(1)?;
            Some(Mark::new().area(area))
        })?;
        Ok(grid.placed(origin, cell_size).bake(agent_radius)?)
    })
}

/// Writes the baked file, which every later release reads.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_mesh_save(
    mesh: FpNavMesh,
    bytes: Out<u8>,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| mesh.read(|mesh| bytes.list("bytes", capacity, count)?.fill(mesh.to_bytes())))
}

/// Destroys the handle. The arenas that use the mesh keep it.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_mesh_destroy(mesh: FpNavMesh) -> FpStatus {
    guard(|| mesh.destroy())
}
