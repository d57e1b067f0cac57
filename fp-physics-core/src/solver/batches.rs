//! The passes over all contacts: set by set, and within a set on any number of threads.
//!
//! Batches that run at once belong to one set of the [`Schedule`]. So they share no movable body and
//! no contact, and each has a sink of its own for what it would write to other bodies.

use super::{
    Bodies, Motions,
    batch::{Batch, Source},
    schedule::Schedule,
    shared::Shared,
};
use crate::{
    Space,
    crew::Crew,
    lanes::{Lanes, Quad},
    physics::ContactOf,
    space::{BatchContext, ContactRows, LaneMotion},
};
use alloc::vec::Vec;
use core::ops::Range;

/// The fewest contacts that are worth a thread.
const LEAST: usize = 192;

pub(super) struct Batches<const D: usize, S: Space<D>, L: Lanes> {
    /// Those past the last set are left over from larger steps.
    batches: Vec<Batch<D, S, L>>,
    sets: Vec<Range<usize>>,
    /// How long the motions are, which each pass checks once.
    quads: usize,
}

impl<const D: usize, S: Space<D>, L: Lanes> Default for Batches<D, S, L> {
    fn default() -> Self {
        Self { batches: Vec::new(), sets: Vec::new(), quads: 0 }
    }
}

impl<const D: usize, S: Space<D>, L: Lanes> Batches<D, S, L> {
    /// Returns the number of sets.
    pub(super) fn prepare(
        &mut self,
        schedule: &Schedule,
        bodies: &mut Bodies<D>,
        contacts: &[ContactOf<D, S>],
        context: &BatchContext,
        crew: &Crew,
    ) -> usize {
        let source = Source {
            contacts,
            surfaces: &schedule.surfaces,
            context,
            still_slot: bodies.still_slot(),
        };
        let (mut end, mut sinks) = (0, 0);
        self.sets.clear();
        for links in schedule.sets() {
            let set = end..end + links.len().div_ceil(L::WIDTH);
            (end, sinks) = (set.end, sinks.max(set.len()));
            if end > self.batches.len() {
                self.batches.resize(end, Batch::blank(context));
            }
            crew.split(&mut self.batches[set.clone()], LEAST / L::WIDTH, &|first, batches| {
                L::vectorized(
                    #[inline(always)]
                    || {
                        for (batch, index) in batches.iter_mut().zip(first..) {
                            batch.fill(
                                &links[index * L::WIDTH..],
                                source.still_slot + 1 + index as u32,
                                source,
                            );
                        }
                    },
                );
            });
            // One thread needs no pause between sets.
            match self.sets.last_mut().filter(|_| crew.is_alone()) {
                Some(all) => all.end = end,
                None => self.sets.push(set),
            }
        }
        bodies.add_sinks(sinks);
        self.quads = bodies.motions.quads.len();
        schedule.sets().count()
    }

    #[inline(always)]
    fn each(&mut self, crew: &Crew, work: impl Fn(&mut Batch<D, S, L>) + Sync) {
        for set in &self.sets {
            crew.split(&mut self.batches[set.clone()], LEAST / L::WIDTH, &|_, batches| {
                L::vectorized(
                    #[inline(always)]
                    || {
                        for batch in batches {
                            work(batch);
                        }
                    },
                );
            });
        }
    }

    fn share<'a>(&self, motions: &'a mut Motions<D>) -> Shared<'a, Quad> {
        assert_eq!(motions.quads.len(), self.quads);
        Shared::new(&mut motions.quads)
    }

    /// Runs `work` on each batch, between reading its bodies and writing them back.
    #[inline(always)]
    fn pass(
        &mut self,
        motions: &mut Motions<D>,
        crew: &Crew,
        work: impl Fn(&mut Batch<D, S, L>, &mut [LaneMotion<L>; 2]) + Sync,
    ) {
        let motions = self.share(motions);
        self.each(
            crew,
            #[inline(always)]
            |batch| {
                // SAFETY: `share` checked the length, and the module's rule keeps threads apart.
                let mut bodies = unsafe { batch.gather(motions) };
                work(batch, &mut bodies);
                // SAFETY: as above.
                unsafe { batch.scatter(motions, &bodies) };
            },
        );
    }

    pub(super) fn warm_start(&mut self, motions: &mut Motions<D>, crew: &Crew) {
        self.pass(
            motions,
            crew,
            #[inline(always)]
            |batch, bodies| S::Rows::warm_start(&batch.rows, bodies),
        );
    }

    pub(super) fn solve(&mut self, motions: &mut Motions<D>, context: &BatchContext, crew: &Crew) {
        self.pass(
            motions,
            crew,
            #[inline(always)]
            |batch, bodies| S::Rows::solve(&mut batch.rows, bodies, context),
        );
    }

    pub(super) fn relax(&mut self, motions: &mut Motions<D>, moved: &mut Motions<D>, crew: &Crew) {
        let moved = self.share(moved);
        self.pass(
            motions,
            crew,
            #[inline(always)]
            |batch, bodies| {
                // SAFETY: `share` checked the length, and nothing writes these.
                let moved = unsafe { batch.gather(moved) };
                S::Rows::relax(&mut batch.rows, bodies, &moved);
            },
        );
    }

    pub(super) fn store(&mut self, contacts: &mut [ContactOf<D, S>], crew: &Crew) {
        let contacts = Shared::new(contacts);
        // SAFETY: each active contact is in one link.
        self.each(
            crew,
            #[inline(always)]
            |batch| unsafe { batch.store(contacts) },
        );
    }
}
