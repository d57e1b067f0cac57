//! A world with an arena of its own.

use super::World;
use crate::{
    foundation::{Error, Simd},
    interface::{settings::Settings, space::Space},
    state::Physics,
};
use fp_arena::{Arena, SavedWorld};

impl<const D: usize, S: Space<D>> World<D, S> {
    /// An empty world.
    pub fn new(settings: Settings<D, S>) -> Result<Self, Error> {
        let mut state = Arena::new();
        Ok(Self { physics: Physics::install(&mut state, settings)?, state })
    }

    /// The world in a file that `SavedWorld::new(&world)` made.
    pub fn load(saved: &SavedWorld) -> Result<Self, Error> {
        let mut world = Self::default();
        world.state.load(saved)?;
        Ok(world)
    }

    /// Chooses the instruction set for this world's steps. It changes no result.
    pub fn set_simd(&mut self, simd: Simd) -> Result<(), Error> {
        self.physics.with_simd(simd).map(|physics| self.physics = physics)
    }

    /// Chooses the number of threads for this world's steps: see [`Physics::with_threads`].
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        self.physics.with_threads(threads).map(|physics| self.physics = physics)
    }

    /// Gives up the arena.
    pub fn into_arena(self) -> Arena {
        self.state
    }
}

impl<const D: usize, S: Space<D>> Default for World<D, S> {
    fn default() -> Self {
        Self::new(Settings::default()).expect("the default settings fit an empty arena")
    }
}
