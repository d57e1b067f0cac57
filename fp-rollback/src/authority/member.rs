//! An admitted client, and its handshake.

use super::{Authority, AuthorityEvent, seat::Seat};
use crate::{
    CloseReason, Ending, Game, PeerId,
    clock::Stopwatch,
    identity::Identity,
    link::Connection,
    turn::Seats,
    wire::{Control, Farewell, Fault, Incoming, Message, RowReader},
};
use core::time::Duration;
use std::collections::VecDeque;

/// The most hashes of one client that wait to be checked. A client that is catching up sends more,
/// and its oldest go unchecked.
const MAX_WAITING_HASHES: usize = 32;

pub(super) struct Member<G: Game> {
    pub(super) seats: Seats,
    pub(super) epoch: u32,
    pub(super) link: Option<Link<G>>,
    /// When it may next be sent a state or a history.
    pub(super) next_transfer: Duration,
}

/// What a client is owed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    /// The match so far. It gets no rows until then.
    Past,
    Repair,
    Nothing,
}

/// All that lasts as long as one connection.
pub(super) struct Link<G: Game> {
    pub(super) connection: Connection,
    pub(super) need: Need,
    /// Its hashes up to this tick are of a state that has been replaced since.
    pub(super) trusted_after: u32,
    pub(super) hashes: VecDeque<(u32, u64)>,
    /// How it says that the match ended.
    pub(super) claim: Option<Ending<G::Outcome>>,
    pub(super) is_told_of_desync: bool,
    /// The size of its latest transfer, which may stay unacknowledged for a while.
    pub(super) transfer_bytes: usize,
    reader: RowReader<G>,
}

impl<G: Game> Link<G> {
    /// Hands its turns to their seats. `next` is the tick of the authority's next row.
    fn read(&mut self, own: Seats, seats: &mut [Seat<G>], next: u32) -> Result<(), Fault> {
        while let Some(message) = self.connection.inbox.next(&self.reader.row, 0)? {
            match message {
                Message::Hash { tick, hash } => {
                    Fault::unless(tick <= next, "a hash is of a tick to come")?;
                    if self.hashes.len() == MAX_WAITING_HASHES {
                        self.hashes.pop_front();
                    }
                    self.hashes.push_back((tick, hash));
                }
                Message::Ended(ending) => {
                    Fault::unless(ending.tick <= next, "an ending is of a tick to come")?;
                    self.claim = Some(ending);
                    own.iter().for_each(|seat| seats[seat].has_ended = true);
                }
                message => self.reader.apply(message, |tick, row| {
                    Fault::unless(!own.is_empty(), "a spectator sent a turn")?;
                    own.iter().try_for_each(|seat| seats[seat].offer(tick, row[seat], next))
                })?,
            }
        }
        Ok(())
    }
}

impl<G: Game> Authority<G> {
    /// Takes in a packet. One that is damaged or unwanted is counted in the [stats](Self::stats),
    /// and a client that breaks the protocol is removed.
    pub fn receive(&mut self, from: PeerId, bytes: &[u8], now: Duration) {
        let now = Stopwatch::bounded(now);
        let Some(member) = self.members.get_mut(&from) else {
            return self.mailbox.dropped.unknown_peer += 1;
        };
        match (Incoming::read(bytes, member.epoch), &mut member.link) {
            (Err(_), _) => self.mailbox.dropped.malformed += 1,
            (Ok(Incoming::Control(Control::Hello { identity, epoch, seats })), _) => {
                self.on_hello(from, &identity, epoch, seats, now);
            }
            (Ok(Incoming::Control(Control::Close { epoch, .. })), _) if epoch == member.epoch => {
                self.disconnect(from, CloseReason::Left);
            }
            (Ok(Incoming::Control(_)), _) => {}
            (Ok(Incoming::Data(_)), None) => {
                let farewell = Control::Close { epoch: member.epoch, why: Farewell::TimedOut };
                self.mailbox.control(from, farewell);
            }
            (Ok(Incoming::Data(data)), Some(link)) => {
                if let Err(unwanted) = link.connection.receive(&data, bytes.len(), now) {
                    self.mailbox.count(unwanted);
                } else if let Err(fault) = link.read(member.seats, &mut self.seats, self.tick) {
                    self.mailbox.dropped.out_of_range += 1;
                    self.expel(from, Farewell::Removed, fault.into());
                }
            }
        }
    }

    fn on_hello(
        &mut self,
        from: PeerId,
        theirs: &Identity,
        epoch: u32,
        seats: Seats,
        now: Duration,
    ) {
        let Some(member) = self.members.get(&from) else { return };
        let is_unanswered = member.link.as_ref().is_some_and(|it| !it.connection.has_heard());
        let reply = if let Err(mismatch) = self.identity.compare(theirs) {
            let reason = CloseReason::Mismatch(mismatch);
            self.events.push(AuthorityEvent::Refused { peer: from, reason });
            Control::Refuse(self.identity)
        } else if seats != member.seats {
            let reason = CloseReason::WrongSeats;
            self.events.push(AuthorityEvent::Refused { peer: from, reason });
            Control::Close { epoch, why: Farewell::WrongSeats }
        } else if epoch > member.epoch {
            self.connect(from, epoch, now);
            Control::Accept { epoch }
        } else if epoch == member.epoch && is_unanswered {
            Control::Accept { epoch }
        } else {
            // A stale copy, whose answer will be ignored, or a client that has been restarted.
            Control::Reset { epoch, next: member.epoch.saturating_add(1) }
        };
        self.mailbox.control(from, reply);
    }

    fn connect(&mut self, peer: PeerId, epoch: u32, now: Duration) {
        self.disconnect(peer, CloseReason::TimedOut);
        let Some(member) = self.members.get_mut(&peer) else { return };
        member.epoch = epoch;
        member.link = Some(Link {
            connection: Connection::new(epoch, &self.settings, now),
            need: Need::Past,
            trusted_after: 0,
            hashes: VecDeque::new(),
            claim: None,
            is_told_of_desync: false,
            transfer_bytes: 0,
            reader: RowReader::new(self.seats.len(), member.seats),
        });
        self.events.push(AuthorityEvent::Connected { peer });
    }

    /// Ends a client's connection. It stays admitted.
    pub(super) fn disconnect(&mut self, peer: PeerId, reason: CloseReason) {
        if let Some(member) = self.members.get_mut(&peer)
            && member.link.take().is_some()
        {
            member.seats.iter().for_each(|seat| self.seats[seat].vacate());
            self.events.push(AuthorityEvent::Disconnected { peer, reason });
        }
    }

    /// Ends a client's connection and its admission.
    pub(super) fn expel(&mut self, peer: PeerId, why: Farewell, reason: CloseReason) {
        self.disconnect(peer, reason);
        if let Some(member) = self.members.remove(&peer) {
            self.mailbox.insist(peer, Control::Close { epoch: member.epoch, why });
        }
    }
}
