//! Rows of inputs, each coded as its changes from the one before.

use super::{Fault, Message, MessageBuffer};
use crate::{
    Game, MAX_TICKS,
    seat_input::{SeatInput, Seats, Source},
};

/// A delta encoder. It keeps the last row written, which is the one that the reader has.
pub(crate) struct RowWriter<G: Game> {
    row: Vec<SeatInput<G>>,
}

impl<G: Game> RowWriter<G> {
    pub(crate) fn new(players: usize) -> Self {
        Self { row: SeatInput::blank_row(players) }
    }

    /// Writes the changes of one seat. [`MessageBuffer::tick`] closes the row.
    pub(crate) fn write(&mut self, seat: usize, seat_input: SeatInput<G>, out: &mut MessageBuffer) {
        out.change(seat, &self.row[seat], &seat_input);
        self.row[seat] = SeatInput { command: None, ..seat_input };
    }

    /// Writes the changes of every seat. [`MessageBuffer::tick`] closes the row.
    pub(crate) fn changes(&mut self, row: &[SeatInput<G>], out: &mut MessageBuffer) {
        row.iter().enumerate().for_each(|(seat, &seat_input)| self.write(seat, seat_input, out));
    }

    /// Writes the current row as a delta from a blank one, for a reader that starts here.
    pub(crate) fn write_baseline(&self, out: &mut MessageBuffer) {
        Self::new(self.row.len()).changes(&self.row, out);
    }
}

/// Follows a [`RowWriter`] that may speak for some seats only.
pub(crate) struct RowReader<G: Game> {
    pub(crate) row: Vec<SeatInput<G>>,
    /// The tick of the next row.
    pub(crate) tick: u32,
    seats: Seats,
    writer: Source,
}

impl<G: Game> RowReader<G> {
    pub(crate) fn new(players: usize, seats: Seats) -> Self {
        Self { row: SeatInput::blank_row(players), tick: 0, seats, writer: Source::Player }
    }

    /// Follows the authority, which speaks for every seat and for itself.
    pub(crate) fn of_authority(players: usize) -> Self {
        Self { writer: Source::Authority, ..Self::new(players, Seats::all(players)) }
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
        assert_eq!(follow(RowReader::of_authority(1)), Ok(()));
        let forged = follow(RowReader::new(1, Seats::all(1)));
        assert_eq!(forged, Err(Fault::Invalid("a player spoke for the authority")));
    }
}
