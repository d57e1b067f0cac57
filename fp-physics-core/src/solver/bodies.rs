//! The awake bodies during the sub-steps. A body's slot is its place in the list of awake ones, and
//! one more slot stands for all that keep still.

use super::motions::Motions;
use crate::{
    Space,
    body::Kick,
    lanes::Lanes,
    number::{Speed, round_shift, spin_axes},
    records::Tuning,
    scale::Scale,
    store::Store,
};
use alloc::vec::Vec;
use core::array;
use fp_math::Fp;

#[derive(Default)]
pub(crate) struct Bodies<const D: usize> {
    pub motions: Motions<D>,
    /// The motions that the last sub-step moved with.
    pub moved: Motions<D>,
    /// What gravity and forces add in each sub-step.
    kicks: Motions<D>,
    /// The sum of the motions moved with so far, word for word.
    sums: Vec<i64>,
    restraints: Vec<Restraint>,
}

/// Damping and linear locks, which few bodies have.
struct Restraint {
    slot: u32,
    /// For each word of the motion, the part that a sub-step keeps, in Q30.
    keep: [i64; 6],
}

impl Restraint {
    fn new<const D: usize>(slot: u32, tuning: &Tuning, scale: &Scale) -> Self {
        // 1 / (1 + damping × sub-step), which is stable at any rate.
        let rate = scale.sub_step_rate() << 16;
        let [linear, angular] = [tuning.linear_damping, tuning.angular_damping]
            .map(|it| (rate << 30) / (rate + it.raw()));
        let keep = |word: usize| match word < D {
            true if tuning.locks.holds_axis(word) => 0,
            true => linear,
            false => angular,
        };
        Self { slot, keep: array::from_fn(keep) }
    }
}

impl<const D: usize> Bodies<D> {
    /// With the still slot.
    pub(crate) fn len(&self) -> usize {
        self.motions.quads.len() / Motions::<D>::QUADS
    }

    pub(crate) fn still_slot(&self) -> u32 {
        self.len() as u32 - 1
    }

    /// The sum over the sub-steps so far of the raw velocity, and then of the raw spin.
    #[inline(always)]
    pub(crate) fn sums(&self, slot: u32) -> &[i64] {
        &self.sums[slot as usize * Motions::<D>::WORDS..][..Motions::<D>::WORDS]
    }

    pub(crate) fn load<S: Space<D>>(
        &mut self,
        store: &Store<'_, D, S>,
        awake: &[u32],
        kicks: &[Kick<D>],
    ) {
        let (scale, zero) = (store.scale, [Speed::ZERO; D]);
        self.motions.quads.clear();
        self.kicks.quads.clear();
        self.restraints.clear();
        for &index in awake {
            let body = store.body(index);
            let mut gravity = zero;
            if body.is_movable() {
                let tuning = store.tuning(body);
                gravity = array::from_fn(|axis| scale.gravity[axis]);
                if tuning.gravity_scale != Fp::ONE {
                    let scaled =
                        |it: Speed| round_shift(i64::from(it.0) * tuning.gravity_scale.raw(), 16);
                    gravity = gravity.map(scaled).map(Speed::clamped);
                }
                if tuning.is_restrained() {
                    self.restraints.push(Restraint::new::<D>(body.slot, tuning, scale));
                }
            }
            self.kicks.push(gravity, zero);
            match body.frozen {
                true => self.motions.push(zero, zero),
                false => self.motions.push(body.velocity, body.spin),
            }
        }
        self.motions.push(zero, zero);
        self.kicks.push(zero, zero);
        self.moved.quads.resize(self.motions.quads.len(), [0; 4]);
        self.sums.clear();
        self.sums.resize(4 * self.motions.quads.len(), 0);

        for kick in kicks {
            let body = store.bodies.get(kick.body.cast());
            let Some(body) = body.filter(|it| it.is_awake() && it.is_movable()) else { continue };
            let added = kick.velocity.iter().chain(&kick.spin[..spin_axes(D)]);
            for (word, added) in self.kicks.words_mut(body.slot).iter_mut().zip(added) {
                *word = Speed::clamped(i64::from(*word) + i64::from(added.0)).0;
            }
        }
    }

    /// Applies gravity, forces and damping.
    pub(super) fn accelerate<L: Lanes>(&mut self) {
        let words =
            self.motions.quads.as_flattened_mut().iter_mut().zip(self.kicks.quads.as_flattened());
        let limit = Speed::LIMIT.0;
        L::vectorized(
            #[inline(always)]
            || words.for_each(|(word, kick)| *word = (*word + kick).clamp(-limit, limit)),
        );
        for restraint in &self.restraints {
            for (word, keep) in
                self.motions.words_mut(restraint.slot).iter_mut().zip(restraint.keep)
            {
                // Rounded toward zero, so that damping brings a body to rest.
                *word = (i64::from(*word) * keep / (1 << 30)) as i32;
            }
        }
    }

    /// Moves the bodies on by one sub-step.
    pub(super) fn integrate<L: Lanes>(&mut self) {
        for restraint in &self.restraints {
            let words = self.motions.words_mut(restraint.slot).iter_mut().zip(restraint.keep);
            words.filter(|(_, keep)| *keep == 0).for_each(|(word, _)| *word = 0);
        }
        self.moved.quads.copy_from_slice(&self.motions.quads);
        let sums = self.sums.iter_mut().zip(self.moved.quads.as_flattened());
        L::vectorized(
            #[inline(always)]
            || sums.for_each(|(sum, &word)| *sum += i64::from(word)),
        );
    }
}
