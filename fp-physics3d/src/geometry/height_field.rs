//! Grids of heights. Cell `c` holds triangles `2c` and `2c + 1`, and cells run along x, then z.

use super::Head;
use crate::number::{Aabb, Length, Unit, Vector, signed, vector};
use core::ops::Range;
use fp_physics_core::{foundation::Sweep, geometry::Orientation};

/// A vertex's column and row.
type Node = [i64; 2];

/// The vertices that share an edge with one. Diagonals run from +x to +z.
const AROUND: [Node; 6] = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];
/// A cell's two triangles, counter-clockwise from above.
const HALVES: [[Node; 3]; 2] = [[[0, 0], [0, 1], [1, 0]], [[1, 1], [1, 0], [0, 1]]];

/// A borrowed height field. Its *grid frame* has the first vertex at the origin and is not mirrored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HeightField<'a> {
    pub(super) head: &'a Head,
    pub(super) heights: &'a [Length],
}

impl HeightField<'_> {
    fn cell(self) -> Length {
        self.head.size[0]
    }

    /// How many cells there are along x and z.
    fn cells(self) -> Node {
        let columns = i64::from(self.head.columns);
        [columns - 1, self.heights.len() as i64 / columns - 1]
    }

    pub(super) fn triangle_count(self) -> u32 {
        (2 * self.cells()[0] * self.cells()[1]) as u32
    }

    #[inline]
    fn height(self, [column, row]: Node) -> Length {
        self.heights[(row * i64::from(self.head.columns) + column) as usize]
    }

    /// Where the vertex at a column and a row is among the heights, if there is one.
    pub(super) fn index_of(self, [column, row]: [u32; 2]) -> Option<usize> {
        let cells = self.cells();
        let is_inside = i64::from(column) <= cells[0] && i64::from(row) <= cells[1];
        is_inside.then(|| row as usize * self.head.columns as usize + column as usize)
    }

    /// A box around the triangles at a vertex, whatever heights they have within the field's range.
    pub(super) fn bounds_at(self, node: [u32; 2]) -> Aabb {
        let [column, row] = node.map(i64::from);
        self.bounds_between([column - 1, row - 1], [column + 1, row + 1])
    }

    /// In the body's frame.
    #[inline(always)]
    fn vertex(self, node: Node) -> Vector {
        let x = signed(self.cell() * node[0], self.head.is_mirrored);
        let point = vector(x, self.height(node), self.cell() * node[1]);
        self.head.frame().map_or(point, |frame| frame.apply(point))
    }

    fn vertex_if_any(self, node: Node) -> Option<Vector> {
        let cells = self.cells();
        (0..2).all(|axis| (0..=cells[axis]).contains(&node[axis])).then(|| self.vertex(node))
    }

    #[inline]
    fn nodes(self, triangle: u32) -> [Node; 3] {
        let (cell, across) = (triangle / 2, self.head.columns - 1);
        let [a, b, c] = HALVES[triangle as usize % 2]
            .map(|[x, z]| [x + i64::from(cell % across), z + i64::from(cell / across)]);
        if self.head.is_mirrored { [a, c, b] } else { [a, b, c] }
    }

    #[inline]
    pub(super) fn corners(self, triangle: u32) -> [Vector; 3] {
        let [a, b, c] = self.nodes(triangle);
        [self.vertex(a), self.vertex(b), self.vertex(c)]
    }

    /// See [`Triangle::bend`](super::Triangle::bend): the most that a slope in the cells around differs from
    /// the triangle's. It is 1 at the rim.
    pub(super) fn bend(self, triangle: u32) -> Unit {
        let (cell, columns) = (triangle as usize / 2, self.head.columns as usize);
        let (column, row) = (cell % (columns - 1), cell / (columns - 1));
        let is_inside = column > 0 && column + 2 < columns && row > 0;
        let row_at = |step: usize| {
            self.heights.get((row + step - 1) * columns + column - 1..)?.first_chunk::<4>()
        };
        let Some([Some(a), Some(b), Some(c), Some(d)]) =
            is_inside.then(|| [row_at(0), row_at(1), row_at(2), row_at(3)])
        else {
            return Unit::ONE;
        };
        let [along_x, along_z] = match triangle % 2 {
            0 => [b[2] - b[1], c[1] - b[1]],
            _ => [c[2] - c[1], c[2] - b[2]],
        };
        let (lines, mut change) = ([a, b, c, d], Vector::ZERO);
        for (across, line) in lines.iter().enumerate() {
            for step in 0..3 {
                let x = line[step + 1] - line[step] - along_x;
                let z = lines[step + 1][across] - lines[step][across] - along_z;
                change = change.max(vector(x.abs(), Length::ZERO, z.abs()));
            }
        }
        change.length_bound().ratio(self.cell())
    }

    /// Whether a vertex that shares an edge with this corner passes the test.
    pub(super) fn any_around(
        self,
        triangle: u32,
        corner: usize,
        test: impl Fn(Vector) -> bool,
    ) -> bool {
        let [column, row] = self.nodes(triangle)[corner];
        AROUND.iter().filter_map(|[x, z]| self.vertex_if_any([column + x, row + z])).any(test)
    }

    /// Whether the far vertex of the triangle across the edge that starts at this corner does.
    pub(super) fn any_across(
        self,
        triangle: u32,
        corner: usize,
        test: impl Fn(Vector) -> bool,
    ) -> bool {
        let nodes = self.nodes(triangle);
        let [from, to, own] = [0, 1, 2].map(|step| nodes[(corner + step) % 3]);
        self.vertex_if_any([0, 1].map(|axis| from[axis] + to[axis] - own[axis])).is_some_and(test)
    }

    fn mirrored(self, mut bounds: Aabb) -> Aabb {
        if self.head.is_mirrored {
            (bounds.min[0], bounds.max[0]) = (-bounds.max[0], -bounds.min[0]);
        }
        bounds
    }

    pub(super) fn bounds(self) -> Aabb {
        self.bounds_between([0, 0], self.cells())
    }

    fn bounds_between(self, first: Node, last: Node) -> Aabb {
        let [cell, lowest, highest] = self.head.size.0;
        let corner = |[column, row]: Node, height| vector(cell * column, height, cell * row);
        let grid = Aabb { min: corner(first, lowest), max: corner(last, highest) };
        self.head.placement.apply_bounds(self.mirrored(grid)).grown(self.head.radius + self.slack())
    }

    /// More than the error of turning a vertex into the body's frame.
    fn slack(self) -> Length {
        let size = self.cell() * (self.cells()[0] + self.cells()[1]) + self.head.size.max_abs();
        Length(256 + (size.0 >> 26))
    }

    /// A box of the body's frame in the grid frame, grown by the rounding.
    fn in_grid_frame(self, bounds: Aabb) -> Aabb {
        self.mirrored(self.head.placement.unapply_bounds(bounds))
            .grown(self.head.radius + self.slack())
    }

    /// The cells along x (0) or z (1) that a box reaches into.
    fn span(self, bounds: Aabb, axis: usize) -> Range<i64> {
        let index = |coordinate: Length| coordinate.0.div_euclid(self.cell().0);
        index(bounds.min[2 * axis]).max(0)
            ..(index(bounds.max[2 * axis]) + 1).min(self.cells()[axis])
    }

    /// The triangles of a cell that reach the heights of a box.
    fn level_with(self, [column, row]: Node, bounds: Aabb) -> impl Iterator<Item = u32> {
        let is_level = move |&half: &usize| {
            let [a, b, c] = HALVES[half].map(|[x, z]| self.height([column + x, row + z]));
            a.min(b).min(c) <= bounds.max[1] && bounds.min[1] <= a.max(b).max(c)
        };
        let cell = row * i64::from(self.head.columns - 1) + column;
        (0..2).filter(is_level).map(move |half| 2 * cell as u32 + half as u32)
    }

    pub(super) fn near(self, bounds: Aabb, visit: &mut dyn FnMut(u32)) {
        let Some(bounds) = bounds.intersection(self.bounds()) else { return };
        let bounds = self.in_grid_frame(bounds);
        for row in self.span(bounds, 1) {
            for column in self.span(bounds, 0) {
                self.level_with([column, row], bounds).for_each(&mut *visit);
            }
        }
    }

    /// Goes through the rows in the order that the sweep meets them, and likewise through each row.
    pub(super) fn along(self, sweep: &mut Sweep<3>, visit: &mut dyn FnMut(u32, &mut Sweep<3>)) {
        let start = self.in_grid_frame(sweep.start).grown(Length(sweep.distance().0 >> 26));
        let mut direction =
            self.head.placement.rotation.inverse().rotate_direction(sweep.direction);
        direction[0] = signed(direction[0], self.head.is_mirrored);
        let per_step = [0, 2].map(|axis| direction[axis].to_soft_float().recip());
        // The part of some distances over which the box is in a column or row.
        let within = |axis: usize, index: i64, [from, to]: [Length; 2]| {
            if per_step[axis].is_zero() {
                return [from, to];
            }
            let a = (self.cell() * index - start.max[2 * axis]) * per_step[axis];
            let b = (self.cell() * (index + 1) - start.min[2 * axis]) * per_step[axis];
            [from.max(a.min(b)).min(to), to.min(a.max(b)).max(from)]
        };
        let over = |[from, to]: [Length; 2]| {
            start.moved(direction * from).union(start.moved(direction * to))
        };
        let in_order = |axis: usize, distances: [Length; 2]| {
            let span = self.span(over(distances), axis);
            let (is_backward, mirror) = (direction[2 * axis].0 < 0, span.start + span.end - 1);
            span.map(move |it| if is_backward { mirror - it } else { it })
                .map(move |index| (index, within(axis, index, distances)))
        };
        for (row, distances) in in_order(1, [Length::ZERO, sweep.distance()]) {
            if distances[0] > sweep.distance() {
                return;
            }
            for (column, distances) in in_order(0, distances) {
                if distances[0] > sweep.distance() {
                    break;
                }
                self.level_with([column, row], over(distances)).for_each(|it| visit(it, sweep));
            }
        }
    }
}
