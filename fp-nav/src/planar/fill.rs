//! Triangles that fill outlines, each labelled by the layers that cover it.

use super::{HalfEdgeMesh, Segment, triangulation::Triangulation};
use crate::{
    Error,
    plane::{NONE, Vertex, Xz, orient},
};
use alloc::{vec, vec::Vec};
use smallvec::SmallVec;

/// The layers that wind around a place, in order, and how often.
type Windings = SmallVec<[(u32, i32); 3]>;

/// The highest of the layers that cover a place.
pub(crate) fn top_layer(layers: &[(u32, i32)]) -> Option<u32> {
    layers.last().map(|top| top.0)
}

pub(crate) struct LabelledTriangles {
    triangles: Triangulation,
    /// For each half-edge, the label on its left, or [`NONE`].
    labels: Vec<u32>,
    /// For each half-edge, whether a segment made it a wall.
    walls: Vec<bool>,
}

impl LabelledTriangles {
    /// Takes closed outlines that do not cross, and further points to use as vertices.
    pub(crate) fn new(
        segments: &[Segment],
        points: &[Xz],
        label: impl Fn(&[(u32, i32)]) -> Option<u32>,
    ) -> Result<Self, Error> {
        let points = segments.iter().flat_map(|it| [it.from, it.to]).chain(points.iter().copied());
        let mut triangles = Triangulation::new(points.collect());
        let count = triangles.edge_count() as usize;
        let (mut walls, mut changes) = (vec![false; count], Vec::new());
        for segment in segments {
            triangles.connect(segment.from, segment.to, |edge| {
                changes.push((edge, segment.layer));
                walls[edge as usize] |= segment.is_wall;
                walls[edge as usize ^ 1] |= segment.is_wall;
            })?;
        }
        changes.sort_unstable();

        let (mut labels, mut seen) = (vec![NONE; count], vec![false; count]);
        (1..Triangulation::BOX_EDGES).step_by(2).for_each(|outside| seen[outside as usize] = true);
        let (mut faces, mut open) = (vec![(0, Windings::new())], Vec::new());
        while let Some((way_in, mut windings)) = faces.pop() {
            if seen[way_in as usize] {
                continue;
            }
            let first = changes.partition_point(|change| change.0 < way_in & !1);
            for &(edge, layer) in changes[first..].iter().take_while(|it| it.0 <= way_in | 1) {
                wind(&mut windings, layer, if edge == way_in { 1 } else { -1 });
            }
            let label = label(&windings).unwrap_or(NONE);
            open.push(way_in);
            while let Some(entry) = open.pop() {
                for edge in triangles.triangle(entry) {
                    (labels[edge as usize], seen[edge as usize]) = (label, true);
                    match (seen[edge as usize ^ 1], triangles.is_fixed(edge)) {
                        (true, _) => {}
                        (false, true) => faces.push((edge ^ 1, windings.clone())),
                        (false, false) => open.push(edge ^ 1),
                    }
                }
            }
        }
        Ok(Self { triangles, labels, walls })
    }

    fn label(&self, edge: u32) -> u32 {
        self.labels[edge as usize]
    }

    fn labelled(&self) -> impl Iterator<Item = u32> {
        (0..self.triangles.edge_count()).filter(|&edge| self.label(edge) != NONE)
    }

    fn ends(&self, edge: u32) -> (Xz, Xz) {
        (self.triangles.start(edge), self.triangles.start(edge ^ 1))
    }

    /// The first half-edge that `ends_sweep`, turning clockwise around the end of `edge`.
    fn following(&self, edge: u32, ends_sweep: impl Fn(u32) -> bool) -> u32 {
        let mut next = self.triangles.next(edge);
        while !ends_sweep(next) && next != edge ^ 1 {
            next = self.triangles.next(next ^ 1);
        }
        next
    }

    /// The outlines of the labels, as layers, with straight runs joined.
    pub(crate) fn borders(&self) -> Vec<Segment> {
        let is_border = |edge: u32| self.label(edge) != self.label(edge ^ 1);
        let mut joins = vec![NONE; self.labels.len()];
        let mut is_joined = vec![false; self.labels.len()];
        for edge in self.labelled().filter(|&edge| is_border(edge)) {
            let ((a, b), next) = (self.ends(edge), self.following(edge, is_border));
            if orient(a, b, self.ends(next).1) == 0 {
                (joins[edge as usize], is_joined[next as usize]) = (next, true);
            }
        }
        let run = |first: u32| {
            let join = |&edge: &u32| Some(joins[edge as usize]).filter(|&next| next != NONE);
            let last = core::iter::successors(Some(first), join).last().unwrap_or(first);
            Segment::new(self.ends(first).0, self.ends(last).1, self.label(first))
        };
        self.labelled().filter(|&it| is_border(it) && !is_joined[it as usize]).map(run).collect()
    }

    /// Each edge with another label on its right, or none. Its layer is the label on its left.
    pub(crate) fn label_edges(&self) -> impl Iterator<Item = Segment> {
        let is_wall = |edge: u32| self.walls[edge as usize];
        let borders = self.labelled().filter(|&edge| self.label(edge) != self.label(edge ^ 1));
        borders.map(move |edge| {
            let (from, to) = self.ends(edge);
            Segment { from, to, layer: self.label(edge), is_wall: is_wall(edge) }
        })
    }

    /// Each edge with no surface on its right, and the end of the next such edge.
    pub(crate) fn boundary_edges(&self) -> impl Iterator<Item = [Xz; 3]> {
        let is_rim = |edge: u32| self.label(edge ^ 1) == NONE;
        self.labelled().filter(move |&edge| is_rim(edge)).map(move |edge| {
            let (a, b) = self.ends(edge);
            [a, b, self.ends(self.following(edge, is_rim)).1]
        })
    }

    fn faces(&self) -> impl Iterator<Item = [u32; 3]> {
        let all = self.labelled().map(|edge| self.triangles.triangle(edge));
        all.filter(|[a, b, c]| a < b.min(c))
    }

    /// The triangles that have a label.
    pub(crate) fn triangles(&self) -> impl Iterator<Item = [Xz; 3]> {
        self.faces().map(|edges| edges.map(|edge| self.triangles.start(edge)))
    }

    /// Adds the triangles that have a label.
    pub(crate) fn add_to(&self, half_edges: &mut HalfEdgeMesh, with_height: impl Fn(Xz) -> Vertex) {
        for edges in self.faces() {
            let side =
                |edge: u32| (with_height(self.triangles.start(edge)), self.walls[edge as usize]);
            half_edges.add(edges.map(side), self.label(edges[0]));
        }
    }
}

fn wind(windings: &mut Windings, layer: u32, turns: i32) {
    match windings.binary_search_by_key(&layer, |it| it.0) {
        Ok(index) if windings[index].1 + turns == 0 => drop(windings.remove(index)),
        Ok(index) => windings[index].1 += turns,
        Err(index) => windings.insert(index, (layer, turns)),
    }
}
