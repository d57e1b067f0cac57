//! Pointers to where the caller wants results. `pointer` has the contract that they rely on.

use super::{
    Capacity, Count, FpStatus, Growable, In, Result, Size,
    pointer::{check, check_size},
};
use core::{
    ffi::{c_char, c_void},
    ptr,
};

/// `T *`, for a result. It is checked before the work is done, so that a refusal changes nothing.
#[repr(transparent)]
pub(crate) struct Out<T>(*mut T);

/// `T *`, for as many results as the count before it.
pub(crate) type Each<T> = Out<T>;

impl<T> Out<T> {
    /// Points at something for a callback to write.
    pub(crate) fn lend(target: *mut T) -> Self {
        Self(target)
    }

    /// Copies the first `size` bytes of `item` to a place that has been checked.
    fn put<U: ?Sized>(&self, index: usize, item: &U, size: usize) {
        assert!(size <= size_of_val(item));
        let target = self.0.cast::<u8>().wrapping_add(index * size);
        // SAFETY: the contract, and the caller's check.
        unsafe { ptr::copy_nonoverlapping(ptr::from_ref(item).cast(), target, size) }
    }

    pub(crate) fn fill(self, name: &str, work: impl FnOnce() -> Result<T>) -> Result {
        check(self.0, name, 1, 0)?;
        work().map(|result| self.put(0, &result, size_of::<T>()))
    }

    /// Fills an array with one result for each of the caller's `count` questions.
    pub(crate) fn fill_each(
        self,
        name: &str,
        count: Count,
        mut work: impl FnMut(usize) -> Result<T>,
    ) -> Result {
        check(self.0, name, count, size_of::<T>())?;
        (0..count).try_for_each(|at| work(at).map(|result| self.put(at, &result, size_of::<T>())))
    }

    pub(crate) fn list(self, name: &str, capacity: Capacity, count: Out<Count>) -> Result<List<T>> {
        self.list_of(name, size_of::<T>(), capacity, count)
    }

    fn list_of(
        self,
        name: &str,
        size: Size,
        capacity: Capacity,
        count: Out<Count>,
    ) -> Result<List<T>> {
        check(self.0, name, capacity, size)?;
        check(count.0, "count", 1, 0)?;
        Ok(List { items: self, size, capacity, count, len: 0 })
    }
}

impl<T: Growable> Out<T> {
    pub(crate) fn fill_sized(
        self,
        name: &str,
        size: Size,
        work: impl FnOnce() -> Result<T>,
    ) -> Result {
        check(self.0, name, 1, 0)?;
        check_size::<T>(name, size)?;
        work().map(|result| self.put(0, &result, size))
    }

    pub(crate) fn sized_list(
        self,
        name: &str,
        size: Size,
        capacity: Capacity,
        count: Out<Count>,
    ) -> Result<List<T>> {
        check_size::<T>(name, size)?;
        self.list_of(name, size, capacity, count)
    }

    /// Writes the defaults and the size.
    pub(crate) fn init(self, size: Size) -> FpStatus {
        super::guard(|| {
            Self(self.0).fill_sized("def", size, || Ok(T::default()))?;
            self.put(0, &(size as u32), size_of::<u32>());
            Ok(())
        })
    }
}

/// `T *`, for a value that is read and then replaced.
#[repr(transparent)]
pub(crate) struct InOut<T>(*mut T);

impl<T: Copy> InOut<T> {
    pub(crate) fn update<R>(self, name: &str, change: impl FnOnce(&mut T) -> R) -> Result<R> {
        let mut value = *In::lend(self.0).get(name)?;
        let result = change(&mut value);
        Out(self.0).fill(name, || Ok(value)).map(|()| result)
    }
}

fn check_value_size(name: &str, given: Size, size: usize) -> Result {
    ensure!(given == size, Invalid, "`{name}` takes {size} bytes, and {given} were given");
    Ok(())
}

impl Out<c_void> {
    /// Writes one value of a declared type.
    pub(crate) fn fill_bytes(self, name: &str, size: Size, value: &[u8]) -> Result {
        check(self.0, name, 1, 0)?;
        check_value_size(name, size, value.len())?;
        self.put(0, value, size);
        Ok(())
    }

    /// For values of a declared type, of which the caller says that they take `size` bytes.
    pub(crate) fn byte_list(
        self,
        name: &str,
        [size, declared]: [Size; 2],
        capacity: Capacity,
        count: Out<Count>,
    ) -> Result<List<c_void>> {
        check_value_size(name, size, declared)?;
        self.list_of(name, size, capacity, count)
    }
}

/// A buffer being filled. It counts every item, and keeps those that fit.
pub(crate) struct List<T> {
    items: Out<T>,
    size: Size,
    capacity: Capacity,
    count: Out<Count>,
    len: usize,
}

impl<T> List<T> {
    fn put<U: ?Sized>(&mut self, item: &U) {
        if self.len < self.capacity {
            self.items.put(self.len, item, self.size);
        }
        self.len += 1;
    }

    pub(crate) fn push(&mut self, item: T) {
        self.put(&item);
    }

    /// Reports that `len` items are due, and refuses if they do not fit.
    pub(crate) fn reserve(&self, len: usize) -> Result {
        self.count.put(0, &len, size_of::<Count>());
        let capacity = self.capacity;
        ensure!(
            len <= capacity,
            Capacity,
            "there are {len} items, and the buffer holds {capacity}"
        );
        Ok(())
    }

    pub(crate) fn finish(self) -> Result {
        self.reserve(self.len)
    }

    pub(crate) fn fill(mut self, items: impl IntoIterator<Item = T>) -> Result {
        items.into_iter().for_each(|item| self.push(item));
        self.finish()
    }
}

impl List<c_void> {
    pub(crate) fn fill_bytes<'a>(mut self, values: impl Iterator<Item = &'a [u8]>) -> Result {
        values.for_each(|value| self.put(value));
        self.finish()
    }
}

impl List<c_char> {
    /// The count includes the final zero, which a text that is cut short has too.
    pub(crate) fn fill_text(self, text: &str) -> Result {
        let kept = text.floor_char_boundary(self.capacity.saturating_sub(1));
        let bytes = text.bytes().take(kept).chain([0]).take(self.capacity);
        bytes.enumerate().for_each(|(index, byte)| self.items.put(index, &byte, 1));
        self.reserve(text.len() + 1)
    }
}
