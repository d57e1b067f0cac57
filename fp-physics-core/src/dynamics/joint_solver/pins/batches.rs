//! The passes over the pins.

use super::{Pins, rows::Rows, seed::Seed};
use crate::{
    dynamics::solver::{Batches, MAX_WIDTH, SolverBodies, Velocities},
    foundation::{Lanes, Workers},
};

pub(crate) struct PinBatches<const D: usize, L>(Batches<D, Rows<D, L>, L>);

impl<const D: usize, L> Default for PinBatches<D, L> {
    fn default() -> Self {
        Self(Batches::default())
    }
}

/// Runs the code with `N` as the number of rows in the batch.
macro_rules! by_size {
    ($rows:ident, $code:block) => {
        if D == 3 && $rows.has_hinges {
            const N: usize = 6;
            $code
        } else {
            const N: usize = 3;
            $code
        }
    };
}

impl<const D: usize, L: Lanes> PinBatches<D, L> {
    pub(crate) fn prepare<O>(
        &mut self,
        pins: &Pins<D, O>,
        bodies: &mut SolverBodies<D>,
        workers: &Workers,
    ) {
        let Pins { pins, seeds, graph, .. } = pins;
        if pins.is_empty() {
            return self.0.clear();
        }
        self.0.prepare(
            graph,
            bodies,
            workers,
            || L::vectorized(Rows::blank),
            #[inline(always)]
            |rows, links| {
                let mut lanes = [&Seed::BLANK; MAX_WIDTH];
                for (seed, link) in lanes.iter_mut().zip(links) {
                    *seed = seeds.get(link.item as usize).unwrap_or(seed);
                }
                // Hinges come first in their set.
                rows.fill(&lanes, pins[links[0].item as usize].is_hinge);
            },
        );
    }

    pub(crate) fn warm_start(&mut self, velocities: &mut Velocities<D>, workers: &Workers) {
        self.0.pass(
            velocities,
            workers,
            #[inline(always)]
            |rows, bodies| by_size!(rows, { rows.warm_start::<N>(bodies) }),
        );
    }

    pub(crate) fn solve(&mut self, velocities: &mut Velocities<D>, workers: &Workers) {
        self.0.pass(
            velocities,
            workers,
            #[inline(always)]
            |rows, bodies| by_size!(rows, { rows.solve::<N>(bodies, true) }),
        );
    }

    pub(crate) fn relax(
        &mut self,
        SolverBodies { velocities, moved, .. }: &mut SolverBodies<D>,
        workers: &Workers,
    ) {
        self.0.pass_after_move(
            velocities,
            moved,
            workers,
            #[inline(always)]
            |rows, bodies, moved| {
                by_size!(rows, {
                    rows.follow::<N>(moved);
                    rows.solve::<N>(bodies, false);
                })
            },
        );
    }

    pub(crate) fn store<O>(&self, Pins { pins, .. }: &mut Pins<D, O>) {
        L::vectorized(
            #[inline(always)]
            || {
                for (rows, items) in self.0.iter() {
                    let (outcome, running) = rows.outcome();
                    for (index, vectors) in
                        [outcome[0], outcome[1], [running; 4]].into_iter().enumerate()
                    {
                        L::scatter(
                            vectors,
                            #[inline(always)]
                            |lane, quad| match (pins.get_mut(items[lane] as usize), index) {
                                (None, _) => {}
                                (Some(pin), 2) => pin.is_running = quad[0] != 0,
                                (Some(pin), _) => pin.outcome[index] = quad,
                            },
                        );
                    }
                }
            },
        );
    }
}
