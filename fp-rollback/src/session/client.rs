//! A session's connection to an authority.

use super::{
    Phase,
    common::{Common, Controls},
    downlink::Downlink,
    time_sync::TimeSync,
};
use crate::{
    CloseReason, Ending, Event, Game, HORIZON, LinkStats, PeerId,
    clock::UpdateTime,
    link::{Connection, HELLO_INTERVAL},
    wire::{CloseCode, Control, Incoming, RowWriter},
};
use core::time::Duration;

pub(super) struct Client<G: Game> {
    pub(super) time_sync: TimeSync,
    epoch: u32,
    connection: Option<Connection>,
    /// For how long this attempt to connect has gone on.
    waited: Duration,
    last_hello: Option<Duration>,
    downlink: Downlink<G>,
    writer: RowWriter<G>,
    /// The tick that the authority expects the next row to be for.
    next_row: u32,
}

impl<G: Game> Client<G> {
    pub(super) fn new(common: &Common<G>) -> Self {
        let format = &common.timeline.world.format;
        Self {
            time_sync: TimeSync::default(),
            epoch: 1,
            connection: None,
            waited: Duration::ZERO,
            last_hello: None,
            downlink: Downlink::new(format),
            writer: RowWriter::new(format),
            next_row: 0,
        }
    }

    pub(super) fn link_stats(&self) -> Option<LinkStats> {
        self.connection.as_ref().map(Connection::stats)
    }

    pub(super) fn leave(&mut self, common: &mut Common<G>) {
        let close = Control::Close { epoch: self.epoch, why: CloseCode::Left };
        common.packets.send_redundantly(PeerId::AUTHORITY, close);
        self.connection = None;
    }

    fn reconnect(&mut self, common: &mut Common<G>, now: Duration) {
        // An authority that accepts and then says nothing must not keep the attempt alive.
        let waited = match &self.connection {
            Some(connection) if connection.has_received() => Duration::ZERO,
            Some(connection) => self.waited + connection.silence(now).max(common.settings.timeout),
            None => self.waited + common.settings.timeout,
        };
        *self = Self { epoch: self.epoch.wrapping_add(1), waited, ..Self::new(common) };
        if common.phase == Phase::Running {
            common.phase = Phase::Connecting;
            common.emit(Event::Reconnecting);
        }
    }

    pub(super) fn receive(&mut self, common: &mut Common<G>, bytes: &[u8], now: Duration) {
        match (Incoming::read(bytes, self.epoch), &mut self.connection) {
            (Ok(Incoming::Control(control)), _) => self.on_control(common, control, now),
            (Ok(Incoming::Data(data)), Some(connection)) => {
                match connection.receive(&data, bytes.len(), now) {
                    Ok(Some(clock)) => {
                        self.time_sync.authority.observe(clock, now, common.setup().tick_rate);
                    }
                    Ok(None) => {}
                    Err(reason) => common.packets.count(reason),
                }
            }
            _ => common.packets.dropped.malformed += 1,
        }
    }

    fn on_control(&mut self, common: &mut Common<G>, control: Control, now: Duration) {
        let is_connecting = self.connection.is_none() && !common.is_over();
        match control {
            Control::Accept { epoch } if is_connecting && epoch == self.epoch => {
                self.connection = Some(Connection::new(epoch, &common.settings, now));
            }
            Control::Reset { epoch, next } if is_connecting && epoch == self.epoch => {
                (self.epoch, self.last_hello) = (next, None);
            }
            Control::Refuse(theirs) if is_connecting => {
                if let Err(mismatch) = common.identity.compare(&theirs) {
                    common.close_mismatched(mismatch, &theirs);
                }
            }
            Control::Close { epoch, why } if epoch == self.epoch => match why {
                CloseCode::TimedOut => self.reconnect(common, now),
                why => common.close(why.into()),
            },
            Control::Overloaded { epoch, needed_kbit_per_s } if epoch == self.epoch => {
                let is_news = self.connection.as_mut().is_some_and(Connection::note_peer_overload);
                common.report_bandwidth(PeerId::AUTHORITY, is_news.then_some(needed_kbit_per_s));
            }
            _ => {}
        }
    }

    pub(super) fn receive_reliable(&mut self, common: &mut Common<G>, bytes: &[u8]) {
        let transfer = bytes.strip_prefix(&self.epoch.to_le_bytes());
        if !transfer.is_some_and(|transfer| self.downlink.accept_transfer(transfer)) {
            common.packets.dropped.malformed += 1;
        }
    }

