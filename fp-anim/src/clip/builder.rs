//! A clip's definition, which is also its stored form.

use super::{Clip, Event, Window};
use crate::{
    Error,
    file::{self, Version},
    spatial,
};
use alloc::{format, string::String, vec::Vec};
use core::ops::Range;
use fp_math::{Curve, Fp, Quat, Vec3};
use serde::{Deserialize, Serialize};

/// A [`Clip`] that is not yet checked. All times are in frames.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct ClipBuilder {
    #[serde(default)]
    version: Version,
    pub(crate) name: String,
    pub(crate) frames: Fp,
    #[serde(default = "default_frame_rate", deserialize_with = "file::whole_number")]
    pub(crate) frame_rate: u32,
    #[serde(default)]
    pub(crate) looping: bool,
    #[serde(default)]
    pub(crate) events: Vec<Event>,
    #[serde(default)]
    pub(crate) windows: Vec<Window>,
    #[serde(default)]
    pub(crate) tracks: Vec<Track>,
    #[serde(default)]
    pub(crate) root: Root,
    #[serde(default)]
    pub(crate) bones: Vec<BoneTrack>,
}

fn default_frame_rate() -> u32 {
    60
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Track {
    pub(crate) name: String,
    pub(crate) keys: Curve,
}

/// How the character itself moves, in the frame that it has at the start of the clip.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Root {
    #[serde(deserialize_with = "spatial::read_curve")]
    pub(crate) translation: Option<Curve<Vec3>>,
    /// Radians about `axis`. Unlike a rotation, an angle's steps add up exactly.
    pub(crate) turn: Option<Curve>,
    pub(crate) axis: Vec3,
}

impl Default for Root {
    fn default() -> Self {
        Self { translation: None, turn: None, axis: Vec3::Y }
    }
}

/// Replaces parts of a bone's rest pose.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BoneTrack {
    pub(crate) name: String,
    #[serde(default, deserialize_with = "spatial::read_curve")]
    pub(crate) translation: Option<Curve<Vec3>>,
    #[serde(default, deserialize_with = "spatial::read_curve")]
    pub(crate) rotation: Option<Curve<Quat>>,
}

impl ClipBuilder {
    pub(super) fn new(name: &str, frames: Fp) -> Self {
        Self {
            version: Version,
            name: name.into(),
            frames,
            frame_rate: default_frame_rate(),
            looping: false,
            events: Vec::new(),
            windows: Vec::new(),
            tracks: Vec::new(),
            root: Root::default(),
            bones: Vec::new(),
        }
    }

    /// Reads a clip file, to add to it.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        file::from_json(json.as_ref())
    }

    /// Sets the frames a second. It need not be the tick rate.
    pub fn frame_rate(self, frame_rate: u32) -> Self {
        Self { frame_rate, ..self }
    }

    /// Makes the clip start again at its end.
    pub fn looping(self) -> Self {
        Self { looping: true, ..self }
    }

    /// Adds an event.
    pub fn event(mut self, name: &str, at: Fp) -> Self {
        self.events.push(Event { name: name.into(), at });
        self
    }

    /// Adds a window.
    pub fn window(mut self, name: &str, frames: Range<Fp>) -> Self {
        self.windows.push(Window { name: name.into(), from: frames.start, to: frames.end });
        self
    }

    /// Adds a named number, such as damage or a share of gravity.
    pub fn track(mut self, name: &str, keys: Curve) -> Self {
        self.tracks.push(Track { name: name.into(), keys });
        self
    }

    /// Sets the character's path, in the frame that it has at the start of the clip.
    pub fn root_translation(mut self, keys: Curve<Vec3>) -> Self {
        self.root.translation = Some(keys);
        self
    }

    /// Sets the character's heading, in radians about a unit axis.
    pub fn root_turn(mut self, axis: Vec3, keys: Curve) -> Self {
        self.root = Root { turn: Some(keys), axis, ..self.root };
        self
    }

    /// Sets a bone's translation in its parent's frame.
    pub fn bone_translation(mut self, bone: &str, keys: Curve<Vec3>) -> Self {
        self.bone_track(bone).translation = Some(keys);
        self
    }

    /// Sets a bone's rotation in its parent's frame. It goes the short way between keys.
    pub fn bone_rotation(mut self, bone: &str, keys: Curve<Quat>) -> Self {
        self.bone_track(bone).rotation = Some(keys);
        self
    }

    fn bone_track(&mut self, name: &str) -> &mut BoneTrack {
        let place = self.bones.iter().position(|track| track.name == name).unwrap_or_else(|| {
            self.bones.push(BoneTrack { name: name.into(), translation: None, rotation: None });
            self.bones.len() - 1
        });
        &mut self.bones[place]
    }

    /// Checks the definition. An error names the clip and the part of it that is wrong.
    pub fn build(mut self) -> Result<Clip, Error> {
        crate::names::check_name("clip", &self.name)?;
        self.check().map_err(|error| error.within(format!("clip {:?}", self.name)))?;
        self.events.sort_by_key(|event| event.at);
        Ok(Clip(self))
    }
}

impl From<Clip> for ClipBuilder {
    fn from(clip: Clip) -> Self {
        clip.0
    }
}
