//! Write stamps: when each block of a large image last changed. They are no part of the state.
//!
//! An arena's history is a tree of *epochs*, each with a number of its own. A write stamps what it
//! touches with the running epoch. Whoever reads the stamps ends that epoch, and stamps are copied
//! along with the bytes. So, within the images of one arena:
//!
//! - **Stamps**: what has equal stamps has equal bytes, namely those at the end of that epoch.

use super::hash::HashCache;
use alloc::{sync::Arc, vec::Vec};
use core::{
    marker::PhantomData,
    ops::Range,
    sync::atomic::{AtomicBool, Ordering},
};

/// A smaller image has no stamps: one copy of it takes about a microsecond.
pub(super) const MIN_STAMPED_IMAGE_BYTES: usize = 64 << 10;
/// A column of no more capacity has one stamp for all of it.
pub(super) const MAX_UNDIVIDED_BYTES: usize = 4 << 10;
const MIN_BLOCK_BYTES: usize = 256;
/// The blocks in a group. Its stamp is their newest, so that a search skips what is still.
const GROUP: usize = 32;

/// Narrow, because comparing stamps is most of the cost of a still world.
type Epoch = u32;

/// The logarithm of the fewest elements that are a power of two and fill `bytes`.
pub(super) const fn shift_to_fill(bytes: usize, element_size: usize) -> u32 {
    bytes.div_ceil(element_size).next_power_of_two().ilog2()
}

/// A block is `1 << block_shift` whole elements, so that writing one takes one stamp.
pub(super) const fn block_shift(element_size: usize) -> u32 {
    shift_to_fill(MIN_BLOCK_BYTES, element_size)
}

/// The stamps of one column.
#[derive(Default)]
pub(super) struct ColumnStamps {
    /// When it was last borrowed for writing. During a borrow, this is the running epoch.
    borrowed: Epoch,
    /// When all of it was last marked. That includes any change of capacity.
    whole: Epoch,
    groups: Vec<Epoch>,
    /// Covers the capacity, or is empty if the column is undivided.
    blocks: Vec<[Epoch; GROUP]>,
}

impl Clone for ColumnStamps {
    fn clone(&self) -> Self {
        Self { groups: self.groups.clone(), blocks: self.blocks.clone(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        (self.borrowed, self.whole) = (source.borrowed, source.whole);
        if !(self.blocks.is_empty() && source.blocks.is_empty()) {
            self.groups.clone_from(&source.groups);
            self.blocks.clone_from(&source.blocks);
        }
    }
}

impl ColumnStamps {
    #[inline(always)]
    fn borrow(&mut self, epoch: Epoch) -> Option<&mut Self> {
        self.borrowed = epoch;
        (self.whole != epoch && !self.blocks.is_empty()).then_some(self)
    }

    #[inline(always)]
    pub(super) fn mark_block(&mut self, block: usize) {
        let stamp = &mut self.blocks[block / GROUP][block % GROUP];
        if *stamp != self.borrowed {
            *stamp = self.borrowed;
            self.groups[block / GROUP] = self.borrowed;
        }
    }

    #[inline]
    pub(super) fn mark_elements(&mut self, elements: Range<usize>, block_shift: u32) {
        if !elements.is_empty() {
            let blocks = elements.start >> block_shift..((elements.end - 1) >> block_shift) + 1;
            blocks.for_each(|block| self.mark_block(block));
        }
    }

    #[inline(always)]
    pub(super) fn mark_all(&mut self) {
        self.whole = self.borrowed;
    }

    /// Whether the two stand for the same bytes.
    #[inline]
    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.borrowed == other.borrowed
    }

    /// Becomes a copy of `source`, and names each run of blocks that differed, in rising order.
    /// Returns false, having named none, if any byte of the column may differ.
    #[inline]
    pub(super) fn catch_up(
        &mut self,
        source: &Self,
        mut differs: impl FnMut(Range<usize>),
    ) -> bool {
        if self.whole != source.whole || source.blocks.is_empty() {
            self.clone_from(source);
            return false;
        }
        self.borrowed = source.borrowed;
        let mut from = 0;
        while let Some(group) = next_difference(&self.groups, &source.groups, from) {
            self.groups[group] = source.groups[group];
            from = group + 1;
            let (ours, theirs) = (&mut self.blocks[group], &source.blocks[group]);
            let mut mask = unequal_blocks(ours, theirs);
            *ours = *theirs;
            while mask != 0 {
                let start = mask.trailing_zeros();
                let end = start + (mask >> start).trailing_ones();
                differs(group * GROUP + start as usize..group * GROUP + end as usize);
                mask &= u64::MAX << end;
            }
        }
        true
    }
}

/// A bit for each block of a group.
#[inline(always)]
fn unequal_blocks(a: &[Epoch; GROUP], b: &[Epoch; GROUP]) -> u64 {
    let flags: [u8; GROUP] = core::array::from_fn(|at| u8::from(a[at] != b[at]));
    // The product gathers the low bits of eight bytes in its top byte.
    let gather = |flags| u64::from_le_bytes(flags).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |mask, &flags| mask << 8 | gather(flags))
}

