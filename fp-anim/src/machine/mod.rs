//! State machines: which clip plays, and when another takes over.

mod builder;
mod compile;
mod transition;

pub use builder::{MachineBuilder, MachineState};
pub(crate) use compile::{Compiled, CompiledState, Test};
pub use transition::{Condition, Transition};

use crate::{Clip, Error, Skeleton, file};
use alloc::{string::String, vec::Vec};
use fp_arena::Asset;
use fp_math::Fp;

/// States, the transitions between them, their clips and a skeleton, checked and immutable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine {
    /// Without its clips, which are in `clips`.
    pub(crate) definition: MachineBuilder,
    pub(crate) clips: Vec<Clip>,
    pub(crate) compiled: Compiled,
}

impl Machine {
    /// The most states, the most clips and the most transitions.
    pub const MAX_STATES: u16 = 1024;
    /// The most number parameters.
    pub const MAX_NUMBERS: u16 = 8;
    /// The most flags and triggers together.
    pub const MAX_FLAGS: u16 = 64;
    /// The greatest playback speed. A product of speeds is held to it.
    pub const MAX_SPEED: Fp = Fp::from_int(64);

    /// Starts an empty machine.
    pub fn builder() -> MachineBuilder {
        MachineBuilder::default()
    }

    /// Reads and checks a machine file.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        MachineBuilder::from_json(json)?.build()
    }

    /// A file that [`from_json`](Self::from_json) reads back to the same bits.
    pub fn to_json(&self) -> String {
        file::to_json(&self.to_builder())
    }

    /// The definition, to make a variant of the machine.
    pub fn to_builder(&self) -> MachineBuilder {
        self.clips.iter().cloned().fold(self.definition.clone(), MachineBuilder::clip)
    }

    /// The clips, in order of definition.
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// The skeleton, which may have no bones.
    pub fn skeleton(&self) -> &Skeleton {
        &self.definition.skeleton
    }

    pub(crate) fn state(&self, state: u16) -> &CompiledState {
        &self.compiled.states[usize::from(state)]
    }

    pub(crate) fn clip_of(&self, state: u16) -> &Clip {
        &self.clips[usize::from(self.state(state).clip)]
    }
}

impl Asset for Machine {
    const KIND: &'static str = "fp-anim/machine";

    fn to_bytes(&self) -> Vec<u8> {
        file::to_bytes(&self.to_builder())
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, fp_arena::Error> {
        file::from_bytes(bytes).and_then(MachineBuilder::build).map_err(fp_arena::Error::invalid)
    }
}
