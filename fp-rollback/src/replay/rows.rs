//! Reading recorded rows. The tags are those of the connection's messages when the format was
//! made, and the values have the recording build's types, so the connection's reader cannot serve.

use super::types::{damaged, unplayable};
use crate::{
    Error, Game, SeatStatus, Types,
    seat_input::{SeatInput, Source},
    wire::{Fault, Reader, RowFormat, command},
};

/// A seat and its status.
const STATUS: u8 = 1;
/// A seat and its command.
const COMMAND: u8 = 2;
const AUTHORITY_COMMAND: u8 = 0x20;
/// Plus the seat. For each eight bytes: a mask of those that changed, then their new values.
const INPUT: u8 = 0x40;
/// Plus the count less one: the row stands for that many ticks, and its commands for the first.
const TICKS: u8 = 0x80;

const STATUSES: [SeatStatus; 3] =
    [SeatStatus::Playing, SeatStatus::Vacant, SeatStatus::Disconnected];

/// Decodes a record of `count` rows end to end, from the recorded `types` to those of `ours`.
pub(super) fn read<G: Game>(
    bytes: &[u8],
    count: u32,
    types: &Types,
    ours: &RowFormat,
) -> Result<Vec<SeatInput<G>>, Error> {
    let (players, ours) = (ours.players, ours.types());
    let input_of =
        |bytes: &[u8]| types.input.convert(&ours.input, "input", bytes).map_err(unplayable);
    let blank = SeatInput {
        input: input_of(types.input.initial())?,
        ..SeatInput::idle(SeatStatus::Playing)
    };
    let (mut row, mut inputs) =
        (vec![blank; players], vec![types.input.initial().to_vec(); players]);
    let (mut reader, mut rows, total) = (Reader(bytes), Vec::new(), count as usize * players);
    let seat = |seat: Result<u8, Fault>| {
        let seat = usize::from(seat.map_err(damaged)?);
        if seat < players { Ok(seat) } else { Err(damaged("a seat does not exist")) }
    };
    while let Ok(tag) = reader.u8() {
        match tag {
            TICKS.. => {
                for _ in TICKS..=tag {
                    rows.extend_from_slice(&row);
                    row.iter_mut().for_each(|seat| seat.command = None);
                }
                Fault::unless(rows.len() <= total, "a record has too many rows")
                    .map_err(damaged)?;
            }
            INPUT.. => {
                let seat = seat(Ok(tag - INPUT))?;
                read_changed_bytes(&mut reader, &mut inputs[seat]).map_err(damaged)?;
                row[seat].input = input_of(&inputs[seat])?;
            }
            STATUS => {
                let seat = seat(reader.u8())?;
                let status = STATUSES.get(usize::from(reader.u8().map_err(damaged)?));
                row[seat].status = *status.ok_or_else(|| damaged("a status is unknown"))?;
            }
            COMMAND | AUTHORITY_COMMAND => {
                let seat = seat(reader.u8())?;
                let mut bytes = types.command.initial().to_vec();
                command::read(&mut reader, &mut bytes).map_err(damaged)?;
                let command = types.command.convert(&ours.command, "command", &bytes);
                let command = command.map_err(unplayable)?;
                let source = if tag == COMMAND { Source::Player } else { Source::Authority };
                row[seat].command = Some((command, source));
            }
            _ => return Err(damaged("a message is of an unknown kind")),
        }
    }
    if rows.len() == total { Ok(rows) } else { Err(damaged("a record lacks rows")) }
}

fn read_changed_bytes(reader: &mut Reader<'_>, bytes: &mut [u8]) -> Result<(), Fault> {
    for group in bytes.chunks_mut(8) {
        let mask = reader.u8()?;
        for (_, byte) in group.iter_mut().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1) {
            *byte = reader.u8()?;
        }
    }
    Ok(())
}
