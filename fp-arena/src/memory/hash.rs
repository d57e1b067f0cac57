//! The hash of a state, and the cache that lets it cost only what changed.
//!
//! A column's hash is XXH3 of its elements. In a large state, a large column is cut into *chunks*,
//! and its hash is the sum of theirs, so that one chunk's can be replaced.
//!
//! The constants here define the hash: changing one changes the simulation version.

use super::{
    Reader,
    stamps::{
        ColumnStamps, MAX_UNDIVIDED_BYTES, MIN_STAMPED_IMAGE_BYTES, Stamps, block_shift,
        shift_to_fill,
    },
};
use crate::{hash_bytes, hash_words};
use alloc::vec::Vec;
use try_lock::TryLock;

/// A state of no more live bytes has no chunks, since XXH3 is fastest on long inputs.
pub(super) const MAX_SMALL_STATE_BYTES: usize = 256 << 10;
/// Nor has a column of no more live bytes.
const MAX_SMALL_COLUMN_BYTES: usize = 4 << 10;
/// A chunk is the fewest elements that are a power of two and fill this.
const MIN_CHUNK_BYTES: usize = 1 << 10;

// Whatever has chunks has a stamp for each block.
const _: () = assert!(
    MAX_SMALL_STATE_BYTES >= MIN_STAMPED_IMAGE_BYTES
        && MAX_SMALL_COLUMN_BYTES >= MAX_UNDIVIDED_BYTES
);

/// The hashes of the image that was hashed last, among an arena and its snapshots.
#[derive(Default)]
pub(super) struct HashCache(TryLock<Vec<CachedColumn>>);

#[derive(Default)]
struct CachedColumn {
    /// Of the bytes that were hashed.
    stamps: ColumnStamps,
    hash: u64,
    /// Empty if the column had no chunks.
    chunks: Vec<u64>,
}

/// The hash of all stored columns. `stamps`, if given, are those of the reader's image.
pub(crate) fn hash_state(reader: Reader<'_>, stamps: Option<&Stamps>) -> u64 {
    if reader.live_bytes() <= MAX_SMALL_STATE_BYTES {
        return fold_columns(reader, |column| hash_bytes(reader.bytes(column)));
    }
    let elements = |column| Elements {
        bytes: reader.bytes(column),
        size: reader.layout().column(column).size(),
    };
    // A thread that finds the cache in use does without, and so never waits.
    let Some((stamps, mut cache)) = stamps.and_then(|it| Some((it, it.hashes()?.0.try_lock()?)))
    else {
        return fold_columns(reader, |column| elements(column).hash());
    };
    let stamps = stamps.read();
    if cache.len() < stamps.len() {
        cache.resize_with(stamps.len(), CachedColumn::default);
    }
    fold_columns(reader, |column| {
        let (cached, stamps) = (&mut cache[column as usize], &stamps[column as usize]);
        if !cached.stamps.is_same(stamps) {
            cached.update(elements(column), stamps);
        }
        cached.hash
    })
}

fn fold_columns(reader: Reader<'_>, mut hash_of: impl FnMut(u32) -> u64) -> u64 {
    let columns = reader.layout().regions().iter().flat_map(|it| it.stored_columns());
    columns.fold(0, |hash, column| hash_words([hash, hash_of(column), reader.extra(column).into()]))
}

/// A column of a large state.
#[derive(Clone, Copy)]
struct Elements<'a> {
    bytes: &'a [u8],
    size: usize,
}

impl Elements<'_> {
    fn chunk_bytes(self) -> usize {
        self.size << shift_to_fill(MIN_CHUNK_BYTES, self.size)
    }

    fn has_chunks(self) -> bool {
        self.bytes.len() > MAX_SMALL_COLUMN_BYTES
    }

    fn chunk_hashes(self) -> impl Iterator<Item = u64> {
        self.bytes.chunks(self.chunk_bytes()).enumerate().map(hash_chunk)
    }

    fn hash(self) -> u64 {
        match self.has_chunks() {
            true => self.chunk_hashes().fold(0, u64::wrapping_add),
            false => hash_bytes(self.bytes),
        }
    }
}

/// The index goes in, or chunks could change places unnoticed.
#[inline]
fn hash_chunk((index, bytes): (usize, &[u8])) -> u64 {
    hash_words([index as u64, hash_bytes(bytes)])
}

impl CachedColumn {
    fn update(&mut self, elements: Elements<'_>, stamps: &ColumnStamps) {
        let Self { stamps: known, hash, chunks } = self;
        if !elements.has_chunks() {
            known.catch_up(stamps, drop);
            chunks.clear();
            *hash = elements.hash();
        } else if chunks.is_empty() || !self.replace_chunks(elements, stamps) {
            self.stamps.clone_from(stamps);
            self.chunks.clear();
            self.chunks.extend(elements.chunk_hashes());
            self.hash = self.chunks.iter().copied().fold(0, u64::wrapping_add);
        }
    }

    /// Hashes the chunks that changed again. Returns false if the stamps cannot tell which.
    fn replace_chunks(&mut self, elements: Elements<'_>, stamps: &ColumnStamps) -> bool {
        let Self { stamps: known, hash, chunks } = self;
        let (chunk_bytes, size) = (elements.chunk_bytes(), elements.size);
        let count = elements.bytes.len().div_ceil(chunk_bytes);
        // Adding and dropping elements marks them, so new chunks and a new last one are named below.
        *hash = chunks.drain(count.min(chunks.len())..).fold(*hash, u64::wrapping_sub);
        chunks.resize(count, 0);
        let (shift, mut done) = (shift_to_fill(MIN_CHUNK_BYTES, size) - block_shift(size), 0);
        known.catch_up(stamps, |blocks| {
            let end = count.min(((blocks.end - 1) >> shift) + 1);
            let start = done.max(blocks.start >> shift).min(end);
            for (index, chunk) in (start..).zip(&mut chunks[start..end]) {
                let rest = &elements.bytes[index * chunk_bytes..];
                let new = hash_chunk((index, &rest[..chunk_bytes.min(rest.len())]));
                *hash = hash.wrapping_add(new.wrapping_sub(core::mem::replace(chunk, new)));
            }
            done = end;
        })
    }
}
