//! Carving by retriangulating the cavity around a change.
//!
//! The outline of the open surface is snap-rounded from the baked edges and the footprints, so it
//! does not depend on the order of changes, and errors do not build up. Only its edges near a
//! changed footprint can differ. The pieces there are dropped, and the cavity is filled again: its
//! outline is their far edges, and the near edges of a fresh overlay.
//!
//! Rounding in a sliver can leave that outline open or crossed. This is detected, and the caller
//! then [carves whole clusters](super::carve_clusters).

use super::{
    obstacle::{Footprint, NEAR},
    obstacle_set::ObstacleSet,
    patch::{FLOOR, Overlay, Patch},
};
use crate::{
    bounds::{Bounds, BoundsTree},
    planar::{HotPixels, LabelledTriangles, Segment, crossings},
    plane::{Vertex, Xz},
    polygon::EdgeRef,
    surface::Surface,
};
use alloc::{collections::BTreeMap, vec::Vec};
use core::cell::Cell;

/// Footprints, and a tree of their boxes.
struct Footprints<'a> {
    all: &'a [Footprint],
    tree: BoundsTree,
}

impl<'a> Footprints<'a> {
    fn new(all: &'a [Footprint]) -> Self {
        Self { all, tree: BoundsTree::new(all.iter().map(|it| it.bounds)) }
    }

    fn any(&self, bounds: Bounds, test: impl Fn(&Footprint) -> bool) -> bool {
        let mut found = false;
        self.tree.overlapping(bounds, |index| found = found || test(&self.all[index as usize]));
        found
    }

    fn are_near(&self, a: Xz, b: Xz) -> bool {
        self.any(Bounds::of([a, b]), |it| it.is_near_segment(a, b))
    }
}

/// What is dropped from one baked polygon.
struct Cavity {
    base: u32,
    /// In order.
    dropped: Vec<u32>,
    /// The edges around them that stay. Their layers are area types.
    outline: Vec<Segment>,
    heights: BTreeMap<Xz, i32>,
}

/// The patch for `obstacles`, given a surface that differs only under `changed`.
pub(super) fn carve_local(
    surface: &Surface<'_>,
    obstacles: &ObstacleSet<'_>,
    changed: &[Footprint],
) -> Option<Patch> {
    let (baked, changed) = (Surface::baked(surface.mesh), Footprints::new(changed));
    let mut reach: Vec<_> = changed.all.iter().map(|it| it.bounds).collect();
    let cavities: Vec<_> = (affected_bases(surface, changed.all).into_iter())
        .map(|base| Cavity::new(surface, base, &changed, &mut reach))
        .collect();
    let nearby = obstacles.overlapping(reach.into_iter().map(|it| it.grown(4 * NEAR)));
    let nearby = Footprints::new(&nearby);

    let holes: Vec<_> = nearby.all.iter().flat_map(Footprint::segments).collect();
    let rims = cavities.iter().flat_map(|it| baked.outline(it.base).segments());
    let all: Vec<_> =
        rims.map(|(_, a, b)| Segment::new(a, b, FLOOR)).chain(holes.iter().copied()).collect();
    let mut centres = all.iter().map(|segment| segment.from).collect();
    crossings(&holes, &all, &mut centres).ok()?;
    let hot = HotPixels::new(centres);

    let mut patch = Patch::default();
    for mut cavity in cavities {
        let (base, outline, mut cutting) = (cavity.base, baked.outline(cavity.base), Vec::new());
        nearby.tree.overlapping(Bounds::of(outline.points()), |index| {
            cutting.extend(nearby.all[index as usize].cuts(outline).then_some(index as usize));
        });
        if cutting.is_empty() && !obstacles.any_cuts(outline) {
            patch.dropped.extend(surface.pieces(base).map(|it| it.0));
            patch.bases.push((base, false));
            continue;
        }
        cutting.sort_unstable();
        let overlay = Overlay::new(&baked, base, cutting.iter().map(|&it| &nearby.all[it]), &hot);
        let overlay = overlay.ok()?;
        let fresh = overlay.triangles.label_edges().filter(|it| changed.are_near(it.from, it.to));
        cavity.outline.extend(fresh);
        let known = |at| cavity.heights.get(&at).map(|&height| Vertex::new(at, height));
        let with_height = |at| known(at).unwrap_or_else(|| overlay.with_height(at));
        patch.add_pieces(base, &fill(&cavity.outline)?, with_height);
        patch.dropped.extend(cavity.dropped);
        patch.bases.push((base, true));
    }
    patch.dropped.sort_unstable();
    Some(patch)
}

/// The polygons that a footprint cuts. A carved one may have an edge that was split on behalf of
/// its neighbour, so for those the height does not count.
fn affected_bases(surface: &Surface<'_>, changed: &[Footprint]) -> Vec<u32> {
    let (baked, mut bases) = (Surface::baked(surface.mesh), Vec::new());
    for footprint in changed {
        surface.mesh.tree.overlapping(footprint.bounds, |base| {
            let is_affected = match surface.carved.is_carved(base) {
                true => footprint.is_near(baked.outline(base)),
                false => footprint.cuts(baked.outline(base)),
            };
            bases.extend(is_affected.then_some(base));
        });
    }
    bases.sort_unstable();
    bases.dedup();
    bases
}

impl Cavity {
    /// Adds to `reach` the boxes of the outline's edges that must be found again.
    fn new(
        surface: &Surface<'_>,
        base: u32,
        changed: &Footprints<'_>,
        reach: &mut Vec<Bounds>,
    ) -> Self {
        let around = changed.tree.bounds();
        let is_touched = |&(piece, bounds): &(u32, Bounds)| {
            bounds.overlaps(around) && {
                let outline = surface.outline(piece);
                changed.any(bounds, |it| {
                    it.is_near(outline)
                        || outline.segments().any(|(_, a, b)| it.is_near_segment(a, b))
                })
            }
        };
        let dropped: Vec<_> = surface.pieces(base).filter(is_touched).map(|it| it.0).collect();
        let (mut outline, mut heights) = (Vec::new(), BTreeMap::new());
        for &piece in &dropped {
            let (edges, area) = (surface.outline(piece), surface.polygon(piece).area);
            for (index, a, b) in edges.segments() {
                heights.insert(a, edges.0[index].start.height);
                let twin = surface.cross(EdgeRef::new(piece, index));
                let is_inner = twin.is_some_and(|twin| {
                    dropped.binary_search(&twin.polygon).is_ok()
                        && surface.polygon(twin.polygon).area == area
                });
                if is_inner {
                    continue;
                }
                if changed.are_near(a, b) {
                    reach.push(Bounds::of([a, b]));
                } else {
                    let segment = Segment::new(a, b, area.into());
                    outline.push(Segment { is_wall: twin.is_none(), ..segment });
                }
            }
        }
        Self { base, dropped, outline, heights }
    }
}

/// Triangulates the inside of an outline, unless that is open, crosses or overlaps itself.
fn fill(outline: &[Segment]) -> Option<LabelledTriangles> {
    let sorted = |end: fn(&Segment) -> Xz| {
        let mut ends: Vec<_> = outline.iter().map(|it| (end(it), it.layer)).collect();
        ends.sort_unstable();
        ends
    };
    if sorted(|it| it.from) != sorted(|it| it.to) {
        return None;
    }
    let is_sound = Cell::new(true);
    let area = |layers: &[(u32, i32)]| {
        is_sound.set(is_sound.get() && matches!(layers, [] | [(_, 1)]));
        layers.first().map(|it| it.0)
    };
    LabelledTriangles::new(outline, &[], area).ok().filter(|_| is_sound.get())
}
