//! Pools of the game's state.

use super::{FpArena, FpType, key_of};
use crate::boundary::{Capacity, Count, Error, FpStatus, In, Out, Result, Size, Text, guard};
use core::ffi::c_void;
use fp_arena::{Arena, Id, View, dynamic::DynamicPool};

/// Names a set of records that keep their ids. It serves in every arena, snapshot and view that has
/// a pool of the same name and type.
#[derive(Clone, Copy)]
#[repr(C)]
struct FpPool {
    key: u64,
}

/// Names a record of a pool, or with 0 none. Like every id it can be kept in the state, rolls back
/// with it, and is stale once what it names is removed. It does not tell which pool it is of.
#[derive(Clone, Copy)]
#[repr(C)]
struct FpRecordId {
    bits: u64,
}

id!(FpRecordId, Id<()>);

impl FpRecordId {
    fn stale(self) -> Error {
        Error::stale("record", self.bits)
    }

    fn stale_unless(self, is_live: bool) -> Result {
        if is_live { Ok(()) } else { Err(self.stale()) }
    }
}

impl FpPool {
    /// `body` also gets the size of a record.
    fn view<R>(
        self,
        arena: FpArena,
        body: impl FnOnce(View<'_>, DynamicPool, Size) -> Result<R>,
    ) -> Result<R> {
        arena.view(|view, parts| {
            let &(pool, size) = parts.pools.get(self.key, "pool")?;
            body(view, pool, size)
        })
    }

    fn edit(
        self,
        arena: FpArena,
        body: impl FnOnce(&mut Arena, DynamicPool) -> Result,
    ) -> FpStatus {
        guard(|| arena.edit(|arena, parts| body(arena, parts.pools.get(self.key, "pool")?.0)))
    }
}

/// Adds an empty pool. Names are unique, and at most 255 bytes long.
#[unsafe(no_mangle)]
extern "C" fn fp_arena_add_pool(
    arena: FpArena,
    name: Text,
    element: In<FpType>,
    pool: Out<FpPool>,
) -> FpStatus {
    guard(|| {
        let name = name.get("name")?;
        let element = element.declare(name)?;
        pool.fill("pool", || {
            arena.set_up(|arena, parts| {
                let pool = (DynamicPool::install(arena, name, &element)?, element.size());
                Ok(FpPool { key: parts.pools.insert(key_of(name, element.schema()), pool) })
            })
        })
    })
}

/// Adds a record.
#[unsafe(no_mangle)]
extern "C" fn fp_pool_add(
    arena: FpArena,
    pool: FpPool,
    record: In<c_void>,
    size: Size,
    id: Out<FpRecordId>,
) -> FpStatus {
    pool.edit(arena, |arena, pool| {
        id.fill("id", || Ok(pool.insert(arena, record.bytes("record", size)?)?.into()))
    })
}

/// Removes a record.
#[unsafe(no_mangle)]
extern "C" fn fp_pool_remove(arena: FpArena, pool: FpPool, id: FpRecordId) -> FpStatus {
    pool.edit(arena, |arena, pool| id.stale_unless(pool.remove(arena, id.into())))
}

/// Whether an id names a record.
#[unsafe(no_mangle)]
extern "C" fn fp_pool_contains(
    arena: FpArena,
    pool: FpPool,
    id: FpRecordId,
    found: Out<bool>,
) -> FpStatus {
    let look = || pool.view(arena, |view, pool, _| Ok(pool.get(view, id.into()).is_some()));
    guard(|| found.fill("found", look))
}

/// Copies one record out.
#[unsafe(no_mangle)]
extern "C" fn fp_pool_get(
    arena: FpArena,
    pool: FpPool,
    id: FpRecordId,
    record: Out<c_void>,
    size: Size,
) -> FpStatus {
    guard(|| {
        pool.view(arena, |view, pool, _| {
            record.fill_bytes("record", size, pool.get(view, id.into()).ok_or_else(|| id.stale())?)
        })
    })
}

/// Replaces one record.
#[unsafe(no_mangle)]
extern "C" fn fp_pool_set(
    arena: FpArena,
    pool: FpPool,
    id: FpRecordId,
    record: In<c_void>,
    size: Size,
) -> FpStatus {
    pool.edit(arena, |arena, pool| {
        id.stale_unless(pool.set(arena, id.into(), record.bytes("record", size)?)?)
    })
}

/// The ids of all records, in an order that is the same on every peer.
#[unsafe(no_mangle)]
extern "C" fn fp_pool_get_ids(
    arena: FpArena,
    pool: FpPool,
    ids: Out<FpRecordId>,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let ids = ids.list("ids", capacity, count)?;
        pool.view(arena, |view, pool, _| ids.fill(pool.ids(view).map(FpRecordId::from)))
    })
}

/// Copies every record out, in the order of their ids.
#[unsafe(no_mangle)]
extern "C" fn fp_pool_get_all(
    arena: FpArena,
    pool: FpPool,
    records: Out<c_void>,
    size: Size,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        pool.view(arena, |view, pool, declared| {
            let records = records.byte_list("records", [size, declared], capacity, count)?;
            records.fill_bytes(pool.ids(view).filter_map(|id| pool.get(view, id)))
        })
    })
}
