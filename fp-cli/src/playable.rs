//! What the commands need to know of a game.

use crate::{
    Options, Outcome,
    commands::{join, play, replay, serve},
};
use anyhow::{Result, anyhow};
use fp_arena::Resources;
use fp_rollback::{Game, Replay, Session, Settings, Setup};
use std::ops::ControlFlow;

/// A screen and controls for `join`.
pub trait Frontend<G: Game> {
    /// The input for one tick.
    fn input(&mut self) -> G::Input;

    /// Draws a frame and reads the controls. It breaks if the player leaves.
    fn frame(&mut self, session: &Session<G>) -> Result<ControlFlow<()>>;
}

type Open<G> = fn() -> Result<Box<dyn Frontend<G>>>;

/// A game, and how the commands start it.
pub struct Playable<G: Game> {
    setup: Setup<G::Config>,
    pub(crate) resources: Resources,
    with_bodies: fn(u32) -> Option<G::Config>,
    pub(crate) frontend: Option<Open<G>>,
}

impl<G: Game> Playable<G> {
    /// `setup` gives the usual number of seats, the configuration and the tick rate. The seed and
    /// the length come from the command line.
    pub fn new(setup: Setup<G::Config>) -> Self {
        Self { setup, resources: Resources::new(), with_bodies: |_| None, frontend: None }
    }

    /// Sets the loaded maps and tuning that [`Game::start`] may take.
    #[must_use]
    pub fn with_resources(self, resources: Resources) -> Self {
        Self { resources, ..self }
    }

    /// Lets `--bodies N` choose the configuration, to try the game at several sizes.
    #[must_use]
    pub fn with_bodies(self, config: fn(u32) -> Option<G::Config>) -> Self {
        Self { with_bodies: config, ..self }
    }

    /// Lets a person play with `join`.
    #[doc(hidden)]
    #[must_use]
    pub fn with_frontend(self, open: Open<G>) -> Self {
        Self { frontend: Some(open), ..self }
    }

    pub(crate) fn setup(
        &self,
        players: Option<u8>,
        bodies: Option<u32>,
    ) -> Result<Setup<G::Config>> {
        let mut setup = self.setup;
        setup.players = players.map_or(setup.players, usize::from);
        if let Some(bodies) = bodies {
            let config = (self.with_bodies)(bodies);
            setup.config = config.ok_or_else(|| anyhow!("{} takes no --bodies", G::NAME))?;
        }
        Ok(setup)
    }

    pub(crate) fn settings(&self) -> Settings {
        Settings::default().with_resources(self.resources.clone())
    }
}

/// A [`Playable`] of any game.
pub(crate) trait AnyGame {
    fn name(&self) -> &'static str;
    fn play(&self, arguments: &play::Arguments, options: &Options) -> Result<Outcome>;
    fn watch(
        &self,
        replay: &Replay,
        seek: Option<u32>,
    ) -> Result<replay::Reached, fp_rollback::Error>;
    fn serve(
        &self,
        arguments: serve::Arguments,
        program: &str,
        options: &Options,
    ) -> Result<Outcome>;
    fn join(&self, arguments: join::Arguments, options: &Options) -> Result<Outcome>;
}

impl<G: Game> AnyGame for Playable<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn play(&self, arguments: &play::Arguments, options: &Options) -> Result<Outcome> {
        play::run(self, arguments, options)
    }

    fn watch(
        &self,
        replay: &Replay,
        seek: Option<u32>,
    ) -> Result<replay::Reached, fp_rollback::Error> {
        replay::watch(self, replay, seek)
    }

    fn serve(
        &self,
        arguments: serve::Arguments,
        program: &str,
        options: &Options,
    ) -> Result<Outcome> {
        serve::run(self, arguments, program, options)
    }

    fn join(&self, arguments: join::Arguments, options: &Options) -> Result<Outcome> {
        join::run(self, arguments, options)
    }
}
