//! Folds one animation's scales into its bones' translations, by the equations of [`super::nodes`].
//!
//! Under a residual that holds still, translation keys are multiplied by it. Under one that changes,
//! the translation is sampled at every key that bears on it, and between them as needed.

use super::{
    linear::{Matrix, Vector, bezier, distance, dot, lerp},
    nodes::{Nodes, is_same_scale, to_point, without_noise},
    rotations::middle,
    spend,
};
use crate::{Error, error::invalid};
use alloc::{collections::BTreeSet, vec, vec::Vec};
use fp_math::{Curve, Ease, Fp, Key, Quat, Vec3};

/// How far a sampled translation may be off: this share of its length, and four raw units.
const TOLERANCE: f64 = 5e-4;

/// A span between two keys is halved at most so often.
const MAX_DEPTH: u32 = 10;

/// What one animation does to one node. Keys are in order, and an empty list leaves it at rest.
#[derive(Clone, Default)]
pub(super) struct Motion {
    pub(super) translation: Vec<Key<Vector>>,
    pub(super) rotation: Option<Curve<Quat>>,
    pub(super) scale: Vec<Key<Vector>>,
}

pub(super) struct Folding<'a> {
    nodes: &'a Nodes,
    motions: &'a [Motion],
    /// By node, the residual of its parent, unless that changes during the animation.
    inherited: Vec<Option<Matrix>>,
}

fn sample(keys: &[Key<Vector>], time: Fp) -> Option<Vector> {
    let passed = keys.partition_point(|key| key.time <= time);
    let from = keys.get(passed.saturating_sub(1))?;
    let Some(to) = keys.get(passed).filter(|_| time > from.time) else { return Some(from.value) };
    let t = (time - from.time).to_f64() / (to.time - from.time).to_f64();
    Some(match from.ease {
        Ease::Step => from.value,
        Ease::Bezier(first, second) => bezier([from.value, first, second, to.value], t),
        _ => lerp(from.value, to.value, t),
    })
}

/// The one scale that all keys and their handles have, preferring that at rest.
fn constant_scale(keys: &[Key<Vector>], rest: Vector) -> Option<Vector> {
    let holds = |&scale: &Vector| {
        let check = |value| is_same_scale(value, scale).then_some(()).ok_or(());
        keys.iter().all(|key| key.try_map(check).is_ok())
    };
    [rest].into_iter().chain(keys.first().map(|key| without_noise(key.value))).find(holds)
}

/// Each key's time, and the last moment before each jump.
fn breakpoints<T>(keys: &[Key<T>]) -> impl Iterator<Item = Fp> {
    let jumps = keys.windows(2).filter(|pair| matches!(pair[0].ease, Ease::Step));
    keys.iter().map(|key| key.time).chain(jumps.map(|pair| pair[1].time - Fp::EPSILON))
}

impl<'a> Folding<'a> {
    /// `motions` are by node.
    pub(super) fn new(nodes: &'a Nodes, motions: &'a [Motion]) -> Self {
        let (mut inherited, mut residuals) = (vec![None; motions.len()], vec![None; motions.len()]);
        for &index in &nodes.order {
            let (node, motion) = (&nodes.by_index[index], &motions[index]);
            inherited[index] = node.parent.map_or(Some(node.inherited), |parent| residuals[parent]);
            let keys = motion.rotation.as_ref().map_or(&[][..], Curve::keys);
            let rotation = keys.first().map_or(node.rotation, |key| key.value);
            let is_still = keys.iter().all(|key| key.value == rotation);
            residuals[index] = inherited[index]
                .filter(|&above| is_still || node.is_conformal(above))
                .zip(constant_scale(&motion.scale, node.scale))
                .map(|(above, scale)| node.residual(above, rotation, scale));
        }
        Self { nodes, motions, inherited }
    }

