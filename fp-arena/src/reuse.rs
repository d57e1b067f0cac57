//! What lets the engines in an arena reuse their results when a tick is simulated again.

use crate::Arena;

/// The most ticks whose results an arena's engines keep.
const MAX_TICKS: u32 = 1024;

/// How much of the ticks that were simulated again did not have to be computed again. It differs between
/// peers, so it must not reach the state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReuseStats {
    /// The motions of bodies and the moves of characters that those ticks needed.
    pub needed: u64,
    /// How many of them were taken from an earlier run.
    pub reused: u64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Reuse {
    ticks: u32,
    stats: ReuseStats,
}

impl Arena {
    /// Has the engines keep what they compute in their last so many steps, at most 1,024. After a restore they
    /// then compute only what has come out differently. It changes no result, and is no part of the state.
    ///
    /// Give it the length of your [`SnapshotRing`](crate::SnapshotRing). The default, 0, keeps nothing;
    /// [`clear_scratch`](Self::clear_scratch) frees what was kept before.
    pub fn set_reuse_ticks(&mut self, ticks: u32) {
        self.reuse.ticks = ticks.min(MAX_TICKS);
    }

    /// What [`set_reuse_ticks`](Self::set_reuse_ticks) has set.
    #[inline]
    pub fn reuse_ticks(&self) -> u32 {
        self.reuse.ticks
    }

    /// The counts so far.
    pub fn reuse_stats(&self) -> ReuseStats {
        self.reuse.stats
    }

    /// For an engine: adds to the [counts](Self::reuse_stats).
    pub fn count_reuse(&mut self, needed: u32, reused: u32) {
        self.reuse.stats.needed += u64::from(needed);
        self.reuse.stats.reused += u64::from(reused);
    }

    /// Results are filed under digests that the state holds, and one from outside may hold false ones.
    pub(crate) fn forget_results(&mut self) {
        if self.reuse.ticks > 0 {
            self.clear_scratch();
        }
    }
}
