//! What acts on the rows that are not locked: springs, motors and limits.

use super::{
    block::{JointRow, JointSoftness},
    lane_math::{
        BOUND, Factor, MATRIX_BITS, UNIT_BITS, abs, bounded, geometric_mean, is_longer, mul,
        normalised, per_mille, scaled,
    },
    layout::{Coordinate, Layout, part},
    rotation::LaneRotation,
    setup::GAIN_BITS,
};
use crate::{
    foundation::{Lanes, Speed, Unit},
    state::JointKind,
};

/// In thousandths, the part of its error that a servo makes up in a sub-step.
const SERVO_GAIN: i64 = 282;
/// The fastest that a limit pushes back: 3 solver units a second, as a contact does. A rope is held like a rod.
const MAX_LIMIT_PUSH: i32 = 3 << Speed::BITS;
/// Three rows that turn, the twist and the swing.
const MAX_DRIVES: usize = 5;

/// The parts of one row.
#[derive(Clone, Copy)]
struct Drive<L> {
    /// Of the spring, the motor and the limits. The last is positive at the lower limit.
    impulses: [L; 3],
    /// The spring's `keep × rate × error`.
    spring_bias: L,
    /// What the motor is to reach in this sub-step.
    motor_speed: L,
    /// The least and the greatest speed that the limits allow in this sub-step.
    allowed: [L; 2],
    /// What a limit's push has been cut by. It still counts toward the load that the limit bears.
    held_back: L,
    /// The speed that would take the row back within its limits in a sub-step.
    violation: L,
    /// The inverse of a spring's pivot, if that is not the row's.
    spring_inverse: Factor<L>,
}

const SPRING: usize = 0;
const MOTOR: usize = 1;
const LIMIT: usize = 2;
/// The [`part`]s that have each of those impulses.
const PARTS: [u8; 3] = [part::SPRING, part::MOTOR, part::ANY_LIMIT];

/// The options are the quads of a [`JointSetup`](super::setup::JointSetup).
#[derive(Clone, Copy)]
pub(super) struct Drives<const D: usize, L> {
    pub spring: [L; 4],
    pub motor: [L; 4],
    pub limits: [L; 4],
    pub rest_rotation: LaneRotation<D, L>,
    /// As a part of the locks'.
    pub limit_stiffness: L,
    drives: [Drive<L>; MAX_DRIVES],
}

impl<const D: usize, L: Lanes> Drives<D, L> {
    #[inline(always)]
    pub(super) fn blank() -> Self {
        let (zero, quad) = (L::zero(), [L::zero(); 4]);
        let drive = Drive {
            impulses: [zero; 3],
            spring_bias: zero,
            motor_speed: zero,
            allowed: [zero; 2],
            held_back: zero,
            violation: zero,
            spring_inverse: Factor { fraction: zero, scale: zero },
        };
        Self {
            spring: quad,
            motor: quad,
            limits: quad,
            rest_rotation: LaneRotation(quad),
            limit_stiffness: zero,
            drives: [drive; MAX_DRIVES],
        }
    }

    /// Takes the parts' impulses from a list, in which they follow the locks'.
    #[inline(always)]
    pub(super) fn load(&mut self, layout: &Layout, stored: &[L]) {
        let mut next = layout.locks;
        for (drive, &(_, parts)) in
            self.drives.iter_mut().zip(&layout.rows[layout.locks..layout.count])
        {
            for (impulse, bits) in drive.impulses.iter_mut().zip(PARTS) {
                *impulse = if parts & bits != 0 { stored[next] } else { L::zero() };
                next += usize::from(parts & bits != 0);
            }
            drive.impulses[MOTOR] = drive.impulses[MOTOR].clamp_to(self.motor[1]);
        }
    }

    /// The inverse of [`load`](Self::load).
    #[inline(always)]
    pub(super) fn store(&self, layout: &Layout, stored: &mut [L]) {
        let mut next = layout.locks;
        for (drive, &(_, parts)) in self.drives.iter().zip(&layout.rows[layout.locks..layout.count])
        {
            for (&impulse, _) in
                drive.impulses.iter().zip(PARTS).filter(|(_, bits)| parts & bits != 0)
            {
                stored[next] = impulse;
                next += 1;
            }
        }
    }

