//! One seat's inputs, as they reach the authority.

use crate::{
    Error, Game, HORIZON, MAX_WAITING_COMMANDS, SeatStatus,
    error::check_range,
    seat_input::{SeatInput, Source},
    wire::Fault,
};
use std::collections::VecDeque;

pub(super) struct Seat<G: Game> {
    /// The latest input that is due, and its tick.
    latest: (G::Input, u32),
    status: SeatStatus,
    /// Its player says that the match is over, and so sends no more inputs.
    pub(super) has_ended: bool,
    /// Inputs that are not due yet, by rising tick.
    early: VecDeque<(u32, SeatInput<G>)>,
    /// Commands that are due. A late one takes the next free tick.
    commands: VecDeque<(G::Command, Source)>,
}

impl<G: Game> Seat<G> {
    pub(super) fn new(status: SeatStatus) -> Self {
        let latest = (SeatInput::<G>::idle(status).input, 0);
        Self { latest, status, has_ended: false, early: VecDeque::new(), commands: VecDeque::new() }
    }

    /// Clears the seat for tick 0, but for what the authority has to say about it.
    pub(super) fn start_playing(&mut self) {
        self.commands.retain(|command| command.1 == Source::Authority);
        *self = Self {
            commands: core::mem::take(&mut self.commands),
            ..Self::new(SeatStatus::Playing)
        };
    }

    pub(super) fn vacate(&mut self) {
        if self.status == SeatStatus::Playing {
            self.status = SeatStatus::Disconnected;
        }
        self.early.clear();
    }

    /// Whether a lockstep match must wait for this seat's next input.
    pub(super) fn is_awaited(&self) -> bool {
        self.status == SeatStatus::Playing && self.early.is_empty() && !self.has_ended
    }

    /// Takes in the input of `tick`, while the next row is that of `next`.
    pub(super) fn offer(
        &mut self,
        tick: u32,
        seat_input: SeatInput<G>,
        next: u32,
    ) -> Result<(), Fault> {
        Fault::unless(tick < next + HORIZON, "a tick is too far ahead")?;
        Fault::unless(self.commands.len() < HORIZON as usize, "too many commands are late")?;
        self.has_ended = false;
        if tick < next {
            self.accept(tick, seat_input);
        } else {
            self.early.push_back((tick, seat_input));
        }
        Ok(())
    }

    /// Queues a command of the authority's, before the player's own.
    pub(super) fn command(&mut self, command: G::Command) -> Result<(), Error> {
        let waiting = self.commands.iter().take_while(|it| it.1 == Source::Authority).count();
        check_range("the number of waiting commands", waiting + 1, 0..=MAX_WAITING_COMMANDS)?;
        self.commands.insert(waiting, (command, Source::Authority));
        Ok(())
    }

    fn accept(&mut self, tick: u32, seat_input: SeatInput<G>) {
        (self.latest, self.status) = ((seat_input.input, tick), SeatStatus::Playing);
        self.commands.extend(seat_input.command);
    }

    /// The input of `tick`, and whether it had to be filled in.
    pub(super) fn take(&mut self, tick: u32) -> (SeatInput<G>, bool) {
        let on_time = self.early.pop_front_if(|(due, _)| *due == tick);
        on_time.inspect(|&(_, seat_input)| self.accept(tick, seat_input));
        let is_replaced = on_time.is_none() && self.status == SeatStatus::Playing;
        let input = match on_time {
            Some((_, seat_input)) => seat_input.input,
            None if is_replaced => G::predict(self.latest.0, (tick - self.latest.1).max(1)),
            None => SeatInput::<G>::idle(self.status).input,
        };
        (
            SeatInput { input, status: self.status, command: self.commands.pop_front() },
            is_replaced && !self.has_ended,
        )
    }
}
