//! Constrained Delaunay triangulation, by insertion and edge flips.
//!
//! Half-edges come in pairs, `edge` and `edge ^ 1`, and keep their numbers when flipped.

use crate::{
    Error,
    bounds::Bounds,
    error::ensure,
    plane::{Xz, opposite, orient},
};
use alloc::{collections::VecDeque, vec, vec::Vec};

pub(super) struct Triangulation {
    /// The given points in order, then the corners of a box around them.
    points: Vec<Xz>,
    /// For each point, a half-edge that leaves it.
    leaving: Vec<u32>,
    starts: Vec<u32>,
    /// The next half-edge counter-clockwise around the face on the left.
    nexts: Vec<u32>,
    /// For each pair of half-edges, whether it may not be flipped.
    fixed: Vec<bool>,
    suspects: Vec<u32>,
}

impl Triangulation {
    /// Of the half-edges below this, the even ones are the inside of the box, the odd its outside.
    pub(super) const BOX_EDGES: u32 = 8;

    pub(super) fn new(mut points: Vec<Xz>) -> Self {
        points.sort_unstable();
        points.dedup();
        let (count, Bounds { min, max }) =
            (points.len() as u32, Bounds::of(points.iter().copied()).grown(1));
        let mut order: Vec<_> =
            points.iter().zip(0..).map(|(&at, index)| (rank(at - min, index), index)).collect();
        order.sort_unstable();
        points.extend([min, Xz::new(max.x, min.z), max, Xz::new(min.x, max.z)]);
        let mut leaving = vec![0; count as usize];
        leaving.extend([0, 2, 4, 6]);
        let mut all = Self {
            points,
            leaving,
            starts: [0, 1, 1, 2, 2, 3, 3, 0, 2, 0].map(|corner| count + corner).into(),
            nexts: vec![2, 7, 8, 1, 6, 3, 9, 5, 0, 4],
            fixed: vec![true, true, true, true, false],
            suspects: Vec::new(),
        };
        let mut near = 0;
        for (_, point) in order {
            all.insert(point, near);
            near = all.leaving[point as usize];
        }
        all
    }

    pub(super) fn edge_count(&self) -> u32 {
        self.starts.len() as u32
    }

    #[inline]
    pub(super) fn next(&self, edge: u32) -> u32 {
        self.nexts[edge as usize]
    }

    #[inline]
    pub(super) fn start(&self, edge: u32) -> Xz {
        self.points[self.starts[edge as usize] as usize]
    }

    #[inline]
    pub(super) fn is_fixed(&self, edge: u32) -> bool {
        self.fixed[edge as usize / 2]
    }

    #[inline]
    pub(super) fn triangle(&self, edge: u32) -> [u32; 3] {
        let second = self.next(edge);
        [edge, second, self.next(second)]
    }

    #[inline]
    fn close(&mut self, [a, b, c]: [u32; 3]) {
        (self.nexts[a as usize], self.nexts[b as usize], self.nexts[c as usize]) = (b, c, a);
    }

    /// A point on an edge makes a flat triangle, which the flips then remove.
    fn insert(&mut self, point: u32, mut near: u32) {
        let at = self.points[point as usize];
        // In a Delaunay triangulation this walk meets no triangle twice.
        while let Some(edge) = (self.triangle(near).into_iter())
            .find(|&edge| orient(self.start(edge), self.start(edge ^ 1), at) < 0)
        {
            near = edge ^ 1;
        }
        let (sides, first) = (self.triangle(near), self.edge_count());
        for side in sides {
            self.starts.extend([point, self.starts[side as usize]]);
            self.nexts.extend([0, 0]);
            self.fixed.push(false);
        }
        for (index, side) in (0..).zip(sides) {
            self.close([side, first + (index + 1) % 3 * 2 + 1, first + index * 2]);
        }
        self.leaving[point as usize] = first;
        self.suspects.extend(sides);
        while let Some(edge) = self.suspects.pop() {
            if self.should_flip(edge) {
                let [_, b, c] = self.triangle(edge ^ 1);
                self.flip(edge);
                self.suspects.extend([b, c]);
            }
        }
    }

    /// The ends of an edge, then the far corners on its left and right.
    #[inline]
    fn diamond(&self, edge: u32) -> [Xz; 4] {
        [edge, edge ^ 1, self.triangle(edge)[2], self.triangle(edge ^ 1)[2]]
            .map(|it| self.start(it))
    }

