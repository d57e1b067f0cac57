//! A machine's definition, which is also its stored form.

use super::{Compiled, Machine, Transition};
use crate::{
    ClipBuilder, Error, Skeleton,
    file::{self, Version},
};
use alloc::{string::String, vec::Vec};
use fp_math::Fp;
use serde::{Deserialize, Serialize};

/// A [`Machine`] that is not yet checked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[must_use]
pub struct MachineBuilder {
    version: Version,
    pub(crate) numbers: Vec<String>,
    pub(crate) flags: Vec<String>,
    pub(crate) triggers: Vec<String>,
    pub(crate) states: Vec<MachineState>,
    pub(crate) transitions: Vec<Transition>,
    pub(crate) skeleton: Skeleton,
    clips: Vec<ClipBuilder>,
}

/// A state, which plays one clip.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct MachineState {
    pub(crate) name: String,
    pub(super) clip: Option<String>,
    #[serde(default = "normal_speed")]
    pub(super) speed: Fp,
    pub(super) speed_by: Option<String>,
}

fn normal_speed() -> Fp {
    Fp::ONE
}

impl MachineState {
    /// A state that plays the clip of the same name at speed 1.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), clip: None, speed: normal_speed(), speed_by: None }
    }

    /// Plays another clip.
    pub fn clip(self, clip: &str) -> Self {
        Self { clip: Some(clip.into()), ..self }
    }

    /// Sets the speed, from 0 to [`Machine::MAX_SPEED`].
    pub fn speed(self, speed: Fp) -> Self {
        Self { speed, ..self }
    }

    /// Multiplies the speed by the size of a number parameter, whatever its sign.
    pub fn speed_by(self, number: &str) -> Self {
        Self { speed_by: Some(number.into()), ..self }
    }
}

impl MachineBuilder {
    /// Reads a machine file, to add clips or a skeleton from elsewhere.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        file::from_json(json.as_ref())
    }

    /// Adds a number parameter, which starts at 0.
    pub fn number(mut self, name: &str) -> Self {
        self.numbers.push(name.into());
        self
    }

    /// Adds a flag, which starts clear and stays as the game sets it.
    pub fn flag(mut self, name: &str) -> Self {
        self.flags.push(name.into());
        self
    }

    /// Adds a trigger: a flag that the next step clears, unless the animator is paused.
    pub fn trigger(mut self, name: &str) -> Self {
        self.triggers.push(name.into());
        self
    }

    /// Adds a [`Clip`](crate::Clip), or a [`ClipBuilder`].
    pub fn clip(mut self, clip: impl Into<ClipBuilder>) -> Self {
        self.clips.push(clip.into());
        self
    }

    /// Adds a state. Animators start in the first.
    pub fn state(mut self, state: MachineState) -> Self {
        self.states.push(state);
        self
    }

    /// Adds a transition. Of those that could be taken, the one added first is.
    pub fn transition(mut self, transition: Transition) -> Self {
        self.transitions.push(transition);
        self
    }

    /// Sets the skeleton that the clips move.
    pub fn skeleton(self, skeleton: Skeleton) -> Self {
        Self { skeleton, ..self }
    }

    /// Checks the definition. An error names the part that is wrong, and any name that is missing.
    pub fn build(mut self) -> Result<Machine, Error> {
        let clips = core::mem::take(&mut self.clips).into_iter().map(ClipBuilder::build);
        let clips: Vec<_> = clips.collect::<Result<_, _>>()?;
        let compiled = Compiled::new(&mut self, &clips)?;
        Ok(Machine { definition: self, clips, compiled })
    }
}
