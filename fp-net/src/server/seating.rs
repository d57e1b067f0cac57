//! The clients of one match, and their right to its seats.

use super::{
    Lineup,
    budget::Allowance,
    connection::{Arrival, Guest, Pass},
};
use crate::{Fingerprint, Join, Place, Token, protocol::Welcome, transport::dismiss};
use core::time::Duration;
use fp_rollback::{Authority, Game, Packet, PeerId};
use quinn::Connection;
use std::{collections::BTreeMap, time::Instant};
use tokio::sync::mpsc;

/// Malformed packets a second that are forgiven, and for how long they can be saved up. An honest
/// client sends a few after each reconnection.
const RUBBISH_PER_SECOND: u32 = 10;
const RUBBISH_BURST: Duration = Duration::from_secs(10);

/// A client's open connection.
struct Line {
    connection: Connection,
    parcels: mpsc::Sender<Vec<u8>>,
    rubbish: Allowance,
    /// When it last had a session with the authority, or was seated.
    last_active: Instant,
}

pub(super) struct Seating {
    pub(super) lineup: Lineup,
    arrivals: mpsc::Sender<Arrival>,
    /// The players, by their token's digest.
    holders: Vec<(Fingerprint, PeerId, Vec<usize>)>,
    lines: BTreeMap<PeerId, Line>,
    last_peer: u32,
    max_spectators: usize,
}

impl Seating {
    pub(super) fn new(
        lineup: Lineup,
        arrivals: mpsc::Sender<Arrival>,
        max_spectators: usize,
    ) -> Self {
        Self {
            lineup,
            arrivals,
            holders: Vec::new(),
            lines: BTreeMap::new(),
            last_peer: 0,
            max_spectators,
        }
    }

    fn is_player(&self, peer: PeerId) -> bool {
        self.holders.iter().any(|holder| holder.1 == peer)
    }

    pub(super) fn connected_players(&self) -> usize {
        self.lines.keys().filter(|&&peer| self.is_player(peer)).count()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Finds a place for a client that comes to the running match.
    pub(super) fn receive<G: Game>(&mut self, authority: &mut Authority<G>, guest: Guest) {
        match guest.applicant.join.clone() {
            Join::Reclaim(token) => {
                let digest = token.digest();
                let holder = self.holders.iter().find(|holder| holder.0 == digest).cloned();
                let Some((_, peer, seats)) = holder else {
                    return guest.refuse("the token is not one of this match");
                };
                self.connect(authority, guest, peer, seats, Some(token));
            }
            Join::Watch(_)
                if self.lines.len() - self.connected_players() >= self.max_spectators =>
            {
                guest.refuse("the match has too many spectators");
            }
            Join::Watch(_) => self.seat(authority, guest, Vec::new()),
            _ => {
                let free =
                    (0..self.lineup.seats.len()).filter(|&it| self.lineup.seats[it].is_none());
                let seats: Vec<_> = free.take(guest.applicant.seats).collect();
                if seats.len() < guest.applicant.seats {
                    return guest.refuse("the room has too few free seats");
                }
                self.seat(authority, guest, seats);
            }
        }
    }

    pub(super) fn seat<G: Game>(
        &mut self,
        authority: &mut Authority<G>,
        guest: Guest,
        seats: Vec<usize>,
    ) {
        self.last_peer += 1;
        let peer = PeerId(self.last_peer);
        if let Err(error) = authority.admit(peer, &seats) {
            return guest.refuse(&error.to_string());
        }
        seats.iter().for_each(|&seat| self.lineup.seats[seat] = Some(guest.applicant.clone()));
        let token = (!seats.is_empty()).then(|| Token::generate(&self.lineup.code));
        self.holders.extend(token.iter().map(|token| (token.digest(), peer, seats.clone())));
        self.connect(authority, guest, peer, seats, token);
    }

    fn connect<G: Game>(
        &mut self,
        authority: &Authority<G>,
        Guest { applicant, connection, reply }: Guest,
        peer: PeerId,
        seats: Vec<usize>,
        token: Option<Token>,
    ) {
        let Lineup { match_id, ref code, .. } = self.lineup;
        tracing::info!(match_id, peer = peer.0, address = %applicant.address, ?seats, "seated");
        let place = Place { match_id, code: code.clone(), seats, token };
        let welcome = Welcome { place, setup: hex::encode(authority.setup().to_bytes()) };
        let (sender, parcels) = mpsc::channel(2);
        let _ = reply.send(Pass { welcome, peer, arrivals: self.arrivals.clone(), parcels });
        let rubbish = Allowance::new(RUBBISH_PER_SECOND, RUBBISH_BURST);
        let line = Line { connection, parcels: sender, rubbish, last_active: Instant::now() };
        if let Some(former) = self.lines.insert(peer, line) {
            dismiss(&former.connection, "the seat was reclaimed from another connection");
        }
    }

    /// Closes a connection. A player may come back with its token.
    pub(super) fn hang_up(&self, peer: PeerId, reason: &str) {
        if let Some(line) = self.lines.get(&peer) {
            tracing::warn!(match_id = self.lineup.match_id, peer = peer.0, reason, "dropped");
            dismiss(&line.connection, reason);
        }
    }

    /// Closes a connection, and voids its token.
    pub(super) fn ban(&mut self, peer: PeerId, reason: &str) {
        self.hang_up(peer, reason);
        self.holders.retain(|holder| holder.1 != peer);
    }

    pub(super) fn hang_up_all(&self, reason: &str) {
        self.lines.values().for_each(|line| dismiss(&line.connection, reason));
    }

    /// Whether a client that has sent one more malformed packet is still within its allowance.
    pub(super) fn forgives(&mut self, peer: PeerId, now: Instant) -> bool {
        self.lines.get_mut(&peer).is_none_or(|line| line.rubbish.spend(now))
    }

    pub(super) fn send(&self, Packet { to, bytes, reliable, .. }: Packet) {
        let Some(line) = self.lines.get(&to) else { return };
        if !reliable {
            // A datagram that cannot be sent is a lost packet, which the session repairs.
            let _ = line.connection.send_datagram(bytes.into());
        } else if line.parcels.try_send(bytes).is_err() {
            self.hang_up(to, "the client does not read");
        }
    }

    /// Forgets closed connections, and closes those that have had no session for `patience`.
    pub(super) fn sweep<G: Game>(&mut self, authority: &mut Authority<G>, patience: Duration) {
        let now = Instant::now();
        for (&peer, line) in &mut self.lines {
            if authority.link_stats(peer).is_some() {
                line.last_active = now;
            } else if now - line.last_active > patience {
                dismiss(&line.connection, "the client does not play");
            }
        }
        let closed = self.lines.extract_if(.., |_, line| line.parcels.is_closed());
        for (peer, _) in closed.collect::<Vec<_>>() {
            if !self.is_player(peer) {
                authority.remove(peer);
            }
        }
    }
}
