//! Remembers which predicted events were shown, so that a rollback never doubles one.

use crate::{
    Event, Game,
    event::{EventOf, Queue},
    game::Emitted,
};
use std::collections::BTreeMap;

/// Sorts an event beside those that it could be taken for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    id: u64,
    tick: u32,
    /// Its place in the order of delivery.
    serial: u64,
}

pub(super) struct EventTracker<G: Game> {
    pub(super) queue: Queue<EventOf<G>>,
    /// The events that were delivered as predicted, and are not settled yet.
    pending: BTreeMap<Key, G::Event>,
    /// Holds events taken out of `pending`, and is empty between calls.
    scratch: Vec<(Key, G::Event)>,
    delivered: u64,
    tolerance: u32,
}

impl<G: Game> EventTracker<G> {
    pub(super) fn new(tolerance: u32) -> Self {
        let (pending, scratch) = Default::default();
        Self { queue: Queue::new(), pending, scratch, delivered: 0, tolerance }
    }

    /// Takes out the earliest pending event with this id near this tick. If there is none, this one
    /// is delivered as predicted.
    fn take_or_deliver(&mut self, id: u64, tick: u32, event: &G::Event) -> (Key, G::Event) {
        let first = Key { id, tick: tick.saturating_sub(self.tolerance), serial: 0 };
        let last = Key { id, tick: tick.saturating_add(self.tolerance), serial: u64::MAX };
        let found = self.pending.extract_if(first..=last, |_, _| true).next();
        found.unwrap_or_else(|| {
            self.queue.push(Event::Predicted { id, tick, event: event.clone() });
            self.delivered += 1;
            (Key { id, tick, serial: self.delivered }, event.clone())
        })
    }

    pub(super) fn confirm(&mut self, tick: u32, Emitted { id, event }: Emitted<G::Event>) {
        if let Some(id) = id {
            self.take_or_deliver(id, tick, &event);
        }
        self.queue.push(Event::Confirmed { id, tick, event });
    }

    /// Goes over the events of all the ticks that are only predicted, in order.
    pub(super) fn predict<'a>(
        &mut self,
        events: impl Iterator<Item = (u32, &'a Emitted<G::Event>)>,
    ) {
        for (tick, emitted) in events {
            if let Some(id) = emitted.id {
                // Set aside, so that no later event of this pass is taken for it.
                let (key, event) = self.take_or_deliver(id, tick, &emitted.event);
                self.scratch.push((Key { tick, ..key }, event));
            }
        }
        self.pending.extend(self.scratch.drain(..));
    }

    /// Cancels the events that no tick from `confirmed` on could continue. Any sooner, and a second
    /// rollback might bring a cancelled event back.
    pub(super) fn expire(&mut self, confirmed: u32) {
        let is_stale = |key: &Key, _: &mut _| key.tick + self.tolerance < confirmed;
        self.scratch.extend(self.pending.extract_if(.., is_stale));
        self.scratch.sort_unstable_by_key(|(key, _)| key.serial);
        for (Key { id, tick, .. }, event) in self.scratch.drain(..) {
            self.queue.push(Event::Cancelled { id, tick, event });
        }
    }
}
