//! One running match.

use super::{
    Host, Lineup, SHUTTING_DOWN, Shared,
    connection::{InboundDatagram, PendingClient},
    recording::Recording,
    roster::Roster,
};
use crate::transport;
use core::time::Duration;
use fp_rollback::{Authority, AuthorityEvent, CloseReason, Game, Setup};
use std::{sync::Arc, time::Instant};
use tokio::{
    sync::mpsc::{self, error::TryRecvError},
    time::{MissedTickBehavior, interval},
};

/// The most datagrams that wait for a tick. Beyond it, the connections wait to send.
const MAX_WAITING_DATAGRAMS: usize = 1024;

struct RunningMatch<G: Game> {
    shared: Arc<Shared>,
    host: Arc<dyn Host<G>>,
    authority: Authority<G>,
    roster: Roster,
    recording: Recording,
    opened: Instant,
    /// When the match last had both a player and ticks to play.
    last_needed: Instant,
}

/// Plays a match, and takes in late joiners from `clients`. It stops early if that is closed.
pub(super) async fn run<G: Game>(
    shared: Arc<Shared>,
    host: Arc<dyn Host<G>>,
    lineup: Lineup,
    seated: Vec<(PendingClient, Vec<usize>)>,
    mut clients: mpsc::Receiver<PendingClient>,
) {
    let (match_id, (sender, mut datagrams)) =
        (lineup.match_id, mpsc::channel(MAX_WAITING_DATAGRAMS));
    let roster = Roster::new(lineup, sender, shared.settings.limits.spectators);
    let mut running = match RunningMatch::new(shared, host, roster) {
        Ok(running) => running,
        Err(error) => {
            tracing::error!(match_id, %error, "cannot start a match");
            return seated.into_iter().for_each(|(client, _)| client.refuse(&error.to_string()));
        }
    };
    for (client, seats) in seated {
        running.roster.seat(&mut running.authority, &*running.host, client, seats);
    }
    let rate = running.authority.setup().tick_rate.max(running.shared.settings.session.packet_rate);
    let mut ticks = interval(Duration::from_secs(1) / rate);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
    let reason = loop {
        ticks.tick().await;
        match clients.try_recv() {
            Ok(client) => running.roster.receive(&mut running.authority, &*running.host, client),
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => break SHUTTING_DOWN,
        }
        let waiting = core::iter::from_fn(|| datagrams.try_recv().ok()).take(MAX_WAITING_DATAGRAMS);
        waiting.for_each(|datagram| running.receive(datagram));
        running.update();
        if running.is_over() {
            break "the match is over";
        }
    };
    running.close(reason);
}

impl<G: Game> RunningMatch<G> {
    fn new(
        shared: Arc<Shared>,
        host: Arc<dyn Host<G>>,
        roster: Roster,
    ) -> Result<Self, fp_rollback::Error> {
        let (settings, lineup) = (&shared.settings, &roster.lineup);
        let setup = Setup::new(lineup.seats.len(), host.config(lineup))
            .with_seed(u64::from_le_bytes(transport::random()))
            .with_tick_rate(settings.tick_rate)
            .with_ticks(settings.ticks);
        let folder = settings.replays.as_deref();
        let session = transport::fit_datagrams(&settings.session).with_record(folder.is_some());
        let start = if settings.relay { Authority::relay } else { Authority::simulating };
        let authority = start(setup, session)?;
        let (recording, opened) =
            (Recording::create(folder, lineup.match_id, setup.seed), Instant::now());
        Ok(Self { shared, host, authority, roster, recording, opened, last_needed: opened })
    }

    fn receive(&mut self, InboundDatagram { from, bytes, at }: InboundDatagram) {
        let malformed = self.authority.stats().dropped_packets.malformed;
        self.authority.receive(from, &bytes, at - self.opened);
        let is_malformed = self.authority.stats().dropped_packets.malformed > malformed;
        if is_malformed && !self.roster.allow_malformed(from, at) {
            self.roster.ban(from, "the client sends malformed packets");
            self.authority.remove(from);
        }
    }

    fn update(&mut self) {
        self.authority.update(self.opened.elapsed());
        while let Some(packet) = self.authority.poll_packet() {
            self.roster.send(packet);
        }
        self.recording.append(&self.authority.take_replay_bytes());
        while let Some(event) = self.authority.poll_event() {
            self.handle(event);
        }
        self.roster.sweep(&mut self.authority, self.shared.settings.session.connect_timeout);
        if self.authority.ending().is_none() && self.roster.connected_players() > 0 {
            self.last_needed = Instant::now();
        }
    }

    fn handle(&mut self, event: AuthorityEvent<G::Outcome>) {
        let match_id = self.roster.lineup.match_id;
        match event {
            AuthorityEvent::Started => tracing::info!(match_id, "match started"),
            AuthorityEvent::AssetsDiffer { peer, names } if !names.is_empty() => {
                let names = &names[..names.len().min(3)];
                self.roster.disconnect(peer, &format!("the assets differ: {names:?}"));
            }
            AuthorityEvent::Refused { peer, reason } => {
                self.roster.disconnect(peer, &reason.to_string());
            }
            AuthorityEvent::Disconnected { peer, reason: reason @ CloseReason::Protocol(_) } => {
                self.roster.ban(peer, &reason.to_string());
            }
            AuthorityEvent::Disconnected { peer, reason } => {
                tracing::info!(match_id, peer = peer.0, %reason, "disconnected");
            }
            AuthorityEvent::Desync { peer, tick } => {
                tracing::warn!(match_id, peer = peer.0, tick, "desync");
            }
            AuthorityEvent::BandwidthExceeded { peer, needed_kbit_per_s } => {
                let (peer, max_kbit_per_s) = (peer.0, self.shared.settings.session.max_kbit_per_s);
                tracing::warn!(
                    match_id,
                    peer,
                    needed_kbit_per_s,
                    max_kbit_per_s,
                    "inputs fall behind"
                );
            }
            AuthorityEvent::Finished(ending) => {
                let hash = format!("{:016x}", ending.hash);
                tracing::info!(match_id, tick = ending.tick, hash, "match finished");
                self.shared.stats().finished_matches += 1;
                self.host.finished(&self.roster.lineup, Some(&ending));
            }
            _ => {}
        }
    }

    fn flush_replay(&mut self) {
        self.authority.flush_replay();
        self.recording.append(&self.authority.take_replay_bytes());
    }

    fn is_over(&self) -> bool {
        self.authority.ending().is_some() && self.roster.is_empty()
            || self.last_needed.elapsed() > self.shared.settings.session.connect_timeout
    }

    fn close(mut self, reason: &str) {
        self.roster.disconnect_all(reason);
        self.shared.stats().replaced_inputs += self.authority.stats().replaced_inputs;
        if self.authority.ending().is_none() {
            self.flush_replay();
            let (match_id, tick) = (self.roster.lineup.match_id, self.authority.tick());
            tracing::info!(match_id, tick, "match abandoned");
            self.host.finished(&self.roster.lineup, None);
        }
    }
}

/// After a panic of the game or a hook, the replay still holds every tick up to the fatal one.
impl<G: Game> Drop for RunningMatch<G> {
    fn drop(&mut self) {
        self.flush_replay();
    }
}
