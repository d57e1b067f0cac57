//! Rows of inputs, each coded as its changes from the one before.

use super::{Fault, Message, MessageBuffer};
use crate::{
    Declaration, Game, MAX_TICKS, Types,
    seat_input::{SeatInput, Seats, Source},
};
use std::sync::Arc;

/// What the two ends of a stream of rows agree on.
#[derive(Clone)]
pub(crate) struct RowFormat {
    pub(crate) players: usize,
    pub(crate) declaration: Arc<Declaration>,
}

impl RowFormat {
    pub(crate) fn types(&self) -> &Types {
        &self.declaration.types
    }
}

/// A delta encoder. It keeps the last row written, which is the one that the reader has.
pub(crate) struct RowWriter<G: Game> {
    pub(crate) format: RowFormat,
    row: Vec<SeatInput<G>>,
}

impl<G: Game> RowWriter<G> {
    pub(crate) fn new(format: &RowFormat) -> Self {
        Self { format: format.clone(), row: SeatInput::blank_row(format.players) }
    }

    /// Writes the changes of one seat. [`MessageBuffer::tick`] closes the row.
    pub(crate) fn write(&mut self, seat: usize, seat_input: SeatInput<G>, out: &mut MessageBuffer) {
        out.change(self.format.types(), seat, &self.row[seat], &seat_input);
        self.row[seat] = SeatInput { command: None, ..seat_input };
    }

    /// Writes the changes of every seat. [`MessageBuffer::tick`] closes the row.
    pub(crate) fn changes(&mut self, row: &[SeatInput<G>], out: &mut MessageBuffer) {
        row.iter().enumerate().for_each(|(seat, &seat_input)| self.write(seat, seat_input, out));
    }

    /// Writes the current row as a delta from a blank one, for a reader that starts here.
    pub(crate) fn write_baseline(&self, out: &mut MessageBuffer) {
        Self::new(&self.format).changes(&self.row, out);
    }
}

/// Follows a [`RowWriter`] that may speak for some seats only.
pub(crate) struct RowReader<G: Game> {
    pub(crate) format: RowFormat,
    pub(crate) row: Vec<SeatInput<G>>,
    /// The tick of the next row.
    pub(crate) tick: u32,
    seats: Seats,
    writer: Source,
}

impl<G: Game> RowReader<G> {
    pub(crate) fn new(format: &RowFormat, seats: Seats) -> Self {
        let row = SeatInput::blank_row(format.players);
        Self { format: format.clone(), row, tick: 0, seats, writer: Source::Player }
    }

    /// Follows the authority, which speaks for every seat and for itself.
    pub(crate) fn of_authority(format: &RowFormat) -> Self {
        Self { writer: Source::Authority, ..Self::new(format, Seats::all(format.players)) }
    }

    /// Follows a message about rows, and calls `on_row` for each tick that it completes. Any other
    /// message is a fault.
    pub(crate) fn apply(
        &mut self,
        message: Message<'_, G>,
        mut on_row: impl FnMut(u32, &[SeatInput<G>]) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        match message {
            Message::Input { seat, input } => self.seat_input(seat)?.input = input,
            Message::Status { seat, status } => self.seat_input(seat)?.status = status,
            Message::Command { seat, command, source } => {
                let is_own = source == Source::Player || self.writer == Source::Authority;
                Fault::unless(is_own, "a player spoke for the authority")?;
                self.seat_input(seat)?.command = Some((command, source));
            }
            Message::Skip(tick) => {
                Fault::unless(tick >= self.tick, "a skip goes back in time")?;
                self.tick = tick;
            }
            Message::Ticks(count) => {
                Fault::unless(self.tick + count <= MAX_TICKS, "a tick is past the limit")?;
                for _ in 0..count {
                    on_row(self.tick, &self.row)?;
                    self.row.iter_mut().for_each(|seat_input| seat_input.command = None);
                    self.tick += 1;
                }
            }
            _ => return Err(Fault::Invalid("a message is not one for this peer to send")),
        }
        Ok(())
    }

    fn seat_input(&mut self, seat: usize) -> Result<&mut SeatInput<G>, Fault> {
        Fault::unless(self.seats.contains(seat), "a peer spoke for a seat that is not its own")?;
        Ok(&mut self.row[seat])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Setup, StartError, Tick};
    use fp_arena::Arena;

    struct Idle;

    impl Game for Idle {
        const NAME: &'static str = "idle";
        type Input = ();
        type Config = ();
        type Command = u8;
        type Event = ();
        type Outcome = ();

        fn start(_: &mut Arena, _: &Setup<()>) -> Result<Self, StartError> {
            Ok(Self)
        }

        fn tick(&self, _: &mut Arena, _: &mut Tick<'_, Self>) {}
    }

    #[test]
    fn only_the_authority_gives_its_commands() {
        let follow = |mut reader: RowReader<Idle>| {
            let message = Message::Command { seat: 0, command: 1, source: Source::Authority };
            reader.apply(message, |_, _| Ok(()))
        };
        let declaration = Declaration::of::<Idle>(&Default::default()).into();
        let format = RowFormat { players: 1, declaration };
        assert_eq!(follow(RowReader::of_authority(&format)), Ok(()));
        let forged = follow(RowReader::new(&format, Seats::all(1)));
        assert_eq!(forged, Err(Fault::Invalid("a player spoke for the authority")));
    }
}
