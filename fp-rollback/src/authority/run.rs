//! The authority's clock, and the rows that it makes.

use super::{Authority, AuthorityEvent, handshake::PendingTransfer, seat::Seat};
use crate::{
    CloseReason, Ending, Game, HASH_INTERVAL,
    clock::{UpdateTime, from_tick, to_ticks, whole},
    link::Connection,
    wire::MAX_TRANSFER_BYTES,
};
use core::time::Duration;
use fp_math::{Fp, fp};

/// This plus twice the longest round trip passes before tick 0, so that clients can synchronise.
const COUNTDOWN: Duration = Duration::from_millis(400);

/// The longest countdown that a packet's clock can express, in ticks.
const MAX_COUNTDOWN: Fp = fp!(250);

/// Unacknowledged bytes, besides a transfer, at which a client counts as gone.
const MAX_BACKLOG: usize = 1 << 20;

impl<G: Game> Authority<G> {
    /// Brings the match up to `now`. Call it at least once a tick.
    pub fn update(&mut self, now: Duration) {
        let time = self.update_clock.advance(now, self.setup.tick_rate);
        self.events.trim();
        self.drop_silent_clients(time);
        if self.world.is_none() {
            self.count_votes();
        }
        self.check_clients();
        self.serve_transfers(time.now);
        match self.position {
            None => self.start_if_ready(time.now),
            Some(position) => self.run_to(position + time.elapsed),
        }
        self.send(time.now);
    }

    fn send(&mut self, now: Duration) {
        for (&peer, client) in &mut self.clients {
            let Some(link) = client.link.as_mut().filter(|it| it.connection.has_received()) else {
                continue;
            };
            let needed = link.connection.send(
                now,
                self.position,
                self.setup.tick_rate,
                peer,
                &mut self.packets,
            );
            if let Some(needed_kbit_per_s) = needed {
                self.events.push(AuthorityEvent::BandwidthExceeded { peer, needed_kbit_per_s });
            }
        }
    }

    fn drop_silent_clients(&mut self, UpdateTime { now, pause, .. }: UpdateTime) {
        let mut gone = Vec::new();
        for (&peer, client) in &mut self.clients {
            let Some(link) = &mut client.link else { continue };
            link.connection.discount_silence(pause, now);
            if link.connection.has_timed_out(now, &self.settings)
                || link.connection.backlog() > 2 * link.transfer_bytes + MAX_BACKLOG
            {
                gone.push(peer);
            }
        }
        gone.into_iter().for_each(|peer| self.disconnect(peer, CloseReason::TimedOut));
    }

    fn start_if_ready(&mut self, now: Duration) {
        let waited = now - *self.first_update.get_or_insert(now);
        let players = || self.clients.values().filter(|client| !client.seats.is_empty());
        let ready = || {
            let links = players().filter_map(|it| Some((it.seats, &it.link.as_ref()?.connection)));
            links.filter(|(_, connection)| connection.estimator.has_round_trip())
        };
        let are_all_ready = ready().count() == players().count().max(1);
        if !are_all_ready && waited < self.settings.connect_timeout {
            return;
        }
        let slowest = ready().map(|(_, it)| it.estimator.round_trip).max().unwrap_or_default();
        for seat in ready().flat_map(|(seats, _)| seats.iter()) {
            self.seats[seat].start_playing();
        }
        let countdown = to_ticks(COUNTDOWN + 2 * slowest, self.setup.tick_rate);
        self.position = Some(-countdown.min(MAX_COUNTDOWN));
        self.events.push(AuthorityEvent::Started);
    }

    fn run_to(&mut self, mut position: Fp) {
        while self.tick < whole(position).min(self.setup.ticks) && self.ending.is_none() {
            if self.settings.wait_for_inputs && self.seats.iter().any(Seat::is_awaited) {
                position = from_tick(self.tick + 1);
                break;
            }
            self.make_row();
            self.simulate_row();
        }
        self.position = Some(position);
    }

    /// The connections that are sent each new input row: all but those that wait to join.
    fn subscribers(&mut self) -> impl Iterator<Item = &mut Connection> {
        let links = self.clients.values_mut().filter_map(|client| client.link.as_mut());
        links.filter(|link| link.pending != PendingTransfer::Join).map(|link| &mut link.connection)
    }

    fn make_row(&mut self) {
        for (seat, seat_input) in self.seats.iter_mut().zip(&mut self.row) {
            let (taken, is_replaced) = seat.take(self.tick);
            *seat_input = taken;
            self.stats.replaced_inputs += u64::from(is_replaced);
        }
        self.tick += 1;

        let mut changes = core::mem::take(&mut self.changes);
        changes.clear();
        self.writer.changes(&self.row, &mut changes);
        let mut history = self.history.take().filter(|it| it.bytes().len() < MAX_TRANSFER_BYTES);
        for messages in self.subscribers().map(|it| &mut it.outgoing).chain(&mut history) {
            messages.append(&changes);
            messages.tick();
        }
        (self.changes, self.history) = (changes, history);
        if let Some(recorder) = &mut self.recorder {
            recorder.row(&self.row);
        }
    }

    fn simulate_row(&mut self) {
        let Some(world) = &mut self.world else { return };
        world.step(&self.row, &mut self.output);
        let hash = self.tick.is_multiple_of(HASH_INTERVAL).then(|| world.arena.hash());
        let ending = world.ending(&self.output);
        if let Some(recorder) = &mut self.recorder {
            recorder.state(hash, world.arena.view(), ending.is_some());
        }
        if hash.is_some() {
            self.record_hash(self.tick, hash);
        }
        if let Some(ending) = ending {
            self.finish(ending);
        }
    }

    pub(super) fn finish(&mut self, ending: Ending<G::Outcome>) {
        if self.ending.is_none() {
            self.ending = Some(ending);
            let format = self.writer.format.clone();
            self.subscribers().for_each(|it| it.outgoing.ended(format.types(), &ending));
            if let Some(recorder) = &mut self.recorder {
                recorder.close(Some(&ending));
            }
            self.events.push(AuthorityEvent::Finished(ending));
        }
    }
}