/// The first index from `from` on at which the two differ.
#[inline(always)]
fn next_difference(a: &[Epoch], b: &[Epoch], from: usize) -> Option<usize> {
    if a.get(from)? != b.get(from)? { Some(from) } else { search_difference(a, b, from) }
}

fn search_difference(a: &[Epoch], b: &[Epoch], mut from: usize) -> Option<usize> {
    // Many at a time and without a branch, which compiles to vector instructions.
    for (a, b) in a[from..].as_chunks::<16>().0.iter().zip(b[from..].as_chunks::<16>().0) {
        if a.iter().zip(b).fold(0, |any, (a, b)| any | (a ^ b)) != 0 {
            break;
        }
        from += 16;
    }
    Some(from + a[from..].iter().zip(&b[from..]).position(|(a, b)| a != b)?)
}

/// The stamps of one image.
#[derive(Default)]
pub(crate) struct Stamps {
    /// One for each column, or none if the image is small.
    columns: Vec<ColumnStamps>,
    /// Shared by the images of one arena and by no others, so it also says whose stamps these are.
    hashes: Option<Arc<HashCache>>,
    /// The running epoch. It means nothing in a snapshot.
    epoch: Epoch,
    /// Whether the stamps were read in this epoch. It is atomic because a save takes `&self`.
    is_seen: AtomicBool,
}

impl Clone for Stamps {
    fn clone(&self) -> Self {
        let (columns, hashes) = (self.read().to_vec(), self.hashes.clone());
        Self { columns, hashes, epoch: self.epoch, is_seen: true.into() }
    }
}

