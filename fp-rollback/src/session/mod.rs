//! One machine's part in a match.

mod client;
mod common;
mod cut_off;
mod downlink;
mod event_tracker;
mod inputs;
mod mesh;
mod remote_peer;
mod time_sync;
mod timeline;
mod view;

pub use common::Phase;

use crate::{
    CloseReason, Ending, Error, Event, Game, LinkStats, MAX_WAITING_COMMANDS, Packet, PeerId,
    Prompt, Settings, Setup, Stats,
    clock::{UpdateClock, whole},
    error::check_range,
    replay::Recorder,
    settings::MAX_INPUT_DELAY,
};
use client::Client;
use common::Common;
use core::time::Duration;
use mesh::Mesh;

enum Role<G: Game> {
    Client(Box<Client<G>>),
    Mesh(Mesh<G>),
}

/// A match as one machine plays it: it predicts, rolls back and talks to the others.
///
/// Once a frame: [`receive`](Self::receive) what has arrived, [`update`](Self::update), send each
/// [packet](Self::poll_packet), handle each [event](Self::poll_event), and draw. Times are measured
/// from any one moment that the caller likes.
pub struct Session<G: Game> {
    common: Common<G>,
    role: Role<G>,
    update_clock: UpdateClock,
}

impl<G: Game> Session<G> {
    /// A match with every seat on this machine, no input delay and no network.
    pub fn local(setup: Setup<G::Config>, settings: Settings) -> Result<Self, Error> {
        setup.validate()?;
        let seats: Vec<_> = (0..setup.players).collect();
        Self::mesh(setup, settings.with_input_delay(0).with_max_prediction(0), &seats, &[])
    }

    /// A peer-to-peer match in which this machine plays `seats`. `remote` gives the peer of every
    /// other seat. It starts once all are connected.
    pub fn mesh(
        setup: Setup<G::Config>,
        settings: Settings,
        seats: &[usize],
        remote: &[(usize, PeerId)],
    ) -> Result<Self, Error> {
        let common = Common::new(setup, settings, seats)?;
        let role = Role::Mesh(Mesh::new(&common, remote)?);
        Ok(Self { common, role, update_clock: UpdateClock::default() })
    }

    /// The client of an [`Authority`](crate::Authority) that has admitted it to `seats`. It may
    /// join at any time, and reconnects by itself. With no seats it is a spectator, which shows
    /// only confirmed ticks.
    pub fn client(
        setup: Setup<G::Config>,
        mut settings: Settings,
        seats: &[usize],
    ) -> Result<Self, Error> {
        settings.validate()?;
        if seats.is_empty() {
            (settings.input_delay, settings.max_prediction) = (0, 0);
        }
        let common = Common::new(setup, settings, seats)?;
        let role = Role::Client(Box::new(Client::new(&common)));
        Ok(Self { common, role, update_clock: UpdateClock::default() })
    }

    /// Takes in a packet. One that is damaged or unwanted is counted in the [stats](Self::stats).
    pub fn receive(&mut self, from: PeerId, bytes: &[u8], now: Duration) {
        let (common, now) = (&mut self.common, UpdateClock::bounded(now));
        match &mut self.role {
            _ if matches!(common.phase, Phase::Closed(_)) => {}
            Role::Mesh(mesh) => mesh.receive(common, from, bytes, now),
            Role::Client(client) if from == PeerId::AUTHORITY => client.receive(common, bytes, now),
            Role::Client(_) => common.packets.dropped.unknown_peer += 1,
        }
    }

    /// Takes in a [reliable](Packet::reliable) packet from the authority.
    pub fn receive_reliable(&mut self, bytes: &[u8]) {
        match &mut self.role {
            Role::Client(client) => client.receive_reliable(&mut self.common, bytes),
            Role::Mesh(_) => self.common.packets.dropped.unknown_peer += 1,
        }
    }

