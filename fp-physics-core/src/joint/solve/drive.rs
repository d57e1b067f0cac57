//! What acts on a row that is not locked: a spring, a motor and limits.

use super::{
    block::{GIVE, PUSH},
    fixed::{Inverse, MAX_IMPULSE, ONE, times, within},
};
use crate::number::{Length, Real, wide};
use fp_math::{Fp, precise::sqrt_u128};

/// The fastest that an error is corrected: 100 solver units a second.
pub(super) const MAX_PUSH: i64 = 100 * ONE;
/// What a limit that is passed keeps of the impulse that a rigid one would have.
const KEEP: i64 = (((ONE as i128) << 32) / (ONE + GIVE) as i128) as i64;

/// Positions are angles or lengths; speeds and impulses are the row's.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Drive {
    pub position: Length,
    /// Turns a change of position into the speed that makes it in a sub-step.
    pub gain: i64,
    pub spring: Option<Spring>,
    pub motor: Option<Motor>,
    pub limits: Option<Limits>,
}

/// `u + push × gap + give × λ = 0`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spring {
    pub rest: Length,
    pub impulse: i64,
    /// For a row whose diagonal entry is 1, until it is scaled by the true one.
    pub give: i64,
    /// Of the diagonal entry plus the give.
    pub inverse: Inverse,
    push: i64,
}

impl Spring {
    pub(super) fn new(hertz: Fp, damping_ratio: Fp, sub_step_rate: i64) -> Self {
        let angle = (Real::PI * Real::from_fp(hertz)).shifted(1) / Real::from_int(sub_step_rate);
        let resistance = Real::from_fp(damping_ratio).shifted(1) + angle;
        Self {
            rest: Length::ZERO,
            impulse: 0,
            give: (angle * resistance).recip().to_fixed(32).min(1 << 58),
            inverse: Inverse::ZERO,
            push: (angle / resistance).to_fixed(32),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Motor {
    /// For a servo, the top speed.
    pub speed: i64,
    pub target: Option<Length>,
    pub max_impulse: i64,
    pub impulse: i64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub low: Length,
    pub high: Length,
    /// Positive at the lower limit and negative at the upper.
    pub impulse: i64,
}

impl Drive {
    pub(super) fn impulses_mut(&mut self) -> impl Iterator<Item = &mut i64> {
        let spring = self.spring.as_mut().map(|it| &mut it.impulse);
        let motor = self.motor.as_mut().map(|it| &mut it.impulse);
        [spring, motor, self.limits.as_mut().map(|it| &mut it.impulse)].into_iter().flatten()
    }

    /// The speed that would reach a position in a sub-step.
    #[inline(always)]
    fn gap_to(&self, position: Length) -> i64 {
        times((position - self.position).0, self.gain)
    }

    /// The least and the greatest speed that the limits allow, and whether one is passed.
    #[inline(always)]
    fn allowed(&self, limits: &Limits, is_pushing: bool) -> ([i64; 2], bool) {
        let (low, high) = (self.gap_to(limits.low), self.gap_to(limits.high));
        let back = |gap: i64| if is_pushing { within(times(PUSH, gap), MAX_PUSH) } else { 0 };
        match (low > 0, high < 0) {
            (true, _) => ([back(low), high], true),
            (_, true) => ([low, back(high)], true),
            _ => ([low, high], false),
        }
    }

    /// The change of the spring's and the motor's impulses, on a row with this speed.
    #[inline(always)]
    pub(super) fn solve_power(
        &mut self,
        mut speed: i64,
        (diagonal, inverse): (i64, Inverse),
        is_pushing: bool,
    ) -> i64 {
        let mut change = 0;
        if let Some(mut spring) = self.spring {
            let pull = times(spring.push, self.gap_to(spring.rest));
            let excess = speed - pull + times(spring.give, spring.impulse);
            change =
                within(spring.impulse - spring.inverse.times(excess), MAX_IMPULSE) - spring.impulse;
            spring.impulse += change;
            speed += times(diagonal, change);
            self.spring = Some(spring);
        }
        if let Some(mut motor) = self.motor {
            let mut wanted = motor.speed;
            if let Some(target) = motor.target {
                // No faster than half of its force can stop in the distance that is left.
                let gap = self.gap_to(target);
                let braking = times(diagonal, motor.max_impulse);
                let stoppable = sqrt_u128(wide(braking, gap.abs()) as u128) as i64;
                wanted = within(times(PUSH, gap), motor.speed.min(stoppable));
            }
            if let Some(limits) = &self.limits {
                // A strong motor that leant on a soft limit would go through it.
                let ([least, most], _) = self.allowed(limits, is_pushing);
                wanted = wanted.max(least).min(most);
            }
            let impulse = within(motor.impulse + inverse.times(wanted - speed), motor.max_impulse);
            change += impulse - core::mem::replace(&mut motor.impulse, impulse);
            self.motor = Some(motor);
        }
        change
    }

    /// The change of the limits' impulse, on a row with this speed.
    #[inline(always)]
    pub(super) fn solve_limits(&mut self, speed: i64, inverse: Inverse, is_pushing: bool) -> i64 {
        let Some(mut limits) = self.limits else { return 0 };
        let ([least, most], is_passed) = self.allowed(&limits, is_pushing);
        let to_reach = |wanted: i64| limits.impulse + inverse.times(wanted - speed);
        let mut impulse = within(to_reach(least).max(0) + to_reach(most).min(0), MAX_IMPULSE);
        if is_passed && is_pushing {
            impulse = times(KEEP, impulse);
        }
        let change = impulse - core::mem::replace(&mut limits.impulse, impulse);
        self.limits = Some(limits);
        change
    }
}
