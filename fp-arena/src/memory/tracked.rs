//! The one way to write to a column's elements. It marks whatever it hands out.

use super::stamps::{ColumnStamps, block_shift};
use core::{
    fmt,
    ops::{
        Bound, Deref, Index, IndexMut, Range, RangeBounds, RangeFrom, RangeFull, RangeInclusive,
        RangeTo, RangeToInclusive,
    },
    slice::SliceIndex,
};

/// A [`TrackedList`](crate::TrackedList), borrowed to change its elements.
///
/// It reads as a slice. Indexing it for writing, by a position or a range, notes those elements
/// for the next save, restore or hash. There is no way to write past that:
///
/// ```compile_fail
/// fn clear(mut tiles: fp_arena::TrackedSlice<'_, u8>) { tiles.fill(0) }
/// ```
pub struct TrackedSlice<'a, T> {
    elements: &'a mut [T],
    /// `None` if all of the column counts as written already.
    stamps: Option<&'a mut ColumnStamps>,
}

impl<'a, T> TrackedSlice<'a, T> {
    const BLOCK_SHIFT: u32 = block_shift(size_of::<T>());

    #[inline(always)]
    pub(super) fn new(elements: &'a mut [T], stamps: Option<&'a mut ColumnStamps>) -> Self {
        Self { elements, stamps }
    }

    /// Elements that are in no arena.
    #[doc(hidden)]
    #[inline]
    pub fn detached(elements: &'a mut [T]) -> Self {
        Self { elements, stamps: None }
    }

    /// Borrows the elements for a shorter time, to pass them by value.
    #[inline(always)]
    pub fn reborrow(&mut self) -> TrackedSlice<'_, T> {
        TrackedSlice { elements: self.elements, stamps: self.stamps.as_deref_mut() }
    }

    /// One element, for as long as the arena is borrowed, or `None` if it is out of bounds.
    #[inline(always)]
    pub fn into_mut(self, index: usize) -> Option<&'a mut T> {
        let element = self.elements.get_mut(index)?;
        if let Some(stamps) = self.stamps {
            stamps.mark_block(index >> Self::BLOCK_SHIFT);
        }
        Some(element)
    }

    /// All the elements, which then all count as written.
    #[inline(always)]
    pub fn into_slice(self) -> &'a mut [T] {
        if let Some(stamps) = self.stamps {
            stamps.mark_all();
        }
        self.elements
    }

    #[inline]
    pub(crate) fn into_range(self, range: Range<usize>) -> &'a mut [T] {
        let elements = &mut self.elements[range.clone()];
        if let Some(stamps) = self.stamps {
            stamps.mark_elements(range, Self::BLOCK_SHIFT);
        }
        elements
    }

    /// Two elements, or `None` if they are the same or either is out of bounds.
    #[inline]
    pub(crate) fn pair_mut(&mut self, indices: [usize; 2]) -> Option<[&mut T; 2]> {
        let pair = self.elements.get_disjoint_mut(indices).ok()?;
        if let Some(stamps) = &mut self.stamps {
            indices.into_iter().for_each(|index| stamps.mark_block(index >> Self::BLOCK_SHIFT));
        }
        Some(pair)
    }

    /// Marks the elements at those `indices` that are in bounds, and gives all the elements, for
    /// threads to divide.
    ///
    /// # Safety
    ///
    /// No other element is written.
    #[doc(hidden)]
    #[inline(always)]
    pub unsafe fn mark_ahead(&mut self, indices: impl Iterator<Item = usize>) -> &mut [T] {
        if let Some(stamps) = &mut self.stamps {
            let indices = indices.filter(|&index| index < self.elements.len());
            indices.for_each(|index| stamps.mark_block(index >> Self::BLOCK_SHIFT));
        }
        self.elements
    }
}

impl<T> Deref for TrackedSlice<'_, T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        self.elements
    }
}

impl<T, I: SliceIndex<[T]>> Index<I> for TrackedSlice<'_, T> {
    type Output = I::Output;

    #[inline(always)]
    fn index(&self, index: I) -> &I::Output {
        &self.elements[index]
    }
}

impl<T> IndexMut<usize> for TrackedSlice<'_, T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        let element = &mut self.elements[index];
        if let Some(stamps) = &mut self.stamps {
            stamps.mark_block(index >> Self::BLOCK_SHIFT);
        }
        element
    }
}

macro_rules! index_by_ranges {
    ($($range:ty),+) => {$(
        impl<T> IndexMut<$range> for TrackedSlice<'_, T> {
            #[inline]
            fn index_mut(&mut self, range: $range) -> &mut [T] {
                let len = self.elements[range.clone()].len();
                let start = if let Bound::Included(&it) = range.start_bound() { it } else { 0 };
                self.reborrow().into_range(start..start + len)
            }
        }
    )+};
}

index_by_ranges!(
    Range<usize>,
    RangeFrom<usize>,
    RangeFull,
    RangeInclusive<usize>,
    RangeTo<usize>,
    RangeToInclusive<usize>
);

impl<T: fmt::Debug> fmt::Debug for TrackedSlice<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.elements.fmt(f)
    }
}
