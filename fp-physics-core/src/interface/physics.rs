//! Installing a world in an arena that it shares with the game.

use super::{settings::Settings, space::Space, world::World};
use crate::{
    foundation::{Error, MAX_THREADS, Simd, count_in, require},
    state::Physics,
};
use fp_arena::{Arena, AsView};

impl<const D: usize, S: Space<D>> Physics<D, S> {
    /// Installs an empty world. Its regions have plain names, such as `bodies` and `shapes`.
    pub fn install(arena: &mut Arena, settings: Settings<D, S>) -> Result<Self, Error> {
        Self::install_prefixed(arena, "", settings)
    }

    /// Installs an empty world whose regions' names start with `prefix`, so that an arena can hold
    /// several.
    pub fn install_prefixed(
        arena: &mut Arena,
        prefix: &str,
        settings: Settings<D, S>,
    ) -> Result<Self, Error> {
        (S::compiled().install)(arena, prefix, settings.to_record()?)
    }

    /// The same world, stepped with this instruction set. The default is the best that the CPU has
    /// and the arena's [`Cpu`](fp_arena::Cpu) allows.
    pub fn with_simd(self, simd: Simd) -> Result<Self, Error> {
        match simd.is_available() {
            true => Ok(Self { simd, ..self }),
            false => Err(Error::SimdUnavailable(simd.name().into())),
        }
    }

    /// The same world, stepped on up to this many threads, from 1 to 64, whatever the arena's
    /// [`Cpu`](fp_arena::Cpu) says. It changes no result. More than one needs the `rayon` feature,
    /// and is used from 500 awake bodies.
    pub fn with_threads(self, threads: usize) -> Result<Self, Error> {
        count_in(
            "the number of threads",
            threads.try_into().unwrap_or(u32::MAX),
            1,
            MAX_THREADS.into(),
        )?;
        require(threads == 1 || cfg!(feature = "rayon"), "threads need the `rayon` feature")?;
        Ok(Self { threads: threads as u8, ..self })
    }

    /// The instruction set that steps use.
    pub fn simd(&self) -> Simd {
        self.simd
    }

    /// The most threads that steps use.
    pub fn threads(&self) -> usize {
        self.threads.into()
    }

    /// The world in some state. Give it `&Arena`, `&Snapshot` or a `View` to read it; `&mut Arena`
    /// to change it; or an `Arena` for it to own.
    #[inline]
    pub fn world<A: AsView>(&self, state: A) -> World<D, S, A> {
        World { physics: *self, state }
    }

    /// The world in an arena, to change. Unlike [`world`](Self::world), it only borrows a
    /// `&mut Arena` variable, which can be used again afterwards.
    #[inline]
    pub fn world_mut<'a>(&self, arena: &'a mut Arena) -> World<D, S, &'a mut Arena> {
        self.world(arena)
    }
}
