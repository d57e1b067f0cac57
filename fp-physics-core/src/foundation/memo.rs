//! Results filed under a digest of all that they follow from, and kept tick by tick.

use alloc::vec::Vec;

const CACHE_LINE_BYTES: usize = 64;

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    start: u32,
    len: u32,
}

/// An open-addressed table from digests to runs of results. Digests are random already, so their own
/// bits pick the bucket.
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

    /// Reads it into the cache in order, which is far faster than a miss for each key.
    pub(crate) fn prefetch(&self)
    where
        T: Copy,
    {
        fn read<T: Copy>(items: &[T]) {
            let step = (CACHE_LINE_BYTES / size_of::<T>()).max(1);
            items.iter().step_by(step).for_each(|&it| _ = core::hint::black_box(it));
        }
        if !self.entries.is_empty() {
            read(&self.buckets);
            read(&self.entries);
            read(&self.results);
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

/// Gives a list room for so many items in all, and a little more if it must grow.
pub(crate) fn make_room<T>(list: &mut Vec<T>, len: usize) {
    if list.capacity() < len {
        list.reserve_exact(len + len / 16 - list.len());
    }
}

/// The results of two runs of one tick.
pub(crate) struct Runs<'a, T> {
    /// Empty if there was none.
    pub earlier: &'a mut T,
    /// It gets what is reused as well as what is computed.
    pub now: &'a mut T,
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

    /// Frees the oldest ticks until the rest take at most `budget`. If `spare` has no memory it takes that of one, so that
    /// a full history allocates nothing.
    pub(crate) fn trim(&mut self, budget: usize, spare: &mut T, bytes: impl Fn(&T) -> usize) {
        let mut total: usize = self.ticks.iter().map(|it| bytes(&it.1)).sum();
        while total > budget
            && let Some((_, oldest)) =
                self.ticks.iter_mut().filter(|it| bytes(&it.1) > 0).min_by_key(|it| it.0)
        {
            let freed = core::mem::take(oldest);
            total -= bytes(&freed);
            if bytes(spare) == 0 {
                *spare = freed;
            }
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
        let (mut history, mut spare) = (History::<Vec<u8>>::default(), Vec::new());
        for tick in 0..20 {
            assert_eq!(spare.is_empty(), tick < 4, "a full history hands its memory on");
            spare = alloc::vec![0; 100];
            core::mem::swap(history.claim(tick, 8).0, &mut spare);
            history.trim(350, &mut spare, Vec::capacity);
        }
        assert_eq!(history.ticks.iter().map(|it| it.1.capacity()).sum::<usize>(), 300);
        assert!([17, 18, 19].into_iter().all(|it| history.claim(it, 8).0.len() == 100));
    }
}
