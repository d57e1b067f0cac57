//! Lets the sub-steps be run again, with an energy budget for a mechanism that has run away.
//!
//! Budgets cost time, so only mechanisms that look violent as a tick begins get one. A calm one can still
//! blow up within the tick. Every other island comes out of the second run as it did of the first.

use super::{
    bodies::SolverBodies, energy_limiter::EnergyLimiter, impacts::Impacts,
    rolling_resistance::RollingResistance, velocities::Velocities,
};
use crate::state::Scale;
use alloc::{borrow::ToOwned, vec::Vec};

/// A jointed body has run away if a tick changes its speed by so many times the fastest push: 12 m/s.
const RUNAWAY_PUSHES: u32 = 4;

/// What the sub-steps change, as it was before them.
#[derive(Default)]
pub(super) struct Checkpoint<const D: usize> {
    velocities: Velocities<D>,
    impacts: Impacts<D>,
    rolls: Vec<RollingResistance<D>>,
    /// The slots of the bodies that ran away in the first run.
    pub runaways: Vec<u32>,
}

impl<const D: usize> Checkpoint<D> {
    pub(super) fn save(
        &mut self,
        bodies: &SolverBodies<D>,
        impacts: &Impacts<D>,
        rolls: &[RollingResistance<D>],
    ) {
        self.velocities.quads.clone_from(&bodies.velocities.quads);
        self.impacts.copy_rows(impacts);
        rolls.clone_into(&mut self.rolls);
    }

    pub(super) fn restore(
        &mut self,
        bodies: &mut SolverBodies<D>,
        impacts: &mut Impacts<D>,
        rolls: &mut Vec<RollingResistance<D>>,
    ) {
        bodies.restart(&self.velocities);
        impacts.copy_rows(&self.impacts);
        core::mem::swap(rolls, &mut self.rolls);
    }

    /// Returns whether any of these slots has run away, and could have had a budget.
    pub(super) fn find_runaways(
        &mut self,
        slots: impl Iterator<Item = u32>,
        velocities: &Velocities<D>,
        limiter: &mut EnergyLimiter,
        scale: &Scale,
    ) -> bool {
        let most = RUNAWAY_PUSHES * scale.context.max_push.0 as u32;
        self.runaways.extend(slots.filter(|&slot| {
            let words = self.velocities.words(slot).iter().zip(velocities.words(slot));
            words.fold(false, |is_over, (old, &new)| is_over | (old.abs_diff(new) > most))
                && !limiter.has_decided(slot)
        }));
        !self.runaways.is_empty()
    }
}
