//! A ring of snapshots for each [`Method`]. All reuse their buffers.
//!
//! A study only reads the arena, so each ring restores into a copy of it, its `live` state.

use super::{Method, changes::History, image::Image};
use fp_arena::{Arena, Snapshot};

pub(super) trait Ring {
    /// Not timed.
    fn before_save(&mut self, _tick: usize) {}
    /// Returns the bytes that it wrote.
    fn save(&mut self, tick: usize, arena: &Arena) -> usize;
    /// Makes the live state the arena's. Not timed.
    fn before_restore(&mut self, arena: &Arena);
    /// Takes the live state from the tick `now` back to `past`.
    fn restore(&mut self, now: usize, past: usize) -> &[u8];
    /// The bytes of state that it holds.
    fn bytes(&self) -> usize;
}

pub(super) fn new(
    method: Method,
    block: usize,
    depth: usize,
    history: &History,
) -> Box<dyn Ring + '_> {
    let images = || Images { slots: vec![Image::default(); depth], live: Image::default() };
    match method {
        Method::Full => Box::new(Whole(images(), |to: &mut Image, from: &[u8]| {
            to.copy_from(from);
            from.len()
        })),
        Method::Compare => Box::new(Whole(images(), move |to: &mut Image, from: &[u8]| {
            copy_unequal_blocks(to, from, block, |_, _| {})
        })),
        Method::Tracked => {
            Box::new(Tracked { slots: vec![Snapshot::default(); depth], live: Snapshot::default() })
        }
        Method::Ideal => Box::new(Ideal { images: images(), stamps: Vec::new(), block, history }),
        Method::Delta => {
            Box::new(Deltas { undo: vec![Undo::default(); depth - 1], block, ..Deltas::default() })
        }
        Method::Compressed => {
            Box::new(Compressed { slots: vec![Packed::default(); depth], live: Image::default() })
        }
    }
}

fn slot<T>(slots: &mut [T], tick: usize) -> &mut T {
    &mut slots[tick % slots.len()]
}

/// Shows `replacing` each block's offset and old contents. Returns the bytes that it copied.
fn copy_unequal_blocks(
    to: &mut Image,
    from: &[u8],
    block: usize,
    mut replacing: impl FnMut(usize, &[u8]),
) -> usize {
    to.resize(from.len());
    let mut copied = 0;
    for (index, (to, from)) in to.chunks_mut(block).zip(from.chunks(block)).enumerate() {
        if to != from {
            replacing(index * block, to);
            to.copy_from_slice(from);
            copied += from.len();
        }
    }
    copied
}

struct Images {
    slots: Vec<Image>,
    live: Image,
}

impl Images {
    fn bytes(&self) -> usize {
        self.slots.iter().map(|image| image.len()).sum()
    }
}

/// Whole images, and a function that makes one equal another.
struct Whole<F>(Images, F);

impl<F: Fn(&mut Image, &[u8]) -> usize> Ring for Whole<F> {
    fn save(&mut self, tick: usize, arena: &Arena) -> usize {
        self.1(slot(&mut self.0.slots, tick), arena.state_bytes())
    }
    fn before_restore(&mut self, arena: &Arena) {
        self.0.live.copy_from(arena.state_bytes());
    }
    fn restore(&mut self, _: usize, past: usize) -> &[u8] {
        self.1(&mut self.0.live, slot(&mut self.0.slots, past));
        &self.0.live
    }
    fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

struct Tracked {
    slots: Vec<Snapshot>,
    live: Snapshot,
}

impl Ring for Tracked {
    fn save(&mut self, tick: usize, arena: &Arena) -> usize {
        let snapshot = slot(&mut self.slots, tick);
        arena.save(snapshot);
        snapshot.copied_bytes()
    }
    fn before_restore(&mut self, arena: &Arena) {
        arena.save(&mut self.live);
    }
    fn restore(&mut self, _: usize, past: usize) -> &[u8] {
        // The same copy that `Arena::restore` makes.
        self.live.clone_from(slot(&mut self.slots, past));
        self.live.bytes()
    }
    fn bytes(&self) -> usize {
        self.slots.iter().map(|snapshot| snapshot.bytes().len()).sum()
    }
}

struct Ideal<'a> {
    images: Images,
    /// By block, the last tick that changed it.
    stamps: Vec<usize>,
    block: usize,
    history: &'a History,
}

