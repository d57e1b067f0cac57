//! Cross-fades. They blend poses and tracks; events, windows and root motion are the new state's.

use fp_arena::state;
use fp_math::Fp;

/// A weight of 1.
pub(super) const WHOLE: u32 = Fp::ONE.raw() as u32;

/// A state that plays on while it fades out.
#[state]
pub(super) struct Outgoing {
    pub(super) clock: u64,
    /// Its part of what the current state leaves, out of `WHOLE`. Zero marks an unused entry.
    pub(super) share: u32,
    pub(super) state: u16,
}

/// All zero when no fade is under way.
#[state]
pub(super) struct Fade {
    /// In clocks of the current state's clip, and under `length`.
    pub(super) elapsed: u64,
    pub(super) length: u64,
    /// The heaviest first. Their shares add up to `WHOLE`.
    pub(super) outgoing: [Outgoing; 3],
}

impl Fade {
    /// The current state's weight, out of `WHOLE`.
    pub(super) fn incoming_weight(&self) -> u32 {
        let scaled = u128::from(self.elapsed) * u128::from(WHOLE);
        scaled.checked_div(self.length.into()).map_or(WHOLE, |weight| weight as u32)
    }

    /// The outgoing states, with shares that add up to what the current state leaves of `WHOLE`.
    pub(super) fn weighted(&self) -> [Outgoing; 3] {
        scaled(self.outgoing, WHOLE - self.incoming_weight())
    }

    /// Starts a fade out of the present blend, so that interrupting a fade makes no jump. Of four
    /// states in the blend, the lightest is dropped.
    pub(super) fn restart(&mut self, state: u16, clock: u64, length: u64) {
        if length == 0 {
            *self = Self::default();
            return;
        }
        let current =
            Outgoing { clock, share: self.incoming_weight(), state, ..Default::default() };
        let [first, second, third] = self.weighted();
        let mut blend = [current, first, second, third];
        blend.sort_unstable_by_key(|it| (WHOLE - it.share, it.state, it.clock));
        let [outgoing @ .., _] = blend;
        *self = Self { length, outgoing: scaled(outgoing, WHOLE), ..Self::default() };
    }

    pub(super) fn advance(&mut self, stride: u64) {
        self.elapsed += stride;
        if self.elapsed >= self.length {
            *self = Self::default();
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        let shares: u64 = self.outgoing.iter().map(|it| u64::from(it.share)).sum();
        *self == Self::default() || (self.elapsed < self.length && shares == u64::from(WHOLE))
    }
}

/// Scales the shares to add up to exactly `total`. The first takes what rounding leaves.
fn scaled(mut outgoing: [Outgoing; 3], total: u32) -> [Outgoing; 3] {
    let sum: u64 = outgoing.iter().map(|it| u64::from(it.share)).sum();
    let [first, rest @ ..] = &mut outgoing;
    first.share = total;
    for other in rest {
        other.share = (u64::from(other.share) * u64::from(total) / sum.max(1)) as u32;
        first.share -= other.share;
    }
    outgoing
}
