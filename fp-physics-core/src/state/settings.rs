//! A world's settings, as the arena keeps them.

use crate::foundation::{Error, count_in, in_range};
use fp_arena::state;
use fp_math::{Fp, fp};

/// The settings as the arena keeps them.
#[state]
pub(crate) struct SettingsRecord {
    pub gravity: [Fp; 3],
    pub units_per_metre: Fp,
    /// In metres a second.
    pub bounce_threshold: Fp,
    /// In metres a second.
    pub hit_threshold: Fp,
    pub tick_rate: u32,
    pub sub_steps: u32,
    pub sleep: bool,
    pub continuous: bool,
}

impl SettingsRecord {
    pub(crate) fn check(&self) -> Result<(), Error> {
        in_range("units per metre", self.units_per_metre, Fp::ONE, fp!(1024))?;
        count_in("the tick rate", self.tick_rate, 10, 240)?;
        count_in("the number of sub-steps", self.sub_steps, 1, 16)?;
        in_range("the bounce threshold", self.bounce_threshold, Fp::ZERO, fp!(500))?;
        in_range("the hit threshold", self.hit_threshold, Fp::ZERO, fp!(500))?;
        let limit = self.units_per_metre * fp!(1000);
        self.gravity.iter().try_for_each(|&it| in_range("gravity", it, -limit, limit).map(drop))
    }
}
