//! The passes over the contacts.

use super::{
    batches::Batches,
    bodies::SolverBodies,
    body_indices::MAX_WIDTH,
    constraint_graph::{ConstraintGraph, Tier},
    shared::Shared,
    velocities::Velocities,
};
use crate::{
    foundation::{Lanes, Quad, Workers},
    geometry::{ContactRows, Dimension, SolverContext},
    state::ContactOf,
};
use fp_arena::{State, TrackedSlice};

/// At rest, with the contact's own friction.
pub(super) const PLAIN_SURFACE: Quad = [0, 0, 0, -1];
/// The same, and soft even on the ground.
pub(super) const SOFT_SURFACE: Quad = [0, 0, 0, -2];

type RowsOf<const D: usize, S, L> =
    <<S as Dimension<D>>::Rows as ContactRows<D, <S as Dimension<D>>::Orientation>>::Batch<L>;

pub(super) struct ContactBatches<const D: usize, S: Dimension<D>, L: Lanes>(
    Batches<D, RowsOf<D, S, L>, L>,
);

impl<const D: usize, S: Dimension<D>, L: Lanes> Default for ContactBatches<D, S, L> {
    fn default() -> Self {
        Self(Batches::default())
    }
}

impl<const D: usize, S: Dimension<D>, L: Lanes> ContactBatches<D, S, L> {
    pub(super) fn prepare(
        &mut self,
        (graph, tier): (&ConstraintGraph, Tier),
        surfaces: &[Quad],
        bodies: &mut SolverBodies<D>,
        contacts: &[ContactOf<D, S>],
        context: &SolverContext,
        workers: &Workers,
    ) {
        self.0.prepare(
            graph.sets(tier),
            bodies,
            workers,
            || Self::blank(context),
            #[inline(always)]
            |batch, edges| {
                let blank = &S::Rows::ZERO;
                let (mut rows, mut tags) = ([blank; MAX_WIDTH], 0);
                for (rows, edge) in rows.iter_mut().zip(edges) {
                    *rows = contacts.get(edge.item as usize).map_or(blank, |it| &it.rows);
                    tags |= edge.tag;
                }
                let surface = match tags {
                    0 => [L::zero(), L::zero(), L::zero(), L::splat(-1)],
                    _ => L::gather(
                        #[inline(always)]
                        |lane| surfaces[edges[lane].tag as usize],
                    ),
                };
                *batch = S::Rows::prepare(
                    #[inline(always)]
                    |lane| rows[lane],
                    surface,
                    context,
                );
            },
        )
    }

    #[cold]
    fn blank(context: &SolverContext) -> RowsOf<D, S, L> {
        let blank = &S::Rows::ZERO;
        L::vectorized(
            #[inline(always)]
            || S::Rows::prepare(|_| blank, [L::zero(); 4], context),
        )
    }

    pub(super) fn warm_start(&mut self, velocities: &mut Velocities<D>, workers: &Workers) {
        self.0.pass(
            velocities,
            workers,
            #[inline(always)]
            |rows, bodies| S::Rows::warm_start(rows, bodies),
        );
    }

    pub(super) fn solve(
        &mut self,
        velocities: &mut Velocities<D>,
        context: &SolverContext,
        workers: &Workers,
    ) {
        self.0.pass(
            velocities,
            workers,
            #[inline(always)]
            |rows, bodies| S::Rows::solve(rows, bodies, context),
        );
    }

    pub(super) fn relax(
        &mut self,
        velocities: &mut Velocities<D>,
        moved: &mut Velocities<D>,
        workers: &Workers,
    ) {
        self.0.pass_after_move(
            velocities,
            moved,
            workers,
            #[inline(always)]
            |rows, bodies, moved| S::Rows::relax(rows, bodies, moved),
        );
    }

    /// Writes the gaps and impulses back, for the next step to start from.
    pub(super) fn store(
        &mut self,
        mut contacts: TrackedSlice<'_, ContactOf<D, S>>,
        workers: &Workers,
    ) {
        let items = self.0.iter().flat_map(|(_, items)| &items[..L::WIDTH]);
        // SAFETY: only the items of these batches are written below.
        let contacts = Shared::new(unsafe { contacts.mark_ahead(items.map(|&it| it as usize)) });
        self.0.each(
            workers,
            #[inline(always)]
            |rows, ends| {
                for &index in S::Rows::CHANGED_QUADS {
                    L::scatter(
                        S::Rows::changed(rows, index),
                        #[inline(always)]
                        |lane, quad| {
                            let contact = ends.items[lane] as usize;
                            if contact < contacts.len() {
                                let offset = contact * size_of::<ContactOf<D, S>>();
                                // SAFETY: it is in range, and each active contact is in one edge.
                                let contact = unsafe { &mut *contacts.at_byte(offset) };
                                contact.rows.quads_mut()[index] = quad;
                            }
                        },
                    );
                }
            },
        );
    }
}
