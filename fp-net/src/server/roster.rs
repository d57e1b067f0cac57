//! The clients of one match, and their right to its seats.

use super::{
    Host, Lineup,
    connection::{Admission, InboundDatagram, PendingClient},
    rate_limit::RateLimiter,
};
use crate::{Fingerprint, Join, Place, Token, protocol::Welcome, transport::close};
use core::time::Duration;
use fp_rollback::{Authority, Game, Packet, PeerId};
use quinn::Connection;
use std::{collections::BTreeMap, time::Instant};
use tokio::sync::mpsc;

/// Malformed packets a second that are tolerated, and the length of a burst at that rate. An honest
/// client sends a few after each reconnection.
const MALFORMED_PER_SECOND: u32 = 10;
const MALFORMED_BURST: Duration = Duration::from_secs(10);

/// A client's open connection.
struct ConnectedClient {
    connection: Connection,
    transfers: mpsc::Sender<Vec<u8>>,
    malformed: RateLimiter,
    /// When it last had a session with the authority, or was seated.
    last_active: Instant,
}

pub(super) struct Roster {
    pub(super) lineup: Lineup,
    datagrams: mpsc::Sender<InboundDatagram>,
    /// The players, by their token's digest.
    holders: Vec<(Fingerprint, PeerId, Vec<usize>)>,
    clients: BTreeMap<PeerId, ConnectedClient>,
    last_peer: u32,
    max_spectators: usize,
}

impl Roster {
    pub(super) fn new(
        lineup: Lineup,
        datagrams: mpsc::Sender<InboundDatagram>,
        max_spectators: usize,
    ) -> Self {
        Self {
            lineup,
            datagrams,
            holders: Vec::new(),
            clients: BTreeMap::new(),
            last_peer: 0,
            max_spectators,
        }
    }

    fn is_player(&self, peer: PeerId) -> bool {
        self.holders.iter().any(|holder| holder.1 == peer)
    }

    pub(super) fn connected_players(&self) -> usize {
        self.clients.keys().filter(|&&peer| self.is_player(peer)).count()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.clients.is_empty()
    }

    /// Finds a place for a client that comes to the running match.
    pub(super) fn receive<G: Game>(
        &mut self,
        authority: &mut Authority<G>,
        host: &dyn Host<G>,
        client: PendingClient,
    ) {
        match client.applicant.join.clone() {
            Join::Reclaim(token) => {
                let digest = token.digest();
                let holder = self.holders.iter().find(|holder| holder.0 == digest).cloned();
                let Some((_, peer, seats)) = holder else {
                    return client.refuse("the token is not one of this match");
                };
                self.connect(authority, client, peer, seats, Some(token));
            }
            Join::Watch(_)
                if self.clients.len() - self.connected_players() >= self.max_spectators =>
            {
                client.refuse("the match has too many spectators");
            }
            Join::Watch(_) => self.seat(authority, host, client, Vec::new()),
            _ => {
                let free =
                    (0..self.lineup.seats.len()).filter(|&it| self.lineup.seats[it].is_none());
                let seats: Vec<_> = free.take(client.applicant.seats).collect();
                if seats.len() < client.applicant.seats {
                    return client.refuse("the room has too few free seats");
                }
                self.seat(authority, host, client, seats);
            }
        }
    }

    pub(super) fn seat<G: Game>(
        &mut self,
        authority: &mut Authority<G>,
        host: &dyn Host<G>,
        client: PendingClient,
        seats: Vec<usize>,
    ) {
        self.last_peer += 1;
        let peer = PeerId(self.last_peer);
        let admitted = authority.admit(peer, &seats).and_then(|()| {
            seats.iter().try_for_each(|&seat| {
                let data = host.player_data(&client.applicant, seat);
                data.map_or(Ok(()), |data| authority.command(seat, data))
            })
        });
        if let Err(error) = admitted {
            authority.remove(peer);
            return client.refuse(&error.to_string());
        }
        seats.iter().for_each(|&seat| self.lineup.seats[seat] = Some(client.applicant.clone()));
        let token = (!seats.is_empty()).then(|| Token::generate(&self.lineup.code));
        self.holders.extend(token.iter().map(|token| (token.digest(), peer, seats.clone())));
        self.connect(authority, client, peer, seats, token);
    }

    fn connect<G: Game>(
        &mut self,
        authority: &Authority<G>,
        PendingClient { applicant, connection, reply }: PendingClient,
        peer: PeerId,
        seats: Vec<usize>,
        token: Option<Token>,
    ) {
        let Lineup { match_id, ref code, .. } = self.lineup;
        tracing::info!(match_id, peer = peer.0, address = %applicant.address, ?seats, "seated");
        let place = Place { match_id, code: code.clone(), seats, token };
        let welcome = Welcome { place, setup: hex::encode(authority.setup_bytes()) };
        let (sender, transfers) = mpsc::channel(2);
        let _ =
            reply.send(Admission { welcome, peer, datagrams: self.datagrams.clone(), transfers });
        let malformed = RateLimiter::new(MALFORMED_PER_SECOND, MALFORMED_BURST);
        let client = ConnectedClient {
            connection,
            transfers: sender,
            malformed,
            last_active: Instant::now(),
        };
        if let Some(former) = self.clients.insert(peer, client) {
            close(&former.connection, "the seat was reclaimed from another connection");
        }
    }

    /// Closes a connection. A player may come back with its token.
    pub(super) fn disconnect(&self, peer: PeerId, reason: &str) {
        if let Some(client) = self.clients.get(&peer) {
            tracing::warn!(match_id = self.lineup.match_id, peer = peer.0, reason, "dropped");
            close(&client.connection, reason);
        }
    }

    /// Closes a connection, and voids its token.
    pub(super) fn ban(&mut self, peer: PeerId, reason: &str) {
        self.disconnect(peer, reason);
        self.holders.retain(|holder| holder.1 != peer);
    }

    pub(super) fn disconnect_all(&self, reason: &str) {
        self.clients.values().for_each(|client| close(&client.connection, reason));
    }

    /// Whether a client that has sent one more malformed packet is still within its allowance.
    pub(super) fn allow_malformed(&mut self, peer: PeerId, now: Instant) -> bool {
        self.clients.get_mut(&peer).is_none_or(|client| client.malformed.try_acquire(now))
    }

    pub(super) fn send(&self, Packet { to, bytes, reliable, .. }: Packet) {
        let Some(client) = self.clients.get(&to) else { return };
        if !reliable {
            // A datagram that cannot be sent is a lost packet, which the session repairs.
            let _ = client.connection.send_datagram(bytes.into());
        } else if client.transfers.try_send(bytes).is_err() {
            self.disconnect(to, "the client does not read");
        }
    }

    /// Forgets closed connections, and closes those that have had no session for `connect_timeout`.
    pub(super) fn sweep<G: Game>(
        &mut self,
        authority: &mut Authority<G>,
        connect_timeout: Duration,
    ) {
        let now = Instant::now();
        for (&peer, client) in &mut self.clients {
            if authority.link_stats(peer).is_some() {
                client.last_active = now;
            } else if now - client.last_active > connect_timeout {
                close(&client.connection, "the client does not play");
            }
        }
        let closed = self.clients.extract_if(.., |_, client| client.transfers.is_closed());
        for (peer, _) in closed.collect::<Vec<_>>() {
            if !self.is_player(peer) {
                authority.remove(peer);
            }
        }
    }
}
