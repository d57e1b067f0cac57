//! A session whose peers all send their turns to one another.

use super::{
    Phase,
    common::{Common, Controls},
    cut_off,
    neighbour::{EPOCH, FINAL, Neighbour},
};
use crate::{
    CloseReason, Error, Game, LinkStats, PeerId,
    clock::{Moment, from_tick, slewed, to_ticks, whole},
    link::{Connection, HELLO_INTERVAL},
    turn::Seats,
    wire::{Control, Farewell, Incoming, RowWriter, Script},
};
use core::time::Duration;
use fp_math::Fp;

pub(super) struct Mesh<G: Game> {
    /// The peers that are still listened to.
    neighbours: Vec<Neighbour<G>>,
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
    script: Script,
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
        Ok(Self {
            neighbours: owners.iter().map(|(&id, &it)| Neighbour::new(id, it, players)).collect(),
            former: Vec::new(),
            dropped: Seats(0),
            abandoned: Seats(0),
            silent: 0,
            is_isolated: false,
            has_sent_ending: false,
            writer: RowWriter::new(players),
            script: Script::default(),
            first_update: None,
            next_hello: Duration::ZERO,
        })
    }

    pub(super) fn link_stats(&self, peer: PeerId) -> Option<LinkStats> {
        self.neighbours.iter().find(|it| it.id == peer)?.connection.as_ref().map(Connection::stats)
    }

    /// Whether every peer has all that was sent to it.
    pub(super) fn is_flushed(&self) -> bool {
        self.neighbours.iter().filter_map(|it| it.connection.as_ref()).all(|it| it.backlog() == 0)
    }

    pub(super) fn leave(&mut self, common: &mut Common<G>) {
        for neighbour in self.neighbours.drain(..) {
            common
                .mailbox
                .insist(neighbour.id, Control::Close { epoch: EPOCH, why: Farewell::Left });
        }
    }

    pub(super) fn receive(
        &mut self,
        common: &mut Common<G>,
        from: PeerId,
        bytes: &[u8],
        now: Duration,
    ) {
        if let Some(neighbour) = self.neighbours.iter_mut().find(|it| it.id == from) {
            return neighbour.receive(common, bytes, now);
        }
        common.mailbox.dropped.unknown_peer += 1;
        if self.former.contains(&from)
            && matches!(Incoming::read(bytes, EPOCH), Ok(Incoming::Data(_)))
        {
            common.mailbox.control(from, Control::Close { epoch: EPOCH, why: Farewell::Removed });
        }
    }

    pub(super) fn update(
        &mut self,
        common: &mut Common<G>,
        moment: Moment,
        controls: Controls<'_, G>,
    ) {
        if common.phase == Phase::Connecting {
            self.connect(common, moment.now);
        } else {
            self.listen(common, moment);
            if common.phase == Phase::Running {
                self.play(common, moment, controls);
            }
        }
        let clock = (common.phase == Phase::Running).then_some(common.position);
        for neighbour in &mut self.neighbours {
            let packet = neighbour.connection.as_mut().and_then(|it| it.send(moment.now, clock));
            packet.into_iter().for_each(|bytes| common.mailbox.send(neighbour.id, bytes));
        }
    }

    fn connect(&mut self, common: &mut Common<G>, now: Duration) {
        let is_ready =
            |it: &Neighbour<G>| it.connection.as_ref().is_some_and(|it| it.meter.has_round_trip());
        if self.neighbours.iter().all(is_ready) {
            common.start();
        } else if self.neighbours.iter().any(|it| it.has_left) {
            common.close(CloseReason::Left);
        } else if now - *self.first_update.get_or_insert(now) > common.settings.connect_timeout {
            common.close(CloseReason::TimedOut);
        } else if now >= self.next_hello {
            self.next_hello = now + HELLO_INTERVAL;
            let hello =
                Control::Hello { identity: common.identity, epoch: EPOCH, seats: common.seats };
            let waiting = self.neighbours.iter().filter(|it| !is_ready(it));
            waiting.for_each(|it| common.mailbox.control(it.id, hello));
        }
    }

    /// The silence after which a peer is dropped, if any may be now. When all go quiet together the
    /// fault is likely here, and blaming the first to time out would get a sound peer removed.
    fn patience(&mut self, timeout: Duration, moment: Moment) -> Option<Duration> {
        let shortest = self.neighbours.iter().map(|it| it.silence(moment.now)).min()?;
        let shortest = shortest.saturating_sub(moment.pause);
        let was_isolated = core::mem::replace(&mut self.is_isolated, shortest > timeout / 2);
        let excused = if was_isolated && !self.is_isolated { timeout } else { moment.pause };
        let connections = self.neighbours.iter_mut().filter_map(|it| it.connection.as_mut());
        connections.for_each(|connection| connection.excuse(excused, moment.now));
        (!self.is_isolated || shortest > timeout).then_some(timeout)
    }

    /// Reads from every peer, drops those that are gone, and agrees on their cut-off.
    fn listen(&mut self, common: &mut Common<G>, moment: Moment) {
        let (before, patience) = (self.dropped, self.patience(common.settings.timeout, moment));
        for neighbour in &mut self.neighbours {
            if self.dropped.overlaps(neighbour.seats) {
                continue;
            }
            let is_faulty = neighbour.read(common).is_err();
            common.mailbox.dropped.out_of_range += u64::from(is_faulty);
            let is_silent = patience.is_some_and(|limit| neighbour.silence(moment.now) > limit);
            self.silent += usize::from(is_silent && neighbour.last_tick.is_none());
            self.dropped.0 |= neighbour.dropped.0;
            if is_faulty || is_silent || neighbour.has_left || neighbour.has_ended_falsely(common) {
                self.dropped.0 |= neighbour.seats.0;
            }
        }
        if self.dropped != before {
            self.announce_drops(common);
        }
        // Most likely it is this machine that is cut off, and the others play on.
        if self.silent > self.neighbours.len() + 1 {
            common.close(CloseReason::TimedOut);
        }
        if self.neighbours.iter().all(|it| it.dropped == self.dropped) {
            (self.abandoned, self.silent) = (self.dropped, 0);
        }
    }

    fn announce_drops(&mut self, common: &Common<G>) {
        let dropped = self.dropped;
        for gone in self.neighbours.extract_if(.., |it| it.seats.overlaps(dropped)) {
            self.dropped.0 |= gone.seats.0;
            self.former.push(gone.id);
        }
        self.script.dropped(self.dropped, &cut_off::tails(&common.timeline.turns, self.dropped));
        self.broadcast(false);
    }

    /// Sends and clears the script, and closes a row with it if asked.
    fn broadcast(&mut self, is_row: bool) {
        for connection in self.neighbours.iter_mut().filter_map(|it| it.connection.as_mut()) {
            connection.draft.append(&self.script);
            if is_row {
                connection.draft.tick();
            }
        }
        self.script.clear();
    }

    /// How far the peers' clocks are ahead of this one, on average.
    fn clock_error(&self, common: &Common<G>, moment: Moment) -> Fp {
        let tick_rate = common.setup().tick_rate;
        let errors = self.neighbours.iter().filter_map(|it| {
            let one_way = to_ticks(it.connection.as_ref()?.meter.round_trip / 2, tick_rate);
            Some(it.clock.at(moment.now, tick_rate)? + one_way - common.position - moment.elapsed)
        });
        errors.fold(Fp::ZERO, |sum, it| sum + it) / Fp::from_int(self.neighbours.len() as i32)
    }

    fn play(&mut self, common: &mut Common<G>, moment: Moment, controls: Controls<'_, G>) {
        let delay = common.settings.input_delay;
        let mut remaining = slewed(moment.elapsed, self.clock_error(common, moment));
        // A tick at a time, as each local input may be what lifts the prediction limit.
        loop {
            let ticks = remaining.min(from_tick(whole(common.position) + 1) - common.position);
            common.run_clock(ticks);
            common.position = common.position.min(common.stall_position());
            let due = (whole(common.position) + delay).min(common.setup().ticks);
            while common.next_input < due && !self.has_sent_ending {
                common.prompt(controls, |timeline, seat, turn| {
                    timeline.turns.certain[seat].push(turn);
                    self.writer.turn(seat, turn, &mut self.script);
                });
                self.broadcast(true);
            }
            for seat in self.abandoned.iter() {
                common.timeline.turns.abandon(seat, common.next_input);
            }
            remaining -= ticks;
            if remaining == Fp::ZERO {
                break;
            }
        }
        common.simulate(moment.elapsed);
        self.share_hashes(common);
    }

    fn share_hashes(&mut self, common: &mut Common<G>) {
        let mut hashes = core::mem::take(&mut common.timeline.new_hashes);
        hashes.iter().for_each(|&(tick, hash)| self.script.hash(tick, hash));
        if let Some(ending) = common.timeline.ending.as_ref().filter(|_| !self.has_sent_ending) {
            self.has_sent_ending = true;
            self.script.ended(ending);
            hashes.push((ending.tick | FINAL, ending.hash));
        }
        self.broadcast(false);
        for (key, hash) in hashes {
            self.neighbours.iter_mut().for_each(|it| it.compare(common, key, hash));
        }
        // Only the others can tell that they have not cut this machine off before the end.
        if let Some(ending) = common.timeline.ending
            && self.neighbours.iter().all(|it| it.last_tick.is_some())
        {
            common.finish(ending);
        }
    }
}
