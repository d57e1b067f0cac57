//! An admitted client, and its handshake.

use super::{Authority, AuthorityEvent, seat::Seat};
use crate::{
    CloseReason, Ending, Game, Mismatch, PeerId,
    clock::UpdateClock,
    identity::Identity,
    link::Connection,
    seat_input::Seats,
    wire::{CloseCode, Control, Fault, Incoming, Message, RowReader},
};
use core::time::Duration;
use std::collections::VecDeque;

/// The most hashes of one client that wait to be checked. A client that is catching up sends more,
/// and its oldest go unchecked.
const MAX_WAITING_HASHES: usize = 32;

pub(super) struct AdmittedClient<G: Game> {
    pub(super) seats: Seats,
    pub(super) epoch: u32,
    pub(super) link: Option<ClientConnection<G>>,
    /// The earliest time of its next state transfer.
    pub(super) next_transfer: Duration,
}

/// The state transfer that a client is waiting for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PendingTransfer {
    /// A state or a relay's history, for a late joiner. The client gets no input rows until then.
    Join,
    /// A state to replace one that has desynced.
    Repair,
    None,
}

/// The authority's side of one connection. A reconnection starts a new one.
pub(super) struct ClientConnection<G: Game> {
    pub(super) connection: Connection,
    pub(super) pending: PendingTransfer,
    /// The client's hashes up to this tick are ignored: a transfer has replaced that state.
    pub(super) trusted_after: u32,
    pub(super) hashes: VecDeque<(u32, u64)>,
    /// The ending that the client has reported.
    pub(super) reported_ending: Option<Ending<G::Outcome>>,
    pub(super) is_told_of_desync: bool,
    /// The size of its latest transfer, which may stay unacknowledged for a while.
    pub(super) transfer_bytes: usize,
    reader: RowReader<G>,
}

impl<G: Game> ClientConnection<G> {
    /// Hands its inputs to their seats. `next` is the tick of the authority's next row.
    fn read(&mut self, own: Seats, seats: &mut [Seat<G>], next: u32) -> Result<(), Fault> {
        while let Some(message) = self.connection.receive_buffer.next(&self.reader, 0)? {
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
                    self.reported_ending = Some(ending);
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
        let now = UpdateClock::bounded(now);
        self.events.trim();
        let Some(client) = self.clients.get_mut(&from) else {
            return self.packets.dropped.unknown_peer += 1;
        };
        match (Incoming::read(bytes, client.epoch), &mut client.link) {
            (Err(_), _) => self.packets.dropped.malformed += 1,
            (Ok(Incoming::Control(Control::Hello { identity, epoch, seats })), _) => {
                self.on_hello(from, &identity, epoch, seats, now);
            }
            (Ok(Incoming::Control(Control::Close { epoch, .. })), _) if epoch == client.epoch => {
                self.disconnect(from, CloseReason::Left);
            }
            (Ok(Incoming::Control(_)), _) => {}
            (Ok(Incoming::Data(_)), None) => {
                let close = Control::Close { epoch: client.epoch, why: CloseCode::TimedOut };
                self.packets.control(from, close);
            }
            (Ok(Incoming::Data(data)), Some(link)) => {
                if let Err(reason) = link.connection.receive(&data, bytes.len(), now) {
                    self.packets.count(reason);
                } else if let Err(fault) = link.read(client.seats, &mut self.seats, self.tick) {
                    self.packets.dropped.out_of_range += 1;
                    self.kick(from, CloseCode::Removed, fault.into());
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
        let Some(client) = self.clients.get(&from) else { return };
        let is_unanswered = client.link.as_ref().is_some_and(|it| !it.connection.has_received());
        let reply = if let Err(mismatch) = self.identity.compare(theirs) {
            if mismatch == Mismatch::Assets {
                let names = theirs.asset_digests.lacking(&self.asset_names);
                self.events.push(AuthorityEvent::AssetsDiffer { peer: from, names });
            }
            let reason = CloseReason::Mismatch(mismatch);
            self.events.push(AuthorityEvent::Refused { peer: from, reason });
            Control::Refuse(self.identity.clone())
        } else if seats != client.seats {
            let reason = CloseReason::WrongSeats;
            self.events.push(AuthorityEvent::Refused { peer: from, reason });
            Control::Close { epoch, why: CloseCode::WrongSeats }
        } else if epoch > client.epoch {
            self.connect(from, epoch, now);
            Control::Accept { epoch }
        } else if epoch == client.epoch && is_unanswered {
            Control::Accept { epoch }
        } else {
            // A stale copy, whose answer will be ignored, or a client that has been restarted.
            Control::Reset { epoch, next: client.epoch.saturating_add(1) }
        };
        self.packets.control(from, reply);
    }

    fn connect(&mut self, peer: PeerId, epoch: u32, now: Duration) {
        self.disconnect(peer, CloseReason::TimedOut);
        let Some(client) = self.clients.get_mut(&peer) else { return };
        client.epoch = epoch;
        client.link = Some(ClientConnection {
            connection: Connection::new(epoch, &self.settings, now),
            pending: PendingTransfer::Join,
            trusted_after: 0,
            hashes: VecDeque::new(),
            reported_ending: None,
            is_told_of_desync: false,
            transfer_bytes: 0,
            reader: RowReader::new(&self.writer.format, client.seats),
        });
        self.events.push(AuthorityEvent::Connected { peer });
    }

    /// Ends a client's connection. It stays admitted.
    pub(super) fn disconnect(&mut self, peer: PeerId, reason: CloseReason) {
        if let Some(client) = self.clients.get_mut(&peer)
            && client.link.take().is_some()
        {
            client.seats.iter().for_each(|seat| self.seats[seat].vacate());
            self.events.push(AuthorityEvent::Disconnected { peer, reason });
        }
    }

    /// Ends a client's connection and its admission.
    pub(super) fn kick(&mut self, peer: PeerId, why: CloseCode, reason: CloseReason) {
        self.disconnect(peer, reason);
        if let Some(client) = self.clients.remove(&peer) {
            self.packets.send_redundantly(peer, Control::Close { epoch: client.epoch, why });
        }
    }
}
