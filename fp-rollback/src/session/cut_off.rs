//! How the peers of a mesh agree on the last turn of one that is gone.
//!
//! A peer that drops a seat stops listening to it, and sends the others the set of all dropped
//! seats with its last turns of each. They drop the same seats and do likewise. Once every
//! remaining peer has announced the same set, each holds the longest run of turns that any had, so
//! all cut the seat off at the same tick. If another peer fails meanwhile, the set grows and the
//! round starts again.

use super::turns::Turns;
use crate::{
    Game, HORIZON,
    turn::Seats,
    wire::{Fault, Message, Put, Reader, RowReader, RowWriter, Script},
};

/// More than the tails of 63 seats can take.
pub(super) const MAX_BYTES: usize = 16 << 20;

/// The turns that are still kept of each seat.
pub(super) fn tails<G: Game>(turns: &Turns<G>, seats: Seats) -> Vec<u8> {
    let mut bytes = Vec::new();
    for seat in seats.iter() {
        let track = &turns.certain[seat];
        let (mut writer, mut script) = (RowWriter::new(turns.certain.len()), Script::default());
        script.skip(track.first());
        for turn in (track.first()..).map_while(|tick| track.get(tick)) {
            writer.turn(seat, turn, &mut script);
            script.tick();
        }
        bytes.put_blob(script.bytes());
    }
    bytes
}

/// Adds the turns of another peer's [`tails`] that are missing here.
pub(super) fn merge_tails<G: Game>(
    turns: &mut Turns<G>,
    seats: Seats,
    bytes: &[u8],
) -> Result<(), Fault> {
    let (mut tails, horizon) = (Reader(bytes), turns.certain_end() + HORIZON);
    for seat in seats.iter() {
        let mut tail = Reader(tails.blob(MAX_BYTES)?);
        let mut rows = RowReader::<G>::new(turns.certain.len(), Seats(1 << seat));
        let track = &mut turns.certain[seat];
        while !tail.is_empty() {
            let message = Message::read(&mut tail, &rows.row, 0)?;
            rows.apply(message, |tick, row| {
                Fault::unless(tick <= track.end() && tick < horizon, "a tail is out of range")?;
                if tick == track.end() {
                    track.push(row[seat]);
                }
                Ok(())
            })?;
        }
    }
    tails.finish()
}
