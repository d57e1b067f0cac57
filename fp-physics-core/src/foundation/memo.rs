//! Results filed under a digest of all that they follow from, and kept tick by tick.

use alloc::vec::Vec;

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    start: u32,
    len: u32,
}

/// An open-addressed table from digests to runs of results. Digests are random already, so their own
/// bits pick the bucket.
///
/// A table has left the cache by the time that its tick comes again. So only the small buckets are read at
/// random. Entries and results lie in the order of the first run, which is nearly that of the next.
pub(crate) struct Memo<T> {
    /// A power of two, at most half full. Each is zero, or has one more than an entry's index in the bits that
    /// number the buckets, and its key's above those.
    buckets: Vec<u32>,
    entries: Vec<Entry>,
    results: Vec<T>,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self { buckets: Vec::new(), entries: Vec::new(), results: Vec::new() }
    }
}

impl<T> Memo<T> {
    /// How many keys it has.
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        self.buckets.capacity() * size_of::<u32>()
            + self.entries.capacity() * size_of::<Entry>()
            + self.results.capacity() * size_of::<T>()
    }

    pub(crate) fn clear(&mut self) {
        if !self.entries.is_empty() {
            self.buckets.fill(0);
            self.entries.clear();
            self.results.clear();
        }
    }

    /// Reads the buckets into the cache in order, which is far faster than a miss for each.
    pub(crate) fn prefetch(&self) {
        if !self.entries.is_empty() {
            core::hint::black_box(self.buckets.iter().step_by(16).fold(0, |all, it| all | it));
        }
    }

    /// A key's entry, or else the empty bucket that it would take. There must be buckets.
    #[inline(always)]
    fn find(&self, key: u64) -> Result<&Entry, usize> {
        let mask = self.buckets.len() as u32 - 1;
        let mut place = (key >> 32) as u32 & mask;
        loop {
            let bucket = self.buckets[place as usize];
            if bucket == 0 {
                return Err(place as usize);
            }
            if (bucket ^ key as u32) & !mask == 0
                && let entry = &self.entries[(bucket & mask) as usize - 1]
                && entry.key == key
            {
                return Ok(entry);
            }
            place = (place + 1) & mask;
        }
    }

    /// Points an empty bucket at an entry.
    #[inline(always)]
    fn link(&mut self, place: usize, index: usize) {
        let mask = self.buckets.len() as u32 - 1;
        self.buckets[place] = self.entries[index].key as u32 & !mask | (index as u32 + 1);
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: u64) -> Option<&[T]> {
        if self.entries.is_empty() {
            return None;
        }
        let &Entry { start, len, .. } = self.find(key).ok()?;
        Some(&self.results[start as usize..][..len as usize])
    }

    /// The result of a key that has exactly one.
    #[inline(always)]
    pub(crate) fn get_one(&self, key: u64) -> Option<&T> {
        self.get(key)?.first()
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, key: u64, results: impl IntoIterator<Item = T>) {
        if self.entries.len() * 2 >= self.buckets.len() {
            self.grow();
        }
        if let Err(place) = self.find(key) {
            let start = self.results.len() as u32;
            grow_gently(&mut self.results);
            grow_gently(&mut self.entries);
            self.results.extend(results);
            self.entries.push(Entry { key, start, len: self.results.len() as u32 - start });
            self.link(place, self.entries.len() - 1);
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.buckets = alloc::vec![0; (2 * self.buckets.len()).max(16)];
        for index in 0..self.entries.len() {
            if let Err(place) = self.find(self.entries[index].key) {
                self.link(place, index);
            }
        }
    }
}

/// Doubling would leave a third of a history's memory unused.
#[inline(always)]
fn grow_gently<T>(list: &mut Vec<T>) {
    if list.len() == list.capacity() {
        list.reserve_exact(list.len() / 8 + 16);
    }
}

/// A `T` for each of the last ticks, in a ring.
#[derive(Default)]
pub(crate) struct History<T> {
    ticks: Vec<(Option<u64>, T)>,
}

impl<T: Default> History<T> {
    /// The `T` of a tick in a ring of this length, which is not zero, and whether it was that tick's
    /// already. If not, it is left from an older one.
    pub(crate) fn claim(&mut self, tick: u64, length: u32) -> (&mut T, bool) {
        self.ticks.resize_with(length as usize, Default::default);
        let (owner, kept) = &mut self.ticks[(tick % u64::from(length)) as usize];
        (kept, owner.replace(tick) == Some(tick))
    }

    /// Frees the oldest ticks until the rest take at most `budget`. The coming `tick`, if it is new, takes over the oldest's
    /// memory if new memory would not fit, so that a full history allocates nothing.
    pub(crate) fn trim(&mut self, budget: usize, tick: u64, bytes: impl Fn(&T) -> usize) {
        let mut total: usize = self.ticks.iter().map(|it| bytes(&it.1)).sum();
        while total > budget
            && let Some((_, oldest)) =
                self.ticks.iter_mut().filter(|it| bytes(&it.1) > 0).min_by_key(|it| it.0)
        {
            total -= bytes(&core::mem::take(oldest));
        }
        let Some(next) = tick.checked_rem(self.ticks.len() as u64).map(|it| it as usize) else {
            return;
        };
        let held = (0..self.ticks.len()).filter(|&it| bytes(&self.ticks[it].1) > 0);
        if self.ticks[next].0.is_none_or(|it| it < tick)
            && bytes(&self.ticks[next].1) == 0
            && let Some(oldest) = held.min_by_key(|&it| self.ticks[it].0)
            && total + bytes(&self.ticks[oldest].1) > budget
        {
            self.ticks[next] = (None, core::mem::take(&mut self.ticks[oldest].1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::collections::BTreeMap;
    use fp_math::Rng;

    #[test]
    fn it_agrees_with_a_map() {
        let (mut memo, mut map, mut rng) = (Memo::default(), BTreeMap::new(), Rng::new(1));
        for round in 0..20_000u64 {
            // Few home buckets, so that keys collide.
            let key = (rng.next_u64() % 50) << 32 | (rng.next_u64() % 40) << 1;
            assert_eq!(memo.get(key), map.get(&key).map(Vec::as_slice));
            let results: Vec<_> = (0..round % 3).map(|it| round + it).collect();
            memo.insert(key, results.clone());
            map.entry(key).or_insert(results);
            if round % 3000 == 0 {
                memo.clear();
                map.clear();
            }
            assert_eq!(memo.len(), map.len());
        }
    }

    #[test]
    fn a_history_over_its_budget_loses_its_oldest_ticks() {
        let mut history = History::<Vec<u8>>::default();
        for tick in 0..20 {
            let (kept, _) = history.claim(tick, 8);
            assert_eq!(kept.is_empty(), tick < 3, "a full history hands its memory on");
            *kept = alloc::vec![0; 100];
            history.trim(350, tick + 1, Vec::capacity);
        }
        assert_eq!(history.ticks.iter().map(|it| it.1.capacity()).sum::<usize>(), 300);
        assert!([18, 19].into_iter().all(|it| history.claim(it, 8).0.len() == 100));
    }
}
