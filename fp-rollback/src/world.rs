//! A game with its arena.

use crate::{
    Declaration, Ending, Error, Game, Setup, Tick, game::Output, seat_input::SeatInput,
    wire::RowFormat,
};
use fp_arena::{Arena, Resources};
use std::sync::Arc;

/// The ticks between two searches for assets that the state no longer names.
const ASSET_SWEEP_INTERVAL: u32 = 16;

/// A started game, and how far it has been simulated.
pub(crate) struct World<G: Game> {
    pub(crate) game: G,
    pub(crate) arena: Arena,
    pub(crate) setup: Setup<G::Config>,
    pub(crate) tick: u32,
    pub(crate) format: RowFormat,
}

impl<G: Game> World<G> {
    pub(crate) fn start(setup: Setup<G::Config>, resources: &Resources) -> Result<Self, Error> {
        setup.validate()?;
        let declaration = Arc::new(Declaration::of::<G>(resources));
        declaration.validate()?;
        let mut arena = Arena::new();
        arena.set_resources(resources.clone());
        let game = G::start(&mut arena, &setup).map_err(Error::Start)?;
        // Peers do not compare resources, so a tick must not read them.
        arena.set_resources(Resources::new());
        arena.mark_starting_assets();
        let format = RowFormat { players: setup.players, declaration };
        Ok(Self { game, arena, setup, tick: 0, format })
    }

    pub(crate) fn step(&mut self, row: &[SeatInput<G>], output: &mut Output<G>) {
        output.events.clear();
        output.outcome = None;
        let mut tick = Tick { number: self.tick, setup: &self.setup, row, output };
        self.game.tick(&mut self.arena, &mut tick);
        self.tick += 1;
        if self.tick.is_multiple_of(ASSET_SWEEP_INTERVAL) {
            self.arena.drop_unused_assets();
        }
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
