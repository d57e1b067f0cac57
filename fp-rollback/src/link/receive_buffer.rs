//! The receiving half of a stream: segments in, ordered messages out.

use super::send_buffer::WINDOW_BYTES;
use crate::{
    Game,
    wire::{Fault, MAX_TRANSFER_BYTES, Message, Reader, RowReader, Segment},
};
use std::collections::VecDeque;

#[derive(Default)]
pub(crate) struct ReceiveBuffer {
    /// Bytes in order. Those before `read` have been handed out.
    ready: Vec<u8>,
    read: usize,
    /// The offset of the first byte that has not arrived.
    next: u64,
    /// The bytes from `next` on, with gaps.
    early: VecDeque<Option<u8>>,
}

impl ReceiveBuffer {
    /// An inbox that holds just these messages.
    pub(crate) fn holding(ready: Vec<u8>) -> Self {
        Self { ready, ..Self::default() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.read == self.ready.len()
    }

    pub(super) fn has_room_for(&self, segment: &Segment<'_>) -> bool {
        segment.offset + segment.bytes.len() as u64 <= self.next + WINDOW_BYTES as u64
            && self.ready.len() - self.read <= MAX_TRANSFER_BYTES + WINDOW_BYTES
    }

    pub(super) fn insert(&mut self, segment: &Segment<'_>) {
        let known = self.next.saturating_sub(segment.offset).min(segment.bytes.len() as u64);
        let (gap, fresh) =
            (segment.offset.saturating_sub(self.next), &segment.bytes[known as usize..]);
        if self.read * 2 >= self.ready.len() {
            self.ready.drain(..self.read);
            self.ready.shrink_to(1024.max(2 * self.ready.len()));
            self.read = 0;
        }
        let span = gap as usize..gap as usize + fresh.len();
        self.early.resize(self.early.len().max(span.end), None);
        self.early.range_mut(span).zip(fresh).for_each(|(slot, &byte)| *slot = Some(byte));
        while let Some(byte) = self.early.pop_front_if(|slot| slot.is_some()) {
            self.ready.extend(byte);
            self.next += 1;
        }
    }

    /// The next message, once all of it is here. See [`Message::read`].
    pub(crate) fn next<G: Game>(
        &mut self,
        rows: &RowReader<G>,
        limit: usize,
    ) -> Result<Option<Message<'_, G>>, Fault> {
        let mut reader = Reader(&self.ready[self.read..]);
        match Message::read(&mut reader, rows, limit) {
            Ok(message) => {
                self.read = self.ready.len() - reader.0.len();
                Ok(Some(message))
            }
            Err(Fault::Incomplete) => Ok(None),
            Err(fault) => Err(fault),
        }
    }
}
