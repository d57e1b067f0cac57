//! Equal values kept once.

use crate::foundation::Error;
use alloc::{format, vec::Vec};
use fp_arena::{Arena, Map, Pool, State, View, bytes_of, state};
use twox_hash::XxHash3_64;

/// A shared value, whose size is a multiple of 8 bytes.
#[state]
pub(crate) struct Entry<T> {
    pub value: T,
    pub digest: u64,
    pub users: u64,
}

/// Values that are named by index, and live for as long as something uses them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interner<T> {
    pub entries: Pool<Entry<T>>,
    /// Only a hint: of two values with one digest, the later is not shared.
    by_digest: Map<u64, u32>,
}

/// A hash of a value's bytes, carried on from `seed`.
#[inline]
pub(crate) fn digest<T: State>(seed: u64, value: &T) -> u64 {
    XxHash3_64::oneshot_with_seed(seed, bytes_of(value))
}

impl<T: State> Interner<T> {
    /// The most live bytes that one more value takes.
    pub(crate) const BYTES: usize = Pool::<Entry<T>>::SLOT_BYTES + Map::<u64, u32>::ENTRY_BYTES;

    pub(crate) fn install(arena: &mut Arena, name: &str) -> Result<Self, Error> {
        let by_digest = arena.add_map(&format!("{name}_by_digest"))?;
        Ok(Self { entries: arena.add_pool(name)?, by_digest })
    }

    #[inline]
    pub(crate) fn get(self, view: View<'_>, index: u32) -> &T {
        &view.get(self.entries).slots()[index as usize].value
    }

    /// Uses a value once more.
    pub(crate) fn acquire(self, arena: &mut Arena, value: T) -> Result<u32, Error> {
        let digest = digest(0, &value);
        match self.share(arena, digest, |known, _| *known == value) {
            Some(index) => Ok(index),
            None => self.insert(arena, digest, value),
        }
    }

    /// Uses the value with this digest once more, if there is one and it `matches`.
    pub(crate) fn share(
        self,
        arena: &mut Arena,
        digest: u64,
        matches: impl FnOnce(&T, View<'_>) -> bool,
    ) -> Option<u32> {
        let index = *arena.get(self.by_digest).get(&digest)?;
        matches(self.get(arena.view(), index), arena.view()).then(|| {
            arena.get_mut(self.entries).into_tracked_slots()[index as usize].users += 1;
            index
        })
    }

    /// Adds a value with one user.
    pub(crate) fn insert(self, arena: &mut Arena, digest: u64, value: T) -> Result<u32, Error> {
        arena.ensure_room(Self::BYTES)?;
        let index = self.entries.insert(arena, Entry { value, digest, users: 1 })?.index();
        if !arena.get(self.by_digest).contains_key(&digest) {
            self.by_digest.insert(arena, digest, index)?;
        }
        Ok(index)
    }

    /// Gives up one use, and returns the value if that was the last.
    pub(crate) fn release(self, arena: &mut Arena, index: u32) -> Option<T> {
        let mut entries = arena.get_mut(self.entries);
        let id = entries.id_at(index)?;
        entries[id].users -= 1;
        if entries[id].users > 0 {
            return None;
        }
        let entry = self.entries.remove(arena, id)?;
        if arena.get(self.by_digest).get(&entry.digest) == Some(&index) {
            self.by_digest.remove(arena, &entry.digest);
        }
        Some(entry.value)
    }

    /// Folds an edit that was made in place into a value's digest. The value is shared no more.
    pub(crate) fn note_edit(self, arena: &mut Arena, index: u32, edit: u64) {
        let entry = &mut arena.get_mut(self.entries).into_tracked_slots()[index as usize];
        let old = entry.digest;
        entry.digest = digest(old, &edit);
        if arena.get(self.by_digest).get(&old) == Some(&index) {
            self.by_digest.remove(arena, &old);
        }
    }

    /// Trades a use of the value at `index` for a use of `value`.
    pub(crate) fn replace(self, arena: &mut Arena, index: u32, value: T) -> Result<u32, Error> {
        let new = self.acquire(arena, value)?;
        self.release(arena, index);
        Ok(new)
    }

    /// Whether the counts of untrusted entries agree with these uses.
    pub(crate) fn is_valid(self, view: View<'_>, uses: impl Iterator<Item = u32>) -> bool {
        let entries = view.get(self.entries);
        let mut left: Vec<u64> = entries.slots().iter().map(|entry| entry.users).collect();
        for index in uses {
            match left.get_mut(index as usize) {
                Some(users @ 1..) => *users -= 1,
                _ => return false,
            }
        }
        let leads_to_entry = |(&digest, &index): (&u64, &u32)| {
            entries.id_at(index).is_some_and(|id| entries[id].digest == digest)
        };
        left.iter().all(|&users| users == 0) && view.get(self.by_digest).iter().all(leads_to_entry)
    }
}
