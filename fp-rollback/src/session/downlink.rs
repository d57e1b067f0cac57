//! What a client reads from its authority: rows, states and the ending.

use super::common::Common;
use crate::{
    CloseReason, Desync, Ending, Event, Game, HORIZON, PeerId,
    link::ReceiveBuffer,
    wire::{Fault, MAX_TRANSFER_BYTES, Message, RowFormat, RowReader, decompress},
};
use std::collections::VecDeque;

/// The most reliable transfers that wait for their place in the stream.
const MAX_QUEUED_TRANSFERS: usize = 4;

/// What the authority has said about the end of the match.
pub(super) struct EndState<G: Game> {
    pub(super) ending: Option<Ending<G::Outcome>>,
    /// Whether this client's own ending has been sent since the last state came in.
    pub(super) is_reported: bool,
    /// Whether a relay has found this client's state wrong. It cannot repair it.
    pub(super) is_beyond_repair: bool,
}

pub(super) struct Downlink<G: Game> {
    pub(super) end: EndState<G>,
    reader: RowReader<G>,
    /// The messages of a transfer, which come before the rest of the stream.
    unpacked: ReceiveBuffer,
    transfers: VecDeque<Vec<u8>>,
    awaits_transfer: bool,
}

fn unpack(compressed: &[u8]) -> Result<ReceiveBuffer, Fault> {
    decompress(compressed, MAX_TRANSFER_BYTES).map(ReceiveBuffer::holding)
}

impl<G: Game> Downlink<G> {
    pub(super) fn new(format: &RowFormat) -> Self {
        Self {
            end: EndState { ending: None, is_reported: false, is_beyond_repair: false },
            reader: RowReader::of_authority(format),
            unpacked: ReceiveBuffer::default(),
            transfers: VecDeque::new(),
            awaits_transfer: false,
        }
    }

    /// Keeps a reliable transfer, unless it is over a limit.
    pub(super) fn accept_transfer(&mut self, bytes: &[u8]) -> bool {
        let fits = self.transfers.len() < MAX_QUEUED_TRANSFERS && bytes.len() <= MAX_TRANSFER_BYTES;
        self.transfers.extend(fits.then(|| bytes.to_vec()));
        fits
    }

    /// Reads as far as the simulation can use, so that a long history stays in its compact form.
    pub(super) fn read(
        &mut self,
        common: &mut Common<G>,
        receive_buffer: &mut ReceiveBuffer,
    ) -> Result<(), CloseReason> {
        while self.reader.tick < common.timeline.confirmed + HORIZON
            || common.timeline.ending.is_some()
        {
            if self.awaits_transfer {
                let Some(transfer) = self.transfers.pop_front() else { break };
                (self.unpacked, self.awaits_transfer) = (unpack(&transfer)?, false);
            }
            let is_nested = !self.unpacked.is_empty();
            let source = if is_nested { &mut self.unpacked } else { &mut *receive_buffer };
            match source.next(&self.reader, MAX_TRANSFER_BYTES)? {
                None if is_nested => return Err(Fault::Incomplete.into()),
                None => {
                    self.unpacked = ReceiveBuffer::default();
                    break;
                }
                Some(Message::Transfer(bytes)) if !is_nested => self.unpacked = unpack(bytes)?,
                Some(Message::ReliableTransfer) if !is_nested => self.awaits_transfer = true,
                Some(Message::State { tick, is_repair, bytes, assets }) => {
                    load(common, tick, is_repair, bytes, assets)?;
                    (self.reader.tick, self.end.is_reported) = (tick, false);
                }
                Some(Message::Ended(ending)) => self.end.ending = Some(ending),
                Some(Message::Desync(tick)) => {
                    self.end.is_beyond_repair = true;
                    common.report_desync(tick, PeerId::AUTHORITY);
                }
                Some(message) => self.reader.apply(message, |tick, row| {
                    let timeline = &mut common.timeline;
                    let end = timeline.inputs.certain_end();
                    // After a reconnection, a relay starts again from tick 0.
                    if tick >= end && timeline.ending.is_none() {
                        Fault::unless(tick == end, "a tick is missing")?;
                        let queues = timeline.inputs.certain.iter_mut();
                        queues.zip(row).for_each(|(queue, &seat_input)| queue.push(seat_input));
                    }
                    Ok(())
                })?,
            }
        }
        Ok(())
    }
}

fn load<G: Game>(
    common: &mut Common<G>,
    tick: u32,
    is_repair: bool,
    bytes: &[u8],
    assets: &[u8],
) -> Result<(), CloseReason> {
    let timeline = &mut common.timeline;
    Fault::unless(tick >= timeline.confirmed, "a state is older than the confirmed one")?;
    // Simulate to the same tick first, so that the two states can be compared.
    timeline.advance(tick.min(timeline.inputs.certain_end()));
    let is_comparable = is_repair && timeline.confirmed == tick;
    let ours = is_comparable.then(|| timeline.confirmed_state().clone());
    let refused = |error| CloseReason::Protocol(format!("a state was refused: {error}"));
    timeline.load(tick, bytes, assets).map_err(refused)?;
    if is_repair {
        let theirs = Some(timeline.confirmed_state().clone());
        let desync = Desync::new(&timeline.world.game, tick, PeerId::AUTHORITY, [ours, theirs]);
        common.emit(Event::Desync(Box::new(desync)));
    }
    Ok(())
}