    /// Multiplies every part's impulse by a [`Unit`].
    #[inline(always)]
    pub(super) fn scale_impulses(&mut self, factor: L) {
        for drive in &mut self.drives {
            for impulse in &mut drive.impulses {
                *impulse = impulse.scale(factor, Unit::BITS);
            }
        }
    }

    /// All that a row's parts apply.
    #[inline(always)]
    pub(super) fn impulse(&self, layout: &Layout, index: usize) -> L {
        let [spring, motor, limit] = self.drives[index - layout.locks].impulses;
        bounded(spring + motor + limit)
    }

    /// The motor's impulse on the first row that has it, and that row.
    pub(super) fn motor_impulse(&self, layout: &Layout) -> Option<(L, usize)> {
        let index =
            (layout.locks..layout.count).find(|&index| layout.rows[index].1 & part::MOTOR != 0)?;
        Some((self.drives[index - layout.locks].impulses[MOTOR], index))
    }

    /// Works out what a row's spring and motor aim at in the coming sub-step.
    #[inline(always)]
    pub(super) fn aim(&mut self, layout: &Layout, index: usize, row: &JointRow<D, L>) {
        let (drive, (coordinate, parts)) =
            (&mut self.drives[index - layout.locks], layout.rows[index]);
        let ([_, fraction, scale, rest], [speed, max_impulse, target, _]) =
            (self.spring, self.motor);
        if parts & part::SPRING != 0 {
            drive.spring_bias = Factor { fraction, scale }.apply(row.position - rest);
        }
        // A spherical joint's motor twists it, and brakes its swing.
        drive.motor_speed =
            if matches!(coordinate, Coordinate::Turn(1..)) { L::zero() } else { speed };
        if parts & part::MOTOR != 0 && layout.has(part::SERVO) {
            // No faster than half of its force can stop it in the distance that is left.
            let error = (target - row.position).times(row.gain);
            let braking = mul(row.pivot, max_impulse, MATRIX_BITS);
            let stoppable = geometric_mean(braking, abs(L::narrow_clamped(error, GAIN_BITS + 8)));
            let wanted =
                L::narrow_clamped(error, GAIN_BITS).scale(per_mille(SERVO_GAIN), UNIT_BITS);
            drive.motor_speed = wanted.clamp_to(speed.min(mul(stoppable, L::splat(1 << 7), 3)));
        }
    }

    /// Works out the speeds that a row's limits allow, for where the bodies now are.
    #[inline(always)]
    pub(super) fn place(
        &mut self,
        layout: &Layout,
        index: usize,
        row: &JointRow<D, L>,
        softness: &JointSoftness<L>,
    ) {
        let (drive, parts) = (&mut self.drives[index - layout.locks], layout.rows[index].1);
        drive.allowed = [L::splat(-BOUND), L::splat(BOUND)];
        if parts & part::ANY_LIMIT != 0 {
            let (zero, is_swing) = (L::zero(), parts & part::LIMITS == 0);
            let high = self.limits[if is_swing { 2 } else { 1 }];
            drive.allowed[1] = mul(high - row.position, row.gain, GAIN_BITS);
            if !is_swing {
                drive.allowed[0] = mul(self.limits[0] - row.position, row.gain, GAIN_BITS);
            }
            // A gap may close in one sub-step. Past a limit, only a part of the error is corrected.
            let [least, most] = drive.allowed;
            drive.violation = least.max(zero) + most.min(zero);
            let wanted = softness.correction(drive.violation);
            let (strength, push) = match layout.kind {
                JointKind::Distance => (wanted, wanted),
                _ => {
                    let strength = wanted.scale(self.limit_stiffness, UNIT_BITS);
                    (strength, strength.clamp_to(L::splat(MAX_LIMIT_PUSH)))
                }
            };
            drive.held_back = strength - push;
            drive.allowed = [least.min(push.max(zero)), most.max(push.min(zero))];
        }
        if parts & part::SPRING != 0 && layout.springs_whole_mass() {
            let one = L::splat(1 << MATRIX_BITS);
            drive.spring_inverse = Factor::inverse(
                (one + (row.pivot - one).scale(self.spring[0], UNIT_BITS)).max(one),
            );
        }
    }

