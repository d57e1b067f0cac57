//! Converting glTF 2.0 into fixed point.
//!
//! Only IEEE arithmetic and square roots touch the floats, so a file gives the same bits anywhere.

mod channels;
mod document;
mod linear;
mod nodes;
mod root_motion;
mod rotations;
mod scale;

use crate::{
    Clip, ClipBuilder, Error, Machine, MachineState, Skeleton,
    error::{ensure, invalid},
};
use alloc::{format, string::String, vec::Vec};
use channels::Converter;
use document::Document;
use nodes::Nodes;
use std::path::Path;

/// Options for converting a `.gltf` or `.glb` file.
///
/// Each node becomes a bone and each animation a clip. Bones are rigid: a node's scale, be it
/// mirrored, uneven or animated, is folded into the translations below it.
#[derive(Clone, Debug)]
#[must_use]
pub struct GltfImport {
    frame_rate: u32,
    root_bone: Option<String>,
}

/// What a glTF file holds of animation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// The nodes, each after its parent. One with no name, or a repeated one, ends in `#index`.
    pub skeleton: Skeleton,
    /// The animations, named by the same rule. None loops.
    pub clips: Vec<Clip>,
}

impl Default for GltfImport {
    fn default() -> Self {
        Self { frame_rate: 60, root_bone: None }
    }
}

impl GltfImport {
    /// Sets the clips' frames a second, which is 60 by default. Keys keep their times.
    pub fn frame_rate(self, frame_rate: u32) -> Self {
        Self { frame_rate, ..self }
    }

    /// Moves this bone's travel along x and z out of the pose and into root motion.
    pub fn root_motion(self, bone: &str) -> Self {
        Self { root_bone: Some(bone.into()), ..self }
    }

    /// Converts a file. Its buffers may be files in its folder or below.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Imported, Error> {
        let path = path.as_ref();
        let bytes = document::read_file(path)?;
        let converted = Document::new(&bytes, path.parent()).and_then(|it| self.convert(&it));
        converted.map_err(|error| error.within(format!("{path:?}")))
    }

    /// Converts the bytes of a `.glb`, or of a `.gltf` with its buffers embedded.
    pub fn parse(&self, bytes: &[u8]) -> Result<Imported, Error> {
        self.convert(&Document::new(bytes, None)?)
    }

    fn convert(&self, document: &Document) -> Result<Imported, Error> {
        let (rate, fastest) = (self.frame_rate, Clip::MAX_FRAME_RATE);
        ensure!((1..=fastest).contains(&rate), "the frame rate is {rate}, not 1 to {fastest}");
        let (animations, limit) = (&document.root.animations, Machine::MAX_STATES);
        ensure!(animations.len() <= usize::from(limit), "there are more than {limit} animations");

        let nodes = Nodes::new(&document.root.nodes)?;
        let names = distinct_names(animations.iter().map(|it| it.name.as_deref()));
        let mut converter = Converter::new(document, &nodes, rate);
        let mut clips = Vec::new();
        for (animation, name) in animations.iter().zip(names) {
            let clip = converter.clip(&name, animation).and_then(|clip| match &self.root_bone {
                Some(bone) => root_motion::extract(clip, &nodes.skeleton, bone),
                None => Ok(clip),
            });
            clips.push(clip.map_err(|it| it.within(format!("animation {name:?}")))?.build()?);
        }
        Ok(Imported { skeleton: nodes.skeleton, clips })
    }
}

impl Imported {
    /// One of the clips, ready for its events and windows.
    pub fn clip(&self, name: &str) -> Result<ClipBuilder, Error> {
        let found = self.clips.iter().find(|clip| clip.name() == name).cloned();
        found.map(Into::into).ok_or_else(|| Error::Unknown { kind: "clip", name: name.into() })
    }

    /// A machine with a state for each clip and no transitions, to write out and edit.
    pub fn into_machine(self) -> Result<Machine, Error> {
        ensure!(!self.clips.is_empty(), "the file has no animations");
        let mut machine = Machine::builder().skeleton(self.skeleton);
        for clip in self.clips {
            machine = machine.state(MachineState::new(clip.name())).clip(clip);
        }
        machine.build()
    }
}

/// glTF names are optional, and may repeat.
fn distinct_names<'a>(names: impl Iterator<Item = Option<&'a str>>) -> Vec<String> {
    let mut seen = alloc::collections::BTreeSet::from([""]);
    let names = names.map(Option::unwrap_or_default).enumerate();
    names
        .map(|(at, name)| if seen.insert(name) { name.into() } else { format!("{name}#{at}") })
        .collect()
}

/// Counts down what a file may still ask for.
fn spend(budget: &mut u64, cost: u64) -> Result<(), Error> {
    *budget = budget.checked_sub(cost).ok_or_else(|| invalid!("the file has too many keys"))?;
    Ok(())
}

/// The element that an index of the file names.
fn entry<'a, T>(kind: &str, list: &'a [T], index: usize) -> Result<&'a T, Error> {
    list.get(index).ok_or_else(|| invalid!("{kind} {index} does not exist"))
}

fn to_fixed<const N: usize>(values: [f64; N]) -> Result<[fp_math::Fp; N], Error> {
    match values.iter().find(|&&value| fp_math::Fp::checked_from_f64(value).is_none()) {
        Some(value) => Err(invalid!("the number {value:e} is out of range")),
        None => Ok(values.map(fp_math::Fp::from_f64)),
    }
}
