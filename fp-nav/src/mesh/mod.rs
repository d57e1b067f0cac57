//! The baked mesh, and what is precomputed from it.

mod dead_ends;
mod file;
mod landmarks;

use crate::{
    Query,
    bounds::{Bounds, BoundsTree},
    frame::MeshFrame,
    plane::{NONE, Vertex, orient},
    polygon::{Edge, EdgeRef, Outline, Polygon},
    surface::{Corner, Surface},
};
use alloc::{vec, vec::Vec};
use core::fmt;
use dead_ends::DeadEnds;
use fp_math::{Aabb3, Fp, Vec3};
pub(crate) use landmarks::{GoalDistances, Landmarks};

/// How far a carved piece may reach out of its baked polygon through rounding, in raw units.
pub(crate) const DRIFT: i32 = 64;

/// The agent that a mesh was baked for, in raw units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AgentSize {
    pub(crate) radius: i32,
    pub(crate) height: i32,
    /// A goal or a link's end that is at most this far to the side of the mesh counts as on it.
    pub(crate) snap: i32,
}

impl AgentSize {
    pub(crate) const MAX_RADIUS: Fp = Fp::from_int(128);
    pub(crate) const MAX_HEIGHT: Fp = Fp::from_int(1000);

    /// For a mesh that was not baked from solid geometry.
    pub(crate) fn flat(radius: i32) -> Self {
        Self { radius, height: 2 << 16, snap: radius + radius / 2 + 256 }
    }
}

/// Convex polygons that cover where the centre of an agent may be.
///
/// Bake one from a [`Soup`](crate::Soup), [`Outlines`](crate::Outlines), a [`Grid`](crate::Grid)
/// or ready [`Polygons`](crate::Polygons). It never changes: obstacles, links and closed regions
/// belong to a [`Navigation`](crate::Navigation).
#[derive(Clone)]
pub struct NavMesh {
    pub(crate) frame: MeshFrame,
    pub(crate) agent_size: AgentSize,
    pub(crate) polygons: Vec<Polygon>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) tree: BoundsTree,
    pub(crate) corners: Vec<Corner>,
    pub(crate) dead_ends: DeadEnds,
    pub(crate) landmarks: Landmarks,
    /// One bit for each area type that occurs.
    pub(crate) areas: u32,
    /// Running total of twice the polygons' areas in plan.
    pub(crate) sizes: Vec<u128>,
}

impl NavMesh {
    /// The most that a mesh may measure along any axis. It can lie anywhere in the world.
    pub const MAX_EXTENT: Fp = Fp::from_int(crate::frame::MAX_EXTENT);
    /// The most polygons that a mesh, or the input it is baked from, may have.
    pub const MAX_POLYGONS: usize = 1 << 22;

    /// Takes convex polygons whose neighbours agree with each other.
    pub(crate) fn new(
        frame: MeshFrame,
        agent_size: AgentSize,
        polygons: Vec<Polygon>,
        mut edges: Vec<Edge>,
    ) -> Self {
        let dead_ends = DeadEnds::find(&polygons, &mut edges);
        let outlines = || polygons.iter().map(|polygon| Outline(&edges[polygon.edges()]));
        let tree = BoundsTree::new(outlines().map(|it| Bounds::of(it.points()).grown(DRIFT)));
        let size = |[a, b, c]: [Vertex; 3]| orient(a.at, b.at, c.at) as u128;
        let sizes = outlines().scan(0, |total, outline| {
            *total += outline.triangles().map(size).sum::<u128>();
            Some(*total)
        });
        let sizes = sizes.collect();
        let areas = polygons.iter().fold(0, |areas, polygon| areas | 1 << polygon.area);
        let (corners, landmarks) = Default::default();
        let mut mesh = Self {
            frame,
            agent_size,
            polygons,
            edges,
            tree,
            corners,
            dead_ends,
            landmarks,
            areas,
            sizes,
        };
        mesh.find_corners();
        mesh.landmarks = Landmarks::place(&mesh);
        mesh
    }

    /// Notes the vertices where paths turn, and those where a filter could make them.
    fn find_corners(&mut self) {
        let surface = Surface::baked(self);
        let mut corners = Vec::new();
        let mut found = vec![None; self.edges.len()];
        for (polygon, record) in (0..).zip(&self.polygons) {
            for (index, edge) in record.edges().enumerate() {
                if found[edge].is_some() {
                    continue;
                }
                let side = EdgeRef::new(polygon, index);
                let corner = surface.corner(side);
                let differs = |other: EdgeRef| {
                    let other = surface.polygon(other.polygon);
                    (other.area, other.region) != (record.area, record.region)
                };
                let may_turn = corner.is_some() || surface.fan(side).any(differs);
                let entry = corner.map_or(NONE, |_| corners.len() as u32);
                corners.extend(corner);
                for member in surface.fan(side) {
                    found[surface.edge_id(member) as usize] = Some((entry, may_turn));
                }
            }
        }
        for (edge, found) in self.edges.iter_mut().zip(found) {
            (edge.corner, edge.may_turn) = found.unwrap_or((NONE, false));
        }
        self.corners = corners;
    }

    /// Queries the mesh as it was baked, with no arena.
    pub fn query(&self) -> Query<'_> {
        Query::new(Surface::baked(self))
    }

    /// The number of polygons.
    pub fn polygon_count(&self) -> usize {
        self.polygons.len()
    }

    /// The box around the mesh.
    pub fn bounds(&self) -> Aabb3 {
        let points = self.edges.iter().map(|edge| self.frame.world::<Vec3>(edge.start));
        Aabb3::from_points(points).unwrap_or_default()
    }

    /// The radius that the mesh keeps clear of walls. Obstacles are grown by it too.
    pub fn agent_radius(&self) -> Fp {
        Fp::from_raw(self.agent_size.radius.into())
    }
}

impl fmt::Debug for NavMesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NavMesh").field("polygons", &self.polygons.len()).finish_non_exhaustive()
    }
}
