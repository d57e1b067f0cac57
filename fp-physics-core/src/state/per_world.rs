//! An arena has one scratch of each type, and may hold several worlds.

use super::Physics;
use crate::geometry::Dimension;
use alloc::vec::Vec;
use fp_arena::Value;

/// Scratch that outlives a step, so that each world needs its own. A world is known by the region of its tick.
#[derive(Default)]
pub(crate) struct PerWorld<T>(Vec<(Value<u64>, T)>);

impl<T: Default> PerWorld<T> {
    pub(crate) fn of<const D: usize, S: Dimension<D>>(&mut self, world: &Physics<D, S>) -> &mut T {
        let place = self.0.iter().position(|it| it.0 == world.tick).unwrap_or_else(|| {
            self.0.push((world.tick, T::default()));
            self.0.len() - 1
        });
        &mut self.0[place].1
    }
}
