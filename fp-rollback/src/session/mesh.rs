//! A session whose peers all send their inputs to one another.

use super::{
    Phase,
    common::{Common, Controls},
    cut_off,
    remote_peer::{EPOCH, FINAL, RemotePeer},
};
use crate::{
    CloseReason, Error, Game, LinkStats, PeerId,
    clock::{UpdateTime, from_tick, slewed, to_ticks, whole},
    link::{Connection, HELLO_INTERVAL},
    seat_input::Seats,
    wire::{CloseCode, Control, Incoming, MessageBuffer, RowWriter},
};
use core::time::Duration;
use fp_math::Fp;

pub(super) struct Mesh<G: Game> {
    /// The peers that are still listened to.
    peers: Vec<RemotePeer<G>>,
    former: Vec<PeerId>,
    /// The seats of the former peers, and those among them whose cut-off is agreed.
    dropped: Seats,
    abandoned: Seats,
    /// How many peers have gone silent since the last agreement.
    silent: usize,
    /// Whether all peers have been quiet for half of the time-out.
    is_isolated: bool,
    has_sent_ending: bool,
    writer: RowWriter<G>,
    /// Scratch for messages to all.
    messages: MessageBuffer,
    first_update: Option<Duration>,
    next_hello: Duration,
}

impl<G: Game> Mesh<G> {
    pub(super) fn new(common: &Common<G>, remote: &[(usize, PeerId)]) -> Result<Self, Error> {
        let players = common.setup().players;
        let mut owners = std::collections::BTreeMap::<_, Seats>::new();
        let mut taken = common.seats;
        for &(seat, peer) in remote {
            let single = Seats::from_list(&[seat], players)?;
            if taken.overlaps(single) {
                return Err(Error::Invalid(format!("seat {seat} is given twice")));
            }
            taken.0 |= single.0;
            owners.entry(peer).or_default().0 |= single.0;
        }
        if let Some(seat) = (0..players).find(|&seat| !taken.contains(seat)) {
            return Err(Error::Invalid(format!("seat {seat} is neither local nor remote")));
        }
        if common.seats.is_empty() {
            return Err(Error::Invalid("a peer needs a seat: spectators need an authority".into()));
        }
        let format = &common.timeline.world.format;
        Ok(Self {
            peers: owners.iter().map(|(&id, &it)| RemotePeer::new(id, it, format)).collect(),
            former: Vec::new(),
            dropped: Seats(0),
            abandoned: Seats(0),
            silent: 0,
            is_isolated: false,
            has_sent_ending: false,
            writer: RowWriter::new(format),
            messages: MessageBuffer::default(),
            first_update: None,
            next_hello: Duration::ZERO,
        })
    }

    pub(super) fn link_stats(&self, peer: PeerId) -> Option<LinkStats> {
        self.peers.iter().find(|it| it.id == peer)?.connection.as_ref().map(Connection::stats)
    }

    /// Whether every peer has all that was sent to it.
    pub(super) fn is_flushed(&self) -> bool {
        self.peers.iter().filter_map(|it| it.connection.as_ref()).all(|it| it.backlog() == 0)
    }

    pub(super) fn leave(&mut self, common: &mut Common<G>) {
        for peer in self.peers.drain(..) {
            common
                .packets
                .send_redundantly(peer.id, Control::Close { epoch: EPOCH, why: CloseCode::Left });
        }
    }

    pub(super) fn receive(
        &mut self,
        common: &mut Common<G>,
        from: PeerId,
        bytes: &[u8],
        now: Duration,
    ) {
        if let Some(peer) = self.peers.iter_mut().find(|it| it.id == from) {
            return peer.receive(common, bytes, now);
        }
        common.packets.dropped.unknown_peer += 1;
        if self.former.contains(&from)
            && matches!(Incoming::read(bytes, EPOCH), Ok(Incoming::Data(_)))
        {
            common.packets.control(from, Control::Close { epoch: EPOCH, why: CloseCode::Removed });
        }
    }

    pub(super) fn update(
        &mut self,
        common: &mut Common<G>,
        time: UpdateTime,
        controls: Controls<'_, G>,
    ) {
        if common.phase == Phase::Connecting {
            self.connect(common, time.now);
        } else {
            self.listen(common, time);
            if common.phase == Phase::Running {
                self.play(common, time, controls);
            }
        }
        let clock = (common.phase == Phase::Running).then_some(common.position);
        for peer in &mut self.peers {
            let Some(connection) = &mut peer.connection else { continue };
            let tick_rate = common.setup().tick_rate;
            let needed = connection.send(time.now, clock, tick_rate, peer.id, &mut common.packets);
            common.report_bandwidth(peer.id, needed);
        }
    }

    fn connect(&mut self, common: &mut Common<G>, now: Duration) {
        let is_ready = |it: &RemotePeer<G>| {
            it.connection.as_ref().is_some_and(|it| it.estimator.has_round_trip())
        };
        if self.peers.iter().all(is_ready) {
            common.start();
        } else if self.peers.iter().any(|it| it.has_left) {
            common.close(CloseReason::Left);
        } else if now - *self.first_update.get_or_insert(now) > common.settings.connect_timeout {
            common.close(CloseReason::TimedOut);
        } else if now >= self.next_hello {
            self.next_hello = now + HELLO_INTERVAL;
            let hello = Control::Hello {
                identity: common.identity.clone(),
                epoch: EPOCH,
                seats: common.seats,
            };
            let waiting = self.peers.iter().filter(|it| !is_ready(it));
            waiting.for_each(|it| common.packets.control(it.id, hello.clone()));
        }
    }

