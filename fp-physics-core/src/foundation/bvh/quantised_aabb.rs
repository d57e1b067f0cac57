//! Between exact boxes and the quantised ones of a BVH, which are half the size.

use crate::foundation::number::{Aabb, Length, Vector};
use fp_spatial::QuantisedAabb;

/// A fine cell is 1/256 unit.
const FINE_BITS: u32 = 24;
/// The steps are fine up to this coordinate, which is 2^21 units, and one unit wide beyond.
const FINE_CELLS: i64 = 1 << 29;
/// No box reaches past this cell: it is the last position that a `Length` holds, less a margin.
const LAST_CELL: i64 = FINE_CELLS + 1_068_000_000;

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

impl<const D: usize> Aabb<D> {
    /// The cells that cover it.
    #[inline(always)]
    pub fn quantised(self) -> QuantisedAabb<D> {
        QuantisedAabb { min: self.min.0.map(cell), max: self.max.0.map(cell) }
    }

    /// The box that some cells cover. They must not be empty.
    #[inline(always)]
    pub(crate) fn from_quantised(cells: &QuantisedAabb<D>) -> Self {
        Self {
            min: Vector::from_fn(|axis| start(cells.min[axis].into())),
            max: Vector::from_fn(|axis| start(i64::from(cells.max[axis]) + 1)),
        }
    }
}

/// Whether untrusted bits are a box that could have come from [`Aabb::quantised`].
pub(super) fn is_valid_aabb<const D: usize>(cells: &QuantisedAabb<D>) -> bool {
    (0..D).all(|axis| {
        let (min, max) = (i64::from(cells.min[axis]), i64::from(cells.max[axis]));
        -LAST_CELL <= min && min <= max && max <= LAST_CELL
    })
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
