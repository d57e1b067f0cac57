//! Pointers to what the caller passes in. `pointer` has the contract that they rely on.

use super::{
    Count, Error, Growable, Result, Size,
    pointer::{check, check_size},
};
use core::{
    ffi::{CStr, c_char, c_void},
    ptr, slice,
};

/// `const T *`.
#[repr(transparent)]
pub(crate) struct In<T>(*const T);

impl<T> Clone for In<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for In<T> {}

impl<T> Default for In<T> {
    fn default() -> Self {
        Self(ptr::null())
    }
}

impl<T> In<T> {
    /// Points at something for a callback, or for the caller, to read.
    pub(crate) fn lend(target: *const T) -> Self {
        Self(target)
    }

    pub(crate) fn is_null(&self) -> bool {
        self.0.is_null()
    }

    pub(crate) fn get(&self, name: &str) -> Result<&T> {
        Ok(&self.slice(name, 1)?[0])
    }

    pub(crate) fn slice(&self, name: &str, count: Count) -> Result<&[T]> {
        check(self.0, name, count, size_of::<T>())?;
        // SAFETY: the contract, and the checks above.
        Ok(if count == 0 { &[] } else { unsafe { slice::from_raw_parts(self.0, count) } })
    }
}

impl In<u32> {
    pub(crate) fn triangles(&self, count: Count) -> Result<&[[u32; 3]]> {
        let (triangles, rest) = self.slice("indices", count)?.as_chunks();
        ensure!(rest.is_empty(), Invalid, "{count} indices are not whole triangles");
        Ok(triangles)
    }
}

impl In<c_void> {
    /// One value of a declared type. Its padding may be undefined, so only copy it or read fields.
    pub(crate) fn bytes(&self, name: &str, size: Size) -> Result<&[u8]> {
        check(self.0, name, size, 1)?;
        // SAFETY: the contract, and the checks above.
        Ok(if size == 0 { &[] } else { unsafe { slice::from_raw_parts(self.0.cast(), size) } })
    }
}

impl<T: Growable> In<T> {
    fn declared_size(&self, name: &str) -> Result<usize> {
        check(self.0, name, 1, 0)?;
        // SAFETY: the contract; every version of the struct starts with its size.
        let size = unsafe { self.0.cast::<u32>().read() } as usize;
        check_size::<T>(name, size).map(|()| size)
    }

    pub(crate) fn def(&self, name: &str) -> Result<T> {
        let (size, mut def) = (self.declared_size(name)?, T::default());
        // SAFETY: the contract; `size` is at most that of a `T`, and ends between two fields.
        unsafe { ptr::copy_nonoverlapping(self.0.cast::<u8>(), (&raw mut def).cast(), size) };
        Ok(def)
    }

    /// The items of an array, whose stride is the size of the first.
    pub(crate) fn defs(&self, name: &str, count: Count) -> Result<impl Iterator<Item = Result<T>>> {
        let stride = if count == 0 { 0 } else { self.declared_size(name)? };
        check(self.0, name, count, stride)?;
        Ok((0..count).map(move |index| Self(self.0.wrapping_byte_add(index * stride)).def(name)))
    }
}

/// `const T *`, or null for the defaults.
#[repr(transparent)]
pub(crate) struct Optional<T>(In<T>);

impl<T: Growable> Optional<T> {
    pub(crate) fn def(&self, name: &str) -> Result<T> {
        if self.0.is_null() { Ok(T::default()) } else { self.0.def(name) }
    }
}

/// `const char *`: UTF-8 that ends with a zero.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub(crate) struct Text(In<c_char>);

impl Text {
    pub(crate) fn get(&self, name: &str) -> Result<&str> {
        check(self.0.0, name, 1, 1)?;
        // SAFETY: the contract.
        let text = unsafe { CStr::from_ptr(self.0.0) }.to_str();
        text.map_err(|_| Error::invalid(format_args!("`{name}` is not UTF-8")))
    }

    pub(crate) fn optional(&self, name: &str) -> Result<Option<&str>> {
        (!self.0.is_null()).then(|| self.get(name)).transpose()
    }
}

/// `void *` that is the caller's own, and is only handed back.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub(crate) struct Context(*mut c_void);

// SAFETY: it is never read here. The header says on which threads callbacks get it.
unsafe impl Send for Context {}
// SAFETY: as for `Send`.
unsafe impl Sync for Context {}
