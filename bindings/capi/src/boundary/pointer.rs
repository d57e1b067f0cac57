//! The caller's memory: what the pointers of `input` and `output` have in common.
//!
//! # Safety
//!
//! Their unsafe blocks rely on **the contract** of the header: a pointer that is not null is good
//! for the size or count that comes with it until the call returns, and no output overlaps an
//! input.

use super::Result;

/// The number of items behind the pointer before it.
pub(crate) type Count = usize;
/// The number of items that fit behind the pointer before it.
pub(crate) type Capacity = usize;
/// The caller's `sizeof` of what the pointer before it points at.
pub(crate) type Size = usize;

/// A struct that later versions may add fields to, past the end of its former size.
///
/// One that is passed in starts with its size as a `u32`. What an older caller lacks is default.
pub(crate) trait Growable: Copy + Default {
    /// Its size in the first header that had it. Set it when the struct first grows.
    const FIRST_SIZE: usize = size_of::<Self>();
}

pub(super) fn check_size<T: Growable>(name: &str, size: usize) -> Result {
    let ours = size_of::<T>();
    let is_known = (T::FIRST_SIZE..=ours).contains(&size) && size.is_multiple_of(align_of::<T>());
    let causes = "it is not initialised, or is from a later header";
    ensure!(is_known, Invalid, "the size of `{name}` is {size}, not {ours}: {causes}");
    Ok(())
}

/// Checks a pointer to `count` items of `size` bytes. With none, it may be null.
pub(super) fn check<T>(pointer: *const T, name: &str, count: usize, size: usize) -> Result {
    ensure!(count == 0 || !pointer.is_null(), Null, "`{name}` is null");
    ensure!(pointer.is_aligned(), Invalid, "`{name}` is not aligned");
    let fits = count.checked_mul(size).is_some_and(|bytes| bytes <= i32::MAX as usize);
    ensure!(fits, Invalid, "`{name}` has {count} items, which pass the limit of 2 GiB");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::boundary::{FpStatus, In, Out};

    /// A struct that had only `size` and `old` at first.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[repr(C)]
    struct Grown {
        size: u32,
        old: u32,
        new: u32,
    }

    impl Default for Grown {
        fn default() -> Self {
            Self { size: 0, old: 1, new: 2 }
        }
    }

    impl Growable for Grown {
        const FIRST_SIZE: usize = 8;
    }

    #[test]
    fn an_older_caller_is_neither_read_nor_written_past_its_size() {
        let mut words = [9_u32; 5];
        let first = words.as_mut_ptr().cast::<Grown>();
        assert_eq!(Out::lend(first).init(8), FpStatus::Ok);
        assert_eq!(Out::lend(first.wrapping_byte_add(8)).init(8), FpStatus::Ok);
        let array = In::lend(first.cast_const());
        let defs: Vec<_> = array.defs("defs", 2).unwrap().map(Result::unwrap).collect();
        assert_eq!(defs, [Grown { size: 8, old: 1, new: 2 }; 2]);
        for size in [0, 4, 10, 16] {
            assert_eq!(Out::lend(first).init(size), FpStatus::Invalid);
        }
        assert_eq!(words, [8, 1, 8, 1, 9]);
    }
}
