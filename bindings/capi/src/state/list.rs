//! Lists of the game's state.

use super::{FpArena, FpType, key_of};
use crate::boundary::{Capacity, Count, FpStatus, In, Out, Result, Size, Text, guard};
use core::ffi::c_void;
use fp_arena::{Arena, View, dynamic::DynamicList};

/// Names a growable array. It serves in every arena, snapshot and view that has a list of the same
/// name and type.
#[derive(Clone, Copy)]
#[repr(C)]
struct FpList {
    key: u64,
}

impl FpList {
    /// `body` also gets the size of an element.
    fn view<R>(
        self,
        arena: FpArena,
        body: impl FnOnce(View<'_>, DynamicList, Size) -> Result<R>,
    ) -> Result<R> {
        arena.view(|view, parts| {
            let &(list, size) = parts.lists.get(self.key, "list")?;
            body(view, list, size)
        })
    }

    fn edit(
        self,
        arena: FpArena,
        body: impl FnOnce(&mut Arena, DynamicList) -> Result,
    ) -> FpStatus {
        guard(|| arena.edit(|arena, parts| body(arena, parts.lists.get(self.key, "list")?.0)))
    }
}

/// Adds an empty list. Names are unique, and at most 255 bytes long.
#[unsafe(no_mangle)]
extern "C" fn fp_arena_add_list(
    arena: FpArena,
    name: Text,
    element: In<FpType>,
    list: Out<FpList>,
) -> FpStatus {
    guard(|| {
        let name = name.get("name")?;
        let element = element.declare(name)?;
        list.fill("list", || {
            arena.set_up(|arena, parts| {
                let list = (DynamicList::install(arena, name, &element)?, element.size());
                Ok(FpList { key: parts.lists.insert(key_of(name, element.schema()), list) })
            })
        })
    })
}

/// How many elements a list has.
#[unsafe(no_mangle)]
extern "C" fn fp_list_get_count(arena: FpArena, list: FpList, count: Out<Count>) -> FpStatus {
    guard(|| count.fill("count", || list.view(arena, |view, list, _| Ok(list.len(view)))))
}

/// Copies one element out.
#[unsafe(no_mangle)]
extern "C" fn fp_list_get(
    arena: FpArena,
    list: FpList,
    index: usize,
    item: Out<c_void>,
    size: Size,
) -> FpStatus {
    guard(|| {
        list.view(arena, |view, list, _| item.fill_bytes("item", size, list.get(view, index)?))
    })
}

/// Copies every element out.
#[unsafe(no_mangle)]
extern "C" fn fp_list_get_all(
    arena: FpArena,
    list: FpList,
    items: Out<c_void>,
    size: Size,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        list.view(arena, |view, list, declared| {
            let items = items.byte_list("items", [size, declared], capacity, count)?;
            items.fill_bytes(list.bytes(view).chunks_exact(declared))
        })
    })
}

/// Replaces one element.
#[unsafe(no_mangle)]
extern "C" fn fp_list_set(
    arena: FpArena,
    list: FpList,
    index: usize,
    item: In<c_void>,
    size: Size,
) -> FpStatus {
    list.edit(arena, |arena, list| Ok(list.set(arena, index, item.bytes("item", size)?)?))
}

/// Appends an element.
#[unsafe(no_mangle)]
extern "C" fn fp_list_add(arena: FpArena, list: FpList, item: In<c_void>, size: Size) -> FpStatus {
    list.edit(arena, |arena, list| Ok(list.push(arena, item.bytes("item", size)?)?))
}

/// Removes an element, and keeps the order of the others.
#[unsafe(no_mangle)]
extern "C" fn fp_list_remove(arena: FpArena, list: FpList, index: usize) -> FpStatus {
    list.edit(arena, |arena, list| Ok(list.remove(arena, index)?))
}

/// Keeps only the first `count` elements.
#[unsafe(no_mangle)]
extern "C" fn fp_list_truncate(arena: FpArena, list: FpList, count: usize) -> FpStatus {
    list.edit(arena, |arena, list| {
        list.truncate(arena, count);
        Ok(())
    })
}
