//! Working memory that is reused between ticks and is no part of the state.

use crate::{Arena, Deferred, despawn::DespawnQueue, visit::ActiveLoops};
use alloc::{boxed::Box, vec::Vec};
use core::any::Any;

#[derive(Default)]
pub(crate) struct Scratch {
    /// At most one of each type.
    boxes: Vec<Box<dyn Any + Send + Sync>>,
    pub(crate) loops: ActiveLoops,
    pub(crate) despawns: DespawnQueue,
    /// Empty queues, kept for their capacity.
    pub(crate) deferred: Vec<Deferred>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Scratch {
    fn take<T: Any>(&mut self) -> Option<Box<T>> {
        let position = self.boxes.iter().position(|kept| kept.is::<T>())?;
        self.boxes.swap_remove(position).downcast().ok()
    }
}

impl Arena {
    /// Takes the scratch of type `T` as it was put back, or a default one.
    ///
    /// What it holds must not affect results: it neither rolls back nor reaches a peer.
    pub fn take_scratch<T: Default + Send + Sync + 'static>(&mut self) -> Box<T> {
        self.scratch.take().unwrap_or_default()
    }

    /// Keeps scratch for the next [`take_scratch`](Self::take_scratch) of its type.
    pub fn put_scratch<T: Send + Sync + 'static>(&mut self, scratch: Box<T>) {
        self.scratch.take::<T>();
        self.scratch.boxes.push(scratch);
    }

    /// Drops all scratch. A simulation must go on with the same hashes.
    pub fn clear_scratch(&mut self) {
        self.scratch.boxes.clear();
    }
}
