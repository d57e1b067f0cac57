//! Finding the point of a set that is farthest in a direction, without trying them all.

use crate::number::Direction;
use alloc::vec::Vec;

/// An index rides in so many of the lowest bits of a dot product, which are only rounding error.
const INDEX_BITS: u32 = 10;

/// For each octant of directions, the points that can be the farthest there: those that no other
/// beats on all three axes. That is about a quarter of a hull's corners.
#[derive(Debug, Default)]
pub(super) struct Extremes {
    /// Each one's coordinates and its index, octant by octant.
    candidates: Vec<[i32; 4]>,
    starts: [u32; 9],
}

impl Extremes {
    /// Of up to 1,024 points.
    pub(super) fn new(points: &[[i32; 3]]) -> Self {
        let mut extremes = Self::default();
        for octant in 0..8 {
            let outward = |index: usize| {
                let sign = |axis: usize| 1 - 2 * (octant as i64 >> axis & 1);
                [0, 1, 2].map(|axis| i64::from(points[index][axis]) * sign(axis))
            };
            // In this order, a point can be beaten only by one that is already taken.
            let mut order: Vec<usize> = (0..points.len()).collect();
            order.sort_by_cached_key(|&index| core::cmp::Reverse((outward(index), index)));
            let mut taken: Vec<[i64; 3]> = Vec::new();
            for index in order {
                let own = outward(index);
                if !taken.iter().any(|other| (0..3).all(|axis| other[axis] >= own[axis])) {
                    let [x, y, z] = points[index];
                    extremes.candidates.push([x, y, z, index as i32]);
                    taken.push(own);
                }
            }
            extremes.starts[octant + 1] = extremes.candidates.len() as u32;
        }
        extremes
    }

    /// The index of a point that is farthest in a direction.
    #[inline(always)]
    pub(super) fn farthest(&self, direction: Direction) -> usize {
        const MASK: i64 = (1 << INDEX_BITS) - 1;
        let [x, y, z] = [0, 1, 2].map(|axis| i64::from(direction[axis].0));
        let octant = usize::from(x < 0) | usize::from(y < 0) << 1 | usize::from(z < 0) << 2;
        let candidates =
            &self.candidates[self.starts[octant] as usize..self.starts[octant + 1] as usize];
        let rank = |&[a, b, c, index]: &[i32; 4]| {
            (i64::from(a) * x + i64::from(b) * y + i64::from(c) * z) & !MASK | i64::from(index)
        };
        (candidates.iter().map(rank).fold(i64::MIN, i64::max) & MASK) as usize
    }
}
