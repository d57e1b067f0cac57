//! Merging neighbours into larger convex faces, which searches cross in fewer steps.

use super::half_edge::{HalfEdge, HalfEdgeMesh};
use crate::{
    plane::{NONE, Vertex, orient, plane_height, project},
    polygon::MAX_EDGES,
};
use alloc::vec::Vec;
use core::cmp::Reverse;
use smallvec::SmallVec;

impl HalfEdgeMesh {
    /// Removes edges, the longest first, while faces stay convex and within `flatness` of a plane.
    /// With `straighten`, vertices in the middle of a straight side go too.
    pub(crate) fn merge(&mut self, flatness: i32, straighten: bool) {
        let inner = (0..self.edges.len() as u32).filter(|&edge| self.edge(edge).twin < edge);
        let length = |(a, b): (Vertex, Vertex)| (b.at - a.at).length_squared();
        let mut order: Vec<_> =
            inner.map(|edge| (Reverse(length(self.ends(edge))), edge)).collect();
        order.sort_unstable();
        // An edge that was straightened may have become removable after its turn.
        let mut again = Vec::new();
        for (_, edge) in order {
            again.push(edge);
            while let Some(edge) = again.pop() {
                if self.edge(edge).face == NONE || !self.can_remove(edge, flatness) {
                    continue;
                }
                for after in self.remove(edge) {
                    again.extend(straighten.then(|| self.straighten(after)).flatten());
                }
            }
        }
    }

    fn can_remove(&self, edge: u32, flatness: i32) -> bool {
        let Some(twin) = self.edges.get(self.edge(edge).twin as usize) else { return false };
        let own = self.edge(edge);
        let (first, second) = (self.faces[own.face as usize], self.faces[twin.face as usize]);
        let stays_convex = |leaving: &HalfEdge, arriving: &HalfEdge| {
            let (a, b) = (self.edge(leaving.previous).start.at, leaving.start.at);
            let c = self.ends(arriving.next).1.at;
            orient(a, b, c) > 0 || orient(a, b, c) == 0 && (b - a).dot(c - b) > 0
        };
        first.label == second.label
            && (first.edge_count + second.edge_count - 2) as usize <= MAX_EDGES
            && stays_convex(own, twin)
            && stays_convex(twin, own)
            && self.is_flat([edge, own.twin], flatness)
    }

    /// Whether two faces are near the plane of a large triangle of their vertices.
    fn is_flat(&self, faces: [u32; 2], flatness: i32) -> bool {
        let ring = |edge: u32| self.ring(edge).skip(1).map(|edge| self.edge(edge).start);
        let all: SmallVec<[Vertex; 16]> = faces.into_iter().flat_map(ring).collect();
        if all.iter().all(|vertex| vertex.height == all[0].height) {
            return true;
        }
        let farthest = |by: &dyn Fn(&Vertex) -> i64| all.iter().copied().max_by_key(by);
        let farthest = |by: &dyn Fn(&Vertex) -> i64| farthest(by).unwrap_or(all[0]);
        let a = farthest(&|it| (it.at - all[0].at).length_squared());
        let b = farthest(&|it| (it.at - a.at).length_squared());
        let c = farthest(&|it| orient(a.at, b.at, it.at).abs());
        let plane = if orient(a.at, b.at, c.at) > 0 { [a, b, c] } else { [b, a, c] };
        let error = |it: &Vertex| (plane_height(plane, it.at) - i64::from(it.height)).abs();
        all.iter().all(|vertex| error(vertex) <= i64::from(flatness))
    }

    fn link(&mut self, edge: u32, next: u32) {
        self.edges[edge as usize].next = next;
        self.edges[next as usize].previous = edge;
    }

    /// Returns the edges that now start at the ends of the removed one.
    fn remove(&mut self, edge: u32) -> [u32; 2] {
        let (own, twin) = (*self.edge(edge), *self.edge(self.edge(edge).twin));
        let added = core::mem::take(&mut self.faces[twin.face as usize].edge_count);
        let mut moved = twin.next;
        for _ in 1..added {
            self.edges[moved as usize].face = own.face;
            moved = self.edge(moved).next;
        }
        self.link(own.previous, twin.next);
        self.link(twin.previous, own.next);
        self.edges[edge as usize].face = NONE;
        self.edges[own.twin as usize].face = NONE;
        let face = &mut self.faces[own.face as usize];
        (face.edge, face.edge_count) = (own.next, face.edge_count + added - 2);
        [own.next, twin.next]
    }

    /// Drops the start of an edge if it changes nothing. Returns the longer edge that is left.
    fn straighten(&mut self, edge: u32) -> Option<u32> {
        let HalfEdge { previous, twin, .. } = *self.edge(edge);
        let ((a, b), c) = (self.ends(previous), self.ends(edge).1);
        let beyond = self.edge(previous).twin;
        let is_between_two = twin != NONE && self.edge(twin).next == beyond;
        if orient(a.at, b.at, c.at) != 0
            || !(is_between_two || twin == NONE && beyond == NONE)
            || (a.mix(c, project(a.at, c.at, b.at)).height - b.height).abs() > 2
        {
            return None;
        }
        self.unlink(edge);
        if is_between_two {
            self.unlink(beyond);
            self.edges[previous as usize].twin = twin;
            self.edges[twin as usize].twin = previous;
        }
        Some(previous)
    }

    fn unlink(&mut self, edge: u32) {
        let HalfEdge { previous, next, face, .. } = *self.edge(edge);
        self.link(previous, next);
        self.edges[edge as usize].face = NONE;
        let face = &mut self.faces[face as usize];
        (face.edge, face.edge_count) = (next, face.edge_count - 1);
    }
}
