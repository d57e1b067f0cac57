//! What acts on a row that is not locked: a spring, a motor and limits.

use super::{
    block::{GIVE, PUSH},
    fixed::{Inverse, ONE, times, within},
};
use crate::{
    foundation::{Length, SoftFloat, wide},
    state::MAX_IMPULSE,
};
use core::mem::replace;
use fp_math::{Fp, precise::sqrt_u128};

/// The fastest that an error is corrected: 100 solver units a second.
pub(super) const MAX_PUSH: i64 = 100 * ONE;
/// What a limit that is passed keeps of the impulse that a rigid one would have.
pub(super) const KEEP: i64 = (((ONE as i128) << 32) / (ONE + GIVE) as i128) as i64;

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
    inverse: Inverse,
    push: i64,
    wanted: i64,
}

impl Spring {
    pub(super) fn new(hertz: Fp, damping_ratio: Fp, sub_step_rate: i64) -> Self {
        let angle = (SoftFloat::PI * SoftFloat::from_fp(hertz)).shifted(1)
            / SoftFloat::from_int(sub_step_rate);
        let resistance = SoftFloat::from_fp(damping_ratio).shifted(1) + angle;
        Self {
            rest: Length::ZERO,
            impulse: 0,
            wanted: 0,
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
    /// The speed for this sub-step.
    pub wanted: i64,
    pub impulse: i64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub low: Length,
    pub high: Length,
    /// Positive at the lower limit and negative at the upper.
    pub impulse: i64,
    /// The least and the greatest speed for this sub-step.
    allowed: [i64; 2],
}

impl Limits {
    pub(super) fn new(low: Length, high: Length) -> Self {
        Self { low, high, impulse: 0, allowed: [0; 2] }
    }
}

impl Drive {
    pub(super) fn impulses_mut(&mut self) -> impl Iterator<Item = &mut i64> {
        let spring = self.spring.as_mut().map(|it| &mut it.impulse);
        let motor = self.motor.as_mut().map(|it| &mut it.impulse);
        [spring, motor, self.limits.as_mut().map(|it| &mut it.impulse)].into_iter().flatten()
    }

    /// Whether a motor is at its full speed, and neither stalled nor at a limit.
    pub(super) fn is_running(&self) -> bool {
        let [least, most] = self.limits.map_or([i64::MIN, i64::MAX], |limits| limits.allowed);
        self.motor.is_some_and(|motor| {
            (motor.speed != 0 && motor.wanted.abs() == motor.speed.abs())
                && motor.impulse.abs() < motor.max_impulse
                && (least..=most).contains(&motor.wanted)
        })
    }

    /// Works out the speeds that this sub-step is to reach, on a row with this diagonal entry.
    #[inline(always)]
    pub(super) fn aim(&mut self, diagonal: i64) {
        let gap_to = |position: Length| times((position - self.position).0, self.gain);
        if let Some(spring) = &mut self.spring {
            spring.wanted = times(spring.push, gap_to(spring.rest));
            spring.inverse = Inverse::new(diagonal + spring.give);
        }
        if let Some(motor) = &mut self.motor {
            motor.wanted = motor.target.map(gap_to).map_or(motor.speed, |gap| {
                // No faster than half of its force can stop in the distance that is left.
                let braking = times(diagonal, motor.max_impulse);
                let stoppable = sqrt_u128(wide(braking, gap.abs()) as u128) as i64;
                within(times(PUSH, gap), motor.speed.min(stoppable))
            });
        }
        if let Some(limits) = &mut self.limits {
            let (low, high) = (gap_to(limits.low), gap_to(limits.high));
            let back = |gap: i64| within(times(PUSH, gap), MAX_PUSH);
            limits.allowed =
                [if low > 0 { back(low) } else { low }, if high < 0 { back(high) } else { high }];
        }
    }

    /// The change of its impulse, on a row with this speed.
    #[inline(always)]
    pub(super) fn solve(
        &mut self,
        mut speed: i64,
        diagonal: i64,
        inverse: Inverse,
        is_pushing: bool,
    ) -> i64 {
        let mut change = 0;
        if let Some(spring) = &mut self.spring {
            let excess = speed - spring.wanted + times(spring.give, spring.impulse);
            let impulse = within(spring.impulse - spring.inverse.times(excess), MAX_IMPULSE);
            change = impulse - replace(&mut spring.impulse, impulse);
            speed += times(diagonal, change);
        }
        let [least, most] = match &self.limits {
            None => [i64::MIN, i64::MAX],
            Some(limits) if is_pushing => limits.allowed,
            Some(limits) => [limits.allowed[0].min(0), limits.allowed[1].max(0)],
        };
        if let Some(motor) = &mut self.motor {
            // A strong motor that leant on a soft limit would go through it.
            let wanted = motor.wanted.max(least).min(most);
            let impulse = within(motor.impulse + inverse.times(wanted - speed), motor.max_impulse);
            let added = impulse - replace(&mut motor.impulse, impulse);
            change += added;
            speed += times(diagonal, added);
        }
        let is_needed = |limits: &&mut Limits| limits.impulse != 0 || speed < least || speed > most;
        if let Some(limits) = self.limits.as_mut().filter(is_needed) {
            let to_reach = |wanted: i64| limits.impulse + inverse.times(wanted - speed);
            let mut impulse = within(to_reach(least).max(0) + to_reach(most).min(0), MAX_IMPULSE);
            if least > 0 || most < 0 {
                // It gives no more than a lock does, however little inertia there is about it.
                impulse = times(KEEP.max(ONE - inverse.times(GIVE)), impulse);
            }
            change += impulse - replace(&mut limits.impulse, impulse);
            if let Some(motor) = &mut self.motor {
                // What the two press on each other with would be let loose when the limit gave.
                let opposed = motor.impulse.clamp((-impulse).min(0), (-impulse).max(0));
                motor.impulse -= opposed;
                limits.impulse += opposed;
            }
        }
        change
    }
}
