//! Cutting triangles along a grid, and finding the floors in each of its columns.

use super::{
    heightfield::{CellGrid, Heightfield, Span},
    settings::Sizes,
    solids::{CLOSED, rims, winding},
};
use crate::{
    Error,
    bounds::Bounds,
    error::ensure,
    plane::{NONE, Vertex, Xz, fraction, orient, ring_pairs},
};
use alloc::vec::Vec;
use core::ops::RangeInclusive;
use fp_math::{Fp, precise::sqrt_u128};
use smallvec::SmallVec;

const MAX_COLUMNS: i64 = 1 << 24;
const MAX_CELLS: usize = 1 << 24;
const MAX_FRAGMENTS: usize = 1 << 27;

type Ring = SmallVec<[Vertex; 8]>;

/// Which way a triangle faces where it covers the middle of a column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Facing {
    Up,
    Down,
}

/// The part of a triangle in one column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fragment {
    x: i32,
    low: i32,
    high: i32,
    /// [`NONE`] if it cannot be walked on.
    label: u32,
    facing: Option<Facing>,
    /// Its [`winding`] over the middle of the column.
    winding: i8,
    /// See [`rims`].
    rim: i32,
}

struct Triangle {
    corners: [Vertex; 3],
    label: u32,
    rim: i32,
}

pub(super) fn find_floors(
    triangles: Vec<([Vertex; 3], u32)>,
    sizes: &Sizes,
) -> Result<Heightfield, Error> {
    let Bounds { min, max } = Bounds::of(triangles.iter().flat_map(|it| it.0).map(|it| it.at));
    let (lattice, size) = (CellGrid { origin: min, cell: sizes.cell }, max - min);
    let (width, depth) = (size.x / sizes.cell + 1, size.z / sizes.cell + 1);
    let cell = Fp::from_raw(sizes.cell.into());
    ensure!(
        i64::from(width) * i64::from(depth) <= MAX_COLUMNS,
        "the level takes {width} × {depth} cells of {cell:.3}, past the limit of {MAX_COLUMNS}: \
         raise the cell size"
    );
    let rims = rims(&triangles.iter().map(|it| it.0).collect::<Vec<_>>());
    let classify = |((corners, label), rim)| {
        let label = if is_walkable(corners, sizes.gradient) { label } else { NONE };
        Triangle { corners, label, rim }
    };
    let mut triangles: Vec<_> = triangles.into_iter().zip(rims).map(classify).collect();
    let rows =
        |corners: &[Vertex; 3]| covered(corners.iter().map(|it| it.at.z - min.z), sizes.cell);
    triangles.sort_by_cached_key(|triangle| *rows(&triangle.corners).start());

    let mut floors = Heightfield { lattice, width, cells: Vec::new(), columns: alloc::vec![0] };
    let (mut waiting, mut active) = (triangles.iter().peekable(), Vec::<&Triangle>::new());
    let (mut fragments, mut total) = (Vec::new(), 0);
    for z in 0..depth {
        active
            .extend(core::iter::from_fn(|| waiting.next_if(|it| *rows(&it.corners).start() <= z)));
        active.retain(|triangle| *rows(&triangle.corners).end() >= z);
        fragments.clear();
        for triangle in &active {
            cut_row(triangle, lattice, z, &mut fragments);
            let fits = total + fragments.len() <= MAX_FRAGMENTS && fragments.len() <= MAX_CELLS;
            ensure!(fits, "the triangles cover too many cells of {cell:.3}: raise the cell size");
        }
        total += fragments.len();
        fragments.sort_unstable();
        let mut columns = fragments.chunk_by(|a, b| a.x == b.x).peekable();
        for x in 0..width {
            if let Some(column) = columns.next_if(|column| column[0].x == x) {
                add_floors(column, Xz::new(x, z), sizes, &mut floors.cells);
            }
            floors.columns.push(floors.cells.len() as u32);
        }
        let fits = floors.cells.len() <= MAX_CELLS;
        ensure!(fits, "the floors take over {MAX_CELLS} cells of {cell:.3}: raise the cell size");
    }
    Ok(floors)
}

fn is_walkable([a, b, c]: [Vertex; 3], gradient: i64) -> bool {
    let (u, v) = (b.at - a.at, c.at - a.at);
    let rises = Xz::new(b.height - a.height, c.height - a.height);
    let tilt = |run: Xz| i128::from(run.cross(rises)).pow(2) as u128;
    let level = sqrt_u128(tilt(Xz::new(u.x, v.x)) + tilt(Xz::new(u.z, v.z))) as i128;
    let up = i128::from(v.cross(u));
    up > 0 && level << 16 <= up * i128::from(gradient)
}

