//! Typed access to columns. Each access checks the column's type, so a handle from another arena
//! can never reinterpret bytes.

use super::{
    Layout, Memory, State, TrackedSlice,
    image::{Entry, Header},
    layout::index_of,
    stamps::StampLender,
};
use core::{any::TypeId, slice};

/// Stands in for the type of a column that is lent out.
struct Lent;

/// Shared access to the columns of an image that are not lent out.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    base: *const u8,
    type_ids: &'a [TypeId],
    layout: &'a Layout,
}

// SAFETY: a reader is a shared borrow of `State` values, which are `Sync`.
unsafe impl Send for Reader<'_> {}
// SAFETY: as for `Send`.
unsafe impl Sync for Reader<'_> {}

impl<'a> Reader<'a> {
    /// # Safety
    ///
    /// `base` starts an image of `layout` that keeps the invariants, and `type_ids` are the
    /// layout's or `Lent`. For `'a` nothing writes to the table, or to a column that is read.
    #[inline]
    pub(super) unsafe fn new(base: *const u8, type_ids: &'a [TypeId], layout: &'a Layout) -> Self {
        Self { base, type_ids, layout }
    }

    #[inline]
    pub(crate) fn layout(self) -> &'a Layout {
        self.layout
    }

    #[inline]
    pub(super) fn live_bytes(self) -> usize {
        // SAFETY: an image starts with its header, which no loan includes.
        unsafe { (*self.base.cast::<Header>()).live_bytes as usize }
    }

    #[inline]
    fn entry(self, column: u32) -> &'a Entry {
        assert!(index_of(column) < self.type_ids.len());
        // SAFETY: by *Table*, each column has an entry after the header.
        unsafe { &*self.base.add(size_of::<Header>()).cast::<Entry>().add(index_of(column)) }
    }

    /// A column's entry, once it is known to hold `T` and not to be lent out.
    #[inline]
    fn checked_entry<T: State>(self, column: u32) -> &'a Entry {
        if self.type_ids.get(index_of(column)) != Some(&TypeId::of::<T>()) {
            refuse(self.type_ids, self.layout, column);
        }
        self.entry(column)
    }

    /// A [`checked_entry`](Self::checked_entry) that this column number may write to.
    #[inline]
    pub(super) fn writable_entry<T: State>(self, column: u32) -> &'a Entry {
        let entry = self.checked_entry::<T>(column);
        if self.layout.writers[index_of(column)] != column {
            refuse_write(self.layout, column);
        }
        entry
    }

    #[inline]
    pub(crate) fn slice<T: State>(self, column: u32) -> &'a [T] {
        let entry = self.checked_entry::<T>(column);
        // SAFETY: by *Table* the elements are aligned and in bounds, and by *Values* they are `T`s.
        // The column is not lent out, so nothing writes to it.
        unsafe {
            slice::from_raw_parts(self.base.add(entry.offset as usize).cast(), entry.len as _)
        }
    }

    /// The bytes of a column's elements.
    pub(crate) fn bytes(self, column: u32) -> &'a [u8] {
        if self.type_ids[column as usize] == TypeId::of::<Lent>() {
            refuse(self.type_ids, self.layout, column);
        }
        let entry = self.entry(column);
        let len = entry.len as usize * self.layout.column(column).size();
        // SAFETY: as in `slice`; `State` has no uninitialised bytes.
        unsafe { slice::from_raw_parts(self.base.add(entry.offset as usize), len) }
    }

    #[inline]
    pub(crate) fn extra(self, column: u32) -> u32 {
        self.entry(column).extra
    }

    /// # Safety
    ///
    /// `base` came from an exclusive borrow for `'a`, and nothing else uses the column for `'a`.
    #[inline]
    unsafe fn slice_mut<T: State>(self, column: u32) -> &'a mut [T] {
        let entry = self.writable_entry::<T>(column);
        // SAFETY: as in `slice`, and the caller vouches for exclusive access. Writing `T`s keeps
        // *Values*.
        unsafe {
            let first = self.base.add(entry.offset as usize).cast_mut();
            slice::from_raw_parts_mut(first.cast(), entry.len as usize)
        }
    }
}

