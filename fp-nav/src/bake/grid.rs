//! Baking from a grid of cells.

use super::{
    flat::{check_radius, fill_marks, finish},
    tokens::Tokens,
};
use crate::{
    Error, Mark, NavMesh,
    error::{ensure, raw_within},
    frame::{MAX_EXTENT, MeshFrame, sealed::Sealed},
    planar::Segment,
    plane::{NONE, Xz},
};
use alloc::{vec, vec::Vec};
use fp_math::{Fp, Vec2, fp};

/// Square cells, each walkable or blocked. Nothing passes between cells that share only a corner.
#[derive(Clone, Debug)]
pub struct Grid {
    width: u32,
    height: u32,
    /// Row by row: a mark's label, or [`NONE`] if blocked.
    cells: Vec<u32>,
    origin: Vec2,
    cell_size: Fp,
}

impl Grid {
    /// The most cells that a grid may have.
    pub const MAX_CELLS: u64 = 1 << 24;

    /// A grid in which `cell(x, y)` gives each cell's mark, or `None` if it is blocked.
    ///
    /// Cell (x, y) covers [x, x + 1] × [y, y + 1], unless the grid is [placed](Self::placed).
    pub fn from_fn(
        width: u32,
        height: u32,
        mut cell: impl FnMut(u32, u32) -> Option<Mark>,
    ) -> Result<Self, Error> {
        let fits = (1..=Self::MAX_CELLS).contains(&(u64::from(width) * u64::from(height)));
        ensure!(fits, "a grid has 1 to {} cells, not {width} × {height}", Self::MAX_CELLS);
        let label = |index| cell(index % width, index / width).map_or(Ok(NONE), Mark::label);
        let cells = (0..width * height).map(label).collect::<Result<_, _>>()?;
        Ok(Self { width, height, cells, origin: Vec2::ZERO, cell_size: Fp::ONE })
    }

    /// Reads a Moving AI `.map` file. `.` and `G` are walkable, and so is swamp, `S`, as area 1.
    /// `@`, `O`, `T` and water, `W`, are blocked.
    pub fn from_map_text(text: &str) -> Result<Self, Error> {
        let mut tokens = Tokens::new(text);
        tokens.keyword("type")?;
        tokens.keyword("octile")?;
        let mut size = |name: &str, what: &str| {
            tokens.keyword(name)?;
            tokens.integer(what, 1..=MAX_EXTENT.into()).map(|size| size as u32)
        };
        let (height, width) = (size("height", "the height")?, size("width", "the width")?);
        let mut grid = Self::from_fn(width, height, |_, _| None).map_err(|it| tokens.error(it))?;
        tokens.keyword("map")?;
        for (y, cells) in (1..).zip(grid.cells.chunks_mut(width as usize)) {
            let row = tokens.word(format_args!("row {y} of {height}"))?;
            let count = row.chars().count();
            if count != cells.len() {
                return Err(tokens.error(format_args!("row {y} has {count} cells, not {width}")));
            }
            for ((x, symbol), cell) in (1..).zip(row.chars()).zip(cells) {
                *cell = match symbol {
                    '.' | 'G' => 0,
                    'S' => Mark::new().area(1).label()?,
                    '@' | 'O' | 'T' | 'W' => NONE,
                    _ => {
                        let cause = format_args!("column {x} is {symbol:?}, not one of .GS@OTW");
                        return Err(tokens.error(cause));
                    }
                };
            }
        }
        tokens.end("row").map(|()| grid)
    }

    /// Sets where the lowest corner of cell (0, 0) is, and the side of a cell: at least 1/256.
    #[must_use]
    pub fn placed(self, origin: Vec2, cell_size: Fp) -> Self {
        Self { origin, cell_size, ..self }
    }

    /// Bakes a mesh that keeps `agent_radius`, from 0 to 128, clear of all blocked cells.
    pub fn bake(&self, agent_radius: Fp) -> Result<NavMesh, Error> {
        let radius = check_radius(agent_radius)?;
        let size =
            raw_within("the cell size", self.cell_size, fp!(0.00390625), NavMesh::MAX_EXTENT)?;
        if self.cells.iter().all(|&cell| cell == NONE) {
            return Err(Error::NothingWalkable("every cell is blocked"));
        }
        let (width, height) = (self.width as i32, self.height as i32);
        let extent = Vec2::new(width.into(), height.into()) * self.cell_size;
        let frame =
            MeshFrame::around([self.origin, self.origin + extent].into_iter().map(Vec2::to_world))?;
        let lowest = frame.local(self.origin).at;
        let corner = |x: i32, z: i32| lowest + Xz::new(x * size, z * size);
        let label = |x: i32, z: i32| {
            let is_inside = (0..width).contains(&x) && (0..height).contains(&z);
            if is_inside { self.cells[(z * width + x) as usize] } else { NONE }
        };

        let mut segments = vec![];
        for z in 0..=height {
            let sides = (0..width).map(|x| (label(x, z), label(x, z - 1)));
            add_borders(sides, |x| corner(x, z), &mut segments);
        }
        for x in 0..=width {
            let sides = (0..height).map(|z| (label(x - 1, z), label(x, z)));
            add_borders(sides, |z| corner(x, z), &mut segments);
        }
        let limit = NavMesh::MAX_POLYGONS;
        ensure!(segments.len() <= limit, "the grid has over {limit} stretches of wall");
        finish(frame, fill_marks(&segments)?, radius)
    }
}

/// Adds the stretches of one grid line that have different labels on their left and right.
fn add_borders(
    sides: impl Iterator<Item = (u32, u32)>,
    point: impl Fn(i32) -> Xz,
    segments: &mut Vec<Segment>,
) {
    let (mut start, mut run) = (0, (NONE, NONE));
    for (end, next) in (0..).zip(sides.chain([(NONE, NONE)])) {
        if next != run {
            let (a, b) = (point(start), point(end));
            let both = [Segment::new(a, b, run.0), Segment::new(b, a, run.1)];
            segments.extend(both.iter().filter(|it| run.0 != run.1 && it.layer != NONE));
            (start, run) = (end, next);
        }
    }
}