    /// The translation of a node's bone, unless it stays at rest. `work` counts down the nodes that
    /// may be evaluated, and `keys` the keys that may be made.
    pub(super) fn translation(
        &self,
        index: usize,
        [work, keys]: [&mut u64; 2],
    ) -> Result<Option<Curve<Vec3>>, Error> {
        let (node, own) = (&self.nodes.by_index[index], &self.motions[index].translation);
        let folded = match self.inherited[index] {
            _ if own.is_empty() && node.translation == [0.0; 3] => return Ok(None),
            Some(above) if own.is_empty() && above == node.inherited => return Ok(None),
            Some(above) if own.is_empty() => {
                vec![Key::new(Fp::ZERO, above.apply(node.translation))]
            }
            Some(above) => own.iter().map(|key| key.map(|it| above.apply(it))).collect(),
            None => self.resample(index, [work, keys])?,
        };
        let fixed = folded.into_iter().map(|key| key.try_map(to_point));
        let curve = Curve::new(fixed.collect::<Result<Vec<_>, _>>()?);
        curve.map(Some).map_err(|cause| invalid!("{cause}"))
    }

    /// The ancestors whose motion changes a node's translation, from the top down, and the constant
    /// residual above them.
    fn moving_ancestors(&self, mut index: usize) -> (Vec<usize>, Matrix) {
        let mut chain = Vec::new();
        while let (None, Some(parent)) = (self.inherited[index], self.nodes.by_index[index].parent)
        {
            chain.insert(0, parent);
            index = parent;
        }
        (chain, self.inherited[index].unwrap_or(self.nodes.by_index[index].inherited))
    }

    fn resample(
        &self,
        index: usize,
        [work, budget]: [&mut u64; 2],
    ) -> Result<Vec<Key<Vector>>, Error> {
        let ((chain, top), own) = (self.moving_ancestors(index), &self.motions[index].translation);
        let mut times = BTreeSet::from_iter(breakpoints(own));
        for Motion { rotation, scale, .. } in chain.iter().map(|&it| &self.motions[it]) {
            let rotation = rotation.as_ref().map_or(&[][..], Curve::keys);
            spend(work, (rotation.len() + scale.len()) as u64)?;
            times.extend(breakpoints(scale).chain(breakpoints(rotation)));
        }
        let mut at = |time: Fp| {
            spend(work, chain.len() as u64)?;
            let residual = chain.iter().fold(top, |above, &ancestor| {
                let (node, motion) = (&self.nodes.by_index[ancestor], &self.motions[ancestor]);
                let rotation = motion.rotation.as_ref().map_or(node.rotation, |it| it.sample(time));
                node.residual(above, rotation, sample(&motion.scale, time).unwrap_or(node.scale))
            });
            let own = sample(own, time).unwrap_or(self.nodes.by_index[index].translation);
            Ok(Key::new(time, residual.apply(own)))
        };
        let mut keys: Vec<Key<Vector>> = Vec::new();
        for time in times {
            let (before, key) = (keys.len(), at(time)?);
            if let Some(&last) = keys.last() {
                subdivide(&mut at, [last, key], MAX_DEPTH, &mut keys)?;
            }
            keys.push(key);
            spend(budget, (keys.len() - before) as u64)?;
        }
        Ok(keys)
    }
}

/// Adds keys between two until straight lines follow `at`.
fn subdivide(
    at: &mut impl FnMut(Fp) -> Result<Key<Vector>, Error>,
    [start, end]: [Key<Vector>; 2],
    depth: u32,
    keys: &mut Vec<Key<Vector>>,
) -> Result<(), Error> {
    let Some(time) = middle([start.time, end.time]).filter(|_| depth > 0) else { return Ok(()) };
    let probes = [at(start.time.midpoint(time))?, at(time)?, at(time.midpoint(end.time))?];
    let is_off = |probe: &Key<Vector>| {
        let t = (probe.time - start.time).to_f64() / (end.time - start.time).to_f64();
        let allowed = dot(probe.value, probe.value).sqrt() * TOLERANCE + Fp::from_raw(4).to_f64();
        distance(probe.value, lerp(start.value, end.value, t)) > allowed
    };
    if probes.iter().any(is_off) {
        subdivide(at, [start, probes[1]], depth - 1, keys)?;
        keys.push(probes[1]);
        subdivide(at, [probes[1], end], depth - 1, keys)?;
    }
    Ok(())
}
