//! Stops keeping results while that costs more than it saves.
//!
//! Each step earns the part of its bodies that were reused, and pays the part at which reuse breaks even. When the
//! credit runs out there is a pause, and each pause is twice as long as the last, until reuse has paid again.

/// Parts of a step's bodies are in so many shares.
const WHOLE: u32 = 64;
/// The part that must be reused to break even: where bodies are dear, and where they are plain ones in 2D.
const BREAK_EVEN: [u32; 2] = [WHOLE / 5, WHOLE * 3 / 8];
/// The steps that reuse may go without earning anything: after a pause, and at most.
const CREDIT_STEPS: [u32; 2] = [48, 256];
/// The steps of the first pause, and of the longest.
const PAUSE_STEPS: [u32; 2] = [128, 4096];

#[derive(Default)]
pub(super) struct BackOff {
    /// In shares. It is `None` before the first step of a trial.
    credit: Option<u32>,
    /// The steps that are left of the pause, and all that it had.
    paused_steps: u32,
    last_pause: u32,
}

impl BackOff {
    pub(super) fn is_paused(&self) -> bool {
        self.paused_steps > 0
    }

    /// Takes how many bodies a step had to move, and how many of those it reused.
    pub(super) fn count_step(&mut self, [needed, reused]: [u32; 2], are_dear: bool) {
        if self.is_paused() {
            self.paused_steps -= 1;
            return;
        }
        let Some(earned) = (u64::from(reused) * u64::from(WHOLE)).checked_div(needed.into()) else {
            return;
        };
        let cost = BREAK_EVEN[usize::from(!are_dear)];
        let [first, most] = CREDIT_STEPS.map(|steps| steps * cost);
        let credit = (self.credit.unwrap_or(first) + earned as u32).checked_sub(cost);
        self.credit = credit.map(|it| it.min(most));
        if self.credit == Some(most) {
            self.last_pause = 0;
        } else if self.credit.is_none() {
            self.last_pause = (2 * self.last_pause).clamp(PAUSE_STEPS[0], PAUSE_STEPS[1]);
            self.paused_steps = self.last_pause;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of so many steps keep results, if each that does reuses so many bodies in 100.
    fn active_steps(back_off: &mut BackOff, steps: u32, reused: u32) -> usize {
        let step = |_: &u32| {
            let is_active = !back_off.is_paused();
            back_off.count_step([100, if is_active { reused } else { 0 }], true);
            is_active
        };
        (0..steps).filter(step).count()
    }

    #[test]
    fn it_stops_while_reuse_does_not_pay_and_comes_back_when_it_does() {
        let back_off = &mut BackOff::default();
        assert_eq!(active_steps(back_off, 10_000, 30), 10_000);
        // The full credit, and then a trial after each of six pauses.
        assert_eq!(active_steps(back_off, 10_000, 0), 257 + 6 * 49);
        assert!(active_steps(back_off, 10_000, 90) >= 10_000 - 4096);
        assert_eq!(back_off.last_pause, 0);
    }
}
