//! Remembers which predicted events were shown, so that a rollback never doubles one.

use crate::{
    Event, Game,
    event::{EventOf, Queue},
    game::Emitted,
};

/// An event that was delivered as predicted, and is not settled yet.
struct PendingEvent<E> {
    id: u64,
    tick: u32,
    event: E,
    /// Whether the current pass over the predicted ticks has found it.
    is_matched: bool,
}

pub(super) struct EventTracker<G: Game> {
    pub(super) queue: Queue<EventOf<G>>,
    pending: Vec<PendingEvent<G::Event>>,
    tolerance: u32,
}

impl<G: Game> EventTracker<G> {
    pub(super) fn new(tolerance: u32) -> Self {
        Self { queue: Queue::new(), pending: Vec::new(), tolerance }
    }

    /// The index of the pending event with this id near this tick. If there is none, this one is
    /// added and delivered as predicted.
    fn find_or_add(&mut self, id: u64, tick: u32, event: &G::Event) -> usize {
        let is_same = |pending: &PendingEvent<_>| {
            !pending.is_matched && pending.id == id && pending.tick.abs_diff(tick) <= self.tolerance
        };
        self.pending.iter().position(is_same).unwrap_or_else(|| {
            self.queue.push(Event::Predicted { id, tick, event: event.clone() });
            self.pending.push(PendingEvent { id, tick, event: event.clone(), is_matched: false });
            self.pending.len() - 1
        })
    }

    pub(super) fn confirm(&mut self, tick: u32, Emitted { id, event }: Emitted<G::Event>) {
        if let Some(id) = id {
            let place = self.find_or_add(id, tick, &event);
            self.pending.remove(place);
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
                let place = self.find_or_add(id, tick, &emitted.event);
                (self.pending[place].tick, self.pending[place].is_matched) = (tick, true);
            }
        }
        self.pending.iter_mut().for_each(|pending| pending.is_matched = false);
    }

    /// Cancels the events that no tick from `confirmed` on could continue. Any sooner, and a second
    /// rollback might bring a cancelled event back.
    pub(super) fn expire(&mut self, confirmed: u32) {
        let is_stale = |pending: &mut PendingEvent<_>| pending.tick + self.tolerance < confirmed;
        for PendingEvent { id, tick, event, .. } in self.pending.extract_if(.., is_stale) {
            self.queue.push(Event::Cancelled { id, tick, event });
        }
    }
}
