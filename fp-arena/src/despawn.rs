//! Removing a record together with all that belongs to it.

use crate::{
    Arena, Error, Id, Map, Pool, State,
    handle::{Internal, Sealed},
};
use alloc::{collections::VecDeque, sync::Arc, vec::Vec};
use core::any::Any;

type Cleanup<T> = Arc<dyn Fn(&mut Arena, Id<T>, &T) + Send + Sync>;

/// Each pool's column with one of its `Cleanup`s, in the order they were added.
pub(crate) type Cleanups = Vec<(u32, Arc<dyn Any + Send + Sync>)>;

/// The despawns that cleanups have asked for. A queue, so that a long chain needs no deep stack.
#[derive(Default)]
pub(crate) struct DespawnQueue {
    is_running: bool,
    waiting: VecDeque<PendingDespawn>,
}

/// A record of any pool.
struct PendingDespawn {
    column: u32,
    id: Id<()>,
    remove: fn(&mut Arena, u32, Id<()>),
}

impl<T: State> Pool<T> {
    /// Adds to what [`despawn`](Self::despawn) does: remove the record's body, agent or animator,
    /// or despawn other records. Cleanups run in the order they were added, once the record is gone.
    ///
    /// A cleanup is set-up, like a region: it should hold handles and nothing that changes.
    pub fn on_despawn(
        self,
        arena: &mut Arena,
        cleanup: impl Fn(&mut Arena, Id<T>, &T) + Send + Sync + 'static,
    ) {
        let cleanup: Cleanup<T> = Arc::new(cleanup);
        arena.cleanups.push((self.column, Arc::new(cleanup)));
    }

    /// Installs a map for data that only some of the records have. [`despawn`](Self::despawn)
    /// removes a record's entry.
    pub fn add_side_table<V: State>(
        self,
        arena: &mut Arena,
        name: &str,
    ) -> Result<Map<Id<T>, V>, Error> {
        let table = arena.add_map(name)?;
        self.on_despawn(arena, move |arena, id, _| _ = table.remove(arena, &id));
        Ok(table)
    }

    /// Removes a record and runs the pool's [cleanups](Self::on_despawn). Returns false, and does
    /// nothing, if the id is stale.
    ///
    /// Called from a cleanup, it takes effect when that record's cleanups have all run.
    pub fn despawn(self, arena: &mut Arena, id: Id<T>) -> bool {
        if !arena.get(self).contains(id) {
            return false;
        }
        let despawns = &mut arena.scratch.despawns;
        let pending =
            PendingDespawn { column: self.column, id: id.cast(), remove: remove_and_clean::<T> };
        despawns.waiting.push_back(pending);
        if !core::mem::replace(&mut despawns.is_running, true) {
            while let Some(next) = arena.scratch.despawns.waiting.pop_front() {
                (next.remove)(arena, next.column, next.id);
            }
            arena.scratch.despawns.is_running = false;
        }
        true
    }
}

fn remove_and_clean<T: State>(arena: &mut Arena, column: u32, id: Id<()>) {
    let Some(record) = Pool::<T>::at(column, Internal).remove(arena, id.cast()) else { return };
    for position in 0..arena.cleanups.len() {
        if let Some((owner, cleanup)) = arena.cleanups.get(position)
            && *owner == column
            && let Some(cleanup) = cleanup.downcast_ref::<Cleanup<T>>().cloned()
        {
            cleanup(arena, id.cast(), &record);
        }
    }
}
