//! The messages of a connection's ordered stream.

use super::{Fault, Put, ReadTick, Reader, RowReader, command};
use crate::{
    Ending, Game, SeatStatus, Types,
    declaration::read_value,
    seat_input::{SeatInput, Seats, Source},
};
use fp_arena::{Arena, State, migration::ValueType};

const STATUS: u8 = 1;
const COMMAND: u8 = 2;
const SKIP: u8 = 3;
const HASH: u8 = 4;
const STATE: u8 = 5;
const TRANSFER: u8 = 6;
const RELIABLE_TRANSFER: u8 = 7;
const ENDED: u8 = 8;
const DESYNC: u8 = 9;
const DROPPED: u8 = 10;
const AUTHORITY_COMMAND: u8 = 0x20;
/// Plus the seat, 0 to 63.
const INPUT: u8 = 0x40;
/// Plus the count less one, 0 to 127.
const TICKS: u8 = 0x80;

/// The first five describe rows as changes to the row before, starting from a blank one.
pub(crate) enum Message<'a, G: Game> {
    /// The row stands for this many ticks. Its commands belong to the first.
    Ticks(u32),
    Input {
        seat: usize,
        input: G::Input,
    },
    Status {
        seat: usize,
        status: SeatStatus,
    },
    Command {
        seat: usize,
        command: G::Command,
        source: Source,
    },
    /// The next row is for this tick.
    Skip(u32),
    /// The hash of a confirmed state.
    Hash {
        tick: u32,
        hash: u64,
    },
    /// The authority's state, with the assets that it has gained since the start. The next row is for this tick.
    State {
        tick: u32,
        is_repair: bool,
        bytes: &'a [u8],
        assets: &'a [u8],
    },
    /// More messages, compressed.
    Transfer(&'a [u8]),
    /// Stands for a transfer that travels as a reliable packet.
    ReliableTransfer,
    Ended(Ending<G::Outcome>),
    /// A relay found the receiver's hash of this tick outside the majority.
    Desync(u32),
    /// A mesh peer has stopped listening to these seats, and passes on its last inputs of each.
    Dropped {
        seats: Seats,
        tails: &'a [u8],
    },
}

impl<'a, G: Game> Message<'a, G> {
    /// Reads one message. Inputs are relative to the row that `rows` has, and blobs at most `limit` bytes long.
    pub(crate) fn read(
        reader: &mut Reader<'a>,
        rows: &RowReader<G>,
        limit: usize,
    ) -> Result<Self, Fault> {
        let (row, types) = (&rows.row, rows.format.types());
        let seat = |seat: u8| {
            let seat = usize::from(seat);
            Fault::unless(seat < row.len(), "a seat does not exist").map(|()| seat)
        };
        Ok(match reader.u8()? {
            tag @ TICKS.. => Self::Ticks(u32::from(tag - TICKS) + 1),
            tag @ INPUT.. => {
                let seat = seat(tag - INPUT)?;
                Self::Input { seat, input: read_input(reader, &types.input, &row[seat].input)? }
            }
            STATUS => Self::Status { seat: seat(reader.u8()?)?, status: read_status(reader)? },
            tag @ (COMMAND | AUTHORITY_COMMAND) => {
                let source = if tag == COMMAND { Source::Player } else { Source::Authority };
                let (seat, mut bytes) = (seat(reader.u8()?)?, types.command.initial().to_vec());
                command::read(reader, &mut bytes)?;
                let command = read_value(&mut Reader(&bytes), &types.command)?;
                Self::Command { seat, command, source }
            }
            SKIP => Self::Skip(reader.tick()?),
            HASH => Self::Hash { tick: reader.tick()?, hash: reader.u64()? },
            STATE => {
                let (tick, is_repair) = (reader.tick()?, reader.state()?);
                Self::State {
                    tick,
                    is_repair,
                    bytes: reader.blob(limit)?,
                    assets: reader.blob(limit)?,
                }
            }
            TRANSFER => Self::Transfer(reader.blob(limit)?),
            RELIABLE_TRANSFER => Self::ReliableTransfer,
            ENDED => {
                let (tick, hash) = (reader.tick()?, reader.u64()?);
                let has_outcome: bool = reader.state()?;
                let outcome =
                    has_outcome.then(|| read_value(reader, &types.outcome)).transpose()?;
                Self::Ended(Ending { tick, hash, outcome })
            }
            DESYNC => Self::Desync(reader.tick()?),
            DROPPED => Self::Dropped { seats: Seats(reader.u64()?), tails: reader.blob(limit)? },
            _ => return Err(Fault::Invalid("a message is of an unknown kind")),
        })
    }
}

const STATUSES: [SeatStatus; 3] =
    [SeatStatus::Playing, SeatStatus::Vacant, SeatStatus::Disconnected];

