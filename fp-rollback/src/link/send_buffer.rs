//! The sending half of a stream: which bytes go into each packet.

use crate::wire::{Data, Segment};
use smallvec::SmallVec;
use std::collections::VecDeque;

/// How far past the oldest unacknowledged byte a sender may go.
pub(super) const WINDOW_BYTES: usize = 128 << 10;

/// A packet counts as lost once one that left this many intervals later has arrived.
const REORDER_TOLERANCE: u64 = 2;

/// In how many packets in a row a repair is sent. With one, periodic loss could take it for ever.
const REPAIR_REPEATS: u8 = 3;

/// Chunks in rising order, each by the offset of its first byte.
pub(super) type ChunkIds = SmallVec<[u64; 8]>;

/// The bytes that first left in one packet.
struct Chunk {
    offset: u64,
    len: usize,
    repeats_left: u8,
    last_sent_in: u64,
    is_acked: bool,
}

pub(super) struct SendBuffer {
    /// The stream from `start` on.
    bytes: Vec<u8>,
    start: u64,
    /// Where the bytes that were never sent begin.
    unsent: u64,
    chunks: VecDeque<Chunk>,
    /// Bytes a packet, for segments.
    budget: usize,
    redundancy: u8,
    /// In packets.
    reorder_tolerance: u64,
}

impl SendBuffer {
    pub(super) fn new(budget: usize, redundancy: u8, burst: u64) -> Self {
        Self {
            bytes: Vec::new(),
            start: 0,
            unsent: 0,
            chunks: VecDeque::new(),
            budget,
            redundancy,
            reorder_tolerance: REORDER_TOLERANCE * burst,
        }
    }

    fn oldest_unacked(&self) -> u64 {
        self.chunks.front().map_or(self.unsent, |chunk| chunk.offset)
    }

    fn end(&self) -> u64 {
        self.start + self.bytes.len() as u64
    }

    pub(super) fn len(&self) -> usize {
        (self.end() - self.oldest_unacked()) as usize
    }

    /// Bytes that were never sent.
    pub(super) fn unsent(&self) -> usize {
        (self.end() - self.unsent) as usize
    }

    /// Those of them that the window allows.
    pub(super) fn sendable(&self) -> usize {
        let window_end = self.end().min(self.oldest_unacked() + WINDOW_BYTES as u64);
        window_end.saturating_sub(self.unsent) as usize
    }

    pub(super) fn extend(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    /// Fills packet `sequence`: repairs first, then new bytes, then repeats from the newest back.
    pub(super) fn select(&mut self, sequence: u64, newest_acked: u64) -> ChunkIds {
        let (mut room, mut chosen) = (self.budget, ChunkIds::new());
        let mut add = |chunk: &mut Chunk, room: &mut usize| {
            let Some(rest) = room.checked_sub(chunk.len + Data::SEGMENT_OVERHEAD) else { return };
            *room = rest;
            chunk.last_sent_in = sequence;
            chunk.repeats_left = chunk.repeats_left.saturating_sub(1);
            chosen.push(chunk.offset);
        };
        for chunk in self.chunks.iter_mut().filter(|chunk| !chunk.is_acked) {
            if chunk.last_sent_in + self.reorder_tolerance <= newest_acked {
                chunk.repeats_left = REPAIR_REPEATS;
                add(chunk, &mut room);
            }
        }
        let len = self.sendable().min(room.saturating_sub(Data::SEGMENT_OVERHEAD));
        if len > 0 {
            let (offset, repeats_left) = (self.unsent, self.redundancy);
            let mut chunk = Chunk { offset, len, repeats_left, last_sent_in: 0, is_acked: false };
            add(&mut chunk, &mut room);
            self.chunks.push_back(chunk);
            self.unsent += len as u64;
        }
        for chunk in self.chunks.iter_mut().rev() {
            if !chunk.is_acked && chunk.repeats_left > 0 && chunk.last_sent_in != sequence {
                add(chunk, &mut room);
            }
        }
        chosen.sort_unstable();
        chosen
    }

    fn find(&self, offset: u64) -> Option<usize> {
        self.chunks.binary_search_by_key(&offset, |chunk| chunk.offset).ok()
    }

    /// The chunks' bytes, with neighbours joined.
    pub(super) fn segments(&self, ids: &ChunkIds) -> SmallVec<[Segment<'_>; 4]> {
        let mut segments = SmallVec::<[Segment<'_>; 4]>::new();
        for chunk in ids.iter().filter_map(|&id| self.chunks.get(self.find(id)?)) {
            let mut offset = chunk.offset;
            if let Some(last) = segments.last()
                && last.offset + last.bytes.len() as u64 == offset
            {
                offset = last.offset;
                segments.pop();
            }
            let end = (chunk.offset - self.start) as usize + chunk.len;
            let bytes = &self.bytes[(offset - self.start) as usize..end];
            segments.push(Segment { offset, bytes });
        }
        segments
    }

    pub(super) fn acknowledge(&mut self, ids: &ChunkIds) {
        for &id in ids {
            if let Some(index) = self.find(id) {
                self.chunks[index].is_acked = true;
            }
        }
        while self.chunks.pop_front_if(|chunk| chunk.is_acked).is_some() {}
        // Moving the rest only once half is dead keeps a long transfer linear.
        let dead = (self.oldest_unacked() - self.start) as usize;
        if dead * 2 >= self.bytes.len() {
            self.bytes.drain(..dead);
            self.bytes.shrink_to(1024.max(2 * self.bytes.len()));
            self.start += dead as u64;
        }
    }
}
