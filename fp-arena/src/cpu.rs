//! How much of the machine a simulation may use.

use crate::Arena;
use core::sync::atomic::{AtomicU32, Ordering};

/// The threads and the vector width that the engines in an arena may use. It changes no result and
/// is no part of the state, so each peer chooses its own.
///
/// An engine reads it when it is installed, so a game needs no code for it.
///
/// ```
/// use fp_arena::{Arena, Cpu};
///
/// Cpu::new().with_threads(4).make_default();
/// assert_eq!(Arena::new().cpu().threads, 4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cpu {
    /// The most threads for a step. With 0 or 1 there is only the caller's.
    pub threads: u16,
    /// The widest SIMD registers to use, or 0 for none. `Cpu::from(Simd)` gives those of a set.
    pub vector_bits: u16,
}

/// One word, so that nobody sees half of a change.
static DEFAULT: AtomicU32 = AtomicU32::new(Cpu::new().to_bits());

impl Cpu {
    /// One thread, and the widest registers that there are.
    pub const fn new() -> Self {
        Self { threads: 1, vector_bits: u16::MAX }
    }

    /// Sets [`threads`](Self::threads).
    #[must_use]
    pub const fn with_threads(self, threads: u16) -> Self {
        Self { threads, ..self }
    }

    /// Sets [`vector_bits`](Self::vector_bits).
    #[must_use]
    pub const fn with_vector_bits(self, vector_bits: u16) -> Self {
        Self { vector_bits, ..self }
    }

    /// Gives it to every arena that this process makes from now on, which includes those in which
    /// sessions, servers and replays start a game.
    pub fn make_default(self) {
        DEFAULT.store(self.to_bits(), Ordering::Relaxed);
    }

    const fn to_bits(self) -> u32 {
        (self.vector_bits as u32) << 16 | self.threads as u32
    }
}

impl Default for Cpu {
    /// The last to be [made the default](Self::make_default), or else [`Cpu::new`].
    fn default() -> Self {
        let bits = DEFAULT.load(Ordering::Relaxed);
        Self { threads: bits as u16, vector_bits: (bits >> 16) as u16 }
    }
}

impl Arena {
    /// What the engines that are installed in it may use.
    pub fn cpu(&self) -> Cpu {
        self.cpu
    }

    /// Sets what the engines that are installed from now on may use.
    pub fn set_cpu(&mut self, cpu: Cpu) {
        self.cpu = cpu;
    }
}
