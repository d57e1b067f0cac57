//! Counters that a game can show.

use fp_arena::ReuseStats;

/// Incoming packets that were ignored, by cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DroppedPackets {
    /// Cut short, damaged, or left over from an earlier connection.
    pub malformed: u64,
    /// Received before.
    pub duplicate: u64,
    /// From far in the past or the future.
    pub out_of_range: u64,
    /// From a peer that is not in the match.
    pub unknown_peer: u64,
}

/// What a [`Session`](crate::Session) has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// How often an earlier state was restored.
    pub rollbacks: u64,
    /// The ticks that were simulated again, in all.
    pub resimulated_ticks: u64,
    /// How much of those ticks was not computed again.
    pub reuse: ReuseStats,
    /// Under [`Resimulate::Compare`](crate::Resimulate::Compare), the ticks whose state or events came out
    /// differently the two ways. The session goes on from the full run.
    pub reuse_mismatches: u64,
    /// The depth of the latest rollback, in ticks.
    pub last_rollback: u32,
    /// The depth of the deepest rollback, in ticks.
    pub deepest_rollback: u32,
    /// Ticks that fell due while the session was at its prediction limit.
    pub stalled_ticks: u64,
    /// The input delay in effect. A client raises it above the setting when the round trip is more
    /// than prediction can cover.
    pub input_delay: u32,
    /// The sum of every [`Event::Lost`](crate::Event::Lost).
    pub lost_events: u64,
    /// Incoming packets that were ignored.
    pub dropped_packets: DroppedPackets,
}

/// What an [`Authority`](crate::Authority) has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AuthorityStats {
    /// Inputs of connected players that were late, and were filled in.
    pub replaced_inputs: u64,
    /// How often a client's hash was found wrong.
    pub desyncs: u64,

    /// Incoming packets that were ignored.
    pub dropped_packets: DroppedPackets,
}
