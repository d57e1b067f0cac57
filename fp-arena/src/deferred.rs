//! Spawning and despawning that wait until a loop has ended.

use crate::{
    Arena, Error, Id, Pool, State, bytes_of, from_bytes,
    handle::{Internal, Sealed},
};
use alloc::vec::Vec;
use core::{fmt, ops::Range};

/// The changes that [`Arena::defer`] makes once its closure has returned.
#[derive(Default)]
pub struct Deferred {
    edits: Vec<Edit>,
    /// The records and ids of all edits, end to end.
    arguments: Vec<u8>,
}

struct Edit {
    column: u32,
    argument: Range<usize>,
    apply: Apply,
}

type Apply = fn(&mut Arena, u32, &[u8]) -> Result<(), Error>;

impl Deferred {
    /// Queues a [`Pool::insert`].
    pub fn spawn<T: State>(&mut self, pool: Pool<T>, record: T) {
        self.queue(pool.column, bytes_of(&record), |arena, column, bytes| {
            from_bytes::<T>(bytes)
                .map_or(Ok(()), |it| Pool::at(column, Internal).insert(arena, it).map(drop))
        });
    }

    /// Queues a [`Pool::despawn`]. Queuing one id twice does no harm.
    pub fn despawn<T: State>(&mut self, pool: Pool<T>, id: Id<T>) {
        self.queue(pool.column, bytes_of(&id), |arena, column, bytes| {
            if let Some(id) = from_bytes::<Id<T>>(bytes) {
                Pool::at(column, Internal).despawn(arena, id);
            }
            Ok(())
        });
    }

    fn queue(&mut self, column: u32, argument: &[u8], apply: Apply) {
        let start = self.arguments.len();
        self.arguments.extend_from_slice(argument);
        self.edits.push(Edit { column, argument: start..self.arguments.len(), apply });
    }
}

impl fmt::Debug for Deferred {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Deferred").field("edits", &self.edits.len()).finish()
    }
}

impl Arena {
    /// Runs `body`, and then the spawns and despawns that it queued, in order. This lets a loop
    /// that borrows a pool add to it and remove from it.
    ///
    /// If a spawn does not fit, the other edits are still made, and its error is returned.
    pub fn defer<R>(
        &mut self,
        body: impl FnOnce(&mut Self, &mut Deferred) -> R,
    ) -> Result<R, Error> {
        let mut later = self.scratch.deferred.pop().unwrap_or_default();
        let mut result = Ok(body(self, &mut later));
        for Edit { column, argument, apply } in later.edits.drain(..) {
            let applied = apply(self, column, &later.arguments[argument]);
            result = result.and_then(|value| applied.map(|()| value));
        }
        later.arguments.clear();
        self.scratch.deferred.push(later);
        result
    }
}