    /// The silence after which a peer is dropped, or `None` while none may be. If all go silent at
    /// once, this machine's own link is the likely cause, and dropping one would remove a sound peer.
    fn drop_timeout(&mut self, timeout: Duration, time: UpdateTime) -> Option<Duration> {
        let shortest = self.peers.iter().map(|it| it.silence(time.now)).min()?;
        let shortest = shortest.saturating_sub(time.pause);
        let was_isolated = core::mem::replace(&mut self.is_isolated, shortest > timeout / 2);
        let discounted = if was_isolated && !self.is_isolated { timeout } else { time.pause };
        let connections = self.peers.iter_mut().filter_map(|it| it.connection.as_mut());
        connections.for_each(|connection| connection.discount_silence(discounted, time.now));
        (!self.is_isolated || shortest > timeout).then_some(timeout)
    }

    /// Reads from every peer, drops those that are gone, and agrees on their cut-off.
    fn listen(&mut self, common: &mut Common<G>, time: UpdateTime) {
        let (before, drop_timeout) =
            (self.dropped, self.drop_timeout(common.settings.timeout, time));
        for peer in &mut self.peers {
            if self.dropped.overlaps(peer.seats) {
                continue;
            }
            let is_faulty = peer.read(common).is_err();
            common.packets.dropped.out_of_range += u64::from(is_faulty);
            let is_silent = drop_timeout.is_some_and(|limit| peer.silence(time.now) > limit);
            self.silent += usize::from(is_silent && peer.last_tick.is_none());
            self.dropped.0 |= peer.dropped.0;
            if is_faulty || is_silent || peer.has_left || peer.has_ended_early(common) {
                self.dropped.0 |= peer.seats.0;
            }
        }
        if self.dropped != before {
            self.announce_drops(common);
        }
        // Most likely it is this machine that is cut off, and the others play on.
        if self.silent > self.peers.len() + 1 {
            common.close(CloseReason::TimedOut);
        }
        if self.peers.iter().all(|it| it.dropped == self.dropped) {
            (self.abandoned, self.silent) = (self.dropped, 0);
        }
    }

    fn announce_drops(&mut self, common: &Common<G>) {
        let dropped = self.dropped;
        for gone in self.peers.extract_if(.., |it| it.seats.overlaps(dropped)) {
            self.dropped.0 |= gone.seats.0;
            self.former.push(gone.id);
        }
        let tails = cut_off::tails(&self.writer.format, &common.timeline.inputs, self.dropped);
        self.messages.dropped(self.dropped, &tails);
        self.broadcast(false);
    }

    /// Sends and clears the messages, and closes a row with it if asked.
    fn broadcast(&mut self, is_row: bool) {
        for connection in self.peers.iter_mut().filter_map(|it| it.connection.as_mut()) {
            connection.outgoing.append(&self.messages);
            if is_row {
                connection.outgoing.tick();
            }
        }
        self.messages.clear();
    }

    /// How far the peers' clocks are ahead of this one, on average.
    fn clock_error(&self, common: &Common<G>, time: UpdateTime) -> Fp {
        let tick_rate = common.setup().tick_rate;
        let errors = self.peers.iter().filter_map(|it| {
            let one_way = to_ticks(it.connection.as_ref()?.estimator.round_trip / 2, tick_rate);
            Some(it.clock.at(time.now, tick_rate)? + one_way - common.position - time.elapsed)
        });
        errors.fold(Fp::ZERO, |sum, it| sum + it) / Fp::from_int(self.peers.len() as i32)
    }

    fn play(&mut self, common: &mut Common<G>, time: UpdateTime, controls: Controls<'_, G>) {
        let delay = common.settings.input_delay;
        let mut remaining = slewed(time.elapsed, self.clock_error(common, time));
        // A tick at a time, as each local input may be what lifts the prediction limit.
        loop {
            let ticks = remaining.min(from_tick(whole(common.position) + 1) - common.position);
            common.run_clock(ticks);
            common.position = common.position.min(common.stall_position());
            let due = (whole(common.position) + delay).min(common.setup().ticks);
            while common.next_input < due && !self.has_sent_ending {
                common.prompt(controls, |timeline, seat, seat_input| {
                    timeline.inputs.certain[seat].push(seat_input);
                    self.writer.write(seat, seat_input, &mut self.messages);
                });
                self.broadcast(true);
            }
            for seat in self.abandoned.iter() {
                common.timeline.inputs.abandon(seat, common.next_input);
            }
            remaining -= ticks;
            if remaining == Fp::ZERO {
                break;
            }
        }
        common.simulate(time.elapsed);
        self.share_hashes(common);
    }

    fn share_hashes(&mut self, common: &mut Common<G>) {
        let mut hashes = core::mem::take(&mut common.timeline.new_hashes);
        hashes.iter().for_each(|&(tick, hash)| self.messages.hash(tick, hash));
        if let Some(ending) = common.timeline.ending.as_ref().filter(|_| !self.has_sent_ending) {
            self.has_sent_ending = true;
            self.messages.ended(self.writer.format.types(), ending);
            hashes.push((ending.tick | FINAL, ending.hash));
        }
        self.broadcast(false);
        for (key, hash) in hashes {
            self.peers.iter_mut().for_each(|it| it.compare(common, key, hash));
        }
        // Only the others can tell that they have not cut this machine off before the end.
        if let Some(ending) = common.timeline.ending
            && self.peers.iter().all(|it| it.last_tick.is_some())
        {
            common.finish(ending);
        }
    }
}
