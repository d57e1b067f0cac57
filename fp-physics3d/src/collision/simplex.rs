//! The part of a point, segment, triangle or tetrahedron that is nearest to the origin.
//!
//! Directions come from exact cross products of the corners, and never from a nearest point, so
//! they stay good to 30 bits however near the origin is.

use super::pair::Difference;
use crate::number::{Direction, Length, Unit, Vector, cross, fraction, shrunk, vector};
use core::array;

#[derive(Clone, Copy)]
pub(super) struct Simplex {
    corners: [Difference; 4],
    count: usize,
}

/// Which corners span the nearest part, one bit each, and the direction from it to the origin.
/// There is no direction if the origin lies on it.
type Nearest = (u8, Option<Direction>);

impl Simplex {
    #[inline(always)]
    pub(super) fn of<const N: usize>(known: [Difference; N]) -> Self {
        Self { corners: array::from_fn(|index| known[index.min(N - 1)]), count: N }
    }

    pub(super) fn corners(&self) -> &[Difference] {
        &self.corners[..self.count]
    }

    /// Adds a corner, which must be nearer to the origin than the plane of the others.
    #[inline(always)]
    pub(super) fn push(&mut self, corner: Difference) {
        self.corners[self.count] = corner;
        self.count += 1;
    }

    /// Drops the corners that the nearest point does not need, and returns the direction from it
    /// to the origin; `None` if the origin is within the simplex.
    pub(super) fn reduce(&mut self) -> Option<Direction> {
        let (kept, direction) = match self.count {
            1 => self.corner(0),
            2 => self.edge(0, 1),
            3 => self.triangle([0, 1, 2]),
            _ => self.tetrahedron(),
        };
        let mut count = 0;
        for index in 0..self.count {
            self.corners[count] = self.corners[index];
            count += usize::from(kept >> index & 1);
        }
        self.count = count;
        direction
    }

    /// From a reduced simplex to the origin.
    #[inline(always)]
    pub(super) fn distance(&self, direction: Direction) -> Length {
        -self.corners[0].0.along(direction)
    }

    fn corner(&self, index: usize) -> Nearest {
        (1 << index, (-self.corners[index].0).direction())
    }

    fn edge(&self, from: usize, to: usize) -> Nearest {
        let (a, b) = (self.corners[from].0, self.corners[to].0);
        let line = b - a;
        if a.dot_wide(line) >= 0 {
            self.corner(from)
        } else if b.dot_wide(line) <= 0 {
            self.corner(to)
        } else {
            (1 << from | 1 << to, Direction::toward_wide(cross(a, line).cross_wide(line)))
        }
    }

    fn triangle(&self, [i, j, k]: [usize; 3]) -> Nearest {
        let [a, b, c] = [self.corners[i].0, self.corners[j].0, self.corners[k].0];
        let normal = cross(b - a, c - a);
        let mut best = None;
        for (from, to) in [(i, j), (j, k), (k, i)] {
            let (start, end) = (self.corners[from].0, self.corners[to].0);
            if start.dot_wide(across(end - start, normal)) < 0 || normal == Vector::ZERO {
                best = Some(self.nearer(best, self.edge(from, to)));
            }
        }
        best.unwrap_or_else(|| {
            let toward = if a.dot_wide(normal) > 0 { -normal } else { normal };
            (1 << i | 1 << j | 1 << k, toward.direction())
        })
    }

    /// The origin is on the last corner's side of the first three, so that face is not tried.
    fn tetrahedron(&self) -> Nearest {
        let apex = self.corners[3].0;
        let spokes = [0, 1, 2].map(|index| self.corners[index].0 - apex);
        let mut best = None;
        for [i, j, other] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
            let normal = cross(spokes[i], spokes[j]);
            let (inward, beyond) = (spokes[other].dot_wide(normal), apex.dot_wide(normal));
            if inward == 0 || inward.signum() == beyond.signum() {
                best = Some(self.nearer(best, self.triangle([i, j, 3])));
            }
        }
        best.unwrap_or((0b1111, None))
    }

    #[inline(always)]
    fn nearer(&self, best: Option<Nearest>, other: Nearest) -> Nearest {
        let distance = |(kept, direction): Nearest| {
            let corner = self.corners[kept.trailing_zeros() as usize].0;
            direction.map_or(Length::ZERO, |it| -corner.along(it))
        };
        best.filter(|&best| distance(best) <= distance(other)).unwrap_or(other)
    }

    /// The point of the first core shape that makes the nearest point of a reduced simplex.
    pub(super) fn witness(&self) -> Vector {
        match *self.corners() {
            [(a, start), (b, end)] => {
                start.lerp(end, fraction(-a.dot_wide(b - a), (b - a).dot_wide(b - a)))
            }
            [a, b, c] => {
                let [v, w] = weights([a.0, b.0, c.0]);
                a.1 + (b.1 - a.1) * v + (c.1 - a.1) * w
            }
            _ => self.corners[0].1,
        }
    }
}

/// `edge × normal`, about as long as the edge, for a normal that [`cross`] has made.
#[inline(always)]
fn across(edge: Vector, normal: Vector) -> Vector {
    let [x, y, z] = edge.cross_wide(normal);
    vector(Length((x >> 58) as i64), Length((y >> 58) as i64), Length((z >> 58) as i64))
}

/// The barycentric coordinates of the second and third corners, for an origin over the triangle.
fn weights([a, b, c]: [Vector; 3]) -> [Unit; 2] {
    let areas = [b.cross_wide(c), c.cross_wide(a), a.cross_wide(b)];
    let (areas, normal) =
        (shrunk::<9>(array::from_fn(|it| areas[it / 3][it % 3])), cross(b - a, c - a));
    let area =
        |corner: usize| Vector::from_fn(|axis| areas[3 * corner + axis]).dot_wide(normal).max(0);
    let [u, v, w] = [0, 1, 2].map(area);
    [fraction(v, u + v + w), fraction(w, u + v + w)]
}
