//! A borrowed pool.

use super::Slot;
use crate::{Id, State, TrackedSlice, memory::SiblingColumns};
use core::{
    fmt,
    ops::{Index, IndexMut},
};

/// Which slots are occupied, and by whom.
#[derive(Clone, Copy)]
struct Occupancy<'a> {
    slots: &'a [Slot],
    free: u32,
    first_free: u32,
}

impl<'a> Occupancy<'a> {
    #[inline]
    fn new(others: SiblingColumns<'a>) -> Self {
        Self { slots: others.beside(1), free: others.extra(0), first_free: others.extra(1) }
    }

    #[inline]
    fn id_at<T>(self, index: u32) -> Option<Id<T>> {
        Id::occupant(index, self.slots.get(index as usize)?.generation)
    }

    #[inline]
    fn position<T>(self, id: Id<T>) -> Option<usize> {
        let slot = self.slots.get(id.index() as usize)?;
        (slot.generation == id.generation() && !slot.is_free()).then_some(id.index() as usize)
    }

    /// Pairs the occupied ones of `records` with their ids.
    #[inline]
    fn identify<T, R>(
        self,
        records: impl DoubleEndedIterator<Item = R> + ExactSizeIterator,
    ) -> impl DoubleEndedIterator<Item = (Id<T>, R)> {
        self.slots.iter().zip(records).enumerate().filter_map(|(index, (slot, record))| {
            Some((Id::occupant(index as u32, slot.generation)?, record))
        })
    }
}

/// A pool, borrowed for reading. Indexing with a stale id panics.
#[derive(Clone, Copy)]
pub struct PoolRef<'a, T> {
    records: &'a [T],
    occupancy: Occupancy<'a>,
}

impl<'a, T: State> PoolRef<'a, T> {
    #[inline]
    pub(crate) fn new(records: &'a [T], others: SiblingColumns<'a>) -> Self {
        Self { records, occupancy: Occupancy::new(others) }
    }

    /// The record, or `None` if the id is stale.
    #[inline]
    pub fn get(self, id: Id<T>) -> Option<&'a T> {
        self.records.get(self.occupancy.position(id)?)
    }

    /// Whether the id names a record.
    #[inline]
    pub fn contains(self, id: Id<T>) -> bool {
        self.occupancy.position(id).is_some()
    }

    /// The number of records.
    #[inline]
    pub fn len(self) -> usize {
        self.records.len() - self.occupancy.free as usize
    }

    /// Whether there are no records.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The id of the record in a slot, or `None` if it is free or does not exist.
    #[inline]
    pub fn id_at(self, index: u32) -> Option<Id<T>> {
        self.occupancy.id_at(index)
    }

    /// The id that the next [`insert`](crate::Pool::insert) will return.
    #[inline]
    pub fn next_id(self) -> Id<T> {
        let Occupancy { slots, first_free, .. } = self.occupancy;
        let (index, generation) = match first_free.checked_sub(1) {
            Some(index) => (index, slots[index as usize].generation | 1),
            None => (slots.len() as u32, 1),
        };
        Id::occupant(index, generation).unwrap_or_default()
    }

    /// The records and their ids, in order of index.
    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = (Id<T>, &'a T)> {
        self.occupancy.identify(self.records.iter())
    }

    /// The ids, in order of index.
    #[inline]
    pub fn ids(self) -> impl DoubleEndedIterator<Item = Id<T>> {
        self.iter().map(|(id, _)| id)
    }

    /// Every slot, to be indexed by [`Id::index`]. The free ones hold [`State::ZERO`].
    #[inline]
    pub fn slots(self) -> &'a [T] {
        self.records
    }
}

/// A pool, borrowed to change its records. Indexing with a stale id panics.
pub struct PoolMut<'a, T> {
    records: TrackedSlice<'a, T>,
    occupancy: Occupancy<'a>,
}

