//! Baking from triangles in space, by way of a grid of floor cells.

mod contours;
mod heightfield;
mod raster;
mod regions;
mod settings;
mod solids;
mod tessellate;

use crate::{
    Error, Mark, NavMesh,
    bounds::Bounds,
    error::ensure,
    frame::MeshFrame,
    mesh::AgentSize,
    planar::HalfEdgeMesh,
    plane::{NONE, ring_encloses},
};
use alloc::{format, vec::Vec};
use contours::Contours;
use core::ops::RangeInclusive;
use fp_math::{Fp, Vec2, Vec3};
use heightfield::Heightfield;
use regions::Regions;
pub use settings::BakeSettings;

#[derive(Clone, Debug)]
struct Volume {
    outline: Vec<Vec2>,
    heights: RangeInclusive<Fp>,
    mark: Mark,
}

/// A level's triangles, with y up. They may overlap and need not be joined.
///
/// A triangle can be walked on if it is counter-clockwise seen from above and not too steep.
#[derive(Clone, Debug, Default)]
pub struct Soup {
    /// Each with its mark's label, or [`NONE`] if it is only in the way.
    triangles: Vec<([Vec3; 3], u32)>,
    volumes: Vec<Volume>,
}

impl Soup {
    /// No triangles.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds triangles with the default [`Mark`].
    pub fn add(&mut self, vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<&mut Self, Error> {
        self.push(vertices, triangles, 0)
    }

    /// Adds triangles whose walkable parts get a mark.
    pub fn add_marked(
        &mut self,
        vertices: &[Vec3],
        triangles: &[[u32; 3]],
        mark: Mark,
    ) -> Result<&mut Self, Error> {
        self.push(vertices, triangles, mark.label()?)
    }

    /// Adds triangles that are in the way but are no floor, such as roofs.
    pub fn add_unwalkable(
        &mut self,
        vertices: &[Vec3],
        triangles: &[[u32; 3]],
    ) -> Result<&mut Self, Error> {
        self.push(vertices, triangles, NONE)
    }

    fn push(
        &mut self,
        vertices: &[Vec3],
        triangles: &[[u32; 3]],
        label: u32,
    ) -> Result<&mut Self, Error> {
        let (count, limit) = (vertices.len(), NavMesh::MAX_POLYGONS);
        ensure!(
            self.triangles.len() + triangles.len() <= limit,
            "there are over {limit} triangles"
        );
        for (index, triangle) in triangles.iter().enumerate() {
            if let Some(stray) = triangle.iter().find(|&&vertex| vertex as usize >= count) {
                let cause =
                    format!("triangle {index} uses vertex {stray}, but there are only {count}");
                return Err(Error::Invalid(cause));
            }
        }
        let corners = |triangle: &[u32; 3]| (triangle.map(|it| vertices[it as usize]), label);
        self.triangles.extend(triangles.iter().map(corners));
        Ok(self)
    }

    /// Gives a mark to the floor inside an outline in (x, z) and a range of heights.
    pub fn mark(
        &mut self,
        outline: impl IntoIterator<Item = Vec2>,
        heights: RangeInclusive<Fp>,
        mark: Mark,
    ) -> &mut Self {
        self.volumes.push(Volume { outline: outline.into_iter().collect(), heights, mark });
        self
    }

    /// Bakes the surface on which the agent fits.
    pub fn bake(&self, settings: &BakeSettings) -> Result<NavMesh, Error> {
        let sizes = settings.sizes()?;
        let frame = MeshFrame::around(self.triangles.iter().flat_map(|triangle| triangle.0))?;
        let local =
            |&(corners, label): &([Vec3; 3], u32)| (corners.map(|it| frame.local(it)), label);
        let mut floors = raster::find_floors(self.triangles.iter().map(local).collect(), &sizes)?;
        if floors.cells.is_empty() {
            return Err(Error::NothingWalkable(
                "no triangle with room above it is flat enough and counter-clockwise seen from \
                 above, with y up",
            ));
        }
        floors.link(&sizes);
        floors.erode(sizes.radius);
        floors.drop_islands(sizes.min_island_cells);
        for volume in &self.volumes {
            volume.apply(frame, &mut floors)?;
        }
        let regions = Regions::grow(&floors);
        let contours = Contours::trace(&floors, &regions, sizes.height_error);
        let mut half_edges = HalfEdgeMesh::default();
        tessellate::tessellate(&floors, &regions, &contours, sizes.height_error, &mut half_edges)?;
        // Cells and straightened walls cost up to four cells beyond the radius.
        let snap = AgentSize::flat(sizes.radius).snap + 4 * sizes.cell;
        let fit = AgentSize { radius: sizes.radius, height: sizes.height, snap };
        half_edges.finish(frame, fit, sizes.height_error / 4)
    }
}

impl Volume {
    fn apply(&self, frame: MeshFrame, floors: &mut Heightfield) -> Result<(), Error> {
        let (label, count) = (self.mark.label()?, self.outline.len());
        ensure!(count >= 3, "a marked outline has {count} points, but needs at least 3");
        let ring: Vec<_> = self.outline.iter().map(|&point| frame.local(point).at).collect();
        let local = |y: &Fp| frame.local(Vec3::new(Fp::ZERO, *y, Fp::ZERO)).height;
        let heights = local(self.heights.start())..=local(self.heights.end());
        let (bounds, lattice) = (Bounds::of(ring.iter().copied()), floors.lattice);
        for cell in floors.cells.iter_mut().filter(|cell| heights.contains(&cell.height)) {
            let centre = lattice.centre(cell.place);
            if bounds.gap_squared(centre) == 0 && ring_encloses(&ring, centre) {
                cell.label = label;
            }
        }
        Ok(())
    }
}
