//! A half-edge mesh of convex faces, in which they are joined and merged.

use crate::{
    Error, NavMesh,
    error::ensure,
    filter::Mark,
    frame::MeshFrame,
    mesh::AgentSize,
    plane::{NONE, Vertex},
    polygon::{Edge, Polygon},
};
use alloc::{vec, vec::Vec};
use core::iter::successors;

#[derive(Clone, Copy)]
pub(super) struct HalfEdge {
    pub(super) start: Vertex,
    pub(super) next: u32,
    pub(super) previous: u32,
    /// [`NONE`] where there is no neighbour.
    pub(super) twin: u32,
    /// [`NONE`] once the edge is gone.
    pub(super) face: u32,
    /// Whether it takes no neighbour.
    pub(super) is_wall: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Face {
    pub(super) edge: u32,
    /// 0 once the face is merged into another.
    pub(super) edge_count: u32,
    pub(super) label: u32,
}

#[derive(Default)]
pub(crate) struct HalfEdgeMesh {
    pub(super) edges: Vec<HalfEdge>,
    pub(super) faces: Vec<Face>,
}

impl HalfEdgeMesh {
    /// Adds a convex counter-clockwise face: each vertex, and whether a wall starts there.
    pub(crate) fn add(&mut self, ring: impl IntoIterator<Item = (Vertex, bool)>, label: u32) {
        let (first, face) = (self.edges.len() as u32, self.faces.len() as u32);
        self.edges.extend((first..).zip(ring).map(|(edge, (start, is_wall))| {
            let (next, previous) = (edge + 1, edge.wrapping_sub(1));
            HalfEdge { start, next, previous, twin: NONE, face, is_wall }
        }));
        let last = self.edges.len() as u32 - 1;
        self.edges[first as usize].previous = last;
        self.edges[last as usize].next = first;
        self.faces.push(Face { edge: first, edge_count: last + 1 - first, label });
    }

    #[inline]
    pub(super) fn edge(&self, edge: u32) -> &HalfEdge {
        &self.edges[edge as usize]
    }

    pub(super) fn ends(&self, edge: u32) -> (Vertex, Vertex) {
        (self.edge(edge).start, self.edge(self.edge(edge).next).start)
    }

    pub(super) fn ring(&self, first: u32) -> impl Iterator<Item = u32> + Clone {
        successors(Some(first), move |&edge| Some(self.edge(edge).next).filter(|&it| it != first))
    }

    /// Makes neighbours of faces that have an edge in common.
    pub(crate) fn join(&mut self) {
        let open = (0..self.edges.len() as u32).filter(|&edge| !self.edge(edge).is_wall);
        let key = |edge: u32| {
            let (a, b) = self.ends(edge);
            (a.min(b), a.max(b), a < b, edge)
        };
        let mut keys: Vec<_> = open.map(key).collect();
        keys.sort_unstable();
        for pair in keys.windows(2) {
            if let [(a, b, false, first), (c, d, true, second)] = *pair
                && (a, b) == (c, d)
            {
                self.edges[first as usize].twin = second;
                self.edges[second as usize].twin = first;
            }
        }
    }

    fn live_faces(&self) -> impl Iterator<Item = &Face> {
        self.faces.iter().filter(|face| face.edge_count > 0)
    }

    /// Each face's label and vertices, and whether a wall starts there.
    pub(crate) fn rings(
        &self,
    ) -> impl Iterator<Item = (u32, impl Iterator<Item = (Vertex, bool)>)> {
        let side = |edge: u32| (self.edge(edge).start, self.edge(edge).is_wall);
        self.live_faces().map(move |face| (face.label, self.ring(face.edge).map(side)))
    }

    /// Joins and merges the faces, whose labels are [marks](Mark::label), into a mesh.
    pub(crate) fn finish(
        mut self,
        frame: MeshFrame,
        fit: AgentSize,
        flatness: i32,
    ) -> Result<NavMesh, Error> {
        self.join();
        self.merge(flatness, true);
        let (count, limit) = (self.live_faces().count(), NavMesh::MAX_POLYGONS);
        ensure!(count <= limit, "the mesh has {count} polygons, past the limit of {limit}");
        if count == 0 {
            return Err(Error::NothingWalkable("no surface is left that is wider than the agent"));
        }
        let mut places = vec![(NONE, 0); self.edges.len()];
        for (polygon, face) in (0..).zip(self.live_faces()) {
            self.ring(face.edge)
                .zip(0..)
                .for_each(|(it, index)| places[it as usize] = (polygon, index));
        }
        let (mut polygons, mut edges) = (Vec::with_capacity(count), Vec::new());
        for (base, face) in (0..).zip(self.live_faces()) {
            let Mark { area, region } = Mark::from_label(face.label);
            let (first_edge, edge_count) = (edges.len() as u32, face.edge_count as u8);
            polygons.push(Polygon { first_edge, base, region, area, edge_count });
            edges.extend(self.ring(face.edge).map(|edge| {
                let HalfEdge { start, twin, .. } = *self.edge(edge);
                let (neighbour, back) = places.get(twin as usize).copied().unwrap_or((NONE, 0));
                Edge { neighbour, back, ..Edge::wall(start) }
            }));
        }
        Ok(NavMesh::new(frame, fit, polygons, edges))
    }
}