    /// Brings the match up to `now`. `controls` is asked for each local seat's input, once for
    /// each tick that falls due: that may be no times in a frame, or several.
    pub fn update(&mut self, now: Duration, mut controls: impl FnMut(&Prompt<'_, G>) -> G::Input) {
        let common = &mut self.common;
        let time = self.update_clock.advance(now, common.setup().tick_rate);
        common.timeline.corrected = None;
        common.timeline.event_tracker.queue.trim();
        match &mut self.role {
            _ if matches!(common.phase, Phase::Closed(_)) => {}
            Role::Client(client) => client.update(common, time, &mut controls),
            Role::Mesh(mesh) => mesh.update(common, time, &mut controls),
        }
    }

    /// The next packet to send.
    pub fn poll_packet(&mut self) -> Option<Packet> {
        self.common.packets.pop()
    }

    /// The next event. Poll them all after each update: the next keeps only the latest 4,096.
    pub fn poll_event(&mut self) -> Option<Event<G::Event, G::Outcome>> {
        let queue = &mut self.common.timeline.event_tracker.queue;
        queue.take_lost().map(|count| Event::Lost { count }).or_else(|| queue.pop())
    }

    /// Queues a command of a local seat. Each tick carries one, and at most 64 wait. It takes
    /// effect exactly once, even if it arrives late, unless the connection is lost meanwhile.
    pub fn command(&mut self, seat: usize, command: G::Command) -> Result<(), Error> {
        let player = self.common.players.iter_mut().find(|player| player.seat == seat);
        let player = player.ok_or_else(|| Error::Invalid(format!("seat {seat} is not local")))?;
        let waiting = player.commands.len() + 1;
        check_range("the number of waiting commands", waiting, 0..=MAX_WAITING_COMMANDS)?;
        player.commands.push_back(command);
        Ok(())
    }

    /// Changes [`Settings::input_delay`]. No input is lost or doubled.
    pub fn set_input_delay(&mut self, ticks: u32) -> Result<(), Error> {
        check_range("input_delay", ticks, 0..=MAX_INPUT_DELAY)?;
        self.common.settings.input_delay = ticks;
        Ok(())
    }

    /// Asks for an [`Event::Hashed`] when `tick` is confirmed, in place of any earlier request.
    /// None comes if that has happened already, or if a loaded state skips the tick.
    pub fn request_hash(&mut self, tick: u32) {
        self.common.timeline.wanted_hash = Some(tick);
        self.common.timeline.report_wanted_hash();
    }

    /// Leaves the match, so that the others need not wait for a time-out. Send the last packets.
    pub fn leave(&mut self) {
        match &mut self.role {
            Role::Client(client) => client.leave(&mut self.common),
            Role::Mesh(mesh) => mesh.leave(&mut self.common),
        }
        self.common.close(CloseReason::Left);
    }

    /// Where the session is in its life.
    pub fn phase(&self) -> &Phase {
        &self.common.phase
    }

    /// How the match ended, once it has.
    pub fn ending(&self) -> Option<&Ending<G::Outcome>> {
        self.common.ending.as_ref()
    }

    /// Whether the session is over and nobody needs more from it. Until then, keep updating: the
    /// peers of a mesh may lack its last packets.
    pub fn is_done(&self) -> bool {
        match (&self.common.phase, &self.role) {
            (Phase::Finished, Role::Mesh(mesh)) => mesh.is_flushed(),
            _ => self.common.is_over(),
        }
    }

    /// What the match was started with.
    pub fn setup(&self) -> &Setup<G::Config> {
        self.common.setup()
    }

    /// The seats that this machine plays.
    pub fn local_seats(&self) -> impl Iterator<Item = usize> + use<G> {
        self.common.seats.iter()
    }

    /// The counters so far.
    pub fn stats(&self) -> Stats {
        let Common { timeline, packets, settings, stalled, .. } = &self.common;
        Stats {
            stalled_ticks: whole(stalled.ceil()).into(),
            input_delay: match &self.role {
                Role::Client(client) => client.time_sync.delay,
                Role::Mesh(_) => settings.input_delay,
            },
            reuse: timeline.world.arena.reuse_stats(),
            lost_events: timeline.event_tracker.queue.lost,
            dropped_packets: packets.dropped,
            ..timeline.stats
        }
    }

    /// Measurements of the connection to a peer or to [`PeerId::AUTHORITY`], while there is one.
    pub fn link_stats(&self, peer: PeerId) -> Option<LinkStats> {
        match &self.role {
            Role::Client(client) => client.link_stats().filter(|_| peer == PeerId::AUTHORITY),
            Role::Mesh(mesh) => mesh.link_stats(peer),
        }
    }

    /// The bytes of the replay since the last call, under [`Settings::record`]. Append them to a
    /// file: it can be read at any length.
    pub fn take_replay_bytes(&mut self) -> Vec<u8> {
        self.common.timeline.recorder.as_mut().map(Recorder::take).unwrap_or_default()
    }
}
