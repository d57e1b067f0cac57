//! Closing the cracks of a ready mesh: vertices that nearly meet, and T-junctions.

use crate::{
    bounds::{Bounds, BoundsTree},
    plane::{FINE, Vertex, project, square},
};
use alloc::vec::Vec;
use smallvec::SmallVec;

/// The vertices that a crack may end in.
pub(super) struct Junctions {
    vertices: Vec<Vertex>,
    tree: BoundsTree,
    tolerance: i32,
}

impl Junctions {
    pub(super) fn new(mut vertices: Vec<Vertex>, tolerance: i32) -> Self {
        vertices.sort_unstable();
        vertices.dedup();
        let tree = BoundsTree::new(vertices.iter().map(|vertex| Bounds::of([vertex.at])));
        Self { vertices, tree, tolerance }
    }

    fn are_near(&self, a: Vertex, b: Vertex) -> bool {
        (a.at - b.at).length_squared() <= square(self.tolerance)
            && (a.height - b.height).abs() <= self.tolerance
    }

    /// A function that takes all vertices of a cluster to the same one.
    pub(super) fn welder(&self) -> impl Fn(Vertex) -> Vertex {
        let mut targets: Vec<Option<Vertex>> = alloc::vec![None; self.vertices.len()];
        for (index, &vertex) in self.vertices.iter().enumerate() {
            if targets[index].is_none() {
                self.tree.overlapping(Bounds::of([vertex.at]).grown(self.tolerance), |other| {
                    if self.are_near(vertex, self.vertices[other as usize]) {
                        targets[other as usize].get_or_insert(vertex);
                    }
                });
            }
        }
        move |vertex| {
            self.vertices.binary_search(&vertex).ok().and_then(|it| targets[it]).unwrap_or(vertex)
        }
    }

    /// The start of an edge, then the vertices that lie on it, in order.
    pub(super) fn split(&self, a: Vertex, b: Vertex) -> impl Iterator<Item = Vertex> + use<> {
        let mut found = SmallVec::<[(i64, Vertex); 4]>::from_slice(&[(0, a)]);
        self.tree.along(a.at, b.at, self.tolerance, |index| {
            let vertex = self.vertices[index as usize];
            let along = project(a.at, b.at, vertex.at);
            let is_between = (1..1 << FINE).contains(&along);
            if is_between && self.are_near(a.mix(b, along), vertex) {
                found.push((along, vertex));
            }
        });
        found.sort_unstable();
        found.into_iter().map(|it| it.1)
    }
}
