//! A list of which only the elements that are written count as changed.

use crate::{
    Handle, List, State, TrackedSlice, View,
    handle::{Internal, Sealed},
    memory::{Column, SiblingColumns},
    region::Kind,
};
use alloc::vec::Vec;
use core::{fmt, ops::Deref};

/// Names a [`List`], and has its methods, but borrows it as a [`TrackedSlice`].
///
/// A `&mut [T]` could write anywhere, so the next save copies all of its list. For a large list
/// that changes in few places, this handle lets a save copy only those.
///
/// ```
/// # let mut arena = fp_arena::Arena::new();
/// let tiles = arena.add_list::<u8>("tiles")?.tracked();
/// tiles.resize(&mut arena, 1_000_000, 0)?;
/// let mut snapshot = arena.snapshot();
///
/// arena.get_mut(tiles)[123_456] = 7;
/// arena.save(&mut snapshot);
/// assert!(snapshot.copied_bytes() < 1000);
/// # Ok::<(), fp_arena::Error>(())
/// ```
pub struct TrackedList<T: ?Sized> {
    list: List<T>,
}

crate::id::by_field!(TrackedList<T>, list);

impl<T> List<T> {
    /// A handle to the same list that tracks writes element by element.
    #[inline]
    pub fn tracked(self) -> TrackedList<T> {
        TrackedList { list: self }
    }
}

impl<T> Deref for TrackedList<T> {
    type Target = List<T>;

    #[inline]
    fn deref(&self) -> &List<T> {
        &self.list
    }
}

impl<T> fmt::Debug for TrackedList<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TrackedList").field(&self.list.column).finish()
    }
}

impl<T: State> Sealed for TrackedList<T> {
    type Element = T;
    const KIND: Kind = Kind::List;

    fn columns() -> Vec<Column> {
        List::<T>::columns()
    }

    fn at(column: u32, internal: Internal) -> Self {
        List::at(column, internal).tracked()
    }

    #[inline]
    fn column(self) -> u32 {
        self.list.column
    }
}

impl<T: State> Handle for TrackedList<T> {
    type Ref<'a> = &'a [T];
    type Mut<'a> = TrackedSlice<'a, T>;

    #[inline]
    fn read(self, view: View<'_>) -> &[T] {
        self.list.read(view)
    }

    #[inline]
    fn write<'a>(elements: TrackedSlice<'a, T>, _: SiblingColumns<'a>) -> TrackedSlice<'a, T> {
        elements
    }
}
