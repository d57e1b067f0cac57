//! Cutting obstacles out of baked polygons.
//!
//! Carved polygons that adjoin form a *cluster*. All its edges are rounded through the same hot
//! pixels, so its pieces meet exactly, and no edge at its rim is bent. A change carves only the
//! clusters that it touches, and always from the baked polygons, so errors do not build up.

use super::{
    Carved, Carving,
    obstacle::{Footprint, Obstacle},
    stitch::{Piece, stitch},
};
use crate::{
    Error, NavMesh,
    bounds::{Bounds, BoundsTree},
    planar::{HalfEdgeMesh, HotPixels, LabelledTriangles, Segment, crossings},
    plane::{NONE, Vertex, Xz, project},
    polygon::Outline,
    surface::Surface,
};
use alloc::{
    collections::{BTreeMap, BTreeSet},
    vec::Vec,
};
use core::cell::OnceCell;
use smallvec::SmallVec;

/// Layers: the polygon being carved, and all obstacles.
const FLOOR: u32 = 0;
const HOLE: u32 = 1;

struct Carver<'a> {
    baked: Surface<'a>,
    old: Carved<'a>,
    obstacles: &'a [&'a Obstacle],
    /// Each obstacle's footprint, once it is needed.
    footprints: Vec<OnceCell<Footprint>>,
    tree: BoundsTree,
    /// The polygons whose old pieces are dropped, each with the obstacles that cut it.
    affected: BTreeMap<u32, SmallVec<[u32; 4]>>,
    /// The obstacles whose polygons are all affected.
    followed: BTreeSet<u32>,
    /// The polygons that get pieces.
    carved: BTreeSet<u32>,
}

/// The carving for `obstacles`, given one that differs only under `changed`.
pub(super) fn carve(
    mesh: &NavMesh,
    old: Carved<'_>,
    obstacles: &[&Obstacle],
    changed: &[Footprint],
) -> Result<Carving, Error> {
    let tree = BoundsTree::new(obstacles.iter().map(|obstacle| obstacle.loose_bounds(mesh)));
    let footprints = obstacles.iter().map(|_| OnceCell::new()).collect();
    let (affected, followed, carved) = Default::default();
    let mut carver = Carver {
        baked: Surface::baked(mesh),
        old,
        obstacles,
        footprints,
        tree,
        affected,
        followed,
        carved,
    };
    let mut seeds = Vec::new();
    changed.iter().for_each(|footprint| carver.polygons_cut_by(footprint, &mut seeds));
    carver.affect(seeds);
    // Each round adds polygons, and a second one is rare.
    let hot = loop {
        let hot = carver.hot_pixels()?;
        let bent = carver.bent_neighbours(&hot);
        if bent.is_empty() {
            break hot;
        }
        carver.carved.extend(&bent);
        carver.affect(bent);
    };
    let mut fresh = BTreeMap::new();
    for &base in carver.affected.keys() {
        let pieces = carver.carved.contains(&base).then(|| carver.cut(base, &hot));
        fresh.insert(base, pieces.transpose()?);
    }
    Ok(stitch(mesh, old, &fresh))
}

