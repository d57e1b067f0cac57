//! One contact in each lane, and the way to their bodies.

use super::{Link, Motions, shared::Shared};
use crate::{
    Space,
    ids::NONE,
    lanes::{Lanes, Quad},
    number::Speed,
    physics::ContactOf,
    space::{BatchContext, ContactRows, LaneMotion},
};
use fp_arena::State;

/// The widest lanes that there are.
const MAX_WIDTH: usize = 16;

/// For each lane, the byte at which a slot starts in [`Motions`].
type Offsets = [u32; MAX_WIDTH];

type RowsOf<const D: usize, S, L> =
    <<S as Space<D>>::Rows as ContactRows<D, <S as Space<D>>::Orientation>>::Batch<L>;

#[derive(Clone, Copy)]
pub(super) struct Batch<const D: usize, S: Space<D>, L: Lanes> {
    pub rows: RowsOf<D, S, L>,
    reads: [Offsets; 2],
    /// The same, but the batch's own sink for an immovable body and for an empty lane.
    writes: [Offsets; 2],
    /// `NONE` in an empty lane.
    contacts: [u32; MAX_WIDTH],
}

/// What the batches of a step are made from.
#[derive(Clone, Copy)]
pub(super) struct Source<'a, const D: usize, S: Space<D>> {
    pub contacts: &'a [ContactOf<D, S>],
    pub surfaces: &'a [Quad],
    pub context: &'a BatchContext,
    pub still_slot: u32,
}

impl<const D: usize, S: Space<D>, L: Lanes> Batch<D, S, L> {
    /// With every lane empty. It must be [filled](Self::fill) before it is used.
    #[cold]
    pub(super) fn blank(context: &BatchContext) -> Self {
        let blank = &S::Rows::ZERO;
        let rows = L::vectorized(
            #[inline(always)]
            || S::Rows::prepare(|_| blank, [L::zero(); 4], context),
        );
        Self {
            rows,
            reads: [[0; MAX_WIDTH]; 2],
            writes: [[0; MAX_WIDTH]; 2],
            contacts: [NONE; MAX_WIDTH],
        }
    }

    /// Takes up to a link a lane. It then reads no slot past the still one, and writes no other than
    /// `sink` and those of movable bodies.
    #[inline(always)]
    pub(super) fn fill(&mut self, links: &[Link], sink: u32, source: Source<'_, D, S>) {
        let offset = |slot: u32| slot * (Motions::<D>::QUADS * size_of::<Quad>()) as u32;
        let (blank, empty) =
            (&S::Rows::ZERO, Link { contact: NONE, ends: [u32::MAX; 2], surface: 0 });
        let mut padded;
        let links = match links.get(..L::WIDTH) {
            Some(full) => full,
            None => {
                padded = [empty; MAX_WIDTH];
                padded[..links.len()].copy_from_slice(links);
                &padded[..L::WIDTH]
            }
        };
        let (mut rows, mut surfaces) = ([blank; MAX_WIDTH], 0);
        for (lane, link) in links.iter().enumerate() {
            for (side, slot) in link.slots().into_iter().enumerate() {
                self.reads[side][lane] = offset(slot.min(source.still_slot));
                self.writes[side][lane] = offset(link.ends[side].min(sink));
            }
            self.contacts[lane] = link.contact;
            surfaces |= link.surface;
        }
        for (rows, link) in rows.iter_mut().zip(links) {
            *rows = source.contacts.get(link.contact as usize).map_or(blank, |it| &it.rows);
        }
        let surface = match surfaces {
            0 => [L::zero(), L::zero(), L::zero(), L::splat(-1)],
            _ => L::gather(
                #[inline(always)]
                |lane| source.surfaces[links[lane].surface as usize],
            ),
        };
        self.rows = S::Rows::prepare(
            #[inline(always)]
            |lane| rows[lane],
            surface,
            source.context,
        );
    }

    /// The two bodies of each lane.
    ///
    /// # Safety
    ///
    /// `motions` must have the still slot, and no other thread may be writing these bodies.
    #[inline(always)]
    pub(super) unsafe fn gather(&self, motions: Shared<'_, Quad>) -> [LaneMotion<L>; 2] {
        let mut bodies = [[L::zero(); 6]; 2];
        for (body, offsets) in bodies.iter_mut().zip(&self.reads) {
            // SAFETY: `fill` kept the offsets to the still slot, and the caller does the rest.
            let read = |lane: usize, quad: usize| unsafe {
                *motions.at_byte(offsets[lane] as usize + 16 * quad)
            };
            [body[0], body[1], body[2], body[3]] = L::gather(
                #[inline(always)]
                |lane| read(lane, 0),
            );
            if D == 3 {
                [body[4], body[5], _, _] = L::gather(
                    #[inline(always)]
                    |lane| read(lane, 1),
                );
            }
        }
        bodies
    }

    /// The inverse of [`gather`](Self::gather), with each speed held to its limit.
    ///
    /// # Safety
    ///
    /// `motions` must have the sink, and no other thread may be using it or the movable bodies.
    #[inline(always)]
    pub(super) unsafe fn scatter(&self, motions: Shared<'_, Quad>, bodies: &[LaneMotion<L>; 2]) {
        let (limit, zero) = (L::splat(Speed::LIMIT.0), L::zero());
        for (body, offsets) in bodies.iter().zip(&self.writes) {
            // SAFETY: `fill` kept the offsets to the sink, and the caller does the rest.
            let write = |lane: usize, quad: usize, value| unsafe {
                *motions.at_byte(offsets[lane] as usize + 16 * quad) = value
            };
            let fourth = if D == 2 { zero } else { body[3].clamp_to(limit) };
            let low =
                [body[0].clamp_to(limit), body[1].clamp_to(limit), body[2].clamp_to(limit), fourth];
            L::scatter(
                low,
                #[inline(always)]
                |lane, value| write(lane, 0, value),
            );
            if D == 3 {
                let high = [body[4].clamp_to(limit), body[5].clamp_to(limit), zero, zero];
                L::scatter(
                    high,
                    #[inline(always)]
                    |lane, value| write(lane, 1, value),
                );
            }
        }
    }

    /// Writes the gaps and impulses back, for the next step to start from.
    ///
    /// # Safety
    ///
    /// No other thread may be using its contacts.
    #[inline(always)]
    pub(super) unsafe fn store(&self, contacts: Shared<'_, ContactOf<D, S>>) {
        for &index in S::Rows::CHANGED_QUADS {
            L::scatter(
                S::Rows::changed(&self.rows, index),
                #[inline(always)]
                |lane, quad| {
                    if (self.contacts[lane] as usize) < contacts.len() {
                        let offset = self.contacts[lane] as usize * size_of::<ContactOf<D, S>>();
                        // SAFETY: it is in range, and the caller does the rest.
                        unsafe { (*contacts.at_byte(offset)).rows.quads_mut()[index] = quad };
                    }
                },
            );
        }
    }
}
