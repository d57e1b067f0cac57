//! The velocities of the awake bodies, laid out for lanes.

use crate::foundation::{Quad, Speed, spin_axes};
use alloc::vec::Vec;

/// For each slot, the velocity and then the spin, in one quad in 2D and two in 3D.
#[derive(Clone, Default)]
pub(crate) struct Velocities<const D: usize> {
    pub quads: Vec<Quad>,
}

impl<const D: usize> Velocities<D> {
    pub(super) const QUADS: usize = D - 1;
    pub(crate) const WORDS: usize = 4 * Self::QUADS;

    /// The quads of one slot; 2D uses the first.
    #[inline(always)]
    pub(crate) fn pack(velocity: [Speed; D], spin: [Speed; D]) -> [Quad; 2] {
        let mut words = [0; 8];
        (0..D).for_each(|axis| words[axis] = velocity[axis].0);
        (0..spin_axes(D)).for_each(|axis| words[D + axis] = spin[axis].0);
        bytemuck::cast(words)
    }

    /// With this many slots, all at rest.
    pub(crate) fn reset(&mut self, slots: usize) {
        self.quads.clear();
        self.quads.resize(slots * Self::QUADS, [0; 4]);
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
}
