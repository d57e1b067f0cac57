//! A slice that several lanes and threads use at once, with no check in the innermost loop.

use core::marker::PhantomData;

/// An exclusive borrow, which its users divide among themselves by index.
pub(super) struct Shared<'a, T> {
    start: *mut T,
    len: usize,
    borrow: PhantomData<&'a mut [T]>,
}

impl<T> Clone for Shared<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Shared<'_, T> {}

// SAFETY: it stands for a `&mut [T]`, and its methods require that no two threads clash on an item.
unsafe impl<T: Send + Sync> Sync for Shared<'_, T> {}

impl<'a, T> Shared<'a, T> {
    pub(super) fn new(items: &'a mut [T]) -> Self {
        Self { start: items.as_mut_ptr(), len: items.len(), borrow: PhantomData }
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.len
    }

    /// The item that starts so many bytes in.
    ///
    /// # Safety
    ///
    /// There must be one. While the pointer is used, no other thread may write that item, or read
    /// it if this one writes.
    #[inline(always)]
    pub(super) unsafe fn at_byte(self, offset: usize) -> *mut T {
        debug_assert!(offset.is_multiple_of(size_of::<T>()) && offset / size_of::<T>() < self.len);
        // SAFETY: the caller keeps it within the slice.
        unsafe { self.start.byte_add(offset) }
    }
}
