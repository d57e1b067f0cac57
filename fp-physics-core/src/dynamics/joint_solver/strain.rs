//! What a joint remembers of how far it was open, which decides how its mechanism is solved next.
//!
//! A joint's *strain* is the number of bits of the speed that closes it in a sub-step. The lengths below are for the
//! default settings.

use super::SolvedJoint;
use crate::{foundation::Speed, state::JointRecord};
use core::cmp::Ordering;

/// From 3.3 cm its mechanism counts as struck.
pub(super) const STRAINED: u8 = 8;
/// From 6.7 cm it gets an energy budget in any case.
pub(super) const BUDGETED: u8 = 9;
/// A hanging chain counts as struck only from 13 cm. Its stretch bears its load, which stiffer joints would throw up.
pub(super) const OVERLOADED: u8 = 10;
/// So does an anchored net of more joints than this, which would else be struck for as long as it bears its own weight.
pub(super) const MAX_LOOP_JOINTS: u32 = 64;
/// From 4.4 cm, once it is struck, the limits in a loop give way. A blow can leave a loop in a pose from which it
/// cannot close within its limits.
pub(crate) const JAMMED: u8 = 11;
/// They are then 4,096 times as soft.
const MAX_YIELDING: u8 = 96;

impl SolvedJoint {
    /// The raw speed that would close its worst lock, or its rope, in a sub-step.
    pub(super) fn gap(&self) -> i32 {
        self.outcome[3][3]
    }

    /// A struck joint is 3 to 3.5 times as stiff. Counting more keeps a steady load from flipping it.
    pub(super) fn strain(&self) -> u8 {
        let gap = i64::from(self.gap()) * if self.is_struck { 6 } else { 1 };
        (i64::BITS - (gap >> (Speed::BITS - 4)).leading_zeros()) as u8
    }

    #[inline(always)]
    pub(super) fn remember<const D: usize, O>(
        &self,
        joint: &mut JointRecord<D, O>,
        tick_rate: u32,
    ) {
        let &Self { is_struck, is_calm, is_resting, loop_strain, .. } = self;
        (joint.strain, joint.was_struck) = (self.strain(), is_struck);
        joint.strained_ticks = match is_calm && joint.strain >= STRAINED {
            true => (tick_rate / 4) as u8,
            false => joint.strained_ticks.saturating_sub(1),
        };
        // A loop that moves and is not wide open may only be loaded. One that is nearly closed must come to rest.
        let yielding = match loop_strain.cmp(&(JAMMED - 1)) {
            Ordering::Greater if is_resting || (is_calm && loop_strain > JAMMED) => {
                joint.yielding.saturating_add(2)
            }
            Ordering::Greater | Ordering::Equal if is_calm => joint.yielding,
            _ => joint.yielding.saturating_sub(1),
        };
        joint.yielding = yielding.min(MAX_YIELDING);
        // It is stiffened once for each blow. A steady strain is none, and would never let it sleep.
        if is_struck && (joint.settling > 1 || !is_calm) {
            joint.settling = joint.settling.saturating_sub(1);
        }
    }
}
