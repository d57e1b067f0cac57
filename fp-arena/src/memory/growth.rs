//! Installing, growing and shrinking columns.

use super::{
    Column, Image, Reader, State, bytes_of,
    hash::MAX_SMALL_STATE_BYTES,
    image::{BLOCK, Entry, MAX_IMAGE_BYTES, table_end},
    layout::index_of,
    stamps::{MIN_STAMPED_IMAGE_BYTES, block_shift},
};
use crate::{Error, error::ensure, region::Region};
use alloc::{sync::Arc, vec::Vec};
use core::{any::TypeId, ops::Range};

/// A full column grows by this fraction, which bounds the spare bytes in a snapshot.
const GROWTH_DIVISOR: usize = 8;
/// All columns' headroom together is at most this fraction of the live bytes.
const HEADROOM_DIVISOR: usize = 16;
pub(crate) const MAX_REGIONS: usize = 4096;

/// An image that can change.
pub(crate) struct Memory {
    pub(super) image: Image,
    /// In live bytes.
    limit: usize,
    /// The layout's type ids, but for the columns in `lent`.
    pub(super) lending_ids: Vec<TypeId>,
    pub(super) lent: Vec<u32>,
}

impl Clone for Memory {
    fn clone(&self) -> Self {
        let mut image = self.image.clone();
        image.stamps.start_own_history();
        Self { image, lending_ids: self.lending_ids.clone(), lent: self.lent.clone(), ..*self }
    }
}

impl Memory {
    /// Half of [`MAX_IMAGE_BYTES`], which leaves room for the table and for growth.
    pub(crate) const MAX_LIMIT: usize = 1 << 30;

    pub(crate) fn new(limit: usize) -> Self {
        let limit = limit.min(Self::MAX_LIMIT);
        Self { image: Image::default(), limit, lending_ids: Vec::new(), lent: Vec::new() }
    }

    #[inline]
    pub(crate) fn image(&self) -> &Image {
        &self.image
    }

