//! Time in ticks, and the estimate of a peer's clock.

use core::time::Duration;
use fp_math::{Fp, fp};

/// A longer gap between two updates is a pause: the match does not run through it.
const MAX_FRAME: Duration = Duration::from_millis(500);

/// The most by which a clock runs fast or slow while it converges.
const MAX_SLEW: Fp = fp!(0.05);

/// A duration of at most a day, in ticks.
pub(crate) fn to_ticks(duration: Duration, tick_rate: u32) -> Fp {
    let micros = duration.min(Duration::from_secs(86_400)).as_micros() as i64;
    Fp::from_ratio(micros * i64::from(tick_rate), 1_000_000)
}

pub(crate) fn from_tick(tick: u32) -> Fp {
    Fp::from_raw(i64::from(tick) << 16)
}

/// The whole ticks that have passed at a position.
pub(crate) fn whole(position: Fp) -> u32 {
    (position.raw() >> 16).clamp(0, crate::MAX_TICKS.into()) as u32
}

/// The ticks that a clock `error` ticks behind should advance while `elapsed` pass.
pub(crate) fn slewed(elapsed: Fp, error: Fp) -> Fp {
    elapsed + elapsed * (error / fp!(40)).clamp(-MAX_SLEW, MAX_SLEW)
}

/// The caller's time at one update.
#[derive(Clone, Copy)]
pub(crate) struct UpdateTime {
    pub(crate) now: Duration,
    /// Ticks since the update before, without `pause`.
    pub(crate) elapsed: Fp,
    pub(crate) pause: Duration,
}

/// Converts the caller's times into [`UpdateTime`]s. Time that goes backwards stands still.
#[derive(Default)]
pub(crate) struct UpdateClock {
    last: Option<Duration>,
}

impl UpdateClock {
    /// Keeps a caller's time far enough from `Duration::MAX` to add to it.
    pub(crate) fn bounded(now: Duration) -> Duration {
        now.min(Duration::from_secs(u64::MAX / 4))
    }

    pub(crate) fn advance(&mut self, now: Duration, tick_rate: u32) -> UpdateTime {
        let now = Self::bounded(now).max(self.last.unwrap_or_default());
        let gap = now - self.last.replace(now).unwrap_or(now);
        let elapsed = to_ticks(gap.min(MAX_FRAME), tick_rate);
        UpdateTime { now, elapsed, pause: gap.saturating_sub(MAX_FRAME) }
    }
}

/// A peer's clock as it appears here, which is half a round trip behind.
#[derive(Default)]
pub(crate) struct RemoteClock {
    reading: Option<(Fp, Duration)>,
    samples: i32,
}

impl RemoteClock {
    pub(crate) fn at(&self, now: Duration, tick_rate: u32) -> Option<Fp> {
        self.reading.map(|(position, at)| position + to_ticks(now.saturating_sub(at), tick_rate))
    }

    pub(crate) fn observe(&mut self, position: Fp, now: Duration, tick_rate: u32) {
        let expected = self.at(now, tick_rate).unwrap_or(position);
        // Jitter is averaged out, but a clock that has stalled or jumped is adopted at once.
        let has_jumped = (position - expected).abs() > to_ticks(MAX_FRAME / 2, tick_rate);
        self.samples = if has_jumped { 1 } else { (self.samples + 1).min(8) };
        self.reading = Some((expected + (position - expected) / Fp::from_int(self.samples), now));
    }
}
