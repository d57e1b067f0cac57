//! The passes over the contacts.

use super::{Batches, Bodies, Motions, Schedule, ends::MAX_WIDTH, shared::Shared};
use crate::{
    Space,
    crew::Crew,
    lanes::Lanes,
    physics::ContactOf,
    space::{BatchContext, ContactRows},
};
use fp_arena::State;

type RowsOf<const D: usize, S, L> =
    <<S as Space<D>>::Rows as ContactRows<D, <S as Space<D>>::Orientation>>::Batch<L>;

pub(super) struct ContactBatches<const D: usize, S: Space<D>, L: Lanes>(
    Batches<D, RowsOf<D, S, L>, L>,
);

impl<const D: usize, S: Space<D>, L: Lanes> Default for ContactBatches<D, S, L> {
    fn default() -> Self {
        Self(Batches::default())
    }
}

impl<const D: usize, S: Space<D>, L: Lanes> ContactBatches<D, S, L> {
    /// Returns the number of sets.
    pub(super) fn prepare(
        &mut self,
        schedule: &Schedule,
        bodies: &mut Bodies<D>,
        contacts: &[ContactOf<D, S>],
        context: &BatchContext,
        crew: &Crew,
    ) -> usize {
        self.0.prepare(
            schedule,
            bodies,
            crew,
            || Self::blank(context),
            #[inline(always)]
            |batch, links| {
                let blank = &S::Rows::ZERO;
                let (mut rows, mut surfaces) = ([blank; MAX_WIDTH], 0);
                for (rows, link) in rows.iter_mut().zip(links) {
                    *rows = contacts.get(link.item as usize).map_or(blank, |it| &it.rows);
                    surfaces |= link.surface;
                }
                let surface = match surfaces {
                    0 => [L::zero(), L::zero(), L::zero(), L::splat(-1)],
                    _ => L::gather(
                        #[inline(always)]
                        |lane| schedule.surfaces[links[lane].surface as usize],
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
    fn blank(context: &BatchContext) -> RowsOf<D, S, L> {
        let blank = &S::Rows::ZERO;
        L::vectorized(
            #[inline(always)]
            || S::Rows::prepare(|_| blank, [L::zero(); 4], context),
        )
    }

    pub(super) fn warm_start(&mut self, motions: &mut Motions<D>, crew: &Crew) {
        self.0.pass(
            motions,
            crew,
            #[inline(always)]
            |rows, bodies| S::Rows::warm_start(rows, bodies),
        );
    }

    pub(super) fn solve(&mut self, motions: &mut Motions<D>, context: &BatchContext, crew: &Crew) {
        self.0.pass(
            motions,
            crew,
            #[inline(always)]
            |rows, bodies| S::Rows::solve(rows, bodies, context),
        );
    }

    pub(super) fn relax(&mut self, motions: &mut Motions<D>, moved: &mut Motions<D>, crew: &Crew) {
        self.0.pass_after_move(
            motions,
            moved,
            crew,
            #[inline(always)]
            |rows, bodies, moved| S::Rows::relax(rows, bodies, moved),
        );
    }

    /// Writes the gaps and impulses back, for the next step to start from.
    pub(super) fn store(&mut self, contacts: &mut [ContactOf<D, S>], crew: &Crew) {
        let contacts = Shared::new(contacts);
        self.0.each(
            crew,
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
                                // SAFETY: it is in range, and each active contact is in one link.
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
