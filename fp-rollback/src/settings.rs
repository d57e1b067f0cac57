//! What each peer chooses for itself.

use crate::{Error, MAX_PACKET_BYTES, error::check_range};
use core::time::Duration;
use fp_arena::Resources;

/// The most ticks that a session predicts.
pub(crate) const MAX_PREDICTION: u32 = 120;

/// The most ticks by which a local input can be delayed.
pub(crate) const MAX_INPUT_DELAY: u32 = 60;

/// What a session computes of a tick that it simulates again. The result is the same in each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resimulate {
    /// Only what the correction has reached. The engines [reuse](fp_arena::Arena::set_reuse_ticks) the rest.
    #[default]
    Changed,
    /// All of it, which keeps nothing but the snapshots.
    All,
    /// Both, to check the one against the other. See [`Stats::reuse_mismatches`](crate::Stats::reuse_mismatches).
    Compare,
}

/// Tuning for a [`Session`](crate::Session) or an [`Authority`](crate::Authority). Peers need not
/// agree on it, and only [`resources`](Self::resources) can affect the simulation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Ticks between an input and its effect, 0 to 60. Each one saves a tick of rollback.
    /// The default is 2.
    pub input_delay: u32,
    /// How far to run ahead of the confirmed tick, 0 (lockstep) to 120. The default is 32.
    pub max_prediction: u32,
    /// What a rollback computes again. The default is only what has changed.
    pub resimulate: Resimulate,
    /// Packets a second to each peer, 5 to 240. The default is 30. Up to eight times as many are
    /// sent while those are full and `max_kbit_per_s` allows it.
    pub packet_rate: u32,
    /// In how many packets in a row each input is sent, 1 to 16. The default is 5.
    pub redundancy: u8,
    /// The most that is sent to one peer, IP and UDP headers included. It must allow 128 bytes a
    /// packet. The default is 256. Inputs that need more cause an
    /// [`Event::BandwidthExceeded`](crate::Event::BandwidthExceeded).
    pub max_kbit_per_s: u32,
    /// The largest packet of a running match, 256 to 1,200 bytes. The default is 1,200.
    pub max_packet_bytes: usize,
    /// Silence after which a peer counts as gone, 0.1 to 60 s. The default is 2 s.
    pub timeout: Duration,
    /// How long to try to connect or reconnect, and how long an authority waits for the admitted
    /// players before it starts without them. At most an hour; the default is 30 s.
    pub connect_timeout: Duration,
    /// By how many ticks a predicted event may move and stay the same event, 0 to 120. The
    /// default is 8.
    pub event_tolerance: u32,
    /// Whether an authority waits for a late input, as in pure lockstep, instead of filling it in.
    /// Off by default.
    pub wait_for_inputs: bool,
    /// Whether an authority leaves state transfers to the transport, as
    /// [reliable](crate::Packet::reliable) packets of any size. Off by default.
    pub reliable_transfers: bool,
    /// Whether to record a replay. Off by default.
    pub record: bool,
    /// Ticks between the keyframes of a replay, at least 1. The default is 600.
    pub keyframe_interval: u32,
    /// The loaded maps and tuning that [`Game::start`](crate::Game::start) may take with
    /// [`Arena::resource`](fp_arena::Arena::resource). The handshake compares what it makes of them.
    pub resources: Resources,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            input_delay: 2,
            max_prediction: 32,
            resimulate: Resimulate::Changed,
            packet_rate: 30,
            redundancy: 5,
            max_kbit_per_s: 256,
            max_packet_bytes: MAX_PACKET_BYTES,
            timeout: Duration::from_secs(2),
            connect_timeout: Duration::from_secs(30),
            event_tolerance: 8,
            wait_for_inputs: false,
            reliable_transfers: false,
            record: false,
            keyframe_interval: 600,
            resources: Resources::new(),
        }
    }
}

impl Settings {
    /// Pure lockstep: nothing is predicted, and everybody waits for the slowest player. In a mesh,
    /// choose a delay that covers the one-way trip. A client of an authority raises it as needed.
    pub fn lockstep(input_delay: u32) -> Self {
        Self { input_delay, max_prediction: 0, wait_for_inputs: true, ..Self::default() }
    }

    setters! {
        with_input_delay(input_delay: u32);
        with_max_prediction(max_prediction: u32);
        with_resimulate(resimulate: Resimulate);
        with_packet_rate(packet_rate: u32);
        with_redundancy(redundancy: u8);
        with_max_kbit_per_s(max_kbit_per_s: u32);
        with_max_packet_bytes(max_packet_bytes: usize);
        with_timeout(timeout: Duration);
        with_connect_timeout(connect_timeout: Duration);
        with_event_tolerance(event_tolerance: u32);
        with_wait_for_inputs(wait_for_inputs: bool);
        with_reliable_transfers(reliable_transfers: bool);
        with_record(record: bool);
        with_keyframe_interval(keyframe_interval: u32);
        with_resources(resources: Resources);
    }

    /// Checks that every field is in its range.
    pub fn validate(&self) -> Result<(), Error> {
        check_range("input_delay", self.input_delay, 0..=MAX_INPUT_DELAY)?;
        check_range("max_prediction", self.max_prediction, 0..=MAX_PREDICTION)?;
        check_range("packet_rate", self.packet_rate, 5..=240)?;
        check_range("redundancy", self.redundancy, 1..=16)?;
        let least_kbit = (128 * 8 * self.packet_rate).div_ceil(1000);
        check_range("max_kbit_per_s", self.max_kbit_per_s, least_kbit..=u32::MAX)?;
        check_range("max_packet_bytes", self.max_packet_bytes, 256..=MAX_PACKET_BYTES)?;
        let shortest = Duration::from_millis(100);
        check_range("timeout", self.timeout, shortest..=Duration::from_secs(60))?;
        check_range("connect_timeout", self.connect_timeout, shortest..=Duration::from_secs(3600))?;
        check_range("event_tolerance", self.event_tolerance, 0..=120)?;
        check_range("keyframe_interval", self.keyframe_interval, 1..=u32::MAX)
    }
}
