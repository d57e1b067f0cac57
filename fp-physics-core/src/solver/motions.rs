//! The velocities of the awake bodies, laid out for lanes.

use crate::{
    lanes::{Lanes, Quad},
    number::{Speed, spin_axes},
    space::LaneMotion,
};
use alloc::vec::Vec;
use core::array;

/// For each slot, the velocity and then the spin, in one quad in 2D and two in 3D.
#[derive(Clone, Default)]
pub(crate) struct Motions<const D: usize> {
    pub quads: Vec<Quad>,
}

impl<const D: usize> Motions<D> {
    pub(super) const QUADS: usize = D - 1;
    pub(super) const WORDS: usize = 4 * Self::QUADS;

    #[inline(always)]
    pub(super) fn push(&mut self, velocity: [Speed; D], spin: [Speed; D]) {
        let word = |index: usize| match index.checked_sub(D) {
            None => velocity[index].0,
            Some(axis) if axis < spin_axes(D) => spin[axis].0,
            Some(_) => 0,
        };
        for quad in 0..Self::QUADS {
            self.quads.push(array::from_fn(|place| word(4 * quad + place)));
        }
    }

    /// The raw velocity, and then the raw spin.
    #[inline(always)]
    pub(crate) fn words(&self, slot: u32) -> &[i32] {
        &self.quads.as_flattened()[slot as usize * Self::WORDS..][..Self::WORDS]
    }

    /// Whoever writes these holds them to [`Speed::LIMIT`].
    #[inline(always)]
    pub(crate) fn words_mut(&mut self, slot: u32) -> &mut [i32] {
        &mut self.quads.as_flattened_mut()[slot as usize * Self::WORDS..][..Self::WORDS]
    }

    /// The bodies in these slots, one a lane.
    #[inline(always)]
    pub(super) fn gather<L: Lanes>(&self, slots: &[u32]) -> LaneMotion<L> {
        let (slots, quads) = (&slots[..L::WIDTH], &self.quads[..]);
        let low = L::gather(
            #[inline(always)]
            |lane| quads[slots[lane] as usize * Self::QUADS],
        );
        let high = match D {
            2 => [L::zero(); 4],
            _ => L::gather(
                #[inline(always)]
                |lane| quads[slots[lane] as usize * Self::QUADS + 1],
            ),
        };
        [low[0], low[1], low[2], low[3], high[0], high[1]]
    }

    /// The inverse of [`gather`](Self::gather). Lanes that share a slot must agree on it.
    #[inline(always)]
    pub(super) fn scatter<L: Lanes>(&mut self, slots: &[u32], motion: &LaneMotion<L>) {
        let (slots, quads) = (&slots[..L::WIDTH], &mut self.quads[..]);
        let (limit, zero) = (L::splat(Speed::LIMIT.0), L::zero());
        let fourth = if D == 2 { zero } else { motion[3].clamp_to(limit) };
        let low = [
            motion[0].clamp_to(limit),
            motion[1].clamp_to(limit),
            motion[2].clamp_to(limit),
            fourth,
        ];
        L::scatter(
            low,
            #[inline(always)]
            |lane, quad| quads[slots[lane] as usize * Self::QUADS] = quad,
        );
        if D == 3 {
            let high = [motion[4].clamp_to(limit), motion[5].clamp_to(limit), zero, zero];
            L::scatter(
                high,
                #[inline(always)]
                |lane, quad| quads[slots[lane] as usize * Self::QUADS + 1] = quad,
            );
        }
    }
}