    /// Solves the parts of a row that has this speed. The pass that corrects errors gives its `KEEP`.
    #[inline(always)]
    pub(super) fn solve(
        &mut self,
        layout: &Layout,
        index: usize,
        row: &JointRow<D, L>,
        mut speed: L,
        soft_keep: Option<L>,
    ) {
        let (drive, parts, zero) =
            (&mut self.drives[index - layout.locks], layout.rows[index].1, L::zero());
        let [spring, motor, limit] = &mut drive.impulses;
        if parts & part::SPRING != 0 {
            let (keep, old) = (self.spring[0], *spring);
            let (excess, decay) = (
                bounded(speed.scale(keep, UNIT_BITS) + drive.spring_bias),
                old - old.scale(keep, UNIT_BITS),
            );
            *spring = bounded(match layout.springs_whole_mass() {
                true => old - drive.spring_inverse.apply(excess + decay),
                false => old - decay - row.inverse.apply(excess),
            });
            speed = bounded(speed + mul(row.pivot, *spring - old, MATRIX_BITS));
        }
        let [mut least, mut most] = drive.allowed;
        if soft_keep.is_none() {
            (least, most) = (least.min(zero), most.max(zero));
        }
        if parts & part::MOTOR != 0 {
            // A strong motor that leant on a soft limit would go through it.
            let (wanted, old) = (drive.motor_speed.max(least).min(most), *motor);
            let strength =
                if layout.kind == JointKind::Spherical { L::splat(BOUND) } else { self.motor[1] };
            *motor = (old + row.inverse.apply(wanted - speed)).clamp_to(strength);
            speed = bounded(speed + mul(row.pivot, *motor - old, MATRIX_BITS));
        }
        if parts & PARTS[LIMIT] != 0 {
            let (up, down) = (
                *limit + row.inverse.apply(least - speed),
                *limit + row.inverse.apply(most - speed),
            );
            let mut impulse = bounded(up.max(zero) + down.min(zero));
            if let Some(keep) = soft_keep {
                let is_past = zero.less_than(least.max(zero - most));
                if L::any(is_past) {
                    let soft =
                        (impulse + row.inverse.apply(drive.held_back)).scale(keep, UNIT_BITS);
                    let soft = soft.min(impulse.max(zero)).max(impulse.min(zero));
                    impulse = L::select(is_past, soft, impulse);
                }
            }
            // What the motor and the limit press on each other with would be let loose when it gave.
            let opposed = motor.max(zero.min(zero - impulse)).min(zero.max(zero - impulse));
            (*motor, *limit) = (*motor - opposed, impulse + opposed);
        }
    }

    /// After the last of a target joint's springs, or of a spherical joint's motors, limits their
    /// impulses as one vector, so that no direction is favoured. Returns whether it is that row.
    #[inline(always)]
    pub(super) fn share_limit(&mut self, layout: &Layout, index: usize) -> bool {
        let which = match layout.kind {
            _ if index + 1 != layout.locks + D => return false,
            JointKind::Target => SPRING,
            JointKind::Spherical if layout.has(part::MOTOR) => MOTOR,
            _ => return false,
        };
        let (mut impulses, limit) = ([L::zero(); D], self.motor[1]);
        for (impulse, drive) in impulses.iter_mut().zip(&self.drives) {
            *impulse = drive.impulses[which];
        }
        let is_over = is_longer(&impulses, limit);
        if L::any(is_over) {
            for (drive, held) in
                self.drives.iter_mut().zip(scaled(normalised(&impulses).0, limit, UNIT_BITS))
            {
                drive.impulses[which] = L::select(is_over, held, drive.impulses[which]);
            }
        }
        true
    }

    /// The speed that would take a distance joint back within its limits in a sub-step, or else zero.
    #[inline(always)]
    pub(super) fn stretch(&self, layout: &Layout) -> L {
        let is_rope = layout.kind == JointKind::Distance && layout.has(part::LIMITS);
        if is_rope { abs(self.drives[0].violation) } else { L::zero() }
    }

    /// Nonzero where a motor is at its full speed, and neither stalled nor at a limit.
    #[inline(always)]
    pub(super) fn running(&self, layout: &Layout) -> L {
        let (zero, [speed, max_impulse, ..]) = (L::zero(), self.motor);
        let Some((impulse, index)) = self.motor_impulse(layout) else { return zero };
        let Drive { motor_speed, allowed: [least, most], .. } = self.drives[index - layout.locks];
        let spare =
            (motor_speed - least).min(most - motor_speed).min(abs(motor_speed) - abs(speed));
        L::select(
            abs(impulse).less_than(max_impulse),
            L::select(spare.less_than(zero), zero, speed),
            zero,
        )
    }
}
