//! The passes over all contacts, a batch of lanes at a time.

use super::{motions::Motions, schedule::Arranged};
use crate::{
    Space,
    lanes::Lanes,
    physics::ContactOf,
    space::{BatchContext, ContactRows},
};
use alloc::vec::Vec;
use fp_arena::State;

/// The widest lanes that there are.
const MAX_WIDTH: usize = 16;

struct Batch<const D: usize, S: Space<D>, L: Lanes> {
    rows: <S::Rows as ContactRows<D, S::Orientation>>::Batch<L>,
    slots: [[u32; MAX_WIDTH]; 2],
}

pub(super) struct Batches<const D: usize, S: Space<D>, L: Lanes>(Vec<Batch<D, S, L>>);

impl<const D: usize, S: Space<D>, L: Lanes> Default for Batches<D, S, L> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// Runs a statement on each batch, between reading its bodies and writing them back.
macro_rules! pass {
    ($batches:expr, $motions:ident, |$batch:ident, $bodies:ident| $work:expr) => {
        L::vectorized(
            #[inline(always)]
            || {
                for $batch in &mut $batches.0 {
                    let $bodies = &mut [
                        $motions.gather::<L>(&$batch.slots[0]),
                        $motions.gather::<L>(&$batch.slots[1]),
                    ];
                    $work;
                    $motions.scatter(&$batch.slots[0], &$bodies[0]);
                    $motions.scatter(&$batch.slots[1], &$bodies[1]);
                }
            },
        )
    };
}

impl<const D: usize, S: Space<D>, L: Lanes> Batches<D, S, L> {
    pub(super) fn prepare(
        &mut self,
        arranged: Arranged<'_>,
        contacts: &[ContactOf<D, S>],
        context: &BatchContext,
    ) {
        let blank = &S::Rows::ZERO;
        self.0.clear();
        L::vectorized(
            #[inline(always)]
            || {
                for links in arranged.links.chunks_exact(L::WIDTH) {
                    let (mut slots, mut rows, mut is_plain) =
                        ([[0; MAX_WIDTH]; 2], [blank; MAX_WIDTH], true);
                    for (lane, link) in links.iter().enumerate() {
                        [slots[0][lane], slots[1][lane]] = link.slots;
                        rows[lane] =
                            contacts.get(link.contact as usize).map_or(blank, |it| &it.rows);
                        is_plain &= link.surface == 0;
                    }
                    let surface = match is_plain {
                        true => [L::zero(), L::zero(), L::zero(), L::splat(-1)],
                        false => L::gather(
                            #[inline(always)]
                            |lane| arranged.surfaces[links[lane].surface as usize],
                        ),
                    };
                    let rows = S::Rows::prepare(
                        #[inline(always)]
                        |lane| rows[lane],
                        surface,
                        context,
                    );
                    self.0.push(Batch { rows, slots });
                }
            },
        );
    }

    pub(super) fn warm_start(&mut self, motions: &mut Motions<D>) {
        pass!(self, motions, |batch, bodies| S::Rows::warm_start(&batch.rows, bodies));
    }

    pub(super) fn solve(&mut self, motions: &mut Motions<D>, context: &BatchContext) {
        pass!(self, motions, |batch, bodies| S::Rows::solve(&mut batch.rows, bodies, context));
    }

    pub(super) fn relax(&mut self, motions: &mut Motions<D>, moved: &Motions<D>) {
        pass!(self, motions, |batch, bodies| {
            let moved = [moved.gather::<L>(&batch.slots[0]), moved.gather::<L>(&batch.slots[1])];
            S::Rows::relax(&mut batch.rows, bodies, &moved);
        });
    }

    /// Writes the gaps and impulses back, for the next step to start from.
    pub(super) fn store(&self, arranged: Arranged<'_>, contacts: &mut [ContactOf<D, S>]) {
        L::vectorized(
            #[inline(always)]
            || {
                for (batch, links) in self.0.iter().zip(arranged.links.chunks_exact(L::WIDTH)) {
                    for &index in S::Rows::CHANGED_QUADS {
                        L::scatter(
                            S::Rows::changed(&batch.rows, index),
                            #[inline(always)]
                            |lane, quad| {
                                if let Some(contact) =
                                    contacts.get_mut(links[lane].contact as usize)
                                {
                                    contact.rows.quads_mut()[index] = quad;
                                }
                            },
                        );
                    }
                }
            },
        );
    }
}
