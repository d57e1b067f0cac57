//! Time synchronisation: keeps a client far enough ahead of its authority for its inputs to arrive
//! in time.

use super::common::Common;
use crate::{
    Game,
    clock::{RemoteClock, UpdateTime, from_tick, slewed, to_ticks, whole},
    link::Connection,
};
use core::time::Duration;
use fp_math::Fp;

/// A clock that is further off than this jumps, as converging would take many seconds.
const MAX_DRIFT: Duration = Duration::from_millis(200);

/// The most ticks to which a slow link raises the input delay.
const MAX_RAISED_DELAY: u32 = 240;

#[derive(Default)]
pub(super) struct TimeSync {
    pub(super) authority: RemoteClock,
    /// The input delay in effect.
    pub(super) delay: u32,
    /// The delay that the link calls for, whatever the setting.
    needed_delay: u32,
    is_set: bool,
}

impl TimeSync {
    /// Moves the session's clock. False until the authority has started its own.
    pub(super) fn run<G: Game>(
        &mut self,
        common: &mut Common<G>,
        connection: &Connection,
        time: UpdateTime,
    ) -> bool {
        let (estimator, tick_rate) = (&connection.estimator, common.setup().tick_rate);
        let seen = self.authority.at(time.now, tick_rate).filter(|_| estimator.has_round_trip());
        let Some(seen) = seen else { return false };

        // Inputs go out `lead` ahead of the clock as seen here, and rows come in `margin` behind.
        let margin = to_ticks(estimator.margin(), tick_rate);
        let is_spectator = common.seats.is_empty();
        let lead = if is_spectator {
            Fp::ZERO
        } else {
            to_ticks(estimator.round_trip, tick_rate) + margin
        };
        let uncovered =
            whole((lead + margin).ceil()).saturating_sub(common.settings.max_prediction);
        // Slow to fall, or every wobble of the round trip would change it.
        self.needed_delay = self.needed_delay.clamp(uncovered, uncovered + 2).min(MAX_RAISED_DELAY);
        let needed = if uncovered == 0 { 0 } else { self.needed_delay };
        let delay = common.settings.input_delay.max(needed);
        // A change of delay shifts the simulation, so that inputs are still sent at a steady rate.
        common.position += from_tick(self.delay) - from_tick(delay);
        self.delay = delay;

        let target = seen + lead - from_tick(delay);
        let error = target - (common.position + time.elapsed);
        if self.is_set && error.abs() <= to_ticks(MAX_DRIFT, tick_rate) + Fp::ONE {
            common.run_clock(slewed(time.elapsed, error));
        } else {
            (common.position, self.is_set) = (target, true);
        }
        true
    }

    /// The first tick for which no input is due yet.
    pub(super) fn inputs_due(&self, position: Fp) -> u32 {
        whole(position + from_tick(self.delay))
    }
}
