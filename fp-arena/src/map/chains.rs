//! A map's index, by linear hashing: there are as many buckets as entries, and each insertion
//! splits one bucket. So the index takes 8 bytes an entry and is never rebuilt as a whole.

use crate::{TrackedSlice, hash_bytes, state};

/// Entry `i` and bucket `i` share a link. Both fields are an entry's index plus one, or zero.
#[state]
pub(crate) struct ChainLink {
    /// The first entry in this bucket.
    head: u32,
    /// The entry after this one in its bucket.
    next: u32,
}

/// The bucket of a key among `buckets`, which is not zero.
#[inline]
fn bucket_of(key: &[u8], buckets: usize) -> usize {
    let mask = buckets.next_power_of_two() - 1;
    let bucket = hash_bytes(key) as usize & mask;
    if bucket < buckets { bucket } else { bucket & (mask >> 1) }
}

/// The bucket that `bucket` splits from: the same number without its highest bit.
fn parent_of(bucket: usize) -> Option<usize> {
    bucket.checked_ilog2().map(|bit| bucket - (1 << bit))
}

#[inline]
fn entries_of(links: &[ChainLink], bucket: usize) -> impl Iterator<Item = usize> {
    let follow = |link: u32| (link as usize).checked_sub(1);
    core::iter::successors(follow(links[bucket].head), move |&at| follow(links.get(at)?.next))
}

/// The entries that may have this key.
#[inline]
pub(super) fn candidates(links: &[ChainLink], key: &[u8]) -> Option<impl Iterator<Item = usize>> {
    (!links.is_empty()).then(|| entries_of(links, bucket_of(key, links.len())))
}

/// The links of a map, and a way to read its keys.
pub(super) struct Chains<'a, F> {
    pub(super) links: TrackedSlice<'a, ChainLink>,
    pub(super) key: F,
}

impl<'k, F: Fn(usize) -> &'k [u8]> Chains<'_, F> {
    fn link(&mut self, entry: usize, buckets: usize) {
        let head = &mut self.links[bucket_of((self.key)(entry), buckets)].head;
        self.links[entry].next = core::mem::replace(head, entry as u32 + 1);
    }

    /// Points whatever leads to `entry` at `target` instead.
    fn redirect(&mut self, entry: usize, target: u32, buckets: usize) {
        let bucket = bucket_of((self.key)(entry), buckets);
        match entries_of(&self.links, bucket).take_while(|&at| at != entry).last() {
            Some(previous) => self.links[previous].next = target,
            None => self.links[bucket].head = target,
        }
    }

    /// Moves the entries of a bucket to where they belong among `buckets`.
    fn scatter(&mut self, bucket: usize, buckets: usize) {
        let mut link = core::mem::take(&mut self.links[bucket].head);
        while let Some(entry) = (link as usize).checked_sub(1) {
            link = self.links[entry].next;
            self.link(entry, buckets);
        }
    }

    /// Takes in the last entry, which has just been pushed with a blank link.
    pub(super) fn add_last(&mut self) {
        let len = self.links.len();
        if let Some(parent) = parent_of(len - 1) {
            self.scatter(parent, len);
        }
        self.link(len - 1, len);
    }

    /// Takes `entry` out, before the last entry is moved into its place.
    pub(super) fn swap_remove(&mut self, entry: usize) {
        let last = self.links.len() - 1;
        self.redirect(entry, self.links[entry].next, last + 1);
        if last > 0 {
            self.scatter(last, last);
        }
        if entry != last {
            self.redirect(last, entry as u32 + 1, last);
            self.links[entry].next = self.links[last].next;
        }
    }
}

/// Whether every entry is in its own bucket, once.
pub(super) fn are_sound<'k>(links: &[ChainLink], key: impl Fn(usize) -> &'k [u8]) -> bool {
    let len = links.len();
    let mut seen = 0;
    // A cycle, the only way to meet an entry twice, runs into the bound on `seen`.
    let placed = (0..len).all(|bucket| {
        entries_of(links, bucket).all(|entry| {
            seen += 1;
            seen <= len && entry < len && bucket_of(key(entry), len) == bucket
        })
    });
    placed && seen == len
}
