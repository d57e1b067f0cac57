//! The bytes that a snapshot copies.

use super::{Layout, Reader, Stamps};
use crate::{Error, SIMULATION_VERSION};
use alloc::{sync::Arc, vec, vec::Vec};
use core::{ops::Range, slice};

/// The unit of allocation and the alignment of every column: one cache line.
pub(super) const BLOCK: usize = 64;
/// The most that a 32-bit target can allocate.
pub(super) const MAX_IMAGE_BYTES: usize = (1 << 31) - BLOCK;
pub(super) const MAGIC: [u8; 4] = *b"FPST";

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Block([u8; BLOCK]);

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Header {
    pub(super) magic: [u8; 4],
    pub(super) version: u32,
    pub(super) layout_hash: u64,
    /// The sum of all elements' sizes.
    pub(super) live_bytes: u64,
    pub(super) reserved: u64,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Entry {
    /// In bytes from the start of the image.
    pub(super) offset: u32,
    /// In elements.
    pub(super) len: u32,
    /// In bytes, a multiple of [`BLOCK`].
    pub(super) capacity: u32,
    /// A word for the container's own use.
    pub(super) extra: u32,
}

/// Where the first column starts.
pub(super) fn table_end(columns: usize) -> usize {
    (size_of::<Header>() + columns * size_of::<Entry>()).next_multiple_of(BLOCK)
}

/// The state, and the layout that gives it meaning.
#[derive(Clone)]
pub(crate) struct Image {
    /// Never shorter than the header and the table.
    pub(super) blocks: Vec<Block>,
    pub(super) layout: Arc<Layout>,
    pub(super) stamps: Stamps,
}

impl Default for Image {
    fn default() -> Self {
        let blocks = vec![Block([0; BLOCK])];
        let mut image = Self { blocks, layout: Arc::default(), stamps: Stamps::default() };
        image.write_header();
        image
    }
}

impl Image {
    pub(super) fn write_header(&mut self) {
        let layout_hash = self.layout.hash();
        let header = self.table_mut().0;
        *header = Header { magic: MAGIC, version: SIMULATION_VERSION, layout_hash, ..*header };
    }

    #[inline]
    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    #[inline]
    pub(crate) fn reader(&self) -> Reader<'_> {
        // SAFETY: the image keeps the invariants, and is borrowed for as long as the reader lives.
        unsafe { Reader::new(self.blocks.as_ptr().cast(), &self.layout.type_ids, &self.layout) }
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        // SAFETY: blocks are initialised bytes.
        unsafe { slice::from_raw_parts(self.blocks.as_ptr().cast(), self.blocks.len() * BLOCK) }
    }

    /// The caller must leave the invariants intact.
    #[inline]
    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        let len = self.blocks.len() * BLOCK;
        // SAFETY: blocks are initialised bytes, and any bytes make a block.
        unsafe { slice::from_raw_parts_mut(self.blocks.as_mut_ptr().cast(), len) }
    }

    #[inline]
    pub(super) fn table(&self) -> (&Header, &[Entry]) {
        let header = self.blocks.as_ptr().cast::<Header>();
        // SAFETY: the blocks are aligned and hold the header and the table, which are integers.
        unsafe {
            (&*header, slice::from_raw_parts(header.add(1).cast(), self.layout.type_ids.len()))
        }
    }

    /// The caller must leave the invariants intact.
    #[inline]
    pub(super) fn table_mut(&mut self) -> (&mut Header, &mut [Entry]) {
        let header = self.blocks.as_mut_ptr().cast::<Header>();
        let columns = self.layout.type_ids.len();
        // SAFETY: as in `table`; the two do not overlap, and `self` is borrowed exclusively.
        unsafe { (&mut *header, slice::from_raw_parts_mut(header.add(1).cast(), columns)) }
    }

    /// The entries, all that follows the table, and the stamps. The caller must leave the
    /// invariants intact.
    #[inline]
    pub(super) fn table_and_columns_mut(&mut self) -> (&[Entry], &mut [u8], &mut Stamps) {
        let (columns, len) = (self.layout.type_ids.len(), self.blocks.len() * BLOCK);
        let (base, start) = (self.blocks.as_mut_ptr().cast::<u8>(), table_end(columns));
        // SAFETY: as in `table` and `bytes_mut`; the table ends at `start`, which is within `len`.
        unsafe {
            let entries = slice::from_raw_parts(base.add(size_of::<Header>()).cast(), columns);
            (entries, slice::from_raw_parts_mut(base.add(start), len - start), &mut self.stamps)
        }
    }

    #[inline]
    pub(crate) fn stamps(&self) -> &Stamps {
        &self.stamps
    }

    #[inline]
    pub(crate) fn live_bytes(&self) -> usize {
        self.table().0.live_bytes as usize
    }

    /// Makes sure that `bytes` more can be inserted without failing.
    pub(super) fn allocate(&mut self, bytes: usize) -> Result<(), Error> {
        let blocks = bytes / BLOCK;
        let amortised = self.blocks.try_reserve(blocks);
        amortised.or_else(|_| self.blocks.try_reserve_exact(blocks)).map_err(|_| Error::OutOfMemory)
    }

    /// Inserts zeros over `gap` and slides what follows up. The caller updates the table.
    pub(super) fn insert_gap(&mut self, gap: Range<usize>) {
        let (start, end, old_len) = (gap.start / BLOCK, gap.end / BLOCK, self.blocks.len());
        self.blocks.resize(old_len + end - start, Block([0; BLOCK]));
        self.blocks.copy_within(start..old_len, end);
        self.blocks[start..end.min(old_len)].fill(Block([0; BLOCK]));
    }
}