/// The cells that some offsets span. One that they only touch does not count, if there is another.
fn covered(offsets: impl Iterator<Item = i32>, cell: i32) -> RangeInclusive<i32> {
    let (low, high) = offsets.fold((i32::MAX, 0), |(low, high), it| (low.min(it), high.max(it)));
    low / cell..=(high - 1).max(low) / cell
}

/// The part of a ring where `depth` is not negative.
fn clip(ring: &[Vertex], depth: impl Fn(Xz) -> i32) -> Ring {
    let mut kept = Ring::new();
    for (a, b) in ring_pairs(ring) {
        let (from, to) = (i64::from(depth(a.at)), i64::from(depth(b.at)));
        if from >= 0 {
            kept.push(a);
        }
        if from * to < 0 {
            kept.push(a.mix(b, fraction(from, from - to)));
        }
    }
    kept
}

fn cut_row(triangle: &Triangle, lattice: CellGrid, z: i32, out: &mut Vec<Fragment>) {
    let Triangle { corners, label, rim } = *triangle;
    let (near, cell) = (lattice.corner(Xz::new(0, z)), lattice.cell);
    let strip = clip(&clip(&corners, |at| at.z - near.z), |at| near.z + cell - at.z);
    if strip.is_empty() {
        return;
    }
    let [a, b, c] = corners.map(|corner| corner.at);
    let is_level = corners.iter().all(|corner| corner.height == corners[0].height);
    for x in covered(strip.iter().map(|it| it.at.x - near.x), cell) {
        let (mut low, mut high) = (corners[0].height, corners[0].height);
        if !is_level {
            let left = near.x + x * cell;
            let part = clip(&clip(&strip, |at| at.x - left), |at| left + cell - at.x);
            let heights = || part.iter().map(|vertex| vertex.height);
            let Some(range) = heights().min().zip(heights().max()) else { continue };
            (low, high) = range;
        }
        let centre = lattice.centre(Xz::new(x, z));
        let sides = [orient(a, b, centre), orient(b, c, centre), orient(c, a, centre)];
        let facing = match (sides.iter().any(|&it| it < 0), sides.iter().any(|&it| it > 0)) {
            (true, false) => Some(Facing::Up),
            (false, true) => Some(Facing::Down),
            _ => None,
        };
        let winding = winding([a, b, c], centre);
        out.push(Fragment { x, low, high, label, facing, winding, rim });
    }
}

/// Adds the tops that have headroom, and something walkable at most a step below.
fn add_floors(mut column: &[Fragment], place: Xz, sizes: &Sizes, cells: &mut Vec<Span>) {
    while let Some(first) = column.first() {
        let mut height = first.high;
        let joins = |it: &&Fragment| {
            let is_joined = it.low - height < sizes.height;
            height = if is_joined { height.max(it.high) } else { height };
            is_joined
        };
        let solid;
        (solid, column) = column.split_at(column.iter().take_while(joins).count());
        let walkable = solid.iter().filter(|it| it.label != NONE).map(|it| (it.high, it.label));
        let Some((top, label)) = walkable.max() else { continue };
        if height - top <= sizes.step && !is_buried(solid, column) {
            let ceiling = column.first().map_or(i32::MAX, |above| above.low);
            // No agent gets in under a rim that is lower than its head.
            let is_enclosed = winding_number(column, height + sizes.height - 1) > 0;
            cells.push(Span { place, height, ceiling, label, is_enclosed, links: [NONE; 4] });
        }
    }
}

/// Whether a floor is inside a closed body, or between the bottom and top of any that stands on it.
fn is_buried(below: &[Fragment], above: &[Fragment]) -> bool {
    let floor = below.iter().filter_map(|it| Some((it.high, it.facing?))).max();
    let roof = above.iter().filter_map(|it| Some((-it.low, it.facing?))).max();
    winding_number(above, CLOSED) > 0
        || matches!((floor, roof), (Some((_, Facing::Down)), Some((_, Facing::Up))))
}

/// How many of the surfaces whose rims are no higher than `rim` lie around a floor.
fn winding_number(above: &[Fragment], rim: i32) -> i32 {
    above.iter().filter(|it| it.rim <= rim).map(|it| i32::from(it.winding)).sum()
}
