//! Rows of turns, each coded as its changes from the one before.

use super::{Fault, Message, Script};
use crate::{
    Game, MAX_TICKS,
    turn::{Seats, Turn},
};

/// Remembers the row that the reader has.
pub(crate) struct RowWriter<G: Game> {
    row: Vec<Turn<G>>,
}

impl<G: Game> RowWriter<G> {
    pub(crate) fn new(players: usize) -> Self {
        Self { row: Turn::blank_row(players) }
    }

    /// Writes the changes of one seat. [`Script::tick`] closes the row.
    pub(crate) fn turn(&mut self, seat: usize, turn: Turn<G>, out: &mut Script) {
        out.change(seat, &self.row[seat], &turn);
        self.row[seat] = Turn { command: None, ..turn };
    }

    /// Writes the changes of every seat. [`Script::tick`] closes the row.
    pub(crate) fn changes(&mut self, row: &[Turn<G>], out: &mut Script) {
        row.iter().enumerate().for_each(|(seat, &turn)| self.turn(seat, turn, out));
    }

    /// Brings a reader with a blank row up to this writer's.
    pub(crate) fn introduce(&self, out: &mut Script) {
        Self::new(self.row.len()).changes(&self.row, out);
    }
}

/// Follows a [`RowWriter`] that may speak for some seats only.
pub(crate) struct RowReader<G: Game> {
    pub(crate) row: Vec<Turn<G>>,
    /// The tick of the next row.
    pub(crate) tick: u32,
    seats: Seats,
}

impl<G: Game> RowReader<G> {
    pub(crate) fn new(players: usize, seats: Seats) -> Self {
        Self { row: Turn::blank_row(players), tick: 0, seats }
    }

    /// Follows a message about rows, and calls `on_row` for each tick that it completes. Any other
    /// message is a fault.
    pub(crate) fn apply(
        &mut self,
        message: Message<'_, G>,
        mut on_row: impl FnMut(u32, &[Turn<G>]) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        match message {
            Message::Input { seat, input } => self.turn(seat)?.input = input,
            Message::Status { seat, status } => self.turn(seat)?.status = status,
            Message::Command { seat, command } => self.turn(seat)?.command = Some(command),
            Message::Skip(tick) => {
                Fault::unless(tick >= self.tick, "a skip goes back in time")?;
                self.tick = tick;
            }
            Message::Ticks(count) => {
                Fault::unless(self.tick + count <= MAX_TICKS, "a tick is past the limit")?;
                for _ in 0..count {
                    on_row(self.tick, &self.row)?;
                    self.row.iter_mut().for_each(|turn| turn.command = None);
                    self.tick += 1;
                }
            }
            _ => return Err(Fault::Invalid("a message is not one for this peer to send")),
        }
        Ok(())
    }

    fn turn(&mut self, seat: usize) -> Result<&mut Turn<G>, Fault> {
        Fault::unless(self.seats.contains(seat), "a peer spoke for a seat that is not its own")?;
        Ok(&mut self.row[seat])
    }
}
