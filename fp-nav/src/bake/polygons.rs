//! Importing a mesh that was made elsewhere.

use super::{flat::check_radius, mend::Junctions};
use crate::{
    Error, Mark, NavMesh, Point,
    error::{ensure, raw_within},
    frame::MeshFrame,
    mesh::AgentSize,
    planar::{HalfEdgeMesh, LabelledTriangles, Segment, snap, top_layer},
    plane::{Vertex, Xz, project, ring_area, ring_is_convex, ring_pairs},
    polygon::MAX_EDGES,
};
use alloc::vec::Vec;
use fp_math::{Fp, Vec3, fp};

/// Merged polygons are this near to a plane, in raw units.
const FLATNESS: i32 = 64;

/// The polygons of a ready navigation mesh, with stacked floors if need be.
///
/// They may run either way round and need not be convex. Those that share an edge, or part of
/// one, become neighbours. Polygons with no area in plan are dropped.
#[derive(Clone, Debug)]
pub struct Polygons {
    rings: Vec<(Vec<Vec3>, Mark)>,
    tolerance: Fp,
    agent_radius: Fp,
}

impl Default for Polygons {
    fn default() -> Self {
        Self { rings: Vec::new(), tolerance: fp!(0.001), agent_radius: Fp::ZERO }
    }
}

impl Polygons {
    /// No polygons.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a polygon with the default [`Mark`].
    pub fn add(&mut self, vertices: impl IntoIterator<Item = impl Point>) -> &mut Self {
        self.add_marked(vertices, Mark::new())
    }

    /// Adds a polygon.
    pub fn add_marked<P: Point>(
        &mut self,
        vertices: impl IntoIterator<Item = P>,
        mark: Mark,
    ) -> &mut Self {
        self.rings.push((vertices.into_iter().map(P::to_world).collect(), mark));
        self
    }

    /// Sets the widest crack that is mended, from 0.0001 to 1. The default is 0.001.
    pub fn tolerance(&mut self, tolerance: Fp) -> &mut Self {
        self.tolerance = tolerance;
        self
    }

    /// States the radius that the polygons already keep clear of walls. The default is 0.
    pub fn agent_radius(&mut self, radius: Fp) -> &mut Self {
        self.agent_radius = radius;
        self
    }

    /// Mends, joins and merges the polygons.
    pub fn bake(&self) -> Result<NavMesh, Error> {
        let radius = check_radius(self.agent_radius)?;
        let tolerance = raw_within("the tolerance", self.tolerance, fp!(0.0001), Fp::ONE)?;
        let limit = NavMesh::MAX_POLYGONS;
        ensure!(self.rings.len() <= limit, "there are over {limit} polygons");
        let points = || self.rings.iter().flat_map(|ring| ring.0.iter().copied());
        let frame = MeshFrame::around(points())?;
        let all = Junctions::new(points().map(|point| frame.local(point)).collect(), tolerance);
        let weld = all.welder();

        let (mut rings, mut edges) = (Vec::new(), Vec::new());
        for (index, (points, mark)) in self.rings.iter().enumerate() {
            let count = points.len();
            ensure!(count >= 3, "polygon {index} has {count} vertices, but needs at least 3");
            let mut ring: Vec<_> = points.iter().map(|&point| weld(frame.local(point))).collect();
            let area = ring_area(&plan(&ring));
            if area < 0 {
                ring.reverse();
            }
            if area != 0 {
                edges.extend(ring_pairs(&ring).filter(|(a, b)| a != b).map(|edge| (edge, index)));
                rings.push((ring, mark.label()?));
            }
        }
        edges.sort_unstable();
        for pair in edges.windows(2) {
            let [(first, a), (second, b)] = [pair[0], pair[1]];
            ensure!(first != second, "polygons {a} and {b} overlap along an edge");
        }

        let is_loose =
            |&(a, b): &(Vertex, Vertex)| edges.binary_search_by_key(&(b, a), |it| it.0).is_err();
        let loose = edges.iter().map(|edge| edge.0).filter(is_loose);
        let junctions = Junctions::new(loose.map(|edge| edge.0).collect(), tolerance);
        let mut half_edges = HalfEdgeMesh::default();
        for (ring, label) in rings {
            let mut mended = Vec::new();
            for (a, b) in ring_pairs(&ring).filter(|(a, b)| a != b) {
                // A thin polygon's own far vertex is no junction.
                let is_foreign = |it: &Vertex| *it == a || !ring.contains(it);
                let count = if is_loose(&(a, b)) { usize::MAX } else { 1 };
                mended.extend(junctions.split(a, b).filter(is_foreign).take(count));
            }
            add_ring(&mut half_edges, &mended, label)?;
        }
        half_edges.finish(frame, AgentSize::flat(radius), FLATNESS)
    }
}

fn plan(ring: &[Vertex]) -> Vec<Xz> {
    ring.iter().map(|vertex| vertex.at).collect()
}

/// Adds a ring whole if it is convex, and in triangles if not.
fn add_ring(half_edges: &mut HalfEdgeMesh, ring: &[Vertex], label: u32) -> Result<(), Error> {
    let points = plan(ring);
    if ring.len() <= MAX_EDGES && ring_is_convex(&points) {
        half_edges.add(ring.iter().map(|&vertex| (vertex, false)), label);
        return Ok(());
    }
    let mut sorted = ring.to_vec();
    sorted.sort_unstable();
    let with_height = |at: Xz| match sorted.binary_search_by_key(&at, |vertex| vertex.at) {
        Ok(_) => sorted[sorted.partition_point(|vertex| vertex.at < at)],
        Err(_) => {
            let beside = ring_pairs(ring).map(|(a, b)| a.mix(b, project(a.at, b.at, at)));
            let nearest = beside.min_by_key(|near| (near.at - at).length_squared());
            Vertex::new(at, nearest.map_or(0, |near| near.height))
        }
    };
    let segments = snap(&Segment::ring(&points, label).collect::<Vec<_>>())?;
    LabelledTriangles::new(&segments, &[], top_layer)?.add_to(half_edges, with_height);
    Ok(())
}
