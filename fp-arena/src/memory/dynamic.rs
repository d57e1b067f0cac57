//! Writing to the columns that have no Rust type.
//!
//! Every value is checked against the column's schema. An arena with the same schemas on Rust
//! types may restore this one's snapshots, and relies on *Values* too.

use super::{Layout, Memory, layout::index_of, stamps::block_shift};
use crate::{Error, dynamic::DynamicType};
use core::ops::Range;

fn type_of(layout: &Layout, column: u32) -> &DynamicType {
    let found = layout.columns().get(index_of(column)).and_then(|it| it.dynamic.as_ref());
    found.expect("the handle belongs to an arena with another layout")
}

impl Memory {
    fn checked_type(&self, column: u32, value: &[u8]) -> Result<DynamicType, Error> {
        let layout = self.image.layout();
        let element = type_of(layout, column);
        element.check(&layout.owner(column).name, value).map(|()| element.clone())
    }

    /// Marks elements within the capacity, and gives their bytes.
    fn dynamic_elements(&mut self, column: u32, elements: Range<usize>) -> &mut [u8] {
        let size = type_of(self.image.layout(), column).size();
        if let Some(stamps) = self.image.stamps.borrow(index_of(column)) {
            stamps.mark_elements(elements.clone(), block_shift(size));
        }
        let entry = self.image.table().1[index_of(column)];
        let all = &mut self.image.bytes_mut()[entry.offset as usize..][..entry.capacity as usize];
        &mut all[elements.start * size..elements.end * size]
    }

    fn dynamic_len(&self, column: u32) -> usize {
        self.image.table().1[index_of(column)].len as usize
    }

    fn set_dynamic_len(&mut self, column: u32, len: usize) {
        let size = type_of(self.image.layout(), column).size() as u64;
        let (header, entries) = self.image.table_mut();
        let old = core::mem::replace(&mut entries[index_of(column)].len, len as u32);
        header.live_bytes = header.live_bytes - u64::from(old) * size + len as u64 * size;
    }

    pub(crate) fn set_dynamic(
        &mut self,
        column: u32,
        index: usize,
        value: &[u8],
    ) -> Result<(), Error> {
        let element = self.checked_type(column, value)?;
        assert!(index < self.dynamic_len(column));
        element.copy(value, self.dynamic_elements(column, index..index + 1));
        Ok(())
    }

    pub(crate) fn zero_dynamic(&mut self, column: u32, index: usize) {
        self.dynamic_elements(column, index..index + 1).fill(0);
    }

    pub(crate) fn push_dynamic(&mut self, column: u32, value: &[u8]) -> Result<(), Error> {
        let (element, len) = (self.checked_type(column, value)?, self.dynamic_len(column));
        self.reserve_in(self.image.table().1[index_of(column)], column, 1, element.size())?;
        element.copy(value, self.dynamic_elements(column, len..len + 1));
        self.set_dynamic_len(column, len + 1);
        Ok(())
    }

    /// Removes elements, and keeps the order of the others.
    pub(crate) fn remove_dynamic(&mut self, column: u32, removed: Range<usize>) {
        let (size, len) = (type_of(self.image.layout(), column).size(), self.dynamic_len(column));
        let tail = self.dynamic_elements(column, removed.start..len);
        tail.copy_within(removed.len() * size.., 0);
        tail[(len - removed.end) * size..].fill(0);
        self.set_dynamic_len(column, len - removed.len());
    }
}
