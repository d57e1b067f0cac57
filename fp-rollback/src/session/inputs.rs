//! Every seat's inputs: known, sent, or guessed.

use crate::{
    Game, SeatStatus,
    seat_input::{InputQueue, SeatInput},
};

/// How many confirmed ticks are kept. No peer of a mesh can be further behind, as its inputs run at
/// most the longest prediction and delay past its own confirmed tick.
const KEPT_TICKS: u32 = 256;

pub(super) struct Inputs<G: Game> {
    /// By seat, the inputs that nothing can change.
    pub(super) certain: Vec<InputQueue<G>>,
    /// By seat, a client's own inputs, which the authority may yet replace.
    pub(super) proposed: Vec<InputQueue<G>>,
}

impl<G: Game> Inputs<G> {
    pub(super) fn new(players: usize) -> Self {
        let queues = || (0..players).map(|_| InputQueue::starting_at(0)).collect();
        Self { certain: queues(), proposed: queues() }
    }

    /// The first tick for which some seat's input is not certain.
    pub(super) fn certain_end(&self) -> u32 {
        self.certain.iter().map(InputQueue::end).min().unwrap_or(0)
    }

    /// The best that is known of `tick`, seat by seat.
    pub(super) fn row(&self, tick: u32) -> impl Iterator<Item = SeatInput<G>> {
        self.certain.iter().zip(&self.proposed).map(move |(certain, proposed)| {
            let guess = || certain.last().predicted((tick + 1).saturating_sub(certain.end()));
            certain.get(tick).or_else(|| proposed.get(tick)).unwrap_or_else(guess)
        })
    }

    /// Makes it certain that a seat is empty, up to `end`.
    pub(super) fn abandon(&mut self, seat: usize, end: u32) {
        let queue = &mut self.certain[seat];
        (queue.end()..end).for_each(|_| queue.push(SeatInput::idle(SeatStatus::Disconnected)));
    }

    pub(super) fn forget(&mut self, confirmed: u32) {
        let oldest = confirmed.saturating_sub(KEPT_TICKS);
        self.certain.iter_mut().for_each(|queue| queue.forget_before(oldest));
        self.proposed.iter_mut().for_each(|queue| queue.forget_before(confirmed));
    }
}
