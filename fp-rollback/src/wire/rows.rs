//! Rows of inputs, each coded as its changes from the one before.

use super::{Fault, Message, MessageBuffer};
use crate::{
    Game, MAX_TICKS,
    seat_input::{SeatInput, Seats},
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
}

impl<G: Game> RowReader<G> {
    pub(crate) fn new(players: usize, seats: Seats) -> Self {
        Self { row: SeatInput::blank_row(players), tick: 0, seats }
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
            Message::Command { seat, command } => self.seat_input(seat)?.command = Some(command),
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
