//! One other machine of a mesh.

use super::{common::Common, cut_off};
use crate::{
    CloseReason, Game, HORIZON, PeerId,
    clock::RemoteClock,
    link::Connection,
    seat_input::Seats,
    wire::{CloseCode, Control, Fault, Incoming, Message, RowFormat, RowReader},
};
use core::time::Duration;
use std::collections::VecDeque;

/// A mesh never reconnects, so it has one epoch.
pub(super) const EPOCH: u32 = 1;

/// The most hashes of one side that wait for the other's.
const MAX_WAITING_HASHES: usize = 64;

pub(super) struct RemotePeer<G: Game> {
    pub(super) id: PeerId,
    pub(super) seats: Seats,
    pub(super) connection: Option<Connection>,
    pub(super) clock: RemoteClock,
    /// The seats that it has stopped listening to.
    pub(super) dropped: Seats,
    pub(super) has_left: bool,
    /// The tick at which it says that the match ended.
    pub(super) last_tick: Option<u32>,
    reader: RowReader<G>,
    /// Ticks and hashes that only one of the two machines has reached.
    hashes: VecDeque<(u32, u64)>,
    has_desynced: bool,
}

impl<G: Game> RemotePeer<G> {
    pub(super) fn new(id: PeerId, seats: Seats, format: &RowFormat) -> Self {
        Self {
            id,
            seats,
            connection: None,
            clock: RemoteClock::default(),
            dropped: Seats(0),
            has_left: false,
            last_tick: None,
            reader: RowReader::new(format, seats),
            hashes: VecDeque::new(),
            has_desynced: false,
        }
    }

    pub(super) fn silence(&self, now: Duration) -> Duration {
        self.connection.as_ref().map_or(Duration::ZERO, |connection| connection.silence(now))
    }

    /// Whether it has ended the match at a tick that did not end it here. It sends no more inputs.
    pub(super) fn has_ended_early(&self, common: &mut Common<G>) -> bool {
        let timeline = &common.timeline;
        let is_false = |&tick: &u32| {
            timeline.confirmed >= tick && timeline.ending.is_none_or(|ours| ours.tick != tick)
        };
        self.last_tick.filter(is_false).map(|tick| common.report_desync(tick, self.id)).is_some()
    }

    pub(super) fn receive(&mut self, common: &mut Common<G>, bytes: &[u8], now: Duration) {
        match (Incoming::read(bytes, EPOCH), &mut self.connection) {
            (Ok(Incoming::Control(control)), _) => self.on_control(common, control, now),
            (Ok(Incoming::Data(data)), Some(connection)) => {
                match connection.receive(&data, bytes.len(), now) {
                    Ok(Some(clock)) => self.clock.observe(clock, now, common.setup().tick_rate),
                    Ok(None) => {}
                    Err(reason) => common.packets.count(reason),
                }
            }
            (Ok(Incoming::Data(_)), None) => {}
            (Err(_), _) => common.packets.dropped.malformed += 1,
        }
    }

    fn on_control(&mut self, common: &mut Common<G>, control: Control, now: Duration) {
        let is_new = self.connection.is_none();
        let connection = Connection::new(EPOCH, &common.settings, now);
        match control {
            Control::Hello { identity, .. } | Control::Refuse(identity)
                if common.identity.compare(&identity).is_err() =>
            {
                if let (true, Err(mismatch)) = (is_new, common.identity.compare(&identity)) {
                    common
                        .packets
                        .send_redundantly(self.id, Control::Refuse(common.identity.clone()));
                    common.close_mismatched(mismatch, &identity);
                }
            }
            Control::Hello { seats, .. } if seats == self.seats => {
                self.connection.get_or_insert(connection);
                common.packets.control(self.id, Control::Accept { epoch: EPOCH });
            }
            Control::Hello { .. } if is_new => {
                let close = Control::Close { epoch: EPOCH, why: CloseCode::WrongSeats };
                common.packets.send_redundantly(self.id, close);
                common.close(CloseReason::WrongSeats);
            }
            Control::Accept { .. } if is_new => self.connection = Some(connection),
            Control::Close { why: CloseCode::Left, .. } => self.has_left = true,
            Control::Close { why, .. } => common.close(why.into()),
            Control::Overloaded { needed_kbit_per_s, .. } => {
                let is_news = self.connection.as_mut().is_some_and(Connection::note_peer_overload);
                common.report_bandwidth(self.id, is_news.then_some(needed_kbit_per_s));
            }
            _ => {}
        }
    }

    /// Takes in its inputs, hashes and news of dropped peers.
    pub(super) fn read(&mut self, common: &mut Common<G>) -> Result<(), Fault> {
        while let Some(connection) = &mut self.connection
            && let Some(message) =
                connection.receive_buffer.next(&self.reader, cut_off::MAX_BYTES)?
        {
            let inputs = &mut common.timeline.inputs;
            match message {
                Message::Hash { tick, hash } => self.compare(common, tick, hash),
                Message::Ended(ending) => {
                    self.last_tick = Some(ending.tick);
                    self.compare(common, ending.tick | FINAL, ending.hash);
                }
                Message::Dropped { seats, tails } => {
                    let is_possible = seats.0 & !Seats::all(inputs.certain.len()).0 == 0
                        && !seats.overlaps(Seats(self.seats.0 | common.seats.0));
                    Fault::unless(is_possible, "a peer dropped seats that it cannot")?;
                    cut_off::merge_tails(&self.reader.format, inputs, seats, tails)?;
                    self.dropped.0 |= seats.0;
                }
                message => self.reader.apply(message, |tick, row| {
                    Fault::unless(
                        tick < inputs.certain_end() + HORIZON,
                        "a tick is too far ahead",
                    )?;
                    for seat in self.seats.iter() {
                        // Another peer may have passed this input on already.
                        Fault::unless(tick <= inputs.certain[seat].end(), "a tick is missing")?;
                        if tick == inputs.certain[seat].end() {
                            inputs.certain[seat].push(row[seat]);
                        }
                    }
                    Ok(())
                })?,
            }
        }
        Ok(())
    }

    /// Takes one side's hash of a confirmed tick, and reports the first that differs.
    pub(super) fn compare(&mut self, common: &mut Common<G>, key: u32, hash: u64) {
        let Some(place) = self.hashes.iter().position(|&(other, _)| other == key) else {
            if self.hashes.len() == MAX_WAITING_HASHES {
                self.hashes.pop_front();
            }
            return self.hashes.push_back((key, hash));
        };
        if self.hashes.remove(place) != Some((key, hash)) && !self.has_desynced {
            self.has_desynced = true;
            common.report_desync(key & !FINAL, self.id);
        }
    }
}

/// Marks the tick of an ending, which may be that of a regular hash too.
pub(super) const FINAL: u32 = 1 << 31;
