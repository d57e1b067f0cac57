//! Static triangle meshes.

use super::t_junctions::bridging_edges;
use crate::number::{Aabb, Direction, Length, Unit, Vector, triangle_normal};
use alloc::{vec, vec::Vec};
use fp_physics_core::{Error, foundation::require};
use fp_spatial::{StaticBvh, search_in_batches};

/// The most triangles, and the most vertices, in a mesh or a height field.
pub(super) const MAX_TRIANGLES: usize = 1 << 24;

/// In place of a vertex: an edge has no triangle across it, or more than one.
const NOT_ONE: u32 = u32::MAX;

/// All that a collision reads of a triangle, side by side.
#[derive(Debug)]
struct Face {
    /// Vertices at the same place have been made one.
    corners: [u32; 3],
    /// Zero if it has no area.
    normal: Direction,
    /// For the edge that starts at each corner, the far vertex of the triangle across it.
    across: [u32; 3],
    /// See [`Triangle::bend`](super::Triangle::bend). It is 1 at the rim.
    bend: Unit,
}

/// Triangles in their body's frame, with how they join.
#[derive(Debug)]
pub(crate) struct Mesh {
    vertices: Vec<Vector>,
    /// In the user's order.
    faces: Vec<Face>,
    /// Each triangle's edges as `[from, to, opposite]`, and those that bridge T-junctions, sorted.
    edges: Vec<[u32; 3]>,
    /// Where each vertex's edges start.
    first_edges: Vec<u32>,

    pub(super) tree: StaticBvh<3>,
    pub(super) bounds: Aabb,
    pub(super) radius: Length,
}

impl Mesh {
    pub(super) fn new(
        vertices: Vec<Vector>,
        triangles: &[[u32; 3]],
        is_mirrored: bool,
        radius: Length,
    ) -> Result<Self, Error> {
        let is_small = triangles.len().max(vertices.len()) <= MAX_TRIANGLES;
        require(is_small, "a mesh has at most 16,777,216 triangles and as many vertices")?;
        let count = vertices.len();
        if let Some(index) = triangles.iter().flatten().find(|&&index| index as usize >= count) {
            let cause = format_args!("a triangle names vertex {index}, but the mesh has {count}");
            return Err(Error::invalid(cause));
        }
        let welded = weld(&vertices);
        let join = |&[a, b, c]: &[u32; 3]| {
            if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|it| welded[it as usize])
        };
        let triangles: Vec<_> = triangles.iter().map(join).collect();
        let corners = |triangle: &[u32; 3]| triangle.map(|it| vertices[it as usize]);