impl Carver<'_> {
    fn footprint(&self, index: u32) -> &Footprint {
        let index = index as usize;
        self.footprints[index].get_or_init(|| self.obstacles[index].footprint(self.baked.mesh))
    }

    fn polygons_cut_by(&self, footprint: &Footprint, found: &mut Vec<u32>) {
        self.baked.mesh.tree.overlapping(footprint.bounds, |base| {
            found.extend(footprint.cuts(self.baked.outline(base)).then_some(base));
        });
    }

    /// Adds polygons, the rest of their obstacles' polygons, and the old clusters that adjoin.
    fn affect(&mut self, mut open: Vec<u32>) {
        while let Some(base) = open.pop() {
            if self.affected.contains_key(&base) {
                continue;
            }
            let (outline, mut footprints) = (self.baked.outline(base), SmallVec::new());
            self.tree.overlapping(Bounds::of(outline.points()), |index| {
                footprints.extend(self.footprint(index).cuts(outline).then_some(index));
            });
            footprints.sort_unstable();
            for &index in &footprints {
                self.carved.insert(base);
                if self.followed.insert(index) {
                    self.polygons_cut_by(self.footprint(index), &mut open);
                }
            }
            let neighbours = outline.0.iter().map(|edge| edge.neighbour);
            open.extend(neighbours.filter(|&other| self.old.pieces(other).is_some()));
            self.affected.insert(base, footprints);
        }
    }

    fn holes(&self, footprints: impl Iterator<Item = u32>) -> impl Iterator<Item = Segment> {
        footprints.flat_map(|index| Segment::ring(&self.footprint(index).ring, HOLE))
    }

    fn hot_pixels(&self) -> Result<HotPixels, Error> {
        let holes: Vec<_> = self.holes(self.followed.iter().copied()).collect();
        let edges = self.carved.iter().flat_map(|&base| self.baked.outline(base).segments());
        let all: Vec<_> =
            edges.map(|(_, a, b)| Segment::new(a, b, FLOOR)).chain(holes.clone()).collect();
        let mut centres = all.iter().map(|segment| segment.from).collect();
        crossings(&holes, &all, &mut centres)?;
        Ok(HotPixels::new(centres))
    }

    /// The whole polygons that share a bent edge with a carved one.
    fn bent_neighbours(&self, hot: &HotPixels) -> Vec<u32> {
        let mut bent = Vec::new();
        for outline in self.carved.iter().map(|&base| self.baked.outline(base)) {
            for ((_, a, b), edge) in outline.segments().zip(outline.0) {
                let is_rim = edge.neighbour != NONE && !self.carved.contains(&edge.neighbour);
                if is_rim && hot.bend(Segment::new(a, b, FLOOR)).count() > 1 {
                    bent.push(edge.neighbour);
                }
            }
        }
        bent
    }

    fn cut(&self, base: u32, hot: &HotPixels) -> Result<Vec<Piece>, Error> {
        let (outline, footprints) = (self.baked.outline(base), &self.affected[&base]);
        if footprints.iter().any(|&index| self.footprint(index).covers(outline)) {
            return Ok(Vec::new());
        }
        let (mut segments, mut rim) = (Vec::new(), BTreeMap::new());
        for (index, edge) in outline.0.iter().enumerate() {
            let (a, b) = outline.ends(index);
            for part in hot.bend(Segment::new(a.at, b.at, FLOOR)) {
                segments.push(Segment { is_wall: edge.neighbour == NONE, ..part });
                // Both sides of an edge must find the same height.
                let (low, high) = (a.min(b), a.max(b));
                rim.entry(part.from)
                    .or_insert(low.mix(high, project(low.at, high.at, part.from)).height);
            }
        }
        rim.extend(outline.0.iter().map(|edge| (edge.start.at, edge.start.height)));
        segments
            .extend(self.holes(footprints.iter().copied()).flat_map(|segment| hot.bend(segment)));
        let with_height = |at: Xz| {
            Vertex::new(at, rim.get(&at).copied().unwrap_or_else(|| inner_height(outline, at)))
        };

        let mut half_edges = HalfEdgeMesh::default();
        let is_floor = |layers: &[(u32, i32)]| matches!(layers, [(FLOOR, _)]).then_some(0);
        LabelledTriangles::new(&segments, &[], is_floor)?.add_to(&mut half_edges, with_height);
        half_edges.join();
        half_edges.merge(i32::MAX, false);
        Ok(half_edges.rings().map(Iterator::collect).collect())
    }
}

fn inner_height(outline: Outline<'_>, at: Xz) -> i32 {
    outline.with_height(outline.snap_inside(at)).height
}
