//! What the commands need to know of a game.

use crate::{
    Keys, Options, Outcome,
    commands::{
        bench::study::{self, Source},
        join, play, replay, serve,
    },
    terminal::{Picture, Terminal},
};
use anyhow::{Result, anyhow};
use fp_arena::Resources;
use fp_rollback::{Event, Game, Replay, Session, Settings, Setup};
use std::ops::ControlFlow;

/// A screen and controls of your own for `join`, such as a window.
pub trait Frontend<G: Game> {
    /// The input for one tick.
    fn input(&mut self) -> G::Input;

    /// Draws a frame, reads the controls and gives any [commands](Session::command), 60 times a
    /// second. It breaks if the player leaves.
    fn frame(&mut self, session: &mut Session<G>) -> Result<ControlFlow<()>>;

    /// Is told of each of the session's events, before the frame.
    fn event(&mut self, _event: &Event<G::Event, G::Outcome>) {}
}

type Open<G> = fn() -> Result<Box<dyn Frontend<G>>>;

/// How a person plays with `join`.
pub(crate) enum Screen<G: Game> {
    Terminal(fn(&Keys) -> G::Input, Picture<G>),
    Own(Open<G>),
}

impl<G: Game> Screen<G> {
    pub(crate) fn open(&self) -> Result<Box<dyn Frontend<G>>> {
        match *self {
            Self::Terminal(controls, picture) => Ok(Box::new(Terminal::open(controls, picture)?)),
            Self::Own(open) => open(),
        }
    }
}

/// A game, and how the commands start it.
pub struct Playable<G: Game> {
    setup: Setup<G::Config>,
    pub(crate) resources: Resources,
    with_bodies: fn(u32) -> Option<G::Config>,
    pub(crate) screen: Option<Screen<G>>,
}

impl<G: Game> Playable<G> {
    /// `setup` gives the usual number of seats, the configuration and the tick rate. The seed and
    /// the length come from the command line.
    pub fn new(setup: Setup<G::Config>) -> Self {
        Self { setup, resources: Resources::new(), with_bodies: |_| None, screen: None }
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

    /// Lets a person play with `join` in a terminal. `controls` gives the input of a tick, and
    /// `picture` the lines of a frame, for a screen of so many columns and rows. Q leaves.
    #[must_use]
    pub fn with_terminal(
        self,
        controls: fn(&Keys) -> G::Input,
        picture: fn(&Session<G>, usize, usize) -> Vec<String>,
    ) -> Self {
        Self { screen: Some(Screen::Terminal(controls, picture)), ..self }
    }

    /// Lets a person play with `join` through a frontend, which is opened once there is a match.
    #[must_use]
    pub fn with_frontend(self, open: Open<G>) -> Self {
        Self { screen: Some(Screen::Own(open)), ..self }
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
    fn replay_source(&self, replay: Replay) -> Source;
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

    fn replay_source(&self, replay: Replay) -> Source {
        study::replay_source(self, replay)
    }
}
