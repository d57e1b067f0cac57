//! The awake bodies during the sub-steps. A body's slot is its place in the list of awake ones, and
//! one more slot stands for all that keep still. The sinks after that are written and never read.

use super::velocities::Velocities;
use crate::{
    dynamics::reuse::Reused,
    foundation::{Lanes, Length, Quad, Speed, Workers, round_shift, spin_axes},
    geometry::Dimension,
    state::{AppliedForce, BodySettings, Scale, Store},
};
use alloc::vec::Vec;
use core::array;
use fp_math::Fp;

/// The fewest quads that are worth a thread.
const MIN_PER_THREAD: usize = 512;
/// Per second, for a limb whose centre is under 1 m from its joint.
const LIMB_DAMPING: Fp = Fp::from_int(5);

#[derive(Default)]
pub(crate) struct SolverBodies<const D: usize> {
    pub velocities: Velocities<D>,
    /// The velocities that the last sub-step moved with.
    pub moved: Velocities<D>,
    /// What gravity and forces add in each sub-step.
    pub forces: Velocities<D>,
    /// What the contacts' impulses add in a sub-step. Adding it is their warm start, at the cost of
    /// one pass over the bodies and none over the contacts.
    contact_changes: Velocities<D>,
    /// The sum of the velocities moved with so far, word for word.
    sums: Vec<i64>,
    dampings: Vec<Damping>,
}

/// Damping and linear locks, which few bodies have.
struct Damping {
    slot: u32,
    /// For each word of the motion, the part that a sub-step keeps, in Q30.
    keep: [i64; 6],
}

impl Damping {
    fn new<const D: usize>(slot: u32, settings: &BodySettings, scale: &Scale) -> Self {
        // 1 / (1 + damping × sub-step), which is stable at any rate.
        let rate = scale.sub_step_rate() << 16;
        let [linear, angular] = [settings.linear_damping, settings.angular_damping]
            .map(|it| (rate << 30) / (rate + it.raw()));
        let keep = |word: usize| match word < D {
            true if settings.locks.holds_axis(word) => 0,
            true => linear,
            false => angular,
        };
        Self { slot, keep: array::from_fn(keep) }
    }
}

impl<const D: usize> SolverBodies<D> {
    pub(crate) fn still_slot(&self) -> u32 {
        (self.contact_changes.quads.len() / Velocities::<D>::QUADS) as u32
    }

    /// Makes sure that there are so many.
    pub(super) fn add_sinks(&mut self, count: usize) {
        let quads = self.contact_changes.quads.len() + (1 + count) * Velocities::<D>::QUADS;
        let quads = quads.max(self.velocities.quads.len());
        self.velocities.quads.resize(quads, [0; 4]);
        self.moved.quads.resize(quads, [0; 4]);
    }

    /// The sum over the sub-steps so far of the raw velocity, and then of the raw spin.
    #[inline(always)]
    pub(crate) fn sums(&self, slot: u32) -> &[i64] {
        &self.sums[slot as usize * Velocities::<D>::WORDS..][..Velocities::<D>::WORDS]
    }

    pub(crate) fn load<S: Dimension<D>>(
        &mut self,
        store: &Store<'_, D, S>,
        (awake, reused): (&[u32], &Reused),
        forces: &[AppliedForce<D>],
    ) {
        let (scale, zero, size) = (store.scale, [Speed::ZERO; D], Velocities::<D>::QUADS);
        self.velocities.reset(awake.len() + 1);
        self.forces.reset(awake.len() + 1);
        self.contact_changes.reset(awake.len());
        self.dampings.clear();
        self.sums.clear();
        self.sums.resize(4 * self.velocities.quads.len(), 0);

        let gravity: [Speed; D] = array::from_fn(|axis| scale.gravity[axis]);
        let slots = self
            .velocities
            .quads
            .chunks_exact_mut(size)
            .zip(self.forces.quads.chunks_exact_mut(size));
        for ((motion, applied), &index) in slots.zip(awake) {
            let body = store.body(index);
            if reused.has(body.slot) {
                continue;
            }
            if !body.frozen {
                motion.copy_from_slice(&Velocities::pack(body.velocity, body.spin)[..size]);
            }
            if body.is_movable() {
                let settings = store.body_settings(body);
                let scaled = |it: Speed| {
                    Speed::clamped(round_shift(i64::from(it.0) * settings.gravity_scale.raw(), 16))
                };
                applied[0] = Velocities::pack(
                    if settings.gravity_scale == Fp::ONE { gravity } else { gravity.map(scaled) },
                    zero,
                )[0];
                if settings.is_damped_or_locked() {
                    self.dampings.push(Damping::new::<D>(body.slot, settings, scale));
                }
            }
        }

        for applied in forces {
            let body = store.bodies.get(applied.body.cast());
            let Some(body) = body.filter(|it| it.is_awake() && it.is_movable()) else { continue };
            let added = applied.velocity.iter().chain(&applied.spin[..spin_axes(D)]);
            for (word, added) in self.forces.words_mut(body.slot).iter_mut().zip(added) {
                *word = Speed::clamped(i64::from(*word) + i64::from(added.0)).0;
            }
        }
    }

