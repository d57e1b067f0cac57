//! Passes over contacts or joints in lanes: set by set, and within a set on any number of threads.
//!
//! Batches that run at once belong to one set of the [`Schedule`]. So they share no movable body and
//! no item, and each has a sink of its own for what it would write to other bodies.

use super::{
    Bodies, Link, Motions, Schedule,
    ends::{Ends, MAX_WIDTH},
    shared::Shared,
};
use crate::{
    crew::Crew,
    lanes::{Lanes, Quad},
    space::LaneMotion,
};
use alloc::vec::Vec;
use core::{marker::PhantomData, ops::Range};

/// The fewest items that are worth a thread.
const LEAST: usize = 192;

/// `R` holds one item in each of the lanes `L`.
pub(crate) struct Batches<const D: usize, R, L> {
    /// Those past the last set are left over from larger steps.
    batches: Vec<(R, Ends<D>)>,
    sets: Vec<Range<usize>>,
    /// How long the motions must be, which each pass checks once.
    quads: usize,
    lanes: PhantomData<L>,
}

impl<const D: usize, R, L> Default for Batches<D, R, L> {
    fn default() -> Self {
        Self { batches: Vec::new(), sets: Vec::new(), quads: 0, lanes: PhantomData }
    }
}

impl<const D: usize, R: Copy + Send, L: Lanes> Batches<D, R, L> {
    /// Leaves the passes nothing to do.
    pub(crate) fn clear(&mut self) {
        self.sets.clear();
        self.quads = 0;
    }

    /// Gives `fill` a link for each lane of a batch, whose rows are old or `blank`. A lane that is
    /// left over has no item. Returns the number of sets.
    #[inline(always)]
    pub(crate) fn prepare(
        &mut self,
        schedule: &Schedule,
        bodies: &mut Bodies<D>,
        crew: &Crew,
        blank: impl Fn() -> R,
        fill: impl Fn(&mut R, &[Link]) + Sync,
    ) -> usize {
        let (mut end, mut sinks, still_slot) = (0, 0, bodies.still_slot());
        self.sets.clear();
        for links in schedule.sets() {
            let set = end..end + links.len().div_ceil(L::WIDTH);
            (end, sinks) = (set.end, sinks.max(set.len()));
            if end > self.batches.len() {
                self.batches.resize(end, (blank(), Ends::EMPTY));
            }
            crew.split(&mut self.batches[set.clone()], LEAST / L::WIDTH, &|first, batches| {
                L::vectorized(
                    #[inline(always)]
                    || {
                        for ((rows, ends), index) in batches.iter_mut().zip(first..) {
                            let mut links = &links[index * L::WIDTH..];
                            let mut padded;
                            if links.len() < L::WIDTH {
                                padded = [Link::EMPTY; MAX_WIDTH];
                                padded[..links.len()].copy_from_slice(links);
                                links = &padded;
                            }
                            let links = &links[..L::WIDTH];
                            ends.fill(links, still_slot, still_slot + 1 + index as u32);
                            fill(rows, links);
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

    /// Each batch, and the item in each of its lanes or `NONE`.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&R, &[u32; MAX_WIDTH])> {
        let end = self.sets.last().map_or(0, |set| set.end);
        self.batches[..end].iter().map(|(rows, ends)| (rows, &ends.items))
    }

    #[inline(always)]
    pub(super) fn each(&mut self, crew: &Crew, work: impl Fn(&mut R, &Ends<D>) + Sync) {
        for set in &self.sets {
            crew.split(&mut self.batches[set.clone()], LEAST / L::WIDTH, &|_, batches| {
                L::vectorized(
                    #[inline(always)]
                    || {
                        for (rows, ends) in batches {
                            work(rows, ends);
                        }
                    },
                );
            });
        }
    }

    fn share<'a>(&self, motions: &'a mut Motions<D>) -> Shared<'a, Quad> {
        assert!(motions.quads.len() >= self.quads);
        Shared::new(&mut motions.quads)
    }

    /// Runs `work` on each batch, between reading its bodies and writing them back.
    #[inline(always)]
    pub(crate) fn pass(
        &mut self,
        motions: &mut Motions<D>,
        crew: &Crew,
        work: impl Fn(&mut R, &mut [LaneMotion<L>; 2]) + Sync,
    ) {
        self.pass_with_ends(
            motions,
            crew,
            #[inline(always)]
            |rows, _, bodies| work(rows, bodies),
        );
    }

    /// A [`pass`](Self::pass) that also reads the motions that the bodies `moved` with.
    #[inline(always)]
    pub(crate) fn pass_after_move(
        &mut self,
        motions: &mut Motions<D>,
        moved: &mut Motions<D>,
        crew: &Crew,
        work: impl Fn(&mut R, &mut [LaneMotion<L>; 2], &[LaneMotion<L>; 2]) + Sync,
    ) {
        let moved = self.share(moved);
        self.pass_with_ends(
            motions,
            crew,
            #[inline(always)]
            |rows, ends, bodies| {
                // SAFETY: `share` checked the length, and nothing writes these.
                work(rows, bodies, &unsafe { ends.gather(moved) });
            },
        );
    }

    #[inline(always)]
    fn pass_with_ends(
        &mut self,
        motions: &mut Motions<D>,
        crew: &Crew,
        work: impl Fn(&mut R, &Ends<D>, &mut [LaneMotion<L>; 2]) + Sync,
    ) {
        let motions = self.share(motions);
        self.each(
            crew,
            #[inline(always)]
            |rows, ends| {
                // SAFETY: `share` checked the length, and the module's rule keeps threads apart.
                let mut bodies = unsafe { ends.gather(motions) };
                work(rows, ends, &mut bodies);
                // SAFETY: as above.
                unsafe { ends.scatter(motions, &bodies) };
            },
        );
    }
}
