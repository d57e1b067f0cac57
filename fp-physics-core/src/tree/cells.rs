//! Boxes in 32-bit coordinates, which halves the size of a tree.

use crate::number::{Bounds, Length, Vector};
use core::array;
use fp_arena::state;

/// A fine cell is 1/256 unit.
const FINE_BITS: u32 = 24;
/// Cells are fine up to this coordinate, which is 2^21 units, and one unit wide beyond.
const FINE_CELLS: i64 = 1 << 29;
/// No box reaches past this cell: it is the last position that a `Length` holds, less a margin.
const LAST_CELL: i64 = FINE_CELLS + 1_068_000_000;

/// A box of whole cells, from the start of `min` to the end of `max`.
#[state]
pub(crate) struct Cells<const D: usize> {
    pub min: [i32; D],
    pub max: [i32; D],
}

/// The cell that holds a coordinate. The order of coordinates is kept.
#[inline(always)]
fn cell(coordinate: Length) -> i32 {
    let fine = coordinate.0 >> FINE_BITS;
    let near = fine.clamp(-FINE_CELLS, FINE_CELLS);
    (near + ((fine - near) >> (Length::BITS - FINE_BITS))).clamp(-LAST_CELL, LAST_CELL) as i32
}

/// Where a cell starts.
#[inline(always)]
fn start(cell: i64) -> Length {
    let near = cell.clamp(-FINE_CELLS, FINE_CELLS);
    Length((near << FINE_BITS) + ((cell - near) << Length::BITS))
}

impl<const D: usize> Cells<D> {
    /// Overlaps nothing, and adds nothing to a union.
    pub(crate) const EMPTY: Self = Self { min: [i32::MAX; D], max: [i32::MIN; D] };

    #[inline(always)]
    pub(crate) fn around(bounds: Bounds<D>) -> Self {
        Self { min: bounds.min.0.map(cell), max: bounds.max.0.map(cell) }
    }

    /// The box that the cells cover. They must not be empty.
    #[inline(always)]
    pub(crate) fn bounds(&self) -> Bounds<D> {
        Bounds {
            min: Vector::from_fn(|axis| start(self.min[axis].into())),
            max: Vector::from_fn(|axis| start(i64::from(self.max[axis]) + 1)),
        }
    }

    #[inline(always)]
    pub(crate) fn union(&self, other: &Self) -> Self {
        Self {
            min: array::from_fn(|axis| self.min[axis].min(other.min[axis])),
            max: array::from_fn(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    #[inline(always)]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        (0..D).fold(true, |all, axis| {
            all & (self.min[axis] <= other.max[axis]) & (other.min[axis] <= self.max[axis])
        })
    }

    #[inline(always)]
    pub(crate) fn contains(&self, other: &Self) -> bool {
        (0..D).fold(true, |all, axis| {
            all & (self.min[axis] <= other.min[axis]) & (other.max[axis] <= self.max[axis])
        })
    }

    /// The sum of the sides, which stands for how often a query meets the box.
    #[inline(always)]
    pub(crate) fn girth(&self) -> i64 {
        (0..D).map(|axis| i64::from(self.max[axis]) - i64::from(self.min[axis])).sum()
    }

    /// Whether untrusted bits are a box that could have come from [`around`](Self::around).
    pub(crate) fn is_sound(&self) -> bool {
        (0..D).all(|axis| {
            let (min, max) = (i64::from(self.min[axis]), i64::from(self.max[axis]));
            -LAST_CELL <= min && min <= max && max <= LAST_CELL
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fp_math::Rng;

    #[test]
    fn a_cell_covers_its_coordinates_at_every_distance() {
        let mut rng = Rng::new(3);
        for _ in 0..10_000 {
            let bits = rng.next_u64();
            let coordinate = Length((bits as i64 % Length::WORLD.0) >> (bits % 40));
            let cell = i64::from(cell(coordinate));
            assert!(start(cell) <= coordinate && coordinate < start(cell + 1));
            assert!(start(cell + 1) - start(cell) <= Length::ONE);
        }
    }
}
