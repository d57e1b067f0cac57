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
        items: impl ExactSizeIterator<Item = T>,
        mut passes: impl FnMut(T) -> bool,
    ) -> &[u32] {
        self.0.resize(self.0.len().max(items.len()), 0);
        let (places, mut count) = (&mut self.0[..], 0);
        for (place, item) in items.enumerate() {
            places[count] = place as u32;
            count += usize::from(passes(item));
        }
        &places[..count]
    }
}