impl Stamps {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.columns.is_empty()
    }

    /// The only way to read them. It ends the epoch.
    #[inline]
    pub(super) fn read(&self) -> &[ColumnStamps] {
        // Only an exclusive borrow loads the flag, and getting that borrow orders it after this.
        self.is_seen.store(true, Ordering::Relaxed);
        &self.columns
    }

    pub(super) fn hashes(&self) -> Option<&HashCache> {
        self.hashes.as_deref().filter(|_| !self.is_empty())
    }

    /// Whether both are of one arena and one layout, so that *Stamps* holds between them.
    #[inline]
    pub(super) fn is_comparable(&self, other: &Self) -> bool {
        // An arena's layout only grows, so the number of columns names it.
        !self.is_empty() && self.columns.len() == other.columns.len() && self.is_related(other)
    }

    #[inline]
    fn is_related(&self, other: &Self) -> bool {
        self.hashes.as_ref().map(Arc::as_ptr) == other.hashes.as_ref().map(Arc::as_ptr)
    }

    /// For copying a [comparable](Self::is_comparable) image's stamps along with its bytes.
    #[inline]
    pub(super) fn columns_mut(&mut self) -> &mut [ColumnStamps] {
        &mut self.columns
    }

    /// For a snapshot that has taken all the bytes of `source`'s image.
    #[inline]
    pub(super) fn copy_from(&mut self, source: &Self) {
        if !(self.is_empty() && source.is_empty()) {
            source.read();
            self.columns.clone_from(&source.columns);
            if !self.is_related(source) {
                self.hashes.clone_from(&source.hashes);
            }
        }
    }

    /// For the clone of an arena, whose epochs will have the numbers of its original's.
    pub(super) fn start_own_history(&mut self) {
        self.hashes = self.hashes.as_ref().map(|_| Arc::default());
    }

    #[inline(always)]
    fn leave_seen_epoch(&mut self) {
        if *self.is_seen.get_mut() {
            self.begin_epoch();
        }
    }

    #[cold]
    fn begin_epoch(&mut self) {
        *self.is_seen.get_mut() = false;
        if self.epoch == Epoch::MAX {
            // The numbers are used again, so no older snapshot may be compared by them.
            self.start_own_history();
            self.epoch = 0;
            for stamps in &mut self.columns {
                (stamps.borrowed, stamps.whole) = (1, 1);
                stamps.groups.fill(0);
                stamps.blocks.fill([0; GROUP]);
            }
        }
        self.epoch += 1;
    }

    /// Stamps a column as borrowed for writing. Returns its stamps if each write must be marked.
    #[inline(always)]
    pub(super) fn borrow(&mut self, column: usize) -> Option<&mut ColumnStamps> {
        if self.is_empty() {
            return None;
        }
        self.leave_seen_epoch();
        self.columns[column].borrow(self.epoch)
    }

    /// [`borrow`](Self::borrow) for several columns at once.
    #[inline(always)]
    pub(super) fn lender(&mut self) -> StampLender<'_> {
        if !self.is_empty() {
            self.leave_seen_epoch();
        }
        let columns = core::ptr::from_mut(self.columns.as_mut_slice());
        StampLender { columns, epoch: self.epoch, borrow: PhantomData }
    }

    /// Keeps stamps for so many columns. The caller [renews](Self::renew) each.
    pub(super) fn resize(&mut self, columns: usize) {
        self.columns.resize_with(columns, ColumnStamps::default);
        if columns > 0 {
            self.hashes.get_or_insert_default();
            // A new column's stamps are zero, and no epoch may be.
            *self.is_seen.get_mut() = true;
        }
    }

    /// Marks all of a column, and fits its stamps to its capacity in bytes.
    pub(super) fn renew(&mut self, column: usize, capacity: usize, element_size: usize) {
        self.borrow(column);
        let stamps = &mut self.columns[column];
        let blocks = match capacity > MAX_UNDIVIDED_BYTES {
            true => capacity.div_ceil(element_size << block_shift(element_size)),
            false => 0,
        };
        stamps.blocks.resize(blocks.div_ceil(GROUP), [0; GROUP]);
        stamps.groups.resize(blocks.div_ceil(GROUP), 0);
        stamps.mark_all();
    }
}

/// Hands out the stamps of columns.
pub(super) struct StampLender<'a> {
    columns: *mut [ColumnStamps],
    epoch: Epoch,
    borrow: PhantomData<&'a mut [ColumnStamps]>,
}

impl<'a> StampLender<'a> {
    /// As [`Stamps::borrow`].
    ///
    /// # Safety
    ///
    /// No column is taken twice.
    #[inline(always)]
    pub(super) unsafe fn take(&mut self, column: usize) -> Option<&'a mut ColumnStamps> {
        if column >= self.columns.len() {
            return None;
        }
        // SAFETY: it is in bounds, the lender borrows all columns for `'a`, and this one is new.
        let stamps = unsafe { &mut *self.columns.cast::<ColumnStamps>().add(column) };
        stamps.borrow(self.epoch)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn once_the_epochs_run_out_no_older_snapshot_is_comparable() {
        let mut stamps = Stamps { epoch: Epoch::MAX - 2, ..Stamps::default() };
        stamps.resize(1);
        stamps.renew(0, 1 << 16, 1);
        let old = stamps.clone();
        stamps.borrow(0).unwrap().mark_block(3);
        assert!(stamps.clone().is_comparable(&old));

        stamps.borrow(0);
        let mut new = stamps.clone();
        assert!(!new.is_comparable(&old));
        stamps.borrow(0).unwrap().mark_block(3);
        let mut differing = Vec::new();
        assert!(new.columns[0].catch_up(&stamps.read()[0], |run| differing.extend(run)));
        assert_eq!(differing, [3]);
    }
}
