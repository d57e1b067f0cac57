//! Choosing a sample by name, for tools that run any of them.

use crate::{Dodgeball, Fighter, Shove};
use fp_physics2d::Simd;
use fp_rollback::Game;
use std::{cell::Cell, sync::OnceLock};

/// The [name](Game::NAME) of each sample. The first is the demo game.
pub const NAMES: &[&str] = &[Shove::NAME, Fighter::NAME, Dodgeball::NAME];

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
        _ => None,
    }
}

static DEFAULTS: OnceLock<(Simd, usize)> = OnceLock::new();

/// Chooses the instruction set and the number of threads for every sample that this process starts.
/// Only the first call counts.
pub fn set_defaults(simd: Simd, threads: usize) {
    DEFAULTS.get_or_init(|| (simd, threads));
}

thread_local! {
    /// It cannot be part of a game's configuration, which all peers must share.
    static SIMD: Cell<Option<Simd>> = const { Cell::new(None) };
}

/// Makes the samples that `run` starts on this thread use an instruction set other than the default.
pub fn with_simd<R>(simd: Simd, run: impl FnOnce() -> R) -> R {
    let outer = SIMD.replace(Some(simd));
    let result = run();
    SIMD.set(outer);
    result
}

pub(crate) fn simd() -> Simd {
    SIMD.get().or(DEFAULTS.get().map(|defaults| defaults.0)).unwrap_or_default()
}

pub(crate) fn threads() -> usize {
    DEFAULTS.get().map_or(1, |defaults| defaults.1)
}