        let normals: Vec<_> =
            triangles.iter().map(|it| triangle_normal(corners(it)).unwrap_or_default()).collect();
        let with_area = triangles
            .iter()
            .zip(&normals)
            .filter(|it| *it.1 != Direction::default())
            .map(|it| it.0);
        let edges: Vec<_> =
            with_area.flat_map(|&[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]]).collect();
        require(!edges.is_empty(), "a mesh needs a triangle with area")?;
        let boxes = triangles.iter().map(|it| Aabb::around(corners(it)).grown(radius));
        let mut mesh = Self {
            first_edges: Vec::new(),
            bounds: Aabb::around(triangles.iter().flat_map(corners)).grown(radius),
            tree: StaticBvh::new(boxes.map(Aabb::quantised)),
            faces: Vec::new(),
            edges,
            vertices,
            radius,
        };
        let face =
            |(corners, normal)| Face { corners, normal, across: [NOT_ONE; 3], bend: Unit::ONE };
        mesh.faces = triangles.into_iter().zip(normals).map(face).collect();
        mesh.join_faces();
        mesh.measure_bends();
        let is_rim = |&[from, to, opposite]: &[u32; 3]| {
            mesh.edges_across([from, to, opposite], 0).is_empty()
        };
        let rims: Vec<_> = mesh.edges.iter().copied().filter(is_rim).collect();
        let bridging = bridging_edges(&mesh.vertices, &rims);
        if !bridging.is_empty() {
            mesh.edges.extend(bridging);
            mesh.join_faces();
        }
        Ok(mesh)
    }

    /// Sorts the edges, and finds what is across each of a face's.
    fn join_faces(&mut self) {
        self.edges.sort_unstable();
        let start = |vertex: u32| self.edges.partition_point(|edge| edge[0] < vertex) as u32;
        self.first_edges = (0..=self.vertices.len() as u32).map(start).collect();
        for index in 0..self.faces.len() {
            let corners = self.faces[index].corners;
            self.faces[index].across =
                [0, 1, 2].map(|corner| match self.edges_across(corners, corner) {
                    [only] => only[2],
                    _ => NOT_ONE,
                });
        }
    }

    fn measure_bends(&mut self) {
        let as_vector = |normal: Direction| Vector::from_fn(|axis| Length::ONE * normal[axis]);
        // By vertex, a box around the normals there. At the rim it holds every direction.
        let any = Aabb::centred(Vector::ZERO, Vector::splat(Length::ONE));
        let mut normals: Vec<Option<Aabb>> = vec![None; self.vertices.len()];
        for face in self.faces.iter().filter(|it| it.normal != Direction::default()) {
            for corner in 0..3 {
                let is_rim =
                    [corner, (corner + 2) % 3].iter().any(|&it| face.across[it] == NOT_ONE);
                let own = if is_rim { any } else { Aabb::point(as_vector(face.normal)) };
                let around = &mut normals[face.corners[corner] as usize];
                *around = Some(around.map_or(own, |it| it.union(own)));
            }
        }
        for face in &mut self.faces {
            let own = as_vector(face.normal);
            let around = face.corners.iter().map(|&it| normals[it as usize].unwrap_or(any));
            let bends = around.map(|it| (it.max - own).max(own - it.min).length_bound());
            face.bend = bends.max().unwrap_or_default().ratio(Length::ONE);
        }
    }

    #[inline(always)]
    pub(super) fn bend(&self, triangle: u32) -> Unit {
        self.faces[triangle as usize].bend
    }

    pub(super) fn near(&self, bounds: Aabb, visit: &mut dyn FnMut(u32)) {
        search_in_batches(self.tree.nodes(), &bounds.quantised(), |triangles| {
            // Read ahead together, they wait for memory once and not in turn.
            let corners = triangles.iter().map(|&it| self.corners(it));
            core::hint::black_box(corners.fold(0, |all, [a, b, c]| all | a[0].0 | b[1].0 | c[2].0));
            triangles.iter().copied().for_each(&mut *visit);
        });
    }

    pub(super) fn triangle_count(&self) -> u32 {
        self.faces.len() as u32
    }

    #[inline(always)]
    pub(super) fn corners(&self, triangle: u32) -> [Vector; 3] {
        let [a, b, c] = self.faces[triangle as usize].corners;
        [self.vertices[a as usize], self.vertices[b as usize], self.vertices[c as usize]]
    }

    #[inline(always)]
    pub(super) fn normal(&self, triangle: u32) -> Option<Direction> {
        Some(self.faces[triangle as usize].normal).filter(|&it| it != Direction::default())
    }

    fn edges_from(&self, vertex: u32) -> &[[u32; 3]] {
        let [start, end] = [0, 1].map(|it| self.first_edges[vertex as usize + it] as usize);
        &self.edges[start..end]
    }

    /// The edges that run against the one that starts at a triangle's corner.
    fn edges_across(&self, corners: [u32; 3], corner: usize) -> &[[u32; 3]] {
        let (edges, end) = (self.edges_from(corners[(corner + 1) % 3]), corners[corner]);
        &edges[edges.partition_point(|it| it[1] < end)..edges.partition_point(|it| it[1] <= end)]
    }

    /// Whether a vertex that shares an edge with this corner passes the test.
    pub(super) fn any_around(
        &self,
        triangle: u32,
        corner: usize,
        test: impl Fn(Vector) -> bool,
    ) -> bool {
        let edges = self.edges_from(self.faces[triangle as usize].corners[corner]);
        edges.iter().flat_map(|edge| &edge[1..]).any(|&it| test(self.vertices[it as usize]))
    }

    /// Whether the far vertex of a triangle across the edge that starts at this corner does.
    pub(super) fn any_across(
        &self,
        triangle: u32,
        corner: usize,
        test: impl Fn(Vector) -> bool,
    ) -> bool {
        let Face { corners, across, .. } = self.faces[triangle as usize];
        let passes = |vertex: u32| test(self.vertices[vertex as usize]);
        match across[corner] {
            NOT_ONE => self.edges_across(corners, corner).iter().any(|edge| passes(edge[2])),
            only => passes(only),
        }
    }
}

/// For each vertex, the first one at the same place.
fn weld(vertices: &[Vector]) -> Vec<u32> {
    let mut order: Vec<u32> = (0..vertices.len() as u32).collect();
    order.sort_unstable_by_key(|&it| (vertices[it as usize], it));
    let mut welded = vec![0; vertices.len()];
    for same in order.chunk_by(|&a, &b| vertices[a as usize] == vertices[b as usize]) {
        same.iter().for_each(|&it| welded[it as usize] = same[0]);
    }
    welded
}
