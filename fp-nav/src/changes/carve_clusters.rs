//! Carving whole clusters from the baked polygons: slow, but sound however rounding bends them.
//!
//! Carved polygons that adjoin form a *cluster*. All its edges are rounded through the same hot
//! pixels, so its pieces meet exactly, and no edge at its rim is bent.

use super::{
    Carved,
    obstacle::{Footprint, Obstacle},
    patch::{FLOOR, Overlay, Patch},
};
use crate::{
    Error,
    bounds::{Bounds, BoundsTree},
    planar::{HotPixels, Segment, crossings},
    plane::NONE,
    surface::Surface,
};
use alloc::{
    collections::{BTreeMap, BTreeSet},
    vec::Vec,
};
use core::cell::OnceCell;
use smallvec::SmallVec;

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

/// The patch for `obstacles`, given a surface that differs only under `changed`.
pub(super) fn carve_clusters(
    surface: &Surface<'_>,
    obstacles: &[&Obstacle],
    changed: &[Footprint],
) -> Result<Patch, Error> {
    let (mesh, old) = (surface.mesh, surface.carved);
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
    let mut patch = Patch::default();
    for &base in carver.affected.keys() {
        let is_carved = carver.carved.contains(&base);
        if is_carved {
            carver.cut(base, &hot, &mut patch)?;
        }
        if is_carved || old.is_carved(base) {
            patch.bases.push((base, is_carved));
            patch.dropped.extend(surface.pieces(base).map(|it| it.0));
        }
    }
    patch.dropped.sort_unstable();
    Ok(patch)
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
            open.extend(neighbours.filter(|&other| self.old.is_carved(other)));
            self.affected.insert(base, footprints);
        }
    }

    fn hot_pixels(&self) -> Result<HotPixels, Error> {
        let holes: Vec<_> =
            self.followed.iter().flat_map(|&it| self.footprint(it).segments()).collect();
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

    fn cut(&self, base: u32, hot: &HotPixels, patch: &mut Patch) -> Result<(), Error> {
        let footprints = self.affected[&base].iter().map(|&index| self.footprint(index));
        if !footprints.clone().any(|it| it.covers(self.baked.outline(base))) {
            let overlay = Overlay::new(&self.baked, base, footprints, hot)?;
            patch.add_pieces(base, &overlay.triangles, |at| overlay.with_height(at));
        }
        Ok(())
    }
}
