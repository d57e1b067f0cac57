//! Hides corrections.

use super::Blend;
use core::time::Duration;
use fp_math::Fp;

/// Draws one value between ticks, and spreads each correction of it over a short time. A value that
/// was predicted rightly is drawn with no delay.
#[derive(Clone, Copy, Debug)]
pub struct Smoother<T> {
    fade: Duration,
    teleport: Fp,
    /// A right value, and what was drawn in its place when the fade began.
    error: Option<(T, T)>,
    remaining: Duration,
}

impl<T: Blend> Smoother<T> {
    /// A correction fades out over `fade`, of at most a minute. A jump with a [gap](Blend::gap)
    /// above `teleport` is shown at once.
    pub fn new(fade: Duration, teleport: Fp) -> Self {
        let fade = fade.min(Duration::from_secs(60));
        Self { fade, teleport, error: None, remaining: Duration::ZERO }
    }

    fn with_error(&self, value: T) -> T {
        let Some((right, drawn)) = self.error.filter(|_| !self.remaining.is_zero()) else {
            return value;
        };
        let share = Fp::from_ratio(self.remaining.as_nanos() as i64, self.fade.as_nanos() as i64);
        value.shifted(right, right.blend(drawn, share))
    }

    /// Takes the value from the two views of [`Session::correction`](crate::Session::correction).
    pub fn correct(&mut self, before: T, after: T) {
        // Most rollbacks leave most values alone, and must not prolong their fades.
        if before.gap(after) > Fp::ZERO || self.remaining.is_zero() {
            let drawn = self.with_error(before);
            self.error = (drawn.gap(after) <= self.teleport).then_some((after, drawn));
            self.remaining = self.fade;
        }
    }

    /// The value to draw, `alpha` of the way from the previous tick's to the current one's, in a
    /// frame that comes `elapsed` after the last.
    pub fn sample(&mut self, previous: T, current: T, alpha: Fp, elapsed: Duration) -> T {
        self.remaining = self.remaining.saturating_sub(elapsed);
        if previous.gap(current) > self.teleport {
            self.error = None;
            return current;
        }
        self.with_error(previous.blend(current, alpha))
    }
}
