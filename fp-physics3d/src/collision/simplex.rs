//! The part of a point, segment, triangle or tetrahedron that is nearest to the origin.
//!
//! The corners are rounded to a grid of 30 bits, on which every test is exact. Directions come from
//! exact products of the corners, and never from a nearest point, however near the origin is.

use super::pair::Difference;
use crate::number::{Direction, Length, Vector, fraction, shrunk};
use fp_physics_core::foundation::wide;

/// Neither a coordinate nor the difference of two passes 2^30, so a dot or cross product fits 64 bits.
type GridPoint = [i64; 3];
const GRID_BITS: u32 = 30;

pub(super) struct Simplex {
    corners: [Difference; 4],
    points: [GridPoint; 4],
    count: usize,
    /// A grid step is `2^shift` raw.
    shift: u32,
    /// Once it is reduced, the barycentric weights of the corners before the last, over `whole`.
    weights: [i128; 2],
    whole: i128,
}

/// Where in the cone from the last corner through the others the nearest point is.
enum Region {
    Apex,
    Edge(usize),
    Face(usize, usize),
    Inside,
}

impl Simplex {
    /// An empty one. No coordinate of a corner, or of the offset between two, may pass `extent`.
    #[inline(always)]
    pub(super) fn new(extent: Length) -> Self {
        let shift = (64 - GRID_BITS).saturating_sub(extent.0.leading_zeros());
        let corners = [(Vector::ZERO, Vector::ZERO); 4];
        Self { corners, points: [[0; 3]; 4], count: 0, shift, weights: [0; 2], whole: 0 }
    }

    pub(super) fn corners(&self) -> &[Difference] {
        &self.corners[..self.count]
    }

    /// Adds a corner. A fourth must be on the origin's side of the other three.
    #[inline(always)]
    pub(super) fn push(&mut self, corner: Difference) {
        let on_grid = |axis: usize| corner.0[axis].0 >> self.shift;
        self.points[self.count] = [on_grid(0), on_grid(1), on_grid(2)];
        self.corners[self.count] = corner;
        self.count += 1;
    }

    /// Drops the corners that the nearest point does not need, and returns the direction from it
    /// to the origin; `None` if the origin is within the simplex.
    #[inline]
    pub(super) fn reduce(&mut self) -> Option<Direction> {
        loop {
            let (region, away) = match self.count {
                1 => (Region::Apex, minus([0; 3], self.points[0])),
                2 => self.nearest_in_cone::<1>(),
                3 => self.nearest_in_cone::<2>(),
                _ => self.nearest_in_cone::<3>(),
            };
            let last = self.count - 1;
            self.count = match region {
                Region::Inside => return None,
                Region::Apex => 1,
                // The cone reaches beyond the simplex, so the last corner plays no part.
                _ if self.weights[0] + self.weights[1] >= self.whole => {
                    self.count = last;
                    continue;
                }
                Region::Edge(first) => {
                    self.copy(first, 0);
                    2
                }
                Region::Face(first, second) => {
                    self.copy(first, 0);
                    self.copy(second, 1);
                    3
                }
            };
            self.copy(last, self.count - 1);
            return Direction::toward(away);
        }
    }

    #[inline(always)]
    fn copy(&mut self, from: usize, to: usize) {
        if from != to {
            (self.corners[to], self.points[to]) = (self.corners[from], self.points[from]);
        }
    }

    /// The region of the cone with `N` edges, and a vector from there toward the origin.
    // Inlined, every size would be hoisted out of the loop and worked out every time.
    #[inline(never)]
    fn nearest_in_cone<const N: usize>(&mut self) -> (Region, GridPoint) {
        let (apex, mut edges, mut heights) = (self.points[N], [[0; 3]; N], [0; N]);
        let origin = minus([0; 3], apex);
        for i in 0..N {
            edges[i] = minus(self.points[i], apex);
            heights[i] = dot(origin, edges[i]);
        }
        if heights.iter().all(|&it| it <= 0) {
            return (Region::Apex, origin);
        }
        // `pulls[i][j]` is positive if the origin is off edge `i` on the side of edge `j`.
        let (mut pulls, mut squares) = ([[0; N]; N], [0; N]);
        for i in 0..N {
            squares[i] = dot(edges[i], edges[i]);
            for j in (0..N).filter(|&j| j != i) {
                pulls[i][j] =
                    wide(heights[j], squares[i]) - wide(heights[i], dot(edges[i], edges[j]));
            }
            if heights[i] > 0 && pulls[i].iter().all(|&it| it <= 0) {
                (self.weights, self.whole) = ([heights[i].into(), 0], squares[i].into());
                let across =
                    |axis: usize| wide(origin[axis], squares[i]) - wide(edges[i][axis], heights[i]);
                return (
                    Region::Edge(i),
                    shrunk([across(0), across(1), across(2)]).map(|Length(it)| it),
                );
            }
        }
        for (i, j, other) in [(0, 1, 2), (0, 2, 1), (1, 2, 0)] {
            if j >= N || pulls[i][j] <= 0 || pulls[j][i] <= 0 {
                continue;
            }
            let normal = cross(edges[i], edges[j]);
            let side = dot_wide(origin, normal);
            let inward = edges.get(other).map_or(0, |&it| dot_wide(it, normal));
            if (side < 0) != (inward < 0) || side == 0 || inward == 0 {
                let between = dot(edges[i], edges[j]);
                self.weights = [pulls[j][i], pulls[i][j]];
                self.whole = wide(squares[i], squares[j]) - wide(between, between);
                let is_back = side < 0 || inward > 0;
                return (Region::Face(i, j), if is_back { minus([0; 3], normal) } else { normal });
            }
        }
        (Region::Inside, [0; 3])
    }

    /// From a reduced simplex to the origin.
    #[inline(always)]
    pub(super) fn distance(&self, direction: Direction) -> Length {
        -self.corners[0].0.along(direction)
    }

    /// The point of the first core shape that makes the nearest point of a reduced simplex.
    pub(super) fn witness(&self) -> Vector {
        let [others @ .., (_, apex)] = self.corners() else { return Vector::ZERO };
        let offsets = others.iter().zip(self.weights).filter(|((_, own), _)| own != apex);
        offsets.fold(*apex, |sum, (&(_, own), weight)| {
            sum + (own - *apex) * fraction(weight, self.whole)
        })
    }
}

#[inline(always)]
fn minus(a: GridPoint, b: GridPoint) -> GridPoint {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline(always)]
fn dot(a: GridPoint, b: GridPoint) -> i64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
fn dot_wide(a: GridPoint, b: GridPoint) -> i128 {
    wide(a[0], b[0]) + wide(a[1], b[1]) + wide(a[2], b[2])
}

#[inline(always)]
fn cross(a: GridPoint, b: GridPoint) -> GridPoint {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
