//! Stream compaction. Which pairs of a world in motion need work is too irregular for a branch to predict.

use alloc::vec::Vec;

/// Working memory.
#[derive(Default)]
pub(crate) struct Selection(Vec<u32>);

impl Selection {
    /// The places of the items that pass a test, in order.
    #[inline(always)]
    pub(crate) fn of<T>(
        &mut self,
        mut items: impl ExactSizeIterator<Item = T>,
        mut passes: impl FnMut(T) -> bool,
    ) -> &[u32] {
        self.0.clear();
        for first in (0..items.len() as u32).step_by(64) {
            // Into a mask first: a store to a place that depends on the last test holds up the next one's loads.
            let mut mask = 0_u64;
            for (bit, item) in (0..64).zip(&mut items) {
                mask |= u64::from(passes(item)) << bit;
            }
            self.0.extend((0..mask.count_ones()).map(|_| {
                let bit = mask.trailing_zeros();
                mask &= mask - 1;
                first + bit
            }));
        }
        &self.0
    }
}