#[cold]
#[inline(never)]
fn refuse(type_ids: &[TypeId], layout: &Layout, column: u32) -> ! {
    if type_ids.get(index_of(column)) == Some(&TypeId::of::<Lent>()) {
        panic!("the region {:?} is lent out", layout.owner(index_of(column) as u32).name);
    }
    panic!("the handle belongs to an arena with another layout");
}

#[cold]
#[inline(never)]
fn refuse_write(layout: &Layout, column: u32) -> ! {
    let name = &layout.owner(index_of(column) as u32).name;
    panic!("only the handle that installed the region {name:?} may write to it");
}

/// Reads the columns beside one that is borrowed exclusively.
#[derive(Clone, Copy)]
pub struct SiblingColumns<'a> {
    reader: Reader<'a>,
    borrowed: u32,
}

impl<'a> SiblingColumns<'a> {
    #[inline]
    pub(crate) fn new(reader: Reader<'a>, borrowed: u32) -> Self {
        Self { reader, borrowed }
    }

    /// The column that lies `distance` after the borrowed one, or before it if negative.
    #[inline]
    pub(crate) fn beside<T: State>(self, distance: i32) -> &'a [T] {
        assert!(distance != 0);
        self.reader.slice(self.borrowed.wrapping_add_signed(distance))
    }

    /// The extra word of the borrowed column, or of one that lies `distance` after it.
    #[inline]
    pub(crate) fn extra(self, distance: u32) -> u32 {
        self.reader.extra(self.borrowed.wrapping_add(distance))
    }
}

/// Hands out columns one at a time, each at most once.
pub(crate) struct Lender<'a> {
    base: *mut u8,
    type_ids: &'a mut [TypeId],
    lent: &'a mut alloc::vec::Vec<u32>,
    layout: &'a Layout,
    stamps: StampLender<'a>,
}

impl<'a> Lender<'a> {
    #[inline]
    pub(crate) fn take<T: State>(&mut self, column: u32) -> TrackedSlice<'a, T> {
        // SAFETY: the lender borrows the memory exclusively for `'a`. `slice_mut` refuses a column
        // that is marked `Lent`, as this one is from here on, so the slice may outlive the reader.
        let elements = unsafe {
            let reader = Reader::new(self.base, self.type_ids, self.layout);
            &mut *core::ptr::from_mut(reader.slice_mut::<T>(column))
        };
        self.lent.push(index_of(column) as u32);
        self.type_ids[index_of(column)] = TypeId::of::<Lent>();
        // SAFETY: `slice_mut` has refused a column that was taken before.
        TrackedSlice::new(elements, unsafe { self.stamps.take(index_of(column)) })
    }

    /// The columns that were not taken.
    #[inline]
    pub(crate) fn rest(self) -> Reader<'a> {
        // SAFETY: the only writers are the slices from `take`, whose columns are marked `Lent`.
        unsafe { Reader::new(self.base, self.type_ids, self.layout) }
    }
}

impl Memory {
    /// One column to write, and the others to read.
    #[inline]
    pub(crate) fn split<T: State>(
        &mut self,
        column: u32,
    ) -> (TrackedSlice<'_, T>, SiblingColumns<'_>) {
        let (base, layout) = (self.image.blocks.as_mut_ptr(), &*self.image.layout);
        // SAFETY: `self` is borrowed exclusively, and `SiblingColumns` keeps the reader off this column.
        unsafe {
            let reader = Reader::new(base.cast(), &layout.type_ids, layout);
            let elements = reader.slice_mut(column);
            let stamps = self.image.stamps.borrow(index_of(column));
            (TrackedSlice::new(elements, stamps), SiblingColumns::new(reader, column))
        }
    }

    #[inline]
    pub(crate) fn slice_mut<T: State>(&mut self, column: u32) -> TrackedSlice<'_, T> {
        self.split(column).0
    }

    #[inline]
    pub(crate) fn lender(&mut self) -> Lender<'_> {
        let layout = &*self.image.layout;
        // The previous loan is over, as `self` is borrowed anew.
        while let Some(column) = self.lent.pop() {
            self.lending_ids[column as usize] = layout.type_ids[column as usize];
        }
        let base = self.image.blocks.as_mut_ptr().cast();
        let stamps = self.image.stamps.lender();
        Lender { base, type_ids: &mut self.lending_ids, lent: &mut self.lent, layout, stamps }
    }
}
