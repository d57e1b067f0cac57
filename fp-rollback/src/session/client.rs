//! A session's connection to an authority.

use super::{
    Phase,
    common::{Common, Controls},
    downlink::Downlink,
    pace::Pace,
};
use crate::{
    CloseReason, Ending, Event, Game, HORIZON, LinkStats, PeerId,
    clock::Moment,
    link::{Connection, HELLO_INTERVAL},
    wire::{Control, Farewell, Incoming, RowWriter},
};
use core::time::Duration;

pub(super) struct Client<G: Game> {
    pub(super) pace: Pace,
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
        let players = common.setup().players;
        Self {
            pace: Pace::default(),
            epoch: 1,
            connection: None,
            waited: Duration::ZERO,
            last_hello: None,
            downlink: Downlink::new(players),
            writer: RowWriter::new(players),
            next_row: 0,
        }
    }

    pub(super) fn link_stats(&self) -> Option<LinkStats> {
        self.connection.as_ref().map(Connection::stats)
    }

    pub(super) fn leave(&mut self, common: &mut Common<G>) {
        let farewell = Control::Close { epoch: self.epoch, why: Farewell::Left };
        common.mailbox.insist(PeerId::AUTHORITY, farewell);
        self.connection = None;
    }

    fn reconnect(&mut self, common: &mut Common<G>) {
        // An authority that accepts and then says nothing must not keep the attempt alive.
        let has_heard = self.connection.as_ref().is_some_and(Connection::has_heard);
        let waited = if has_heard { Duration::ZERO } else { self.waited + common.settings.timeout };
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
                        self.pace.authority.observe(clock, now, common.setup().tick_rate);
                    }
                    Ok(None) => {}
                    Err(unwanted) => common.mailbox.count(unwanted),
                }
            }
            _ => common.mailbox.dropped.malformed += 1,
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
                    common.close(CloseReason::Mismatch(mismatch));
                }
            }
            Control::Close { epoch, why } if epoch == self.epoch => match why {
                Farewell::TimedOut => self.reconnect(common),
                why => common.close(why.into()),
            },
            _ => {}
        }
    }

    pub(super) fn receive_reliable(&mut self, common: &mut Common<G>, bytes: &[u8]) {
        let parcel = bytes.strip_prefix(&self.epoch.to_le_bytes());
        if !parcel.is_some_and(|parcel| self.downlink.accept_parcel(parcel)) {
            common.mailbox.dropped.malformed += 1;
        }
    }

    pub(super) fn update(
        &mut self,
        common: &mut Common<G>,
        moment: Moment,
        controls: Controls<'_, G>,
    ) {
        if common.is_over() {
            return;
        }
        let Some(mut connection) = self.connection.take() else {
            return self.say_hello(common, moment);
        };
        if let Err(reason) = self.downlink.read(common, &mut connection.inbox) {
            self.leave(common);
            return common.close(reason);
        }
        if self.pace.run(common, &connection, moment) {
            common.start();
            self.send_inputs(common, &mut connection, controls);
            common.simulate(moment.elapsed);
        }
        for (tick, hash) in common.timeline.new_hashes.drain(..) {
            connection.draft.hash(tick, hash);
        }
        if let Some(ending) = self.agreed_ending(common, &mut connection) {
            self.leave(common);
            return common.finish(ending);
        }
        if let Some(bytes) = connection.send(moment.now, None) {
            common.mailbox.send(PeerId::AUTHORITY, bytes);
        }
        connection.excuse(moment.pause, moment.now);
        // With the verdict in hand, the rest of the match is here already.
        let is_lost = connection.silence(moment.now) > common.settings.timeout;
        self.connection = Some(connection);
        let verdict = &self.downlink.verdict;
        if is_lost && (verdict.ending.is_none() || verdict.is_claimed) {
            self.reconnect(common);
        }
    }

    fn say_hello(&mut self, common: &mut Common<G>, moment: Moment) {
        let since_last = self.last_hello.map(|last| moment.now - last);
        if since_last.is_some_and(|gap| gap < HELLO_INTERVAL) {
            return;
        }
        self.waited += since_last.unwrap_or_default().saturating_sub(moment.pause);
        if self.waited > common.settings.connect_timeout {
            return common.close(CloseReason::TimedOut);
        }
        self.last_hello = Some(moment.now);
        let (identity, seats) = (common.identity, common.seats);
        let hello = Control::Hello { identity, epoch: self.epoch, seats };
        common.mailbox.control(PeerId::AUTHORITY, hello);
    }

    fn send_inputs(
        &mut self,
        common: &mut Common<G>,
        connection: &mut Connection,
        controls: Controls<'_, G>,
    ) {
        let due = self.pace.inputs_due(common.position).min(common.setup().ticks);
        let timeline = &common.timeline;
        // A player who is still catching up cannot see what to do, and must not take the seat yet.
        let is_behind = due > timeline.world.tick + HORIZON / 2;
        if common.seats.is_empty() || is_behind || timeline.ending.is_some() {
            return;
        }
        common.next_input = common.next_input.max(timeline.turns.certain_end());
        while common.next_input < due {
            let tick = common.next_input;
            if self.next_row != tick {
                connection.draft.skip(tick);
            }
            common.prompt(controls, |timeline, seat, turn| {
                let track = &mut timeline.turns.proposed[seat];
                if track.end() != tick {
                    track.restart_at(tick);
                }
                track.push(turn);
                self.writer.turn(seat, turn, &mut connection.draft);
            });
            connection.draft.tick();
            self.next_row = tick + 1;
        }
    }

    /// Tells the authority how the match ended here, and gives its ending once the two agree.
    fn agreed_ending(
        &mut self,
        common: &Common<G>,
        connection: &mut Connection,
    ) -> Option<Ending<G::Outcome>> {
        let (timeline, verdict) = (&common.timeline, &mut self.downlink.verdict);
        let tick = timeline.confirmed;
        let overrun = verdict.ending.filter(|ending| tick >= ending.tick);
        let hash = || timeline.confirmed_state().hash();
        let ours =
            timeline.ending.or(overrun.map(|_| Ending { tick, hash: hash(), outcome: None }))?;
        if !core::mem::replace(&mut verdict.is_claimed, true) {
            connection.draft.ended(&ours);
        }
        let is_same = |ending: &Ending<_>| (ending.tick, ending.hash) == (ours.tick, ours.hash);
        verdict.ending.filter(|ending| is_same(ending) || verdict.is_beyond_repair)
    }
}
