//! The regions' outlines, with their staircases straightened. All coordinates are in cells.
//!
//! A wall only ever moves towards the floor, so the mesh keeps all the clearance that the cells
//! have. Regions share their choice of vertices, so their borders still meet.

use super::{heightfield::Heightfield, regions::Regions};
use crate::{
    bounds::Bounds,
    plane::{NONE, Vertex, Xz, opposite, orient, project, ring_encloses},
};
use alloc::{collections::BTreeSet, vec, vec::Vec};

/// How far a straightened line may be from the cells' outline, in sixteenths of a cell.
const MAX_DRIFT: i32 = 24;

/// The start of one side of a cell.
#[derive(Clone, Copy)]
struct BorderEdge {
    vertex: Vertex,
    /// The region on the other side, or [`NONE`].
    beyond: u32,
}

/// Closed, with the region on the left. The first vertex is kept, and comes again at the end.
type Loop = Vec<BorderEdge>;

pub(super) struct Contours {
    regions: Vec<Vec<Loop>>,
    kept: BTreeSet<Vertex>,
}

impl Contours {
    pub(super) fn trace(floors: &Heightfield, regions: &Regions, height_error: i32) -> Self {
        let (mut traced, mut kept) = (vec![[false; 4]; floors.cells.len()], BTreeSet::new());
        let mut loops_of = |members: &Vec<u32>| {
            let sides = members.iter().flat_map(|&cell| (0..4).map(move |side| (cell, side)));
            sides.filter_map(|it| follow(floors, regions, it, &mut traced, &mut kept)).collect()
        };
        let regions = regions.members.iter().map(&mut loops_of).collect();
        let mut all = Self { regions, kept };
        // Each round keeps more vertices, and with all of them nothing is left to mend.
        while all.refine(|runs, run| worst_step(runs[run], height_error)) || all.refine(conflict) {}
        all
    }

    /// The stretches of a region's outline from each kept vertex to the next.
    fn runs(&self, region: usize) -> Vec<&[BorderEdge]> {
        let mut runs = Vec::new();
        for steps in &self.regions[region] {
            let mut start = 0;
            for end in (1..steps.len()).filter(|&end| self.kept.contains(&steps[end].vertex)) {
                runs.push(&steps[start..=end]);
                start = end;
            }
        }
        runs
    }

    /// Keeps the vertex that `choose` picks in each run. Returns whether there was any.
    fn refine(&mut self, choose: impl Fn(&[&[BorderEdge]], usize) -> Option<Vertex>) -> bool {
        let before = self.kept.len();
        for region in 0..self.regions.len() {
            loop {
                let runs = self.runs(region);
                let chosen: Vec<_> = (0..runs.len()).filter_map(|run| choose(&runs, run)).collect();
                if chosen.is_empty() {
                    break;
                }
                self.kept.extend(chosen);
            }
        }
        self.kept.len() > before
    }

    /// A region's straightened edges, and whether each is a wall.
    pub(super) fn edges(&self, region: usize) -> Vec<(Vertex, Vertex, bool)> {
        let edge = |run: &[BorderEdge]| (ends(run).0, ends(run).1, run[0].beyond == NONE);
        self.runs(region).into_iter().map(edge).collect()
    }
}

/// Walks the outline that a side of a cell is part of, if it is new. Keeps its junctions.
fn follow(
    floors: &Heightfield,
    regions: &Regions,
    (mut cell, mut side): (u32, usize),
    traced: &mut [[bool; 4]],
    kept: &mut BTreeSet<Vertex>,
) -> Option<Loop> {
    let region = regions.of(cell);
    let beyond = |cell, side| floors.beyond(cell, side).map_or(NONE, |other| regions.of(other));
    if beyond(cell, side) == region {
        return None;
    }
    let mut steps = Loop::new();
    while !core::mem::replace(&mut traced[cell as usize][side], true) {
        let step = BorderEdge { vertex: floors.vertex(cell, side), beyond: beyond(cell, side) };
        let is_third = |(cell, corner): (u32, usize)| {
            [corner, corner + 3]
                .iter()
                .any(|&side| ![region, step.beyond].contains(&beyond(cell, side)))
        };
        if floors.around(cell, side).any(is_third) {
            kept.insert(step.vertex);
        }
        steps.push(step);
        side = (side + 1) % 4;
        // At most twice: the cell across this side is not in the region.
        while beyond(cell, side) == region {
            (cell, side) = (floors.cell(cell).links[side], (side + 3) % 4);
        }
    }
    let rank = |&it: &usize| (!kept.contains(&steps[it].vertex), steps[it].vertex);
    let first = (0..steps.len()).min_by_key(rank)?;
    steps.rotate_left(first);
    steps.push(steps[0]);
    kept.insert(steps[0].vertex);
    Some(steps)
}

fn ends(run: &[BorderEdge]) -> (Vertex, Vertex) {
    (run[0].vertex, run[run.len() - 1].vertex)
}

/// The inner vertex with the highest score, if that is over `limit`.
fn highest(run: &[BorderEdge], limit: i64, score: impl Fn(Vertex) -> i64) -> Option<Vertex> {
    let inner = run[1..run.len() - 1].iter().map(|step| (score(step.vertex), step.vertex));
    inner.max().filter(|best| best.0 > limit).map(|best| best.1)
}

/// The squared distance of a vertex from a run's chord, in sixteenths of a cell.
fn drift(run: &[BorderEdge], vertex: Vertex) -> i64 {
    let fine = |it: Vertex| Xz::new((it.at - vertex.at).x * 16, (it.at - vertex.at).z * 16);
    crate::plane::gap_squared(fine(ends(run).0), fine(ends(run).1), Xz::ZERO)
}

/// The vertex that a run's chord serves worst, if it is not good enough.
fn worst_step(run: &[BorderEdge], height_error: i32) -> Option<Vertex> {
    let (a, b) = ends(run);
    let rise =
        |it: Vertex| i64::from(a.mix(b, project(a.at, b.at, it.at)).height - it.height).abs();
    let cut_off = |it: Vertex| if run[0].beyond == NONE { orient(a.at, b.at, it.at) } else { 0 };
    highest(run, 0, cut_off)
        .or_else(|| highest(run, (MAX_DRIFT * MAX_DRIFT).into(), |it| drift(run, it)))
        .or_else(|| highest(run, height_error.into(), rise))
}

/// A vertex to keep if a run's chord meets another, or has swept over one.
fn conflict(runs: &[&[BorderEdge]], index: usize) -> Option<Vertex> {
    let run = runs[index];
    let farthest = highest(run, 0, |it| drift(run, it))?;
    let chord = |run: &[BorderEdge]| (ends(run).0.at, ends(run).1.at);
    let (a, b) = chord(run);
    let swept: Vec<_> = run.iter().map(|step| step.vertex.at).collect();
    let bounds = Bounds::of(swept.iter().copied());
    let clashes = |other: usize| {
        let (c, d) = chord(runs[other]);
        let is_on_chord = || orient(a, b, c) == 0 && (a - c).dot(b - c) < 0;
        let crosses = || {
            opposite(orient(a, b, c), orient(a, b, d)) && opposite(orient(c, d, a), orient(c, d, b))
        };
        other != index
            && Bounds::of([c, d]).overlaps(bounds)
            && ((c, d) == (b, a)
                || crosses()
                || c != a && c != b && (is_on_chord() || ring_encloses(&swept, c)))
    };
    (a == b || (0..runs.len()).any(clashes)).then_some(farthest)
}
