//! Drives a game on the caller's own arena, with no session.

use crate::{Game, Prompt, SeatStatus, Setup, Tick, game::Output, seat_input::SeatInput};
use fp_arena::{Arena, View};
use fp_math::Rng;

/// What a [`tick`] produced besides the state.
#[non_exhaustive]
pub struct Ticked<G: Game> {
    /// Its events, predicted and confirmed alike, in the order in which they were emitted.
    pub events: Vec<G::Event>,
    /// The outcome, if the game finished.
    pub outcome: Option<G::Outcome>,
}

/// Runs tick `number` with one input for each seat, all of them playing.
pub fn tick<G: Game>(
    game: &G,
    arena: &mut Arena,
    setup: &Setup<G::Config>,
    number: u32,
    inputs: &[G::Input],
) -> Ticked<G> {
    let seat_input = |&input| SeatInput { input, status: SeatStatus::Playing, command: None };
    let row: smallvec::SmallVec<[_; 8]> = inputs.iter().map(seat_input).collect();
    let mut output = Output::default();
    game.tick(arena, &mut Tick { number, setup, row: &row, output: &mut output });
    let events = output.events.into_iter().map(|emitted| emitted.event).collect();
    Ticked { events, outcome: output.outcome }
}

/// Asks [`Game::bot`] for a seat's input.
pub fn bot<G: Game>(
    game: &G,
    view: View<'_>,
    seat: usize,
    tick: u32,
    previous: G::Input,
    rng: &mut Rng,
) -> G::Input {
    game.bot(&Prompt::new(game, view, seat, tick, previous), rng)
}