    /// Goes back to before the first sub-step.
    pub(super) fn restart(&mut self, velocities: &Velocities<D>) {
        self.velocities.quads.clone_from(&velocities.quads);
        self.contact_changes.quads.fill([0; 4]);
        self.sums.fill(0);
    }

    /// Damps the limbs of mechanisms that lie on the ground.
    pub(super) fn damp_limbs(&mut self, limbs: &[(u32, Length)], scale: &Scale) {
        self.dampings.extend(limbs.iter().map(|&(slot, arm)| {
            // A limb four times as long swings half as fast. Damped no less, it would sink in slow motion.
            let halvings = (arm.0 / (scale.metre.0 / 4)).max(1).ilog(4).min(4);
            let damping = LIMB_DAMPING / Fp::from_int(1 << halvings);
            let settings = BodySettings {
                linear_damping: damping,
                angular_damping: damping,
                ..BodySettings::default()
            };
            Damping::new::<D>(slot, &settings, scale)
        }));
    }

    /// Applies gravity, forces and damping.
    pub(super) fn accelerate<L: Lanes>(&mut self, workers: &Workers) {
        combine::<L, _>(workers, &mut self.velocities.quads, &self.forces.quads, clamped_sum);
        for damping in &self.dampings {
            for (word, keep) in self.velocities.words_mut(damping.slot).iter_mut().zip(damping.keep)
            {
                // Rounded toward zero, so that damping brings a body to rest.
                *word = (i64::from(*word) * keep / (1 << 30)) as i32;
            }
        }
    }

    /// Runs a pass over the contacts, and notes what it adds for [`warm_start_contacts`](Self::warm_start_contacts).
    pub(super) fn recording_changes<L: Lanes>(
        &mut self,
        is_needed: bool,
        workers: &Workers,
        pass: impl FnOnce(&mut Velocities<D>, &mut Velocities<D>),
    ) {
        if is_needed {
            combine::<L, _>(
                workers,
                &mut self.contact_changes.quads,
                &self.velocities.quads,
                |contact_changes, before| contact_changes - before,
            );
        }
        pass(&mut self.velocities, &mut self.moved);
        if is_needed {
            // A captured variable would keep the loop from being vectorised.
            const LIMIT: i32 = 2 * Speed::LIMIT.0;
            combine::<L, _>(
                workers,
                &mut self.contact_changes.quads,
                &self.velocities.quads,
                |contact_changes, after| (contact_changes + after).clamp(-LIMIT, LIMIT),
            );
        }
    }

    /// Applies the contacts' accumulated impulses again.
    pub(super) fn warm_start_contacts<L: Lanes>(&mut self, workers: &Workers) {
        combine::<L, _>(
            workers,
            &mut self.velocities.quads,
            &self.contact_changes.quads,
            clamped_sum,
        );
    }

    /// Moves the bodies on by one sub-step.
    pub(super) fn integrate<L: Lanes>(&mut self, workers: &Workers) {
        for damping in &self.dampings {
            let words = self.velocities.words_mut(damping.slot).iter_mut().zip(damping.keep);
            words.filter(|(_, keep)| *keep == 0).for_each(|(word, _)| *word = 0);
        }
        combine::<L, _>(workers, &mut self.moved.quads, &self.velocities.quads, |_, word| word);
        let (sums, _) = self.sums.as_chunks_mut();
        combine::<L, _>(workers, sums, &self.velocities.quads, |sum, word| sum + i64::from(word));
    }
}

#[inline(always)]
fn clamped_sum(speed: i32, change: i32) -> i32 {
    (speed + change).clamp(-Speed::LIMIT.0, Speed::LIMIT.0)
}

/// Changes each word by the one beside it, as far as the shorter list goes.
#[inline(always)]
fn combine<L: Lanes, T: Copy + Send>(
    workers: &Workers,
    words: &mut [[T; 4]],
    others: &[Quad],
    change: impl Fn(T, i32) -> T + Sync,
) {
    let length = words.len().min(others.len());
    workers.split(&mut words[..length], MIN_PER_THREAD, &|first, words| {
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
