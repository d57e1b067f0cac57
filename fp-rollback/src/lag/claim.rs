//! How far back a shooter says that it was looking.

use crate::clock::from_tick;
use fp_arena::state;
use fp_math::{Fp, fp};

/// By how many ticks a tick the usual lag follows the claims.
const DRIFT: Fp = fp!(0.0625);

/// How long before an input's tick lies the moment that its player saw. Put it in the input.
#[state]
pub struct Lag {
    /// In 65,536ths of a tick.
    raw: u32,
}

impl Lag {
    /// A lag of 0 to 65,535 ticks. Other values are clamped.
    pub fn from_ticks(ticks: Fp) -> Self {
        Self { raw: ticks.raw().clamp(0, u32::MAX.into()) as u32 }
    }

    /// The lag of an input for `tick`, from a player who sees the moment `view_time`.
    pub fn between(view_time: Fp, tick: u32) -> Self {
        Self::from_ticks(from_tick(tick) - view_time)
    }

    /// The lag in ticks.
    pub fn ticks(self) -> Fp {
        Fp::from_raw(self.raw.into())
    }
}

/// Keeps one player's claims plausible. A real lag changes slowly; a cheat that picks the best
/// moment for each shot does not. Keep one in each player's state.
#[state]
pub struct LagFilter {
    usual: Lag,
    /// One past the tick of the last claim, or 0 before the first.
    after_last: u32,
}

impl LagFilter {
    /// The lag to judge by: `claim`, but within `tolerance` ticks of the player's usual lag. That
    /// starts as the first claim, and follows later ones by a sixteenth of a tick each tick.
    pub fn admit(&mut self, claim: Lag, tick: u32, tolerance: Fp) -> Lag {
        let after = tick.saturating_add(1);
        let waited = from_tick(after.saturating_sub(self.after_last));
        let reach = if self.after_last == 0 { Fp::MAX } else { waited * DRIFT };
        let toward = |from: Lag, reach: Fp| {
            Lag::from_ticks(from.ticks() + (claim.ticks() - from.ticks()).clamp(-reach, reach))
        };
        (self.usual, self.after_last) = (toward(self.usual, reach), after);
        toward(self.usual, tolerance.max(Fp::ZERO))
    }
}
