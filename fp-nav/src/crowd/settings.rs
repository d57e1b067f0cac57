//! What all agents of a navigation share.

use crate::{
    Error, Query,
    bounds::Bounds,
    error::{ensure, raw_within},
};
use fp_arena::state;
use fp_math::{Fp, fp};

/// The pace of a crowd. Start from [`CrowdSettings::new`].
#[state]
pub struct CrowdSettings {
    pub(super) horizon: Fp,
    pub(super) patience: Fp,
    pub(super) tick_rate: u32,
    pub(super) step_budget: u32,
    pub(crate) carve_budget: u32,
}

impl CrowdSettings {
    /// For a crowd that is stepped `tick_rate` times a second, from 1 to 1,000.
    pub fn new(tick_rate: u32) -> Self {
        Self {
            horizon: Fp::ONE,
            patience: Fp::TWO,
            tick_rate,
            step_budget: 1 << 14,
            ..Self::default()
        }
    }

    /// Sets the [search steps](Query::max_steps) that all agents together may take in a tick, from
    /// 16 to [`Query::MAX_STEPS`]. The default is 16,384.
    ///
    /// Half of it is for short searches. Long ones take turns, and carry on in the next tick.
    #[must_use]
    pub const fn step_budget(self, step_budget: u32) -> Self {
        Self { step_budget, ..self }
    }

    /// Has changes of obstacles wait for [`step`](crate::Navigation::step), which carves them in
    /// turn until it has dropped and made this many polygons. A tree takes about 20.
    ///
    /// With 0, the default, each change takes effect at once.
    #[must_use]
    pub const fn carve_budget(self, carve_budget: u32) -> Self {
        Self { carve_budget, ..self }
    }

    /// Sets how far ahead agents avoid each other, from 0.1 to 10 seconds. The default is 1.
    #[must_use]
    pub const fn horizon(self, horizon: Fp) -> Self {
        Self { horizon, ..self }
    }

    /// Sets how long an agent makes no headway before it is stuck, from 0.1 to 60 seconds. The
    /// default is 2.
    #[must_use]
    pub const fn patience(self, patience: Fp) -> Self {
        Self { patience, ..self }
    }

    pub(super) fn patience_ticks(&self) -> u32 {
        ((self.patience.raw() * i64::from(self.tick_rate)) >> 16).max(1) as u32
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let (rate, budget, most) = (self.tick_rate, self.step_budget, Query::MAX_STEPS);
        ensure!((1..=1000).contains(&rate), "the tick rate is {rate}, but must be from 1 to 1000");
        ensure!(
            (16..=most).contains(&budget),
            "the step budget is {budget}, but must be from 16 to {most}"
        );
        raw_within("the horizon", self.horizon, fp!(0.1), fp!(10))?;
        raw_within("the patience", self.patience, fp!(0.1), fp!(60)).map(drop)
    }
}

#[state]
pub(crate) struct Crowd {
    pub(crate) settings: CrowdSettings,
    pub(crate) tick: u32,
    /// The slot of the agent that plans first.
    pub(crate) turn: u32,
    /// The slot of the waiting obstacle that is carved first.
    pub(crate) carve_turn: u32,
    /// The search steps that the last tick took.
    pub(crate) steps: u32,
    /// The steps that earlier ticks took beyond the budget, which long searches wait to make up.
    pub(crate) overspent: u32,
    /// Around the walls that moved since the last tick, if `has_new_walls`.
    pub(crate) new_walls: Bounds,
    pub(crate) has_new_walls: bool,
    /// Whether anything changed since the last tick, links included.
    pub(crate) has_changed: bool,
    /// Whether one of those changes may have opened a way.
    pub(crate) has_opened: bool,
}
