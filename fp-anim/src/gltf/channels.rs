//! An animation's channels as a clip's bone tracks.

use super::{
    document::{Animation, Document},
    entry,
    nodes::{Node, Nodes},
    rotations,
    scale::{Folding, Motion},
    to_fixed,
};
use crate::{
    Clip, ClipBuilder, Error,
    error::{ensure, invalid},
};
use alloc::{format, vec, vec::Vec};
use fp_math::{Curve, Ease, Fp, Key};
use gltf_json::{
    animation::{Interpolation, Property, Sampler},
    validation::Checked::{self, Invalid, Valid},
};

/// The times and values that one file may read or give rise to.
/// Channels can share an accessor, so a small file could otherwise ask for any amount of memory.
const MAX_ELEMENTS: u64 = 1 << 22;

/// How often one file may have a node evaluated under a changing scale: some seconds of work.
const MAX_EVALUATIONS: u64 = 1 << 25;

/// A key this close to a whole frame, in frames, is on it: 1/30 s has no exact float.
const SNAP: f64 = 1e-3;

pub(super) struct Converter<'a> {
    document: &'a Document,
    nodes: &'a Nodes,
    frame_rate: u32,
    budget: u64,
    evaluations: u64,
    /// The last key's frame in the clip under way.
    end: Fp,
}

impl<'a> Converter<'a> {
    pub(super) fn new(document: &'a Document, nodes: &'a Nodes, frame_rate: u32) -> Self {
        Self {
            document,
            nodes,
            frame_rate,
            budget: MAX_ELEMENTS,
            evaluations: MAX_EVALUATIONS,
            end: Fp::ONE,
        }
    }

    pub(super) fn clip(&mut self, name: &str, animation: &Animation) -> Result<ClipBuilder, Error> {
        self.end = Fp::ONE;
        let nodes = &self.nodes.by_index;
        let within =
            |index: usize, error: Error| error.within(format!("node {:?}", nodes[index].name));
        // A clip's bytes depend on the order of its tracks, which is that of the channels.
        let (mut motions, mut order) = (vec![Motion::default(); nodes.len()], Vec::new());
        for channel in &animation.channels {
            // A channel with no node is an extension's, and the specification says to ignore it.
            let Some(index) = channel.target.node.map(|node| node.value()) else { continue };
            let node = entry("node", nodes, index)?;
            let sampler = entry("sampler", &animation.samplers, channel.sampler.value())?;
            let read = self.read(channel.target.path, sampler, node, &mut motions[index]);
            read.map_err(|error| within(index, error))?;
            if matches!(channel.target.path, Valid(Property::Translation | Property::Rotation)) {
                order.push(index);
            }
        }

        let mut clip = Clip::builder(name, self.end).frame_rate(self.frame_rate);
        let (folding, mut is_done) = (Folding::new(self.nodes, &motions), vec![false; nodes.len()]);
        for index in order.into_iter().chain(0..nodes.len()) {
            if core::mem::replace(&mut is_done[index], true) {
                continue;
            }
            let (node, budgets) = (&nodes[index], [&mut self.evaluations, &mut self.budget]);
            if let Some(keys) =
                folding.translation(index, budgets).map_err(|it| within(index, it))?
            {
                clip = clip.bone_translation(&node.name, keys);
            }
            if let Some(keys) = &motions[index].rotation {
                clip = clip.bone_rotation(&node.name, keys.map(|it| node.bone_rotation(it)));
            }
        }
        Ok(clip)
    }

    fn read(
        &mut self,
        path: Checked<Property>,
        sampler: &Sampler,
        node: &Node,
        motion: &mut Motion,
    ) -> Result<(), Error> {
        match path {
            Valid(Property::Translation) => motion.translation = self.keys(sampler)?,
            Valid(Property::Rotation) => {
                motion.rotation = Some(rotations::curve(&self.keys(sampler)?, &mut self.budget)?);
            }
            Valid(Property::Scale) if !node.is_leaf => motion.scale = self.keys(sampler)?,
            // A leaf's scale and morph weights move no bone, but count toward the clip's length.
            Valid(_) => drop(self.times(sampler)?),
            Invalid => return Err(invalid!("a channel's path is unknown")),
        }
        Ok(())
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
        // Refuses times that are out of order, or none.
        Curve::new(times.iter().map(|&(_, frame)| (frame, Fp::ZERO)))
            .map_err(|cause| invalid!("{cause}"))?;
        Ok(times.iter().enumerate().map(key).collect())
    }
}
