//! A borrowed map.

use super::{ChainLink, chains::candidates};
use crate::{
    State, TrackedSlice,
    memory::{SiblingColumns, bytes_of},
};
use core::fmt;

/// A map, borrowed for reading.
#[derive(Clone, Copy)]
pub struct MapRef<'a, K, V> {
    values: &'a [V],
    keys: &'a [K],
    links: &'a [ChainLink],
}

impl<'a, K: State, V: State> MapRef<'a, K, V> {
    #[inline]
    pub(crate) fn new(values: &'a [V], others: SiblingColumns<'a>) -> Self {
        Self { values, keys: others.beside(1), links: others.beside(2) }
    }

    #[inline]
    pub(super) fn position(self, key: &K) -> Option<usize> {
        let key = bytes_of(key);
        candidates(self.links, key)?.find(|&entry| bytes_of(&self.keys[entry]) == key)
    }

    /// The value of a key.
    #[inline]
    pub fn get(self, key: &K) -> Option<&'a V> {
        self.values.get(self.position(key)?)
    }

    /// Whether the key has a value.
    #[inline]
    pub fn contains_key(self, key: &K) -> bool {
        self.position(key).is_some()
    }

    /// The number of entries.
    #[inline]
    pub fn len(self) -> usize {
        self.keys.len()
    }

    /// Whether there are no entries.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.keys.is_empty()
    }

    /// The keys, in the map's order.
    #[inline]
    pub fn keys(self) -> &'a [K] {
        self.keys
    }

    /// The values, in the map's order.
    #[inline]
    pub fn values(self) -> &'a [V] {
        self.values
    }

    /// The entries, in the map's order.
    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = (&'a K, &'a V)> + ExactSizeIterator {
        self.keys.iter().zip(self.values)
    }
}

/// A map, borrowed to change its values.
pub struct MapMut<'a, K, V> {
    values: TrackedSlice<'a, V>,
    keys: &'a [K],
    links: &'a [ChainLink],
}

impl<'a, K: State, V: State> MapMut<'a, K, V> {
    #[inline]
    pub(crate) fn new(values: TrackedSlice<'a, V>, others: SiblingColumns<'a>) -> Self {
        Self { values, keys: others.beside(1), links: others.beside(2) }
    }

    /// Borrows the map for reading.
    #[inline]
    pub fn as_ref(&self) -> MapRef<'_, K, V> {
        MapRef { values: &self.values, keys: self.keys, links: self.links }
    }

    /// See [`MapRef::get`].
    #[inline]
    pub fn get(&self, key: &K) -> Option<&V> {
        self.as_ref().get(key)
    }

    /// The value of a key.
    #[inline]
    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        let entry = self.as_ref().position(key)?;
        self.values.reborrow().into_mut(entry)
    }

    /// [`get_mut`](Self::get_mut), for as long as the arena is borrowed.
    #[inline]
    pub fn into_mut(self, key: &K) -> Option<&'a mut V> {
        let entry = self.as_ref().position(key)?;
        self.values.into_mut(entry)
    }

    /// See [`MapRef::contains_key`].
    #[inline]
    pub fn contains_key(&self, key: &K) -> bool {
        self.as_ref().contains_key(key)
    }

    /// See [`MapRef::len`].
    #[inline]
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// See [`MapRef::is_empty`].
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// See [`MapRef::keys`].
    #[inline]
    pub fn keys(&self) -> &'a [K] {
        self.keys
    }

    /// The values, in the map's order.
    #[inline]
    pub fn values_mut(&mut self) -> &mut [V] {
        self.values.reborrow().into_slice()
    }

    /// See [`MapRef::iter`].
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&K, &V)> + ExactSizeIterator {
        self.as_ref().iter()
    }

    /// The entries, in the map's order.
    #[inline]
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = (&K, &mut V)> {
        self.keys.iter().zip(self.values.reborrow().into_slice().iter_mut())
    }
}

impl<K: State, V: State> fmt::Debug for MapRef<'_, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl<K: State, V: State> fmt::Debug for MapMut<'_, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_ref().fmt(f)
    }
}
