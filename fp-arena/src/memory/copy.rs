//! Making one image a copy of another, by copying only what the stamps say differs.

use super::{
    Image,
    image::{BLOCK, table_end},
    stamps::block_shift,
};
use alloc::{sync::Arc, vec::Vec};
use core::ops::Range;

/// Equal bytes between two that differ are copied too, up to this many: a further call costs more.
const MAX_GAP_BYTES: usize = 256;

impl Image {
    /// Makes a snapshot a copy of `source`, layout and all. Returns the bytes that it copied.
    #[inline]
    pub(crate) fn copy_from(&mut self, source: &Self) -> usize {
        if self.can_follow(source) {
            return self.copy_differences_from(source);
        }
        // The bytes first: if allocating panics, the old ones must keep their own layout.
        self.copy_bytes_from(source);
        if !Arc::ptr_eq(&self.layout, &source.layout) {
            self.layout = source.layout.clone();
        }
        self.stamps.copy_from(&source.stamps);
        source.bytes().len()
    }

    /// Whether [`copy_differences_from`](Self::copy_differences_from) may be called.
    #[inline]
    pub(super) fn can_follow(&self, source: &Self) -> bool {
        self.stamps.is_comparable(&source.stamps) && self.blocks.capacity() >= source.blocks.len()
    }

    /// The caller sees to the layout and the stamps.
    #[inline]
    pub(super) fn copy_bytes_from(&mut self, source: &Self) {
        if self.blocks.capacity() < source.blocks.len() {
            // Growing in place would copy bytes that are about to be overwritten.
            self.blocks = Vec::with_capacity(source.blocks.len() + source.blocks.len() / 4);
        }
        self.blocks.clear();
        self.blocks.extend_from_slice(&source.blocks);
    }

    /// Returns the bytes that it copied.
    pub(super) fn copy_differences_from(&mut self, source: &Self) -> usize {
        let kept = self.blocks.len().min(source.blocks.len());
        self.blocks.truncate(kept);
        self.blocks.extend_from_slice(&source.blocks[kept..]);

        let (entries, columns) = (source.table().1, source.layout.columns());
        let table = table_end(entries.len());
        let (old_entries, to, stamps) = self.table_and_columns_mut();
        let from = &source.bytes()[table..kept * BLOCK];
        let mut copier = Copier { to, from, start: table, run: 0..0, copied: 0 };
        let stamps = stamps.columns_mut().iter_mut().zip(source.stamps.read());
        for (((old, new), (ours, theirs)), column) in
            old_entries.iter().zip(entries).zip(stamps).zip(columns)
        {
            let (offset, capacity) = (new.offset as usize, new.capacity as usize);
            if (old.offset, old.capacity) != (new.offset, new.capacity) {
                ours.clone_from(theirs);
                copier.add(offset..offset + capacity);
            } else if !ours.is_same(theirs) {
                // Past both lengths there are only zeros.
                let (size, len) = (column.size(), old.len.max(new.len) as usize);
                let (block_bytes, used) = (size << block_shift(size), len * size);
                let place = |block: usize| offset + (block * block_bytes).min(used);
                if !ours.catch_up(theirs, |run| copier.add(place(run.start)..place(run.end))) {
                    copier.add(offset..offset + used.next_multiple_of(BLOCK));
                }
            }
        }
        copier.flush();
        let copied = table + copier.copied + (source.blocks.len() - kept) * BLOCK;
        self.blocks[..table / BLOCK].copy_from_slice(&source.blocks[..table / BLOCK]);
        copied
    }
}

/// Joins ranges of an image, given in rising order, into as few copies as it can.
struct Copier<'a> {
    to: &'a mut [u8],
    /// What lies past its end has been copied already.
    from: &'a [u8],
    /// Where the two slices start in their images.
    start: usize,
    /// Yet to be copied.
    run: Range<usize>,
    copied: usize,
}

impl Copier<'_> {
    #[inline]
    fn add(&mut self, range: Range<usize>) {
        if range.is_empty() {
            return;
        }
        if self.run.is_empty() || range.start > self.run.end + MAX_GAP_BYTES {
            self.flush();
            self.run.start = range.start;
        }
        self.run.end = range.end;
    }

    fn flush(&mut self) {
        let place = |offset: usize| offset.saturating_sub(self.start).min(self.from.len());
        let run = place(self.run.start)..place(self.run.end);
        self.copied += run.len();
        self.to[run.clone()].copy_from_slice(&self.from[run]);
    }
}
