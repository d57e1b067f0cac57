//! What a session is started with.

use super::game::{GameType, Message};
use crate::boundary::{FpStatus, Growable, In, Optional, Out, Result, Size};
use core::{ffi::c_void, time::Duration};
use fp_rollback::{Settings, Setup};
use std::sync::Arc;

/// Everything that decides a match, apart from the inputs. A handshake refuses a peer with another.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct FpSetup {
    size: u32,
    /// The number of seats, from 1 (the default) to 64.
    players: u32,
    /// Ticks a second, from 1 to 240. The default is 60.
    tick_rate: u32,
    /// The match ends after this many ticks at the latest. The default and the limit is 2^30.
    ticks: u32,
    /// For the game's random generator.
    seed: u64,
    /// A value of the game's type of configuration, if it has one.
    config: In<c_void>,
    /// Its `sizeof`.
    config_size: usize,
}

impl Growable for FpSetup {}

impl Default for FpSetup {
    fn default() -> Self {
        Self::describe(&Setup::new(1, ()), &[])
    }
}

impl FpSetup {
    /// The result points at `config`.
    pub(super) fn describe<C>(setup: &Setup<C>, config: &[u8]) -> Self {
        let Setup { players, tick_rate, ticks, seed, .. } = *setup;
        let config_size = config.len();
        let config =
            if config_size == 0 { In::default() } else { In::lend(config.as_ptr().cast()) };
        Self {
            size: size_of::<Self>() as u32,
            players: players as u32,
            tick_rate,
            ticks,
            seed,
            config,
            config_size,
        }
    }
}

impl In<FpSetup> {
    pub(super) fn setup(&self, game: &GameType) -> Result<Setup<Message>> {
        let def = self.def("setup")?;
        let setup =
            Setup::new(def.players as usize, game.config.read(def.config, def.config_size)?);
        Ok(setup.with_seed(def.seed).with_tick_rate(def.tick_rate).with_ticks(def.ticks))
    }
}

/// What each machine chooses for itself. Peers need not agree on it.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct FpSettings {
    size: u32,
    /// Ticks between an input and its effect, up to 60. Each saves a tick of rollback. The default
    /// is 2.
    input_delay: u32,
    /// How far to run ahead of the confirmed tick, from 0 (lockstep) to 120. The default is 32.
    max_prediction: u32,
    /// Packets a second to each peer, from 5 to 240. The default is 30.
    packet_rate: u32,
    /// The most that is sent to one peer. The default is 256.
    max_kbit_per_s: u32,
    /// The largest packet, from 256 to 1,200 (the default).
    max_packet_bytes: u32,
    /// Silence after which a peer counts as gone, from 100 to 60,000. The default is 2,000.
    timeout_ms: u32,
    /// How long to try to connect or reconnect, or to wait for players. The default is 30,000.
    connect_timeout_ms: u32,
    /// By how many ticks a predicted event may move and stay the same event. The default is 8.
    event_tolerance: u32,
    /// Ticks between the keyframes of a replay. The default is 600.
    keyframe_interval: u32,
    /// In how many packets in a row each input is sent, from 1 to 16. The default is 5.
    redundancy: u8,
    /// Whether an authority waits for a late input instead of filling it in.
    wait_for_inputs: bool,
    /// Whether to record a replay.
    record: bool,
}

impl Growable for FpSettings {}

impl Default for FpSettings {
    fn default() -> Self {
        let it = Settings::default();
        Self {
            size: 0,
            input_delay: it.input_delay,
            max_prediction: it.max_prediction,
            packet_rate: it.packet_rate,
            max_kbit_per_s: it.max_kbit_per_s,
            max_packet_bytes: it.max_packet_bytes as u32,
            timeout_ms: it.timeout.as_millis() as u32,
            connect_timeout_ms: it.connect_timeout.as_millis() as u32,
            event_tolerance: it.event_tolerance,
            keyframe_interval: it.keyframe_interval,
            redundancy: it.redundancy,
            wait_for_inputs: it.wait_for_inputs,
            record: it.record,
        }
    }
}

impl Optional<FpSettings> {
    pub(super) fn settings(&self, game: &Arc<GameType>) -> Result<Settings> {
        let def = self.def("settings")?;
        Ok(Settings::default()
            .with_input_delay(def.input_delay)
            .with_max_prediction(def.max_prediction)
            .with_packet_rate(def.packet_rate)
            .with_max_kbit_per_s(def.max_kbit_per_s)
            .with_max_packet_bytes(def.max_packet_bytes as usize)
            .with_timeout(millis(def.timeout_ms))
            .with_connect_timeout(millis(def.connect_timeout_ms))
            .with_event_tolerance(def.event_tolerance)
            .with_keyframe_interval(def.keyframe_interval)
            .with_redundancy(def.redundancy)
            .with_wait_for_inputs(def.wait_for_inputs)
            .with_record(def.record)
            .with_resources(game.resources()))
    }
}

pub(super) fn millis(milliseconds: u32) -> Duration {
    Duration::from_millis(milliseconds.into())
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
extern "C" fn fp_setup_init(def: Out<FpSetup>, size: Size) -> FpStatus {
    def.init(size)
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
extern "C" fn fp_settings_init(def: Out<FpSettings>, size: Size) -> FpStatus {
    def.init(size)
}
