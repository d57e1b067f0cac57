//! How a world is set up.

use super::space::Space;
use crate::{foundation::Error, geometry::Components, state::SettingsRecord};
use core::marker::PhantomData;
use fp_math::{Fp, fp};

/// How a world is set up. The defaults suit a game in metres at 60 ticks a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Settings<const D: usize, S: Space<D>> {
    record: SettingsRecord,
    /// The default depends on the length unit, which may be set later.
    gravity: Option<[Fp; 3]>,
    space: PhantomData<S>,
}

impl<const D: usize, S: Space<D>> Default for Settings<D, S> {
    fn default() -> Self {
        let record = SettingsRecord {
            units_per_metre: Fp::ONE,
            bounce_threshold: Fp::ONE,
            hit_threshold: Fp::ONE,
            tick_rate: 60,
            sub_steps: 4,
            sleep: true,
            continuous: true,
            ..Default::default()
        };
        Self { record, gravity: None, space: PhantomData }
    }
}

impl<const D: usize, S: Space<D>> Settings<D, S> {
    /// The acceleration of free fall, up to 1,000 m/s² on each axis. The default is 10 m/s² down y.
    pub fn gravity(mut self, gravity: S::Vector) -> Self {
        self.gravity = Some(gravity.to_padded());
        self
    }

    /// Ticks a second, from 10 to 240. The default is 60.
    pub fn tick_rate(mut self, ticks_per_second: u32) -> Self {
        self.record.tick_rate = ticks_per_second;
        self
    }

    /// Solver steps in a tick, from 1 to 16. More make stacks and joints stiffer. The default is 4.
    pub fn sub_steps(mut self, count: u32) -> Self {
        self.record.sub_steps = count;
        self
    }

    /// How many of the game's length units make a metre, from 1 (the default) to 1,024.
    ///
    /// Every length, speed and force is then in the game's unit, and the engine's tolerances and
    /// limits scale with it. Densities stay per square or cubic metre.
    pub fn units_per_metre(mut self, units: Fp) -> Self {
        self.record.units_per_metre = units;
        self
    }

    /// Whether bodies at rest fall asleep, which they do by default.
    pub fn sleep(mut self, enabled: bool) -> Self {
        self.record.sleep = enabled;
        self
    }

    /// Whether fast bodies are kept from passing through others, which they are by default.
    pub fn continuous(mut self, enabled: bool) -> Self {
        self.record.continuous = enabled;
        self
    }

    /// Slower impacts do not bounce. With a restitution of 1 or more, an eighth of this is enough. In metres a second whatever the length unit; the default is 1.
    pub fn bounce_threshold(mut self, metres_per_second: Fp) -> Self {
        self.record.bounce_threshold = metres_per_second;
        self
    }

    /// Slower impacts give no hit event. In metres a second whatever the length unit; the default is 1.
    pub fn hit_threshold(mut self, metres_per_second: Fp) -> Self {
        self.record.hit_threshold = metres_per_second;
        self
    }

    pub(crate) fn to_record(self) -> Result<SettingsRecord, Error> {
        let down = [Fp::ZERO, self.record.units_per_metre * fp!(-10), Fp::ZERO];
        let record = SettingsRecord { gravity: self.gravity.unwrap_or(down), ..self.record };
        record.check().map(|()| record)
    }
}