    #[inline]
    fn should_flip(&self, edge: u32) -> bool {
        !self.is_fixed(edge) && {
            let [a, b, c, d] = self.diamond(edge);
            let (a, b, c) = (a - d, b - d, c - d);
            let term =
                |p: Xz, q: Xz, r: Xz| i128::from(p.length_squared()) * i128::from(q.cross(r));
            term(a, b, c) + term(b, c, a) + term(c, a, b) > 0
        }
    }

    fn flip(&mut self, edge: u32) {
        let ([_, bc, ca], [twin, ad, db]) = (self.triangle(edge), self.triangle(edge ^ 1));
        self.leaving[self.starts[edge as usize] as usize] = ad;
        self.leaving[self.starts[twin as usize] as usize] = bc;
        self.starts[edge as usize] = self.starts[db as usize];
        self.starts[twin as usize] = self.starts[ca as usize];
        self.close([edge, ca, ad]);
        self.close([twin, db, bc]);
    }

    /// Fixes edges in a line between two of the points, and gives each to `fixed`.
    pub(super) fn connect(
        &mut self,
        from: Xz,
        to: Xz,
        mut fixed: impl FnMut(u32),
    ) -> Result<(), Error> {
        let given = &self.points[..self.points.len() - 4];
        let mut point = given.partition_point(|&it| it < from);
        while self.points[point] != to {
            let edge = self.clear_way(point, to)?;
            self.fixed[edge as usize / 2] = true;
            fixed(edge);
            point = self.starts[edge as usize ^ 1] as usize;
            while let Some(edge) = self.suspects.pop() {
                if self.should_flip(edge) {
                    self.flip(edge);
                    let ([_, a, b], [_, c, d]) = (self.triangle(edge), self.triangle(edge ^ 1));
                    self.suspects.extend([a, b, c, d]);
                }
            }
        }
        Ok(())
    }

    /// The half-edge out of a point that runs along the line to `to`, or is just right of it.
    fn facing(&self, point: usize, to: Xz) -> u32 {
        let (from, mut edge) = (self.points[point], self.leaving[point]);
        // The triangles around a point cover every direction.
        loop {
            let [_, second, third] = self.triangle(edge);
            if orient(from, self.start(second), to) >= 0 && orient(from, self.start(third), to) < 0
            {
                return edge;
            }
            edge = third ^ 1;
        }
    }

    /// Flips edges until one leads from a point straight towards `to`, and returns that.
    fn clear_way(&mut self, point: usize, to: Xz) -> Result<u32, Error> {
        let (from, first) = (self.points[point], self.facing(point, to));
        let side = |at: Xz| orient(from, to, at);
        if side(self.start(first ^ 1)) == 0 {
            return Ok(first);
        }
        let (mut in_the_way, mut edge) = (VecDeque::new(), self.next(first));
        loop {
            ensure!(!self.is_fixed(edge), "two outlines cross");
            in_the_way.push_back(edge);
            let [_, right, left] = self.triangle(edge ^ 1);
            edge = match side(self.start(left)) {
                0 => break,
                1.. => right,
                _ => left,
            };
        }
        // One of them always has a convex diamond, and flipping those ends (Sloan, 1993).
        while let Some(edge) = in_the_way.pop_front() {
            let [a, b, c, d] = self.diamond(edge);
            let can_flip = opposite(orient(c, d, a), orient(c, d, b));
            if can_flip {
                self.flip(edge);
            }
            if !can_flip || opposite(side(c), side(d)) {
                in_the_way.push_back(edge);
            } else {
                self.suspects.push(edge);
            }
        }
        Ok(self.facing(point, to))
    }
}

/// Orders points in ever denser random rounds, which keeps flips few, and each round along a
/// Z-curve, which keeps walks short.
fn rank(offset: Xz, index: u32) -> (u32, u64) {
    let spread = |value: i32| {
        let steps = [16, 8, 4, 2, 1].map(|shift| (shift, u64::MAX / ((1 << shift) + 1)));
        steps.into_iter().fold(value as u64, |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    let round = index.wrapping_mul(0x9e37_79b9).leading_zeros() / 2;
    (u32::MAX - round, spread(offset.x) | spread(offset.z) << 1)
}
