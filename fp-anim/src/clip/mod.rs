//! Clips: what happens over one move or one cycle. Time is counted in the clip's frames.

mod builder;
mod check;

pub use builder::ClipBuilder;
pub(crate) use builder::{BoneTrack, Root};

use crate::{Error, file};
use alloc::{string::String, vec::Vec};
use fp_arena::Asset;
use fp_math::{Curve, Fp};
use serde::{Deserialize, Serialize};

/// Keyframed tracks, root motion, windows and events, checked and immutable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip(pub(crate) ClipBuilder);

/// Something that happens at one moment, such as a footstep.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Event {
    /// What the game calls it. Several may share a name.
    pub name: String,
    /// The frame, from 0 to the clip's length.
    pub at: Fp,
}

/// A stretch of a clip in which something holds, such as "the hitbox is on".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Window {
    /// What the game calls it. Several may share a name.
    pub name: String,
    /// The frame at which it opens.
    pub from: Fp,
    /// The frame at which it has closed.
    pub to: Fp,
}

impl Clip {
    /// The greatest length in frames.
    pub const MAX_FRAMES: Fp = Fp::from_int(1_000_000);
    /// The most frames a second.
    pub const MAX_FRAME_RATE: u32 = 1000;

    /// Starts a clip that is `frames` long and plays once, at 60 frames a second.
    pub fn builder(name: &str, frames: Fp) -> ClipBuilder {
        ClipBuilder::new(name, frames)
    }

    /// Reads and checks a clip file.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        ClipBuilder::from_json(json)?.build()
    }

    /// A file that [`from_json`](Self::from_json) reads back to the same bits.
    pub fn to_json(&self) -> String {
        file::to_json(&self.0)
    }

    /// The name by which states and renderers know it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The length in frames.
    pub fn frames(&self) -> Fp {
        self.0.frames
    }

    /// Frames a second, at speed 1.
    pub fn frame_rate(&self) -> u32 {
        self.0.frame_rate
    }

    /// Whether it starts again at its end.
    pub fn is_looping(&self) -> bool {
        self.0.looping
    }

    /// The events, in order of time, then of definition.
    pub fn events(&self) -> &[Event] {
        &self.0.events
    }

    /// The windows, in order of definition.
    pub fn windows(&self) -> &[Window] {
        &self.0.windows
    }

    /// The curve of a named number.
    pub fn track(&self, name: &str) -> Option<&Curve> {
        self.0.tracks.iter().find(|track| track.name == name).map(|track| &track.keys)
    }
}

impl Asset for Clip {
    const KIND: &'static str = "fp-anim/clip";

    fn to_bytes(&self) -> Vec<u8> {
        file::to_bytes(&self.0)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, fp_arena::Error> {
        file::from_bytes(bytes).and_then(ClipBuilder::build).map_err(fp_arena::Error::invalid)
    }
}
