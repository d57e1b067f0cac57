//! The motors and limits of a batch of hinges, as in [`solve::drive`](crate::dynamics::joint_solver::drive).

use super::super::{block::GIVE, drive::KEEP};
use super::{
    ANGLE_BITS, GAIN_BITS, MAX_IMPULSE,
    anchors::BOUND,
    rows::{INVERSE_BITS, MATRIX_BITS, push_of, unit},
};
use crate::foundation::{Lanes, Speed, Unit};

#[derive(Clone, Copy)]
pub(super) struct Drives<L> {
    /// From where the hinge began the tick.
    limits: [L; 2],
    /// The least and the greatest speed for this sub-step.
    allowed: [L; 2],
    motor_speed: L,
    strength: L,
    pub motor_impulse: L,
    pub limit_impulse: L,
}

impl<L: Lanes> Drives<L> {
    #[inline(always)]
    pub(super) fn new([low, high, motor_speed, strength]: [L; 4], impulses: [L; 2]) -> Self {
        let [motor_impulse, limit_impulse] = impulses;
        let allowed = [L::zero(); 2];
        Self { limits: [low, high], allowed, motor_speed, strength, motor_impulse, limit_impulse }
    }

    /// Works out the speeds that this sub-step allows.
    #[inline(always)]
    pub(super) fn aim(&mut self, angle: L, gain: L) {
        let bits = ANGLE_BITS + GAIN_BITS - Speed::BITS;
        let low = L::narrow_clamped((self.limits[0] - angle).times(gain), bits);
        let high = L::narrow_clamped((self.limits[1] - angle).times(gain), bits);
        // A push is the smaller of the two where a limit is passed, and the larger elsewhere.
        self.allowed = [low.min(push_of(low)), high.max(push_of(high))];
    }

    /// The change of its impulse, on a row with this speed, diagonal entry and inverse of that.
    #[inline(always)]
    pub(super) fn solve(&mut self, speed: L, diagonal: L, inverse: L, is_pushing: bool) -> L {
        let (zero, mut speed) = (L::zero(), speed.clamp_to(L::splat(BOUND)));
        let (before, [mut least, mut most]) =
            (self.motor_impulse + self.limit_impulse, self.allowed);
        if !is_pushing {
            (least, most) = (least.min(zero), most.max(zero));
        }
        if L::any(zero.less_than(self.strength)) {
            let wanted = self.motor_speed.max(least).min(most);
            let change = L::narrow_clamped(inverse.times(wanted - speed), INVERSE_BITS);
            let impulse = (self.motor_impulse + change).clamp_to(self.strength);
            let added = diagonal.times(impulse - self.motor_impulse);
            speed = speed + L::narrow_clamped(added, MATRIX_BITS);
            self.motor_impulse = impulse;
        }
        let up = self.limit_impulse + L::narrow_clamped(inverse.times(least - speed), INVERSE_BITS);
        let down =
            self.limit_impulse + L::narrow_clamped(inverse.times(most - speed), INVERSE_BITS);
        let mut impulse = (up.max(zero) + down.min(zero)).clamp_to(L::splat(MAX_IMPULSE));
        if is_pushing {
            let firm = L::splat(Unit::ONE.0) - inverse.scale(unit(GIVE), INVERSE_BITS);
            let kept = impulse.scale(firm.max(unit(KEEP)), Unit::BITS);
            impulse = L::select(zero.less_than(least.max(zero - most)), kept, impulse);
        }
        let opposed =
            self.motor_impulse.max(zero.min(zero - impulse)).min(zero.max(zero - impulse));
        (self.motor_impulse, self.limit_impulse) =
            (self.motor_impulse - opposed, impulse + opposed);
        self.motor_impulse + self.limit_impulse - before
    }

    /// Nonzero where a motor is at its full speed, and neither stalled nor at a limit.
    #[inline(always)]
    pub(super) fn running(&self) -> L {
        let (zero, speed, impulse) = (L::zero(), self.motor_speed, self.motor_impulse);
        let is_held = (speed - self.allowed[0]).min(self.allowed[1] - speed).less_than(zero);
        let has_reserve = impulse.max(zero - impulse).less_than(self.strength);
        L::select(has_reserve, L::select(is_held, zero, speed), zero)
    }
}
