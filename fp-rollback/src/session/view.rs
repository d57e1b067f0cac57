//! What a session offers for drawing.

use super::Session;
use crate::{Game, SeatStatus, clock::from_tick};
use fp_arena::{Snapshot, View};
use fp_math::Fp;

impl<G: Game> Session<G> {
    /// The game's handles, which read any of the views.
    pub fn game(&self) -> &G {
        &self.common.timeline.world.game
    }

    /// The latest state, which a rollback may change.
    pub fn predicted(&self) -> View<'_> {
        self.common.timeline.world.arena.view()
    }

    /// How many ticks the predicted state has been through.
    pub fn predicted_tick(&self) -> u32 {
        self.common.timeline.world.tick
    }

    /// The latest state that is certain.
    pub fn confirmed(&self) -> View<'_> {
        self.common.timeline.confirmed_state().view()
    }

    /// How many ticks the confirmed state has been through.
    pub fn confirmed_tick(&self) -> u32 {
        self.common.timeline.confirmed
    }

    /// A seat's status in the confirmed state, if there is such a seat.
    pub fn seat_status(&self, seat: usize) -> Option<SeatStatus> {
        self.common.timeline.statuses.get(seat).copied()
    }

    /// The state of a recent tick. Those from the confirmed to the predicted one are always kept.
    fn state_at(&self, tick: u32) -> Option<View<'_>> {
        self.common.timeline.state(tick).map(Snapshot::view)
    }

    /// The state one tick before the predicted one. Draw [`alpha`](Self::alpha) of the way from it.
    pub fn previous(&self) -> View<'_> {
        self.state_at(self.predicted_tick().saturating_sub(1)).unwrap_or(self.predicted())
    }

    /// How far the display is from the previous state to the predicted one, 0 to 1.
    pub fn alpha(&self) -> Fp {
        (self.common.position - from_tick(self.predicted_tick())).clamp(Fp::ZERO, Fp::ONE)
    }

    /// The moment that is drawn, in ticks: [`alpha`](Self::alpha) past the previous state.
    pub fn view_time(&self) -> Fp {
        (from_tick(self.predicted_tick()) + self.alpha() - Fp::ONE).max(Fp::ZERO)
    }

    /// If the last update corrected a prediction: one tick's state before and after that.
    pub fn correction(&self) -> Option<(View<'_>, View<'_>)> {
        let timeline = &self.common.timeline;
        Some((timeline.mispredicted.view(), self.state_at(timeline.corrected?)?))
    }
}
