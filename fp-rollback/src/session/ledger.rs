//! Remembers which predicted events were shown, so that a rollback never doubles one.

use crate::{
    Event, Game,
    event::{EventOf, Queue},
    game::Emitted,
};

/// An event that was delivered as predicted, and is not settled yet.
struct Shown<E> {
    id: u64,
    tick: u32,
    event: E,
    /// Whether the current pass over the predicted ticks has found it.
    is_matched: bool,
}

pub(super) struct Ledger<G: Game> {
    pub(super) queue: Queue<EventOf<G>>,
    shown: Vec<Shown<G::Event>>,
    tolerance: u32,
}

impl<G: Game> Ledger<G> {
    pub(super) fn new(tolerance: u32) -> Self {
        Self { queue: Queue::new(), shown: Vec::new(), tolerance }
    }

    /// The place of the shown event that this one continues. A new one is shown first.
    fn show(&mut self, id: u64, tick: u32, event: &G::Event) -> usize {
        let is_same = |shown: &Shown<_>| {
            !shown.is_matched && shown.id == id && shown.tick.abs_diff(tick) <= self.tolerance
        };
        self.shown.iter().position(is_same).unwrap_or_else(|| {
            self.queue.push(Event::Predicted { id, tick, event: event.clone() });
            self.shown.push(Shown { id, tick, event: event.clone(), is_matched: false });
            self.shown.len() - 1
        })
    }

    pub(super) fn confirm(&mut self, tick: u32, Emitted { id, event }: Emitted<G::Event>) {
        if let Some(id) = id {
            let place = self.show(id, tick, &event);
            self.shown.remove(place);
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
                let place = self.show(id, tick, &emitted.event);
                (self.shown[place].tick, self.shown[place].is_matched) = (tick, true);
            }
        }
        self.shown.iter_mut().for_each(|shown| shown.is_matched = false);
    }

    /// Cancels the events that no tick from `confirmed` on could continue. Any sooner, and a second
    /// rollback might bring a cancelled event back.
    pub(super) fn expire(&mut self, confirmed: u32) {
        let is_stale = |shown: &mut Shown<_>| shown.tick + self.tolerance < confirmed;
        for Shown { id, tick, event, .. } in self.shown.extract_if(.., is_stale) {
            self.queue.push(Event::Cancelled { id, tick, event });
        }
    }
}
