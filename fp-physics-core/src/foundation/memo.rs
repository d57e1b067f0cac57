//! Results filed under a digest of all that they follow from, and kept tick by tick.

use alloc::vec::Vec;

#[derive(Clone, Copy, Default)]
struct Bucket {
    /// Zero if it is empty.
    key: u64,
    start: u32,
    len: u32,
}

/// An open-addressed table from digests to runs of results. Digests are random already, so their own
/// bits pick the bucket.
pub(crate) struct Memo<T> {
    /// A power of two, at most three quarters full.
    buckets: Vec<Bucket>,
    keys: usize,
    results: Vec<T>,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self { buckets: Vec::new(), keys: 0, results: Vec::new() }
    }
}

impl<T> Memo<T> {
    /// How many keys it has.
    pub(crate) fn len(&self) -> usize {
        self.keys
    }

    pub(crate) fn clear(&mut self) {
        if core::mem::take(&mut self.keys) > 0 {
            self.buckets.fill(Bucket::default());
            self.results.clear();
        }
    }

    /// The bucket that has a key, or the empty one that would. There must be buckets.
    #[inline(always)]
    fn place(&self, key: u64) -> usize {
        let mask = self.buckets.len() - 1;
        let mut place = (key >> 32) as usize & mask;
        while self.buckets[place].key != 0 && self.buckets[place].key != key {
            place = (place + 1) & mask;
        }
        place
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: u64) -> Option<&[T]> {
        if self.keys == 0 {
            return None;
        }
        let Bucket { key, start, len } = self.buckets[self.place(key | 1)];
        (key != 0).then(|| &self.results[start as usize..][..len as usize])
    }

    /// The result of a key that has exactly one.
    #[inline(always)]
    pub(crate) fn get_one(&self, key: u64) -> Option<&T> {
        self.get(key)?.first()
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, key: u64, results: impl IntoIterator<Item = T>) {
        if self.keys * 4 >= self.buckets.len() * 3 {
            self.grow();
        }
        let (place, start) = (self.place(key | 1), self.results.len());
        if self.buckets[place].key == 0 {
            self.results.extend(results);
            let len = (self.results.len() - start) as u32;
            self.buckets[place] = Bucket { key: key | 1, start: start as u32, len };
            self.keys += 1;
        }
    }

    #[cold]
    fn grow(&mut self) {
        let buckets = alloc::vec![Bucket::default(); (2 * self.buckets.len()).max(16)];
        for bucket in core::mem::replace(&mut self.buckets, buckets) {
            if bucket.key != 0 {
                let place = self.place(bucket.key);
                self.buckets[place] = bucket;
            }
        }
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
}
