//! Choosing a sample by name, for tools that run any of them.

use crate::{Dodgeball, Fighter, Joyride, Shove};
use fp_rollback::Game;

/// The [name](Game::NAME) of each sample. The first is the demo game.
pub const NAMES: &[&str] = &[Shove::NAME, Fighter::NAME, Dodgeball::NAME, Joyride::NAME];

/// A game that a tool can start without knowing it.
pub trait Sample: Game {
    /// The usual number of seats.
    const PLAYERS: usize;

    /// The configuration with this many loose bodies, or `None` if the game has no such choice.
    fn with_bodies(bodies: u32) -> Option<Self::Config> {
        let _ = bodies;
        None
    }
}

/// Code that runs on whichever sample is chosen.
pub trait Visitor {
    /// What it returns.
    type Output;

    /// Runs it.
    fn visit<G: Sample>(self) -> Self::Output;
}

/// Runs `visitor` on the sample of this name, if there is one.
pub fn visit<V: Visitor>(name: &str, visitor: V) -> Option<V::Output> {
    match name {
        Shove::NAME => Some(visitor.visit::<Shove>()),
        Fighter::NAME => Some(visitor.visit::<Fighter>()),
        Dodgeball::NAME => Some(visitor.visit::<Dodgeball>()),
        Joyride::NAME => Some(visitor.visit::<Joyride>()),
        _ => None,
    }
}