impl<'a, T: State> PoolMut<'a, T> {
    #[inline]
    pub(crate) fn new(records: TrackedSlice<'a, T>, others: SiblingColumns<'a>) -> Self {
        Self { records, occupancy: Occupancy::new(others) }
    }

    /// Borrows the pool for reading.
    #[inline]
    pub fn as_ref(&self) -> PoolRef<'_, T> {
        PoolRef { records: &self.records, occupancy: self.occupancy }
    }

    /// Borrows the pool for a shorter time, to pass it by value.
    #[inline]
    pub fn reborrow(&mut self) -> PoolMut<'_, T> {
        PoolMut { records: self.records.reborrow(), occupancy: self.occupancy }
    }

    /// See [`PoolRef::get`].
    #[inline]
    pub fn get(&self, id: Id<T>) -> Option<&T> {
        self.as_ref().get(id)
    }

    /// The record, or `None` if the id is stale.
    #[inline]
    pub fn get_mut(&mut self, id: Id<T>) -> Option<&mut T> {
        self.reborrow().into_mut(id)
    }

    /// [`get_mut`](Self::get_mut), for as long as the arena is borrowed.
    #[inline]
    pub fn into_mut(self, id: Id<T>) -> Option<&'a mut T> {
        self.records.into_mut(self.occupancy.position(id)?)
    }

    /// Two records at once, or `None` if either id is stale or they are equal.
    #[inline]
    pub fn get_pair_mut(&mut self, a: Id<T>, b: Id<T>) -> Option<[&mut T; 2]> {
        let positions = [self.occupancy.position(a)?, self.occupancy.position(b)?];
        self.records.pair_mut(positions)
    }

    /// See [`PoolRef::contains`].
    #[inline]
    pub fn contains(&self, id: Id<T>) -> bool {
        self.as_ref().contains(id)
    }

    /// See [`PoolRef::len`].
    #[inline]
    pub fn len(&self) -> usize {
        self.as_ref().len()
    }

    /// See [`PoolRef::is_empty`].
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// See [`PoolRef::id_at`].
    #[inline]
    pub fn id_at(&self, index: u32) -> Option<Id<T>> {
        self.occupancy.id_at(index)
    }

    /// See [`PoolRef::iter`].
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id<T>, &T)> {
        self.as_ref().iter()
    }

    /// The records and their ids, in order of index.
    #[inline]
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = (Id<T>, &mut T)> {
        self.occupancy.identify(self.records.reborrow().into_slice().iter_mut())
    }

    /// See [`PoolRef::slots`].
    #[inline]
    pub fn slots(&self) -> &[T] {
        &self.records
    }

    /// Every slot, to be indexed by [`Id::index`]. Leave the free ones at [`State::ZERO`]: peers
    /// and saved worlds refuse a pool in which they are not.
    #[inline]
    pub fn slots_mut(&mut self) -> &mut [T] {
        self.records.reborrow().into_slice()
    }

    /// [`slots_mut`](Self::slots_mut), for as long as the arena is borrowed.
    #[inline]
    pub fn into_slots(self) -> &'a mut [T] {
        self.records.into_slice()
    }

    /// [`into_slots`](Self::into_slots), but only the slots that are written count as changed.
    #[inline]
    pub fn into_tracked_slots(self) -> TrackedSlice<'a, T> {
        self.records
    }
}

#[cold]
#[track_caller]
fn stale<T>(id: Id<T>) -> ! {
    panic!("the id {id} is stale")
}

impl<T: State> Index<Id<T>> for PoolRef<'_, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        let Some(record) = self.get(id) else { stale(id) };
        record
    }
}

impl<T: State> Index<Id<T>> for PoolMut<'_, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        let Some(record) = self.get(id) else { stale(id) };
        record
    }
}

impl<T: State> IndexMut<Id<T>> for PoolMut<'_, T> {
    #[inline]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        let Some(record) = self.get_mut(id) else { stale(id) };
        record
    }
}

impl<T: State> fmt::Debug for PoolRef<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl<T: State> fmt::Debug for PoolMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_ref().fmt(f)
    }
}
