//! Generational pools.
//!
//! The records' extra word counts the free slots. The slots' extra word is the head of the free
//! list, which is last in, first out. A link is an index plus one, so that zero ends the list.

mod borrow;

pub use borrow::{PoolMut, PoolRef};

use crate::{
    Arena, Error, Id, Pool, State,
    error::ensure,
    memory::{Memory, Reader},
    region::Region,
    state,
};

/// What a pool knows about a record's place.
#[state]
pub(crate) struct Slot {
    /// Odd while the slot is occupied.
    pub(crate) generation: u32,
    /// Zero while the slot is occupied.
    pub(crate) next_free: u32,
}

impl Slot {
    #[inline]
    pub(crate) fn is_free(self) -> bool {
        self.generation & 1 == 0
    }
}

impl<T: State> Pool<T> {
    /// The live bytes that one more slot takes.
    pub const SLOT_BYTES: usize = size_of::<T>() + size_of::<Slot>();

    #[inline]
    fn slot_column(self) -> u32 {
        self.column + 1
    }

    /// Adds a record, in the slot that was freed last or else in a new one.
    #[inline]
    pub fn insert(self, arena: &mut Arena, record: T) -> Result<Id<T>, Error> {
        let id = arena.get(self).next_id();
        let index = id.index() as usize;
        let occupied = Slot { generation: id.generation(), next_free: 0 };
        let free = arena.memory.reader().extra(self.column);
        if free == 0 {
            self.reserve(arena, 1)?;
            arena.memory.push(self.column, record)?;
            arena.memory.push(self.slot_column(), occupied)?;
        } else {
            arena.memory.slice_mut(self.column)[index] = record;
            reuse_slot(&mut arena.memory, self.column, index, occupied);
        }
        Ok(id)
    }

    /// Removes a record, or returns `None` if the id is stale.
    #[inline]
    pub fn remove(self, arena: &mut Arena, id: Id<T>) -> Option<T> {
        let record = core::mem::replace(arena.get_mut(self).into_mut(id)?, T::ZERO);
        free_slot(&mut arena.memory, self.column, id.cast());
        Some(record)
    }

    /// Makes room for `additional` records in one move. Fails if inserting them now would.
    #[inline]
    pub fn reserve(self, arena: &mut Arena, additional: usize) -> Result<(), Error> {
        let pool = arena.get(self);
        let new_slots = additional.saturating_sub(pool.slots().len() - pool.len());
        arena.memory.ensure_room(new_slots, Self::SLOT_BYTES)?;
        arena.memory.reserve::<T>(self.column, new_slots)?;
        arena.memory.reserve::<Slot>(self.slot_column(), new_slots).map(drop)
    }

    /// Keeps the records that `keep` accepts, asking in order of index.
    pub fn retain(self, arena: &mut Arena, mut keep: impl FnMut(Id<T>, &mut T) -> bool) {
        for index in 0..arena.get(self).slots().len() as u32 {
            let mut pool = arena.get_mut(self);
            if let Some(id) = pool.id_at(index)
                && !keep(id, &mut pool[id])
            {
                self.remove(arena, id);
            }
        }
    }

    /// Removes every record. The slots stay, so that the old ids stay stale.
    pub fn clear(self, arena: &mut Arena) {
        // Backwards, so that the slots fill up again from the front.
        for index in (0..arena.get(self).slots().len() as u32).rev() {
            if let Some(id) = arena.get(self).id_at(index) {
                self.remove(arena, id);
            }
        }
    }
}

/// Takes the slot at `index` off the head of the free list. `column` is that of the records.
#[inline]
pub(crate) fn reuse_slot(memory: &mut Memory, column: u32, index: usize, occupied: Slot) {
    let slot = core::mem::replace(&mut memory.slice_mut(column + 1)[index], occupied);
    memory.set_extra(column + 1, slot.next_free);
    memory.set_extra(column, memory.reader().extra(column) - 1);
}

/// Puts a record's slot at the head of the free list.
#[inline]
pub(crate) fn free_slot(memory: &mut Memory, column: u32, id: Id<()>) {
    let next_free = memory.reader().extra(column + 1);
    let freed = Slot { generation: id.generation().wrapping_add(1), next_free };
    memory.slice_mut(column + 1)[id.index() as usize] = freed;
    memory.set_extra(column + 1, id.index() + 1);
    memory.set_extra(column, memory.reader().extra(column) + 1);
}

/// Checks that the free list holds exactly the free slots, and that those are blank.
pub(crate) fn validate(reader: Reader<'_>, region: &Region) -> Result<(), Error> {
    let (name, column) = (&region.name, region.first_column);
    let zero = reader.layout().column(column).zero();
    let records = reader.bytes(column).chunks_exact(zero.len());
    let slots = reader.slice::<Slot>(column + 1);
    ensure!(records.len() == slots.len(), "the pool {name:?} has unequal records and slots");

    let mut free = 0;
    for (index, (record, slot)) in records.zip(slots).enumerate() {
        if slot.is_free() {
            ensure!(record == zero, "{name}[{index}] is a free slot, but is not blank");
            free += 1;
        } else {
            ensure!(slot.next_free == 0, "{name}[{index}] is occupied, but is on the free list");
        }
    }
    // A list that ends after as many steps as there are free slots has met none of them twice.
    let end = (0..free).try_fold(reader.extra(column + 1), |link, _| {
        let slot = slots.get(link.checked_sub(1)? as usize)?;
        slot.is_free().then_some(slot.next_free)
    });
    ensure!(end == Some(0) && reader.extra(column) == free, "the free list of {name:?} is damaged");
    Ok(())
}
