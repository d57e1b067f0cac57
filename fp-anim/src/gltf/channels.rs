//! An animation's channels as a clip's bone tracks.

use super::{
    document::Document,
    entry,
    nodes::{NodeScale, Nodes, is_uniform},
    to_fixed,
};
use crate::{
    Clip, ClipBuilder, Error,
    error::{ensure, invalid},
};
use alloc::{format, vec::Vec};
use fp_math::{Curve, Ease, Fp, Interpolate, Key, Quat, Vec3};
use gltf_json::{
    Animation,
    animation::{Channel, Interpolation, Property, Sampler},
    validation::Checked::{Invalid, Valid},
};

/// The times and values that one file may read. Channels can share an accessor, so a small file
/// could otherwise ask for any amount of memory.
const MAX_ELEMENTS: u64 = 1 << 22;

/// A key this close to a whole frame, in frames, is on it: 1/30 s has no exact float.
const SNAP: f64 = 1e-3;

pub(super) struct Converter<'a> {
    document: &'a Document,
    nodes: &'a Nodes,
    frame_rate: u32,
    budget: u64,
    /// The last key's frame in the clip under way.
    end: Fp,
}

impl<'a> Converter<'a> {
    pub(super) fn new(document: &'a Document, nodes: &'a Nodes, frame_rate: u32) -> Self {
        Self { document, nodes, frame_rate, budget: MAX_ELEMENTS, end: Fp::ONE }
    }

    pub(super) fn clip(&mut self, name: &str, animation: &Animation) -> Result<ClipBuilder, Error> {
        self.end = Fp::ONE;
        let mut clip = Clip::builder(name, Fp::ONE).frame_rate(self.frame_rate);
        for channel in &animation.channels {
            let node = entry("node", &self.nodes.by_index, channel.target.node.value())?;
            let sampler = entry("sampler", &animation.samplers, channel.sampler.value())?;
            let added = self.add(clip, channel, sampler, node);
            clip = added.map_err(|error| error.within(format!("node {:?}", node.name)))?;
        }
        clip.frames = self.end;
        Ok(clip)
    }

    fn add(
        &mut self,
        clip: ClipBuilder,
        channel: &Channel,
        sampler: &Sampler,
        node: &NodeScale,
    ) -> Result<ClipBuilder, Error> {
        match (channel.target.path, node.own) {
            (Valid(Property::Translation), _) => {
                let keys = self.keys(sampler)?;
                let point =
                    |it: [f64; 3]| to_fixed(it.map(|it| it * node.inherited)).map(Vec3::from_array);
                Ok(clip.bone_translation(&node.name, curve(keys, point)?))
            }
            (Valid(Property::Rotation), _) => {
                let rotation = |it| {
                    let unit = Quat::from_array(to_fixed(it)?).try_normalize();
                    unit.ok_or_else(|| invalid!("a rotation has length 0"))
                };
                Ok(clip.bone_rotation(&node.name, curve(self.keys(sampler)?, rotation)?))
            }
            (Valid(Property::Scale), Some(rest)) => {
                let is_constant = self.keys(sampler)?.iter().all(|key| is_uniform(key.value, rest));
                ensure!(is_constant, "its scale is animated, and bones are rigid");
                Ok(clip)
            }
            // A leaf's scale and morph weights move no bone, but count toward the clip's length.
            (Valid(_), _) => self.times(sampler).map(|_| clip),
            (Invalid, _) => Err(invalid!("a channel's path is unknown")),
        }
    }

    /// Each key's time, in seconds and in frames.
    fn times(&mut self, sampler: &Sampler) -> Result<Vec<(f64, Fp)>, Error> {
        let seconds = self.document.elements(sampler.input, &mut self.budget)?;
        let times = seconds.into_iter().map(|[seconds]| {
            let frame = seconds * f64::from(self.frame_rate);
            let is_whole = (frame - frame.round()).abs() < SNAP;
            let [frame] = to_fixed([if is_whole { frame.round() } else { frame }])?;
            self.end = self.end.max(frame);
            Ok((seconds, frame))
        });
        times.collect()
    }

    fn keys<const N: usize>(&mut self, sampler: &Sampler) -> Result<Vec<Key<[f64; N]>>, Error> {
        let times = self.times(sampler)?;
        let values: Vec<[f64; N]> = self.document.elements(sampler.output, &mut self.budget)?;
        let (ease, per_key) = match sampler.interpolation {
            Valid(Interpolation::Linear) => (Ease::Linear, 1),
            Valid(Interpolation::Step) => (Ease::Step, 1),
            Valid(Interpolation::CubicSpline) => (Ease::Linear, 3),
            Invalid => return Err(invalid!("a sampler's interpolation is unknown")),
        };
        let (needed, found) = (times.len() * per_key, values.len());
        ensure!(needed == found, "a sampler needs {needed} values, and has {found}");
        let key = |(index, &(seconds, frame)): (usize, &(f64, Fp))| match times.get(index + 1) {
            // Each key of a spline is the slope into it, its value, and the slope out of it.
            Some((next_seconds, _)) if per_key == 3 => {
                let [value, slope, next_slope, next] =
                    [1, 2, 3, 4].map(|at| values[3 * index + at]);
                let third = (next_seconds - seconds) / 3.0;
                let first = core::array::from_fn(|at| value[at] + slope[at] * third);
                let second = core::array::from_fn(|at| next[at] - next_slope[at] * third);
                Key::new(frame, value).ease(Ease::Bezier(first, second))
            }
            _ => Key::new(frame, values[index * per_key + per_key / 2]).ease(ease),
        };
        Ok(times.iter().enumerate().map(key).collect())
    }
}

fn curve<const N: usize, T: Interpolate>(
    keys: Vec<Key<[f64; N]>>,
    convert: impl Fn([f64; N]) -> Result<T, Error>,
) -> Result<Curve<T>, Error> {
    let keys = keys.into_iter().map(|key| key.try_map(&convert));
    Curve::new(keys.collect::<Result<Vec<_>, _>>()?).map_err(|cause| invalid!("{cause}"))
}
