//! What a simulated match is made of, and what it reports.

use super::{LinkProfile, Simulation};
use crate::{CloseReason, Error, Game, Settings, Setup};
use core::{ops::Range, time::Duration};

/// Who talks to whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topology {
    /// Every player to a [simulating](crate::Authority::simulating) authority.
    #[default]
    Authority,
    /// Every player to a [relay](crate::Authority::relay).
    Relay,
    /// Every player to every other.
    Mesh,
}

/// Something that befalls one machine. Times count from the start of the simulation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mishap {
    /// Its links lose everything.
    Outage(Range<Duration>),
    /// It does not run.
    Pause(Range<Duration>),
    /// It runs at this many frames a second, 1 to 1,000, instead of one a tick.
    FrameRate(u32),
    /// It is off until this time, and is admitted only then.
    JoinLate(Duration),
    /// It loses its session without a word, and starts a new one.
    Restart(Duration),
    /// It leaves for good.
    Leave(Duration),
    /// At this time it changes its input delay to so many ticks.
    InputDelay(Duration, u32),
}

/// A match of [bots](Game::bot), each on a machine of its own, over simulated links.
/// [`Setup::seed`] decides the bots and the links too, so a match can be repeated exactly.
#[non_exhaustive]
pub struct Match<G: Game> {
    /// The game must finish, or this must have a [length](Setup::ticks).
    pub setup: Setup<G::Config>,
    /// For every machine.
    pub settings: Settings,
    /// The default is an authority.
    pub topology: Topology,
    /// Between a client and the authority, or two peers. The default is perfect.
    pub link: LinkProfile,
    /// Machines that only watch, numbered after the players. They need an authority.
    pub spectators: usize,
    /// Each with the number of its machine, which for a player is the seat.
    pub mishaps: Vec<(usize, Mishap)>,
}

impl<G: Game> Match<G> {
    /// A match in which nothing goes wrong.
    pub fn new(setup: Setup<G::Config>) -> Self {
        let (settings, topology, link) = Default::default();
        Self { setup, settings, topology, link, spectators: 0, mishaps: Vec::new() }
    }

    setters! {
        with_settings(settings: Settings);
        with_topology(topology: Topology);
        with_link(link: LinkProfile);
        with_spectators(spectators: usize);
    }

    /// Adds to the [`mishaps`](field@Self::mishaps).
    #[must_use]
    pub fn with_mishap(mut self, machine: usize, mishap: Mishap) -> Self {
        self.mishaps.push((machine, mishap));
        self
    }

    /// Sets the match up, to be stepped and watched.
    pub fn start(self) -> Result<Simulation<G>, Error> {
        Simulation::new(self)
    }

    /// Plays the whole match, as fast as it can be computed.
    pub fn play(self) -> Result<MatchReport, Error> {
        self.start()?.finish()
    }
}

/// How a simulated match went.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MatchReport {
    /// How many ticks were played.
    pub ticks: u32,
    /// The hash of the last tick, on each machine that stayed to the end.
    pub peer_hashes: Vec<u64>,
    /// Each machine whose session was closed against its will, or that the rest of a mesh went on without, and why.
    pub thrown_out: Vec<(usize, CloseReason)>,
    /// The hash from the confirmed inputs, simulated once with no rollback.
    pub reference_hash: u64,
    /// How many desyncs the machines reported. An authority repairs them, so they may not show in
    /// the last hashes.
    pub desyncs: u64,
    /// Summed over the machines.
    pub rollbacks: u64,
    /// Summed over the machines.
    pub resimulated_ticks: u64,
    /// The motions of bodies and moves of characters that those ticks needed, summed over the machines.
    /// They are not counted if reuse is off.
    pub resimulated_motions: u64,
    /// How many of them were reused.
    pub reused_motions: u64,
    /// See [`Stats::reuse_mismatches`](crate::Stats::reuse_mismatches). Summed over the machines.
    pub reuse_mismatches: u64,
    /// In ticks.
    pub deepest_rollback: u32,
    /// Summed over the players.
    pub stalled_ticks: u64,
    /// Late inputs that the authority filled in, summed over the players.
    pub replaced_inputs: u64,
    /// The size of the state at the last tick, and so the most that a save copies.
    pub state_bytes: usize,
    /// The mean of the busiest direction of the busiest machine but the authority, with 28 bytes of
    /// headers a packet.
    pub kbit_per_s: f64,
    /// If the inputs exceeded [`Settings::max_kbit_per_s`] and the match fell behind, the limit that
    /// would suffice.
    pub needed_kbit_per_s: Option<u32>,
    /// The match as a [`Replay`](crate::Replay) file.
    pub replay: Vec<u8>,
}

impl MatchReport {
    /// Whether no desync or mismatch was reported, nobody was [thrown out](Self::thrown_out), and
    /// every machine that stayed ended on the reference hash.
    pub fn is_in_sync(&self) -> bool {
        self.desyncs + self.reuse_mismatches == 0
            && self.thrown_out.is_empty()
            && self.peer_hashes.iter().all(|&hash| hash == self.reference_hash)
    }
}
