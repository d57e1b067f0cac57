//! Axis-aligned bounding boxes (AABB) in 32-bit coordinates.

use core::{array, ops::Range};
use fp_arena::state;

/// A box of whole grid cells.
#[state]
pub struct QuantisedAabb<const D: usize> {
    /// The first cell on each axis.
    pub min: [i32; D],
    /// The last cell on each axis.
    pub max: [i32; D],
}

impl<const D: usize> QuantisedAabb<D> {
    /// Overlaps nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self { min: [i32::MAX; D], max: [i32::MIN; D] };

    /// The box around both.
    #[inline(always)]
    pub fn union(&self, other: &Self) -> Self {
        Self {
            min: array::from_fn(|axis| self.min[axis].min(other.min[axis])),
            max: array::from_fn(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    /// Whether the two share a cell.
    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        // In this order, four comparisons become one vector instruction.
        let is_past = |a: &Self, b: &Self, axes: Range<usize>| {
            axes.fold(false, |any, axis| any | (a.min[axis] > b.max[axis]))
        };
        let is_apart =
            |axes: Range<usize>| is_past(self, other, axes.clone()) | is_past(other, self, axes);
        !(is_apart(0..D.min(2)) | is_apart(2..D))
    }

    /// Whether every cell of `other` is in this one.
    #[inline(always)]
    pub fn contains(&self, other: &Self) -> bool {
        (0..D).fold(true, |all, axis| {
            all & (self.min[axis] <= other.min[axis]) & (other.max[axis] <= self.max[axis])
        })
    }

    /// The sum of the sides: the surface area heuristic's measure of how often a query meets it.
    #[inline(always)]
    pub fn perimeter(&self) -> i64 {
        (0..D).map(|axis| i64::from(self.max[axis]) - i64::from(self.min[axis])).sum()
    }
}
