//! The way from the lanes of a batch to their bodies.

use super::{constraint_graph::Edge, shared::Shared, velocities::Velocities};
use crate::{
    foundation::{Lanes, NONE, Quad, Speed},
    geometry::LaneVelocity,
};

/// The widest lanes that there are.
pub(crate) const MAX_WIDTH: usize = 16;

/// For each lane, the byte at which a slot starts in [`Velocities`].
type Offsets = [u32; MAX_WIDTH];

#[derive(Clone, Copy)]
pub(super) struct BodyIndices<const D: usize> {
    reads: [Offsets; 2],
    /// The same, but the batch's own sink for an immovable body and for an empty lane.
    writes: [Offsets; 2],
    /// `NONE` in an empty lane.
    pub items: [u32; MAX_WIDTH],
}

impl<const D: usize> BodyIndices<D> {
    pub(super) const EMPTY: Self =
        Self { reads: [[0; MAX_WIDTH]; 2], writes: [[0; MAX_WIDTH]; 2], items: [NONE; MAX_WIDTH] };

    /// Takes an edge for each lane. It then reads no slot past the still one, and writes no other
    /// than `sink` and those of movable bodies.
    #[inline(always)]
    pub(super) fn fill(&mut self, edges: &[Edge], still_slot: u32, sink: u32) {
        let offset = |slot: u32| slot * (Velocities::<D>::QUADS * size_of::<Quad>()) as u32;
        for (lane, edge) in edges.iter().enumerate() {
            for (side, slot) in edge.slots().into_iter().enumerate() {
                self.reads[side][lane] = offset(slot.min(still_slot));
                self.writes[side][lane] = offset(edge.ends[side].min(sink));
            }
            self.items[lane] = edge.item;
        }
    }

    /// The two bodies of each lane.
    ///
    /// # Safety
    ///
    /// `velocities` must have the still slot, and no other thread may be writing these bodies.
    #[inline(always)]
    pub(super) unsafe fn gather<L: Lanes>(
        &self,
        velocities: Shared<'_, Quad>,
    ) -> [LaneVelocity<L>; 2] {
        let mut bodies = [[L::zero(); 6]; 2];
        for (body, offsets) in bodies.iter_mut().zip(&self.reads) {
            // SAFETY: `fill` kept the offsets to the still slot, and the caller does the rest.
            let read = |lane: usize, quad: usize| unsafe {
                *velocities.at_byte(offsets[lane] as usize + 16 * quad)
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
    /// `velocities` must have the sink, and no other thread may be using it or the movable bodies.
    #[inline(always)]
    pub(super) unsafe fn scatter<L: Lanes>(
        &self,
        velocities: Shared<'_, Quad>,
        bodies: &[LaneVelocity<L>; 2],
    ) {
        let (limit, zero) = (L::splat(Speed::LIMIT.0), L::zero());
        for (body, offsets) in bodies.iter().zip(&self.writes) {
            // SAFETY: `fill` kept the offsets to the sink, and the caller does the rest.
            let write = |lane: usize, quad: usize, value| unsafe {
                *velocities.at_byte(offsets[lane] as usize + 16 * quad) = value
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
}