fn read_status(reader: &mut Reader<'_>) -> Result<SeatStatus, Fault> {
    STATUSES.get(usize::from(reader.u8()?)).copied().ok_or(Fault::Invalid("a status is unknown"))
}

/// For each eight bytes of the input: a mask of those that changed, then their new values.
fn read_input<T: State>(
    reader: &mut Reader<'_>,
    declared: &ValueType,
    previous: &T,
) -> Result<T, Fault> {
    let mut buffer = [0; 64];
    let bytes = &mut buffer[..declared.size()];
    bytes.copy_from_slice(declared.bytes_of(previous));
    for group in bytes.chunks_mut(8) {
        let mask = reader.u8()?;
        for (_, byte) in group.iter_mut().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1) {
            *byte = reader.u8()?;
        }
    }
    read_value(&mut Reader(bytes), declared)
}

/// Messages being written.
#[derive(Clone, Default)]
pub(crate) struct MessageBuffer {
    bytes: Vec<u8>,
    /// Whether the last byte is a run length of ticks, which the next unchanged row can extend.
    is_counting: bool,
    /// The rows that were closed since it was cleared, without those appended.
    ticks: u32,
}

impl MessageBuffer {
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn ticks(&self) -> u32 {
        self.ticks
    }

    pub(crate) fn clear(&mut self) {
        self.ticks = 0;
        self.bytes.clear();
        self.is_counting = false;
    }

    fn begin(&mut self, tag: u8) -> &mut Vec<u8> {
        self.is_counting = false;
        self.bytes.push(tag);
        &mut self.bytes
    }

    /// Appends whole messages.
    pub(crate) fn append(&mut self, other: &Self) {
        self.is_counting &= other.bytes.is_empty();
        self.bytes.put(&other.bytes);
    }

    pub(crate) fn tick(&mut self) {
        match self.bytes.last_mut() {
            Some(count) if self.is_counting && *count < u8::MAX => *count += 1,
            _ => self.bytes.push(TICKS),
        }
        self.is_counting = true;
        self.ticks += 1;
    }

    /// Writes the delta from `old` to `new`.
    pub(crate) fn change<G: Game>(
        &mut self,
        types: &Types,
        seat: usize,
        old: &SeatInput<G>,
        new: &SeatInput<G>,
    ) {
        if new.input != old.input {
            let out = self.begin(INPUT + seat as u8);
            let [old, new] = [old, new].map(|it| types.input.bytes_of(&it.input).chunks(8));
            for (old, new) in old.zip(new) {
                let changed = || (0..new.len()).filter(|&at| old[at] != new[at]);
                out.push(changed().fold(0, |mask, at| mask | 1 << at));
                out.extend(changed().map(|at| new[at]));
            }
        }
        if new.status != old.status {
            let code = STATUSES.iter().position(|&status| status == new.status).unwrap_or(0);
            self.begin(STATUS).put(&[seat as u8, code as u8]);
        }
        if let Some((command, source)) = &new.command {
            let out =
                self.begin(if *source == Source::Player { COMMAND } else { AUTHORITY_COMMAND });
            out.push(seat as u8);
            command::write(out, types.command.bytes_of(command), types.command.initial());
        }
    }

    pub(crate) fn skip(&mut self, tick: u32) {
        self.begin(SKIP).put_varint(tick.into());
    }

    pub(crate) fn hash(&mut self, tick: u32, hash: u64) {
        let out = self.begin(HASH);
        out.put_varint(tick.into());
        out.put_u64(hash);
    }

    pub(crate) fn state(&mut self, tick: u32, is_repair: bool, arena: &Arena) {
        let out = self.begin(STATE);
        out.put_varint(tick.into());
        out.push(is_repair.into());
        out.put_blob(arena.state_bytes());
        out.put_blob(&arena.added_asset_bytes());
    }

    pub(crate) fn transfer(&mut self, compressed: &[u8]) {
        self.begin(TRANSFER).put_blob(compressed);
    }

    pub(crate) fn reliable_transfer(&mut self) {
        self.begin(RELIABLE_TRANSFER);
    }

    pub(crate) fn ended<O: State>(&mut self, types: &Types, ending: &Ending<O>) {
        let out = self.begin(ENDED);
        out.put_varint(ending.tick.into());
        out.put_u64(ending.hash);
        out.push(ending.outcome.is_some().into());
        if let Some(outcome) = &ending.outcome {
            out.put(types.outcome.bytes_of(outcome));
        }
    }

    pub(crate) fn desync(&mut self, tick: u32) {
        self.begin(DESYNC).put_varint(tick.into());
    }

    pub(crate) fn dropped(&mut self, seats: Seats, tails: &[u8]) {
        let out = self.begin(DROPPED);
        out.put_u64(seats.0);
        out.put_blob(tails);
    }
}
