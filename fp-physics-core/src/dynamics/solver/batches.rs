//! Passes over contacts or joints in lanes: set by set, and within a set on any number of threads.
//!
//! Batches that run at once belong to one set of the [`ConstraintGraph`](super::ConstraintGraph). So they share no movable body and
//! no item, and each has a sink of its own for what it would write to other bodies. The solver checks
//! the graph before it uses threads, so this holds whatever the arena contains.

use super::{
    bodies::SolverBodies,
    body_indices::{BodyIndices, MAX_WIDTH},
    constraint_graph::Edge,
    shared::Shared,
    velocities::Velocities,
};
use crate::{
    foundation::{Lanes, Quad, Workers},
    geometry::LaneVelocity,
};
use alloc::vec::Vec;
use core::{marker::PhantomData, ops::Range};

/// The fewest items that are worth a thread.
const MIN_PER_THREAD: usize = 192;

/// `R` holds one item in each of the lanes `L`.
pub(crate) struct Batches<const D: usize, R, L> {
    /// Those past the last set are left over from larger steps.
    batches: Vec<(R, BodyIndices<D>)>,
    sets: Vec<Range<usize>>,
    /// How long the velocities must be, which each pass checks once.
    quads: usize,
    lanes: PhantomData<L>,
}

impl<const D: usize, R, L> Default for Batches<D, R, L> {
    fn default() -> Self {
        Self { batches: Vec::new(), sets: Vec::new(), quads: 0, lanes: PhantomData }
    }
}

impl<const D: usize, R: Copy + Send, L: Lanes> Batches<D, R, L> {
    /// Gives `fill` an edge for each lane of a batch, whose rows are old or `blank`. A lane that is
    /// left over has no item.
    #[inline(always)]
    pub(crate) fn prepare<'a>(
        &mut self,
        sets: impl Iterator<Item = &'a [Edge]>,
        bodies: &mut SolverBodies<D>,
        workers: &Workers,
        blank: impl Fn() -> R,
        fill: impl Fn(&mut R, &[Edge]) + Sync,
    ) {
        let (mut end, mut sinks, still_slot) = (0, 0, bodies.still_slot());
        self.sets.clear();
        for edges in sets {
            let set = end..end + edges.len().div_ceil(L::WIDTH);
            (end, sinks) = (set.end, sinks.max(set.len()));
            if end > self.batches.len() {
                self.batches.resize(end, (blank(), BodyIndices::EMPTY));
            }
            workers.split(
                &mut self.batches[set.clone()],
                MIN_PER_THREAD / L::WIDTH,
                &|first, batches| {
                    L::vectorized(
                        #[inline(always)]
                        || {
                            for ((rows, ends), index) in batches.iter_mut().zip(first..) {
                                let mut edges = &edges[index * L::WIDTH..];
                                let mut padded;
                                if edges.len() < L::WIDTH {
                                    padded = [Edge::EMPTY; MAX_WIDTH];
                                    padded[..edges.len()].copy_from_slice(edges);
                                    edges = &padded;
                                }
                                let edges = &edges[..L::WIDTH];
                                ends.fill(edges, still_slot, still_slot + 1 + index as u32);
                                fill(rows, edges);
                            }
                        },
                    );
                },
            );
            // One thread needs no pause between sets.
            match self.sets.last_mut().filter(|_| workers.is_single_threaded()) {
                Some(all) => all.end = end,
                None => self.sets.push(set),
            }
        }
        bodies.add_sinks(sinks);
        self.quads = bodies.velocities.quads.len();
    }

    /// Each batch, and the item in each of its lanes or `NONE`.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&R, &[u32; MAX_WIDTH])> {
        let end = self.sets.last().map_or(0, |set| set.end);
        self.batches[..end].iter().map(|(rows, ends)| (rows, &ends.items))
    }

    #[inline(always)]
    pub(super) fn each(
        &mut self,
        workers: &Workers,
        work: impl Fn(&mut R, &BodyIndices<D>) + Sync,
    ) {
        for set in &self.sets {
            workers.split(
                &mut self.batches[set.clone()],
                MIN_PER_THREAD / L::WIDTH,
                &|_, batches| {
                    L::vectorized(
                        #[inline(always)]
                        || {
                            for (rows, ends) in batches {
                                work(rows, ends);
                            }
                        },
                    );
                },
            );
        }
    }

    fn share<'a>(&self, velocities: &'a mut Velocities<D>) -> Shared<'a, Quad> {
        assert!(velocities.quads.len() >= self.quads);
        Shared::new(&mut velocities.quads)
    }

    /// Runs `work` on each batch, between reading its bodies and writing them back.
    #[inline(always)]
    pub(crate) fn pass(
        &mut self,
        velocities: &mut Velocities<D>,
        workers: &Workers,
        work: impl Fn(&mut R, &mut [LaneVelocity<L>; 2]) + Sync,
    ) {
        self.pass_with_ends(
            velocities,
            workers,
            #[inline(always)]
            |rows, _, bodies| work(rows, bodies),
        );
    }

    /// A [`pass`](Self::pass) that also reads the velocities that the bodies `moved` with.
    #[inline(always)]
    pub(crate) fn pass_after_move(
        &mut self,
        velocities: &mut Velocities<D>,
        moved: &mut Velocities<D>,
        workers: &Workers,
        work: impl Fn(&mut R, &mut [LaneVelocity<L>; 2], &[LaneVelocity<L>; 2]) + Sync,
    ) {
        let moved = self.share(moved);
        self.pass_with_ends(
            velocities,
            workers,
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
        velocities: &mut Velocities<D>,
        workers: &Workers,
        work: impl Fn(&mut R, &BodyIndices<D>, &mut [LaneVelocity<L>; 2]) + Sync,
    ) {
        let velocities = self.share(velocities);
        self.each(
            workers,
            #[inline(always)]
            |rows, ends| {
                // SAFETY: `share` checked the length, and the module's rule keeps threads apart.
                let mut bodies = unsafe { ends.gather(velocities) };
                work(rows, ends, &mut bodies);
                // SAFETY: as above.
                unsafe { ends.scatter(velocities, &bodies) };
            },
        );
    }
}
