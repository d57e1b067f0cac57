//! Values, lists and pools of a [`DynamicType`]. Their elements are read as bytes, and copied in.
//!
//! Like any handle, one of these panics in an arena of another layout.

use super::DynamicType;
use crate::{
    Arena, Error, Id, View,
    error::ensure,
    memory::Column,
    pool::{self, Slot},
    region::Kind,
};

/// Names a single value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DynamicValue(u32);

/// Names a growable array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DynamicList(u32);

/// Names a set of records that keep their ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DynamicPool(u32);

impl DynamicValue {
    /// Installs a value.
    pub fn install(
        arena: &mut Arena,
        name: &str,
        element: &DynamicType,
        value: &[u8],
    ) -> Result<Self, Error> {
        element.check(name, value)?;
        let mut initial = value.to_vec();
        element.copy(value, &mut initial);
        let columns = [Column::dynamic(element)];
        let column = arena.install_columns(name, Kind::Value, false, &columns, &initial)?;
        arena.memory.push_dynamic(column, &initial).map(|()| Self(column))
    }

    /// Its bytes.
    pub fn get(self, view: View<'_>) -> &[u8] {
        view.reader.bytes(self.0)
    }

    /// Replaces it.
    pub fn set(self, arena: &mut Arena, value: &[u8]) -> Result<(), Error> {
        arena.memory.set_dynamic(self.0, 0, value)
    }
}

impl DynamicList {
    /// Installs an empty list.
    pub fn install(arena: &mut Arena, name: &str, element: &DynamicType) -> Result<Self, Error> {
        arena.install_columns(name, Kind::List, false, &[Column::dynamic(element)], &[]).map(Self)
    }

    /// Its elements, end to end.
    pub fn bytes(self, view: View<'_>) -> &[u8] {
        view.reader.bytes(self.0)
    }

    /// How many elements it has.
    pub fn len(self, view: View<'_>) -> usize {
        self.bytes(view).len() / size_in(view, self.0)
    }

    /// One element.
    pub fn get(self, view: View<'_>, index: usize) -> Result<&[u8], Error> {
        let (name, len) = (&view.reader.layout().owner(self.0).name, self.len(view));
        ensure!(index < len, "the list {name:?} has {len} elements, and none at {index}");
        Ok(element_in(view, self.0, index))
    }

    /// Replaces one element.
    pub fn set(self, arena: &mut Arena, index: usize, value: &[u8]) -> Result<(), Error> {
        self.get(arena.view(), index)?;
        arena.memory.set_dynamic(self.0, index, value)
    }

    /// Appends an element.
    pub fn push(self, arena: &mut Arena, value: &[u8]) -> Result<(), Error> {
        arena.memory.push_dynamic(self.0, value)
    }

    /// Removes an element and keeps the order of the others.
    pub fn remove(self, arena: &mut Arena, index: usize) -> Result<(), Error> {
        self.get(arena.view(), index)?;
        arena.memory.remove_dynamic(self.0, index..index + 1);
        Ok(())
    }

    /// Keeps the first `len` elements.
    pub fn truncate(self, arena: &mut Arena, len: usize) {
        let end = self.len(arena.view());
        arena.memory.remove_dynamic(self.0, len.min(end)..end);
    }
}

impl DynamicPool {
    /// Installs an empty pool.
    pub fn install(arena: &mut Arena, name: &str, element: &DynamicType) -> Result<Self, Error> {
        let columns = [Column::dynamic(element), Column::of::<Slot>()];
        arena.install_columns(name, Kind::Pool, false, &columns, &[]).map(Self)
    }

    fn slots(self, view: View<'_>) -> &[Slot] {
        view.reader.slice(self.0 + 1)
    }

    /// The ids of its records, in order.
    pub fn ids(self, view: View<'_>) -> impl Iterator<Item = Id<()>> {
        (0..).zip(self.slots(view)).filter_map(|(index, it)| Id::occupant(index, it.generation))
    }

    /// A record, unless the id is stale.
    pub fn get(self, view: View<'_>, id: Id<()>) -> Option<&[u8]> {
        let slot = self.slots(view).get(id.index() as usize)?;
        let is_live = Id::occupant(id.index(), slot.generation) == Some(id);
        is_live.then(|| element_in(view, self.0, id.index() as usize))
    }

    /// Replaces a record. Returns false if the id is stale.
    pub fn set(self, arena: &mut Arena, id: Id<()>, record: &[u8]) -> Result<bool, Error> {
        if self.get(arena.view(), id).is_none() {
            return Ok(false);
        }
        arena.memory.set_dynamic(self.0, id.index() as usize, record).map(|()| true)
    }

    /// Adds a record, in the slot that was freed last or else in a new one.
    pub fn insert(self, arena: &mut Arena, record: &[u8]) -> Result<Id<()>, Error> {
        let slots = self.slots(arena.view());
        let (index, generation) = match arena.memory.reader().extra(self.0 + 1).checked_sub(1) {
            Some(free) => (free, slots[free as usize].generation + 1),
            None => (slots.len() as u32, 1),
        };
        let occupied = Slot { generation, next_free: 0 };
        if (index as usize) < slots.len() {
            arena.memory.set_dynamic(self.0, index as usize, record)?;
            pool::reuse_slot(&mut arena.memory, self.0, index as usize, occupied);
        } else {
            arena.ensure_room(size_in(arena.view(), self.0) + size_of::<Slot>())?;
            arena.memory.reserve::<Slot>(self.0 + 1, 1)?;
            arena.memory.push_dynamic(self.0, record)?;
            arena.memory.push(self.0 + 1, occupied)?;
        }
        Ok(Id::occupant(index, generation).unwrap_or_default())
    }

    /// Removes a record. Returns false if the id is stale.
    pub fn remove(self, arena: &mut Arena, id: Id<()>) -> bool {
        let is_live = self.get(arena.view(), id).is_some();
        if is_live {
            arena.memory.zero_dynamic(self.0, id.index() as usize);
            pool::free_slot(&mut arena.memory, self.0, id);
        }
        is_live
    }
}

fn size_in(view: View<'_>, column: u32) -> usize {
    view.reader.layout().column(column).size()
}

fn element_in(view: View<'_>, column: u32, index: usize) -> &[u8] {
    let size = size_in(view, column);
    &view.reader.bytes(column)[index * size..][..size]
}
