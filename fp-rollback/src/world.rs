//! A game with its arena.

use crate::{
    Ending, Error, Game, Setup, Tick, error::check_range, game::Output, seat_input::SeatInput,
};
use fp_arena::{Arena, Resources};

/// A started game, and how far it has been simulated.
pub(crate) struct World<G: Game> {
    pub(crate) game: G,
    pub(crate) arena: Arena,
    pub(crate) setup: Setup<G::Config>,
    pub(crate) tick: u32,
}

impl<G: Game> World<G> {
    pub(crate) fn start(setup: Setup<G::Config>, resources: &Resources) -> Result<Self, Error> {
        setup.validate()?;
        check_range("the size of Game::NAME", G::NAME.len(), 0..=255)?;
        check_range("the size of Game::Input", size_of::<G::Input>(), 0..=64)?;
        check_range("the size of Game::Command", size_of::<G::Command>(), 0..=4096)?;
        check_range("the size of Game::Outcome", size_of::<G::Outcome>(), 0..=1024)?;
        let mut arena = Arena::new();
        arena.set_resources(resources.clone());
        let game = G::start(&mut arena, &setup).map_err(Error::Start)?;
        // Peers do not compare resources, so a tick must not read them.
        arena.set_resources(Resources::new());
        Ok(Self { game, arena, setup, tick: 0 })
    }

    pub(crate) fn step(&mut self, row: &[SeatInput<G>], output: &mut Output<G>) {
        output.events.clear();
        output.outcome = None;
        let mut tick = Tick { number: self.tick, setup: &self.setup, row, output };
        self.game.tick(&mut self.arena, &mut tick);
        self.tick += 1;
    }

    /// How the match ended, if the step that gave `output` was its last.
    pub(crate) fn ending(&self, output: &Output<G>) -> Option<Ending<G::Outcome>> {
        let is_over = output.outcome.is_some() || self.tick >= self.setup.ticks;
        is_over.then(|| Ending {
            tick: self.tick,
            hash: self.arena.hash(),
            outcome: output.outcome,
        })
    }
}