    #[inline]
    pub(crate) fn reader(&self) -> Reader<'_> {
        self.image.reader()
    }

    pub(crate) fn limit(&self) -> usize {
        self.limit
    }

    #[inline]
    pub(crate) fn ensure_fits(&self, live_bytes: u64) -> Result<(), Error> {
        let limit = self.limit as u64;
        if live_bytes > limit { Err(Error::Full { needed: live_bytes, limit }) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn ensure_room(&self, count: usize, size: usize) -> Result<(), Error> {
        let bytes = (count as u64).saturating_mul(size as u64);
        self.ensure_fits(bytes.saturating_add(self.image.live_bytes() as u64))
    }

    /// Takes on the bytes of an image with the same layout.
    #[inline]
    pub(crate) fn restore(&mut self, source: &Image) -> Result<(), Error> {
        // Equal descriptions accept the same bytes, so *Values* holds for this layout's types too.
        if !self.image.layout.matches(&source.layout) {
            return Err(Error::LayoutMismatch(self.image.layout.mismatch(&source.layout)));
        }
        self.ensure_fits(source.live_bytes() as u64)?;
        if self.image.can_follow(source) {
            self.image.copy_differences_from(source);
        } else {
            self.image.copy_bytes_from(source);
            self.mark_everything();
        }
        Ok(())
    }

    /// Marks every column, and keeps stamps from here on only if the image is large.
    fn mark_everything(&mut self) {
        let is_large = self.image.bytes().len() >= MIN_STAMPED_IMAGE_BYTES;
        let columns = if is_large { self.lending_ids.len() } else { 0 };
        self.image.stamps.resize(columns);
        (0..columns).for_each(|column| self.mark_resized(column));
    }

    fn mark_resized(&mut self, column: usize) {
        let capacity = self.image.table().1[column].capacity as usize;
        self.image.stamps.renew(column, capacity, self.image.layout.columns()[column].size());
    }

    #[inline]
    fn mark<T>(&mut self, column: u32, elements: Range<usize>) {
        if let Some(stamps) = self.image.stamps.borrow(index_of(column)) {
            stamps.mark_elements(elements, const { block_shift(size_of::<T>()) });
        }
    }

    /// Adds a region of empty columns, with room for its initial bytes allocated.
    pub(crate) fn install(
        &mut self,
        region: Region,
        columns: &[Column],
        key: u32,
    ) -> Result<(), Error> {
        let regions = self.image.layout.regions().len();
        ensure!(regions < MAX_REGIONS, "an arena holds at most {MAX_REGIONS} regions");
        self.ensure_room(1, region.initial.len())?;
        let old_columns = self.lending_ids.len();
        let gap = table_end(old_columns)..table_end(old_columns + columns.len());
        let bytes = gap.len() + region.initial.len().next_multiple_of(BLOCK);
        self.compact_unless_free(bytes);
        self.image.allocate(bytes)?;

        // The table grows first, so that it is never shorter than the layout says.
        self.image.insert_gap(gap.clone());
        Arc::make_mut(&mut self.image.layout).push(region, columns, key);
        self.lending_ids.extend(columns.iter().map(Column::type_id));
        let end = self.image.bytes().len() as u32;
        let (old, new) = self.image.table_mut().1.split_at_mut(old_columns);
        old.iter_mut().for_each(|entry| entry.offset += gap.len() as u32);
        new.fill(Entry { offset: end, ..Entry::default() });
        self.image.write_header();
        self.mark_everything();
        Ok(())
    }

    /// Gives up spare capacity if `bytes` more would not be addressable, so that only live bytes
    /// decide where an error occurs.
    fn compact_unless_free(&mut self, bytes: usize) {
        if bytes > MAX_IMAGE_BYTES - self.image.bytes().len() {
            self.shrink_to_fit();
        }
    }

    /// Makes room for `additional` elements, and returns the offset of the first.
    #[inline]
    pub(crate) fn reserve<T: State>(
        &mut self,
        column: u32,
        additional: usize,
    ) -> Result<usize, Error> {
        let entry = *self.reader().writable_entry::<T>(column);
        self.reserve_in(entry, column, additional, size_of::<T>())
    }

    #[inline(always)]
    pub(super) fn reserve_in(
        &mut self,
        entry: Entry,
        column: u32,
        additional: usize,
        size: usize,
    ) -> Result<usize, Error> {
        self.ensure_room(additional, size)?;
        let used = entry.len as usize * size;
        let needed = used + additional * size;
        if needed <= entry.capacity as usize {
            return Ok(entry.offset as usize + used);
        }
        Ok(self.grow(index_of(column), needed)? + used)
    }

    /// Gives a column a capacity of at least `needed` bytes, and returns its offset.
    ///
    /// The columns after it slide up, and the next save into each snapshot must copy them. So in a
    /// large state it gets headroom; and if much is to slide anyway, so do all that are short of it.
    #[cold]
    fn grow(&mut self, column: usize, needed: usize) -> Result<usize, Error> {
        let (old, headroom) = (self.image.table().1[column], self.headroom());
        let wanted = needed.max(old.capacity as usize + old.capacity as usize / GROWTH_DIVISOR);
        let wanted = wanted.next_multiple_of(BLOCK);
        self.compact_unless_free(wanted - old.capacity as usize);
        let bytes = self.image.bytes().len();
        let slides_much = bytes - (old.offset as usize).min(bytes) > bytes / 2;
        let roomy = |index: usize, used: usize, capacity: usize| match index == column {
            true => wanted.max(used + headroom),
            false if slides_much && capacity - used < headroom / 2 => used + headroom,
            false => capacity,
        };
        // Headroom must not decide whether there is an error.
        let exact = |index, _, capacity| if index == column { wanted } else { capacity };
        self.widen(roomy).or_else(|_| self.widen(exact))?;
        Ok(self.image.table().1[column].offset as usize)
    }

    /// The spare bytes that a column is given when columns slide.
    fn headroom(&self) -> usize {
        match self.image.live_bytes() {
            ..=MAX_SMALL_STATE_BYTES => 0,
            bytes => bytes / HEADROOM_DIVISOR / self.lending_ids.len(),
        }
    }

    /// Gives each column the capacity that follows from its index, its used bytes and its capacity.
    fn widen(&mut self, capacity_of: impl Fn(usize, usize, usize) -> usize) -> Result<(), Error> {
        let sizes = |image: &Image, index: usize| {
            let (used, old) = (image.reader().bytes(index as u32).len(), image.table().1[index]);
            (old, capacity_of(index, used, old.capacity as usize).next_multiple_of(BLOCK))
        };
        let (columns, bytes) = (0..self.lending_ids.len(), self.image.bytes().len());
        let all = columns.clone().map(|index| sizes(&self.image, index));
        let mut shift: usize = all.map(|(old, new)| new - old.capacity as usize).sum();
        if shift > MAX_IMAGE_BYTES - bytes {
            return Err(Error::OutOfMemory);
        }
        self.image.allocate(shift)?;
        self.image.insert_gap(bytes..bytes + shift);
        // From the last, so that each column moves once.
        for index in columns.rev() {
            let (old, capacity) = sizes(&self.image, index);
            let (start, kept) = (old.offset as usize, old.capacity as usize);
            shift -= capacity - kept;
            let bytes = self.image.bytes_mut();
            if shift > 0 {
                bytes.copy_within(start..start + kept, start + shift);
            }
            bytes[start + shift..][kept..capacity].fill(0);
            let (offset, capacity) = ((start + shift) as u32, capacity as u32);
            self.image.table_mut().1[index] = Entry { offset, capacity, ..old };
            if capacity != old.capacity && !self.image.stamps.is_empty() {
                self.mark_resized(index);
            }
            if shift == 0 {
                break;
            }
        }
        if self.image.stamps.is_empty() {
            self.mark_everything();
        }
        Ok(())
    }

    /// Appends `count` elements, each given by its position among them.
    #[inline]
    pub(crate) fn append<T: State>(
        &mut self,
        column: u32,
        count: usize,
        element: impl Fn(usize) -> T,
    ) -> Result<(), Error> {
        let start = self.reserve::<T>(column, count)?;
        let len = self.image.table().1[index_of(column)].len as usize;
        self.mark::<T>(column, len..len + count);
        let bytes = count * size_of::<T>();
        let spare = &mut self.image.bytes_mut()[start..start + bytes];
        for (index, target) in spare.chunks_exact_mut(size_of::<T>()).enumerate() {
            target.copy_from_slice(bytes_of(&element(index)));
        }
        let (header, entries) = self.image.table_mut();
        header.live_bytes += bytes as u64;
        entries[index_of(column)].len += count as u32;
        Ok(())
    }

    #[inline]
    pub(crate) fn push<T: State>(&mut self, column: u32, element: T) -> Result<(), Error> {
        self.append(column, 1, |_| element)
    }

    #[inline]
    pub(crate) fn truncate<T: State>(&mut self, column: u32, len: usize) {
        let entry = *self.reader().writable_entry::<T>(column);
        if len < entry.len as usize {
            self.mark::<T>(column, len..entry.len as usize);
            let offset_of = |index| entry.offset as usize + index * size_of::<T>();
            let dropped = offset_of(len)..offset_of(entry.len as usize);
            let (header, entries) = self.image.table_mut();
            header.live_bytes -= dropped.len() as u64;
            entries[index_of(column)].len = len as u32;
            self.image.bytes_mut()[dropped].fill(0);
        }
    }

    #[inline]
    pub(crate) fn set_extra(&mut self, column: u32, extra: u32) {
        self.image.table_mut().1[index_of(column)].extra = extra;
    }

    /// Slides the columns down over all spare capacity.
    pub(crate) fn shrink_to_fit(&mut self) {
        let mut end = table_end(self.lending_ids.len());
        for column in 0..self.lending_ids.len() {
            let capacity = self.reader().bytes(column as u32).len().next_multiple_of(BLOCK);
            let entry = &mut self.image.table_mut().1[column];
            let start = entry.offset as usize;
            (entry.offset, entry.capacity) = (end as u32, capacity as u32);
            self.image.bytes_mut().copy_within(start..start + capacity, end);
            end += capacity;
        }
        self.image.blocks.truncate(end / BLOCK);
        self.image.blocks.shrink_to_fit();
        self.mark_everything();
    }
}