    pub(super) fn update(
        &mut self,
        common: &mut Common<G>,
        time: UpdateTime,
        controls: Controls<'_, G>,
    ) {
        if common.is_over() {
            return;
        }
        let Some(mut connection) = self.connection.take() else {
            return self.send_hello(common, time);
        };
        if let Err(reason) = self.downlink.read(common, &mut connection.receive_buffer) {
            self.leave(common);
            return common.close(reason);
        }
        if self.time_sync.run(common, &connection, time) {
            common.start();
            self.send_inputs(common, &mut connection, controls);
            common.simulate(time.elapsed);
        }
        for (tick, hash) in common.timeline.new_hashes.drain(..) {
            connection.outgoing.hash(tick, hash);
        }
        if let Some(ending) = self.agreed_ending(common, &mut connection) {
            self.leave(common);
            return common.finish(ending);
        }
        let tick_rate = common.setup().tick_rate;
        let needed =
            connection.send(time.now, None, tick_rate, PeerId::AUTHORITY, &mut common.packets);
        common.report_bandwidth(PeerId::AUTHORITY, needed);
        connection.discount_silence(time.pause, time.now);
        // With the authority's ending in hand, the rest of the match is here already.
        let is_lost = connection.has_timed_out(time.now, &common.settings);
        self.connection = Some(connection);
        let end = &self.downlink.end;
        if is_lost && (end.ending.is_none() || end.is_reported) {
            self.reconnect(common, time.now);
        }
    }

    fn send_hello(&mut self, common: &mut Common<G>, time: UpdateTime) {
        let since_last = self.last_hello.map(|last| time.now - last);
        if since_last.is_some_and(|gap| gap < HELLO_INTERVAL) {
            return;
        }
        self.waited += since_last.unwrap_or_default().saturating_sub(time.pause);
        if self.waited > common.settings.connect_timeout {
            return common.close(CloseReason::TimedOut);
        }
        self.last_hello = Some(time.now);
        let (identity, seats) = (common.identity.clone(), common.seats);
        let hello = Control::Hello { identity, epoch: self.epoch, seats };
        common.packets.control(PeerId::AUTHORITY, hello);
    }

    fn send_inputs(
        &mut self,
        common: &mut Common<G>,
        connection: &mut Connection,
        controls: Controls<'_, G>,
    ) {
        let due = self.time_sync.inputs_due(common.position).min(common.setup().ticks);
        let timeline = &common.timeline;
        // A player who is still catching up cannot see what to do, and must not take the seat yet.
        let is_behind = due > timeline.world.tick + HORIZON / 2;
        if common.seats.is_empty() || is_behind || timeline.ending.is_some() {
            return;
        }
        common.next_input = common.next_input.max(timeline.inputs.certain_end());
        while common.next_input < due {
            let tick = common.next_input;
            if self.next_row != tick {
                connection.outgoing.skip(tick);
            }
            common.prompt(controls, |timeline, seat, seat_input| {
                let queue = &mut timeline.inputs.proposed[seat];
                if queue.end() != tick {
                    queue.restart_at(tick);
                }
                queue.push(seat_input);
                self.writer.write(seat, seat_input, &mut connection.outgoing);
            });
            connection.outgoing.tick();
            self.next_row = tick + 1;
        }
    }

    /// Tells the authority how the match ended here, and gives its ending once the two agree.
    fn agreed_ending(
        &mut self,
        common: &Common<G>,
        connection: &mut Connection,
    ) -> Option<Ending<G::Outcome>> {
        let (timeline, end) = (&common.timeline, &mut self.downlink.end);
        let tick = timeline.confirmed;
        let overrun = end.ending.filter(|ending| tick >= ending.tick);
        let hash = || timeline.confirmed_state().hash();
        let ours =
            timeline.ending.or(overrun.map(|_| Ending { tick, hash: hash(), outcome: None }))?;
        if !core::mem::replace(&mut end.is_reported, true) {
            connection.outgoing.ended(common.timeline.world.format.types(), &ours);
        }
        let is_same = |ending: &Ending<_>| (ending.tick, ending.hash) == (ours.tick, ours.hash);
        end.ending.filter(|ending| is_same(ending) || end.is_beyond_repair)
    }
}
