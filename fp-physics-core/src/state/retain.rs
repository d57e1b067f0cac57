//! Filtering a list that lives in the arena.

/// Moves the items that `keep` accepts to the front, in order, and counts them.
#[inline(always)]
pub(crate) fn retain<T: Copy>(items: &mut [T], mut keep: impl FnMut(&T) -> bool) -> u32 {
    let mut kept = 0;
    for place in 0..items.len() {
        let item = items[place];
        if keep(&item) {
            items[kept] = item;
            kept += 1;
        }
    }
    kept as u32
}