/// Copies the blocks that were stamped at the tick `since` or later, and whatever `to` lacks.
fn copy_stamped(
    to: &mut Image,
    from: &[u8],
    stamps: &[usize],
    block: usize,
    since: usize,
) -> usize {
    let kept = to.len().min(from.len());
    to.resize(from.len());
    to[kept..].copy_from_slice(&from[kept..]);
    let (mut start, mut copied) = (0, from.len() - kept);
    for run in stamps.chunk_by(|a, b| (*a >= since) == (*b >= since)) {
        let end = kept.min(start + run.len() * block);
        if run[0] >= since {
            to[start..end].copy_from_slice(&from[start..end]);
            copied += end - start;
        }
        start = end;
    }
    copied
}

impl Ring for Ideal<'_> {
    fn before_save(&mut self, tick: usize) {
        let Self { stamps, block, history, .. } = self;
        let changes = &history.ticks[tick];
        stamps.resize(stamps.len().max(changes.bytes.div_ceil(*block)), 0);
        for run in &changes.changed {
            stamps[run.start / *block..run.end.div_ceil(*block)].fill(tick);
        }
    }
    fn save(&mut self, tick: usize, arena: &Arena) -> usize {
        let since = (tick + 1).saturating_sub(self.images.slots.len());
        let image = slot(&mut self.images.slots, tick);
        copy_stamped(image, arena.state_bytes(), &self.stamps, self.block, since)
    }
    fn before_restore(&mut self, arena: &Arena) {
        self.images.live.copy_from(arena.state_bytes());
    }
    fn restore(&mut self, _: usize, past: usize) -> &[u8] {
        let Images { slots, live } = &mut self.images;
        copy_stamped(live, slot(slots, past), &self.stamps, self.block, past + 1);
        live
    }
    fn bytes(&self) -> usize {
        self.images.bytes()
    }
}

/// What takes a state back by one tick.
#[derive(Clone, Default)]
struct Undo {
    /// Of the earlier state.
    len: usize,
    /// The offset and length of each block in `contents`.
    blocks: Vec<(usize, usize)>,
    contents: Vec<u8>,
}

#[derive(Default)]
struct Deltas {
    latest: Image,
    undo: Vec<Undo>,
    live: Image,
    block: usize,
}

impl Ring for Deltas {
    fn save(&mut self, tick: usize, arena: &Arena) -> usize {
        let (Undo { len, blocks, contents }, state) =
            (slot(&mut self.undo, tick), arena.state_bytes());
        *len = self.latest.len();
        blocks.clear();
        contents.clear();
        let mut keep = |offset, old: &[u8]| {
            blocks.push((offset, old.len()));
            contents.extend_from_slice(old);
        };
        if let Some(dropped) = self.latest.get(state.len()..) {
            keep(state.len(), dropped);
        }
        copy_unequal_blocks(&mut self.latest, state, self.block, keep) + contents.len()
    }
    fn before_restore(&mut self, arena: &Arena) {
        self.live.copy_from(arena.state_bytes());
    }
    fn restore(&mut self, now: usize, past: usize) -> &[u8] {
        for tick in (past + 1..=now).rev() {
            let Undo { len, blocks, contents } = slot(&mut self.undo, tick);
            self.live.resize(self.live.len().max(*len));
            let mut rest = &contents[..];
            for &(offset, bytes) in &*blocks {
                self.live[offset..][..bytes].copy_from_slice(&rest[..bytes]);
                rest = &rest[bytes..];
            }
            self.live.resize(*len);
        }
        &self.live
    }
    fn bytes(&self) -> usize {
        self.latest.len() + self.undo.iter().map(|undo| undo.contents.len()).sum::<usize>()
    }
}

#[derive(Clone, Default)]
struct Packed {
    buffer: Vec<u8>,
    used: usize,
    /// Of the state.
    len: usize,
}

struct Compressed {
    slots: Vec<Packed>,
    live: Image,
}

impl Ring for Compressed {
    fn save(&mut self, tick: usize, arena: &Arena) -> usize {
        let (Packed { buffer, used, len }, state) =
            (slot(&mut self.slots, tick), arena.state_bytes());
        *len = state.len();
        buffer.resize(lz4_flex::block::get_maximum_output_size(*len), 0);
        *used = lz4_flex::block::compress_into(state, buffer).expect("the buffer is large enough");
        *used
    }
    fn before_restore(&mut self, arena: &Arena) {
        self.live.copy_from(arena.state_bytes());
    }
    fn restore(&mut self, _: usize, past: usize) -> &[u8] {
        let Packed { buffer, used, len } = slot(&mut self.slots, past);
        self.live.resize(*len);
        lz4_flex::block::decompress_into(&buffer[..*used], &mut self.live).expect("save wrote it");
        &self.live
    }
    fn bytes(&self) -> usize {
        self.slots.iter().map(|packed| packed.used).sum()
    }
}
