//! Every seat's turns: known, sent, or guessed.

use crate::{
    Game, SeatStatus,
    turn::{Track, Turn},
};

/// How many confirmed ticks are kept. No peer of a mesh can be further behind, as its inputs run at
/// most the longest prediction and delay past its own confirmed tick.
const KEPT_TICKS: u32 = 256;

pub(super) struct Turns<G: Game> {
    /// By seat, the turns that nothing can change.
    pub(super) certain: Vec<Track<G>>,
    /// By seat, a client's own turns, which the authority may yet replace.
    pub(super) proposed: Vec<Track<G>>,
}

impl<G: Game> Turns<G> {
    pub(super) fn new(players: usize) -> Self {
        let tracks = || (0..players).map(|_| Track::starting_at(0)).collect();
        Self { certain: tracks(), proposed: tracks() }
    }

    /// The first tick for which some seat's turn is not certain.
    pub(super) fn certain_end(&self) -> u32 {
        self.certain.iter().map(Track::end).min().unwrap_or(0)
    }

    /// The best that is known of `tick`, seat by seat.
    pub(super) fn row(&self, tick: u32) -> impl Iterator<Item = Turn<G>> {
        self.certain.iter().zip(&self.proposed).map(move |(certain, proposed)| {
            let guess = || certain.last().predicted((tick + 1).saturating_sub(certain.end()));
            certain.get(tick).or_else(|| proposed.get(tick)).unwrap_or_else(guess)
        })
    }

    /// Makes it certain that a seat is empty, up to `end`.
    pub(super) fn abandon(&mut self, seat: usize, end: u32) {
        let track = &mut self.certain[seat];
        (track.end()..end).for_each(|_| track.push(Turn::idle(SeatStatus::Disconnected)));
    }

    pub(super) fn forget(&mut self, confirmed: u32) {
        let oldest = confirmed.saturating_sub(KEPT_TICKS);
        self.certain.iter_mut().for_each(|track| track.forget_before(oldest));
        self.proposed.iter_mut().for_each(|track| track.forget_before(confirmed));
    }
}
