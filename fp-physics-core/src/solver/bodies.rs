//! The awake bodies during the sub-steps. A body's slot is its place in the list of awake ones, and
//! one more slot stands for all that keep still. The sinks after that are written and never read.

use super::motions::Motions;
use crate::{
    Space,
    body::Kick,
    crew::Crew,
    lanes::{Lanes, Quad},
    number::{Speed, round_shift, spin_axes},
    records::Tuning,
    scale::Scale,
    store::Store,
};
use alloc::vec::Vec;
use core::array;
use fp_math::Fp;

/// The fewest quads that are worth a thread.
const LEAST: usize = 512;

#[derive(Default)]
pub(crate) struct Bodies<const D: usize> {
    pub motions: Motions<D>,
    /// The motions that the last sub-step moved with.
    pub moved: Motions<D>,
    /// What gravity and forces add in each sub-step.
    kicks: Motions<D>,
    /// What the contacts' impulses add in a sub-step. Adding it is their warm start, at the cost of
    /// one pass over the bodies and none over the contacts.
    carried: Motions<D>,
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
    pub(crate) fn still_slot(&self) -> u32 {
        (self.kicks.quads.len() / Motions::<D>::QUADS) as u32
    }

    /// Makes sure that there are so many.
    pub(super) fn add_sinks(&mut self, count: usize) {
        let quads = self.kicks.quads.len() + (1 + count) * Motions::<D>::QUADS;
        let quads = quads.max(self.motions.quads.len());
        self.motions.quads.resize(quads, [0; 4]);
        self.moved.quads.resize(quads, [0; 4]);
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
        let (scale, zero, size) = (store.scale, [Speed::ZERO; D], Motions::<D>::QUADS);
        self.motions.reset(awake.len() + 1);
        self.kicks.reset(awake.len());
        self.carried.reset(awake.len());
        self.restraints.clear();
        self.sums.clear();
        self.sums.resize(4 * self.motions.quads.len(), 0);

        let gravity: [Speed; D] = array::from_fn(|axis| scale.gravity[axis]);
        let slots =
            self.motions.quads.chunks_exact_mut(size).zip(self.kicks.quads.chunks_exact_mut(size));
        for ((motion, kick), &index) in slots.zip(awake) {
            let body = store.body(index);
            if !body.frozen {
                motion.copy_from_slice(&Motions::pack(body.velocity, body.spin)[..size]);
            }
            if body.is_movable() {
                let tuning = store.tuning(body);
                let scaled = |it: Speed| {
                    Speed::clamped(round_shift(i64::from(it.0) * tuning.gravity_scale.raw(), 16))
                };
                kick[0] = Motions::pack(
                    if tuning.gravity_scale == Fp::ONE { gravity } else { gravity.map(scaled) },
                    zero,
                )[0];
                if tuning.is_restrained() {
                    self.restraints.push(Restraint::new::<D>(body.slot, tuning, scale));
                }
            }
        }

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
    pub(super) fn accelerate<L: Lanes>(&mut self, crew: &Crew) {
        combine::<L, _>(crew, &mut self.motions.quads, &self.kicks.quads, held_sum);
        for restraint in &self.restraints {
            for (word, keep) in
                self.motions.words_mut(restraint.slot).iter_mut().zip(restraint.keep)
            {
                // Rounded toward zero, so that damping brings a body to rest.
                *word = (i64::from(*word) * keep / (1 << 30)) as i32;
            }
        }
    }

    /// Runs a pass over the contacts, and notes what it adds for [`carry`](Self::carry).
    pub(super) fn noting<L: Lanes>(
        &mut self,
        is_needed: bool,
        crew: &Crew,
        pass: impl FnOnce(&mut Motions<D>, &mut Motions<D>),
    ) {
        if is_needed {
            combine::<L, _>(
                crew,
                &mut self.carried.quads,
                &self.motions.quads,
                |carried, before| carried - before,
            );
        }
        pass(&mut self.motions, &mut self.moved);
        if is_needed {
            let limit = 2 * Speed::LIMIT.0;
            combine::<L, _>(
                crew,
                &mut self.carried.quads,
                &self.motions.quads,
                |carried, after| (carried + after).min(limit).max(-limit),
            );
        }
    }

    /// Applies the contacts' accumulated impulses again.
    pub(super) fn carry<L: Lanes>(&mut self, crew: &Crew) {
        combine::<L, _>(crew, &mut self.motions.quads, &self.carried.quads, held_sum);
    }

    /// Moves the bodies on by one sub-step.
    pub(super) fn integrate<L: Lanes>(&mut self, crew: &Crew) {
        for restraint in &self.restraints {
            let words = self.motions.words_mut(restraint.slot).iter_mut().zip(restraint.keep);
            words.filter(|(_, keep)| *keep == 0).for_each(|(word, _)| *word = 0);
        }
        combine::<L, _>(crew, &mut self.moved.quads, &self.motions.quads, |_, word| word);
        let (sums, _) = self.sums.as_chunks_mut();
        combine::<L, _>(crew, sums, &self.motions.quads, |sum, word| sum + i64::from(word));
    }
}

#[inline(always)]
fn held_sum(speed: i32, change: i32) -> i32 {
    (speed + change).clamp(-Speed::LIMIT.0, Speed::LIMIT.0)
}

/// Changes each word by the one beside it, as far as the shorter list goes.
#[inline(always)]
fn combine<L: Lanes, T: Copy + Send>(
    crew: &Crew,
    words: &mut [[T; 4]],
    others: &[Quad],
    change: impl Fn(T, i32) -> T + Sync,
) {
    let length = words.len().min(others.len());
    crew.split(&mut words[..length], LEAST, &|first, words| {
        L::vectorized(
            #[inline(always)]
            || {
                let others = others[first..].as_flattened();
                for (word, &other) in words.as_flattened_mut().iter_mut().zip(others) {
                    *word = change(*word, other);
                }
            },
        );
    });
}
