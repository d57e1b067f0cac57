//! Hash maps with a deterministic order.

mod borrow;
mod chains;

pub use borrow::{MapMut, MapRef};
pub(crate) use chains::ChainLink;

use crate::{
    Arena, Error, Map, State, TrackedSlice,
    error::ensure,
    memory::{Reader, bytes_of},
    region::Region,
};
use alloc::vec::Vec;
use chains::Chains;

impl<K: State, V: State> Map<K, V> {
    /// The live bytes that one more entry takes.
    pub const ENTRY_BYTES: usize = size_of::<K>() + size_of::<V>() + size_of::<ChainLink>();

    /// The columns of values, keys and links.
    #[inline]
    fn parts(self) -> [u32; 3] {
        [self.column, self.column + 1, self.column + 2]
    }

    #[inline]
    fn chains<'a>(self, arena: &'a mut Arena) -> Chains<'a, impl Fn(usize) -> &'a [u8]> {
        let (links, others) = arena.memory.split(self.parts()[2]);
        let keys: &[K] = others.beside(-1);
        Chains { links, key: move |entry: usize| bytes_of(&keys[entry]) }
    }

    /// Sets the value of a key, and returns the one it had.
    pub fn insert(self, arena: &mut Arena, key: K, value: V) -> Result<Option<V>, Error> {
        if let Some(old) = arena.get_mut(self).into_mut(&key) {
            return Ok(Some(core::mem::replace(old, value)));
        }
        self.reserve(arena, 1)?;
        let [values, keys, links] = self.parts();
        arena.memory.push(values, value)?;
        arena.memory.push(keys, key)?;
        arena.memory.push(links, ChainLink::ZERO)?;
        self.chains(arena).add_last();
        Ok(None)
    }

    /// Removes a key, and moves the last entry into its place.
    pub fn remove(self, arena: &mut Arena, key: &K) -> Option<V> {
        let entry = arena.get(self).position(key)?;
        Some(self.remove_at(arena, entry))
    }

    fn remove_at(self, arena: &mut Arena, entry: usize) -> V {
        let [values, keys, _] = self.parts();
        let map = arena.get(self);
        let (value, last) = (map.values()[entry], map.len() - 1);
        let (last_key, last_value) = (map.keys()[last], map.values()[last]);
        self.chains(arena).swap_remove(entry);
        arena.memory.slice_mut(values)[entry] = last_value;
        arena.memory.slice_mut(keys)[entry] = last_key;
        self.truncate(arena, last);
        value
    }

    fn truncate(self, arena: &mut Arena, len: usize) {
        let [values, keys, links] = self.parts();
        arena.memory.truncate::<V>(values, len);
        arena.memory.truncate::<K>(keys, len);
        arena.memory.truncate::<ChainLink>(links, len);
    }

    /// Keeps the entries that `keep` accepts, asking from the last to the first.
    pub fn retain(self, arena: &mut Arena, mut keep: impl FnMut(&K, &mut V) -> bool) {
        for entry in (0..arena.get(self).len()).rev() {
            let mut map = arena.get_mut(self);
            if !keep(&map.keys()[entry], &mut map.values_mut()[entry]) {
                self.remove_at(arena, entry);
            }
        }
    }

    /// Removes every entry, and keeps the capacity.
    pub fn clear(self, arena: &mut Arena) {
        self.truncate(arena, 0);
    }

    /// Makes room for `additional` entries in one move. Fails if inserting them now would.
    #[inline]
    pub fn reserve(self, arena: &mut Arena, additional: usize) -> Result<(), Error> {
        let [values, keys, links] = self.parts();
        arena.memory.ensure_room(additional, Self::ENTRY_BYTES)?;
        arena.memory.reserve::<V>(values, additional)?;
        arena.memory.reserve::<K>(keys, additional)?;
        arena.memory.reserve::<ChainLink>(links, additional).map(drop)
    }
}

/// The bytes of the links that lead to these keys.
pub(crate) fn index_of(keys: &[u8], key_size: usize) -> Vec<u8> {
    let mut links = alloc::vec![ChainLink::ZERO; keys.len() / key_size];
    let key = |entry: usize| &keys[entry * key_size..][..key_size];
    for len in 1..=links.len() {
        Chains { links: TrackedSlice::detached(&mut links[..len]), key }.add_last();
    }
    links.iter().flat_map(bytes_of).copied().collect()
}

/// Checks that the keys are distinct and that the chains lead to each of them.
pub(crate) fn validate(reader: Reader<'_>, region: &Region) -> Result<(), Error> {
    let (name, column) = (&region.name, region.first_column);
    let elements = |at| reader.bytes(at).chunks_exact(reader.layout().column(at).size());
    let mut keys: Vec<_> = elements(column + 1).collect();
    let links = reader.slice::<ChainLink>(column + 2);
    let is_even = elements(column).len() == keys.len() && links.len() == keys.len();
    ensure!(is_even, "the map {name:?} has unequal keys and values");
    ensure!(chains::are_sound(links, |entry| keys[entry]), "the index of {name:?} is damaged");
    // Sorted, because comparing within chains would take quadratic time on keys chosen to collide.
    keys.sort_unstable();
    ensure!(keys.windows(2).all(|pair| pair[0] != pair[1]), "the map {name:?} has a key twice");
    Ok(())
}
