//! How the peers of a mesh agree on the last input of one that is gone.
//!
//! A peer that drops a seat stops listening to it, and sends the others the set of all dropped
//! seats with its last inputs of each. They drop the same seats and do likewise. Once every
//! remaining peer has announced the same set, each holds the longest run of inputs that any had, so
//! all cut the seat off at the same tick. If another peer fails meanwhile, the set grows and the
//! round starts again.

use super::inputs::Inputs;
use crate::{
    Game, HORIZON,
    seat_input::Seats,
    wire::{Fault, Message, MessageBuffer, Put, Reader, RowFormat, RowReader, RowWriter},
};

/// More than the last inputs of 63 seats can take.
pub(super) const MAX_BYTES: usize = 16 << 20;

/// Encodes each seat's *tail*: those of its last inputs that are still kept.
pub(super) fn tails<G: Game>(format: &RowFormat, inputs: &Inputs<G>, seats: Seats) -> Vec<u8> {
    let mut bytes = Vec::new();
    for seat in seats.iter() {
        let queue = &inputs.certain[seat];
        let (mut writer, mut messages) = (RowWriter::new(format), MessageBuffer::default());
        messages.skip(queue.first());
        for seat_input in (queue.first()..).map_while(|tick| queue.get(tick)) {
            writer.write(seat, seat_input, &mut messages);
            messages.tick();
        }
        bytes.put_blob(messages.bytes());
    }
    bytes
}

/// Adds the inputs of another peer's [`tails`] that are missing here.
pub(super) fn merge_tails<G: Game>(
    format: &RowFormat,
    inputs: &mut Inputs<G>,
    seats: Seats,
    bytes: &[u8],
) -> Result<(), Fault> {
    let (mut tails, horizon) = (Reader(bytes), inputs.certain_end() + HORIZON);
    for seat in seats.iter() {
        let mut tail = Reader(tails.blob(MAX_BYTES)?);
        let mut rows = RowReader::<G>::new(format, Seats(1 << seat));
        let queue = &mut inputs.certain[seat];
        while !tail.is_empty() {
            let message = Message::read(&mut tail, &rows, 0)?;
            rows.apply(message, |tick, row| {
                Fault::unless(tick <= queue.end() && tick < horizon, "a tail is out of range")?;
                if tick == queue.end() {
                    queue.push(row[seat]);
                }
                Ok(())
            })?;
        }
    }
    tails.finish()
}
