//! Which rows a joint has, and what drives them. [`place`](super::place) fills them in that order.

use super::{
    Scratch,
    block::Block,
    constraint::Constraint,
    drive::{Drive, Limits, Motor, Spring},
    fixed::{MAX_IMPULSE, ONE, within},
    limb::Limb,
    row::Row,
};
use crate::{
    JointKind, Space,
    joint::{
        JointOf, OptionsOf,
        frames::{hinge_angle, offset, unwrapped},
        options::{MotorMode, UNBREAKABLE},
    },
    number::{Direction, Length, Real, Vector, spin_axes, wide},
    scale::Scale,
    space::Orientation,
    store::Store,
};
use fp_math::Fp;

fn length(value: Fp) -> Length {
    Length(value.raw() << 16)
}

/// The pair's reduced mass, and each body's share of an impulse.
fn weigh([a, b]: [Real; 2]) -> (Real, [i64; 2]) {
    match (a.is_zero(), b.is_zero()) {
        (true, _) => (b, [0, ONE]),
        (_, true) => (a, [ONE, 0]),
        _ => {
            let share = b / (a + b);
            let first = share.to_fixed(32).min(ONE);
            (a * share, [first, ONE - first])
        }
    }
}

/// The pair's radius of gyration about the anchor. Measured there, a turn has about the pair's
/// reduced mass, so that angular rows are as stiff as linear ones.
fn radius<const D: usize, O>(
    limbs: [&Limb<D, O>; 2],
    arms: &[Vector<D>; 2],
    shares: [i64; 2],
    scale: &Scale,
) -> Length {
    let mobility = |side: usize| {
        let inverse = limbs[side].inverse_gyration * limbs[side].inverse_gyration;
        let arm = Real::from_wide(arms[side].dot_wide(arms[side]), 2 * Length::BITS);
        Real::from_fixed(shares[side], 32) * inverse / (Real::ONE + arm * inverse)
    };
    let radius = (mobility(0) + mobility(1)).sqrt().recip().to_length();
    radius.clamp(Length(1 << 16), Length(1 << (46 + scale.unit_bits)))
}

impl<const D: usize, O: Orientation<D>> Scratch<D, O> {
    /// Adds a joint between two of the limbs, of which one must be movable.
    pub(super) fn add<S: Space<D, Orientation = O>>(
        &mut self,
        store: &Store<'_, D, S>,
        index: u32,
        limbs: [u32; 2],
    ) {
        let joint = store.joint(index);
        let options = store.options(joint);
        let mut constraint = self.constraint(store, joint, options, index, limbs);
        constraint.block.locks = self.add_drives::<S>(&mut constraint, options, store.scale);
        constraint.drives.end = self.drives.len();
        constraint.rows.end += constraint.block.locks + constraint.drives.len();
        self.rows.resize(constraint.rows.end, Row::EMPTY);

        let (locks, driven) =
            self.rows[constraint.rows.clone()].split_at_mut(constraint.block.locks);
        let mut stored = joint.impulses.iter();
        locks.iter_mut().for_each(|row| row.impulse = stored.next().unwrap_or(0));
        for (row, drive) in driven.iter_mut().zip(&mut self.drives[constraint.drives.clone()]) {
            for impulse in drive.impulses_mut() {
                *impulse = stored.next().unwrap_or(0);
                row.impulse += *impulse;
            }
        }
        self.constraints.push(constraint);
    }

    /// With no rows yet.
    fn constraint<S: Space<D, Orientation = O>>(
        &self,
        store: &Store<'_, D, S>,
        joint: &JointOf<D, S>,
        options: &OptionsOf<D, S>,
        index: u32,
        limbs: [u32; 2],
    ) -> Constraint<D, O> {
        let (scale, kind) = (store.scale, options.kind);
        let [a, b] = limbs.map(|limb| &self.limbs[limb as usize]);
        let arms = [0, 1].map(|side| match (kind, side) {
            (JointKind::Target, 0) => Vector::ZERO,
            _ => joint.frames[side].position - store.profile(store.body(joint.bodies[side])).centre,
        });
        let mut frames = joint.frames.map(|frame| frame.rotation);
        if D == 3 && kind == JointKind::Wheel {
            frames[0] = frames[0].compose(options.aim);
        }
        let angle = match kind {
            JointKind::Distance | JointKind::Target | JointKind::Spherical => Length::ZERO,
            _ => hinge_angle(
                [a.rotation.compose(frames[0]), b.rotation.compose(frames[1])],
                joint.angle,
            ),
        };
        let (mass, shares) = weigh([a.mass, b.mass]);
        let (radius, rate) = (radius([a, b], &arms, shares, scale), scale.sub_step_rate());
        let mut constraint = Constraint {
            joint: index,
            kind,
            limbs,
            block: Block { slots: [a.slot, b.slot], shares, locks: 0 },
            rows: self.rows.len()..self.rows.len(),
            drives: self.drives.len()..self.drives.len(),
            arms,
            frames,
            aim: options.aim,
            apart: offset(a.centre, b.centre),
            radius,
            gains: [ONE, radius.0].map(|it| (it >> scale.unit_bits) * rate),
            length: length(options.rest),
            angle,
            axle: Direction::axis(0),
            parts: [false; 3],
            shared_limit: None,
            force_per_impulse: (mass * Real::from_int(rate)).shifted(scale.unit_bits as i32 - 32),
            breaking: None,
            is_broken: false,
        };
        if options.breaking != [UNBREAKABLE; 2] {
            constraint.breaking = Some([0, 1].map(|which| match options.breaking[which] {
                UNBREAKABLE => 1 << 62,
                load => constraint.impulse_of(load, which == 1),
            }));
        }
        constraint
    }

    /// Returns how many locks come before them.
    fn add_drives<S: Space<D, Orientation = O>>(
        &mut self,
        constraint: &mut Constraint<D, O>,
        options: &OptionsOf<D, S>,
        scale: &Scale,
    ) -> usize {
        let (kind, all) = (options.kind, D + spin_axes(D));
        let is_angular = !matches!(kind, JointKind::Prismatic | JointKind::Distance);
        let spring = options.has_spring().then(|| {
            let mut spring =
                Spring::new(options.hertz, options.damping_ratio, scale.sub_step_rate());
            spring.rest = length(options.rest);
            spring
        });
        let motor = options.has_motor().then(|| constraint.motor::<S>(options, is_angular, scale));
        let [mut low, high] = options.limits.map(length);
        if kind == JointKind::Distance && low == Length::ZERO {
            // The ends of a rope may pass each other.
            low = -Length::SPAN;
        }
        let limits = options.has_limits.then_some(Limits::new(low, high));
        let [slide, turn] = constraint.gains.map(|gain| Drive { gain, ..Drive::default() });

        let mut add = |drive: Drive, count: usize| {
            let is_used = drive.spring.is_some() || drive.motor.is_some() || drive.limits.is_some();
            let count = if is_used { count } else { 0 };
            self.drives.extend(core::iter::repeat_n(drive, count));
            count
        };
        match kind {
            JointKind::Revolute | JointKind::Prismatic => {
                add(Drive { spring, motor, limits, ..if is_angular { turn } else { slide } }, 1);
                all - 1
            }
            JointKind::Distance => 1 - add(Drive { spring, motor, limits, ..slide }, 1),
            JointKind::Weld => all - add(Drive { spring, ..turn }, spin_axes(D)),
            JointKind::Wheel => {
                constraint.parts[0] = add(Drive { spring, limits, ..slide }, 1) > 0;
                add(Drive { motor, ..turn }, 1);
                all - 2
            }
            JointKind::Target => {
                add(Drive { spring, ..slide }, D);
                constraint.shared_limit =
                    Some(constraint.impulse_of(options.max_force, false).min(MAX_IMPULSE));
                0
            }
            JointKind::Spherical => {
                constraint.shared_limit = motor.map(|motor| motor.max_impulse);
                let motor = motor.map(|motor| Motor { max_impulse: MAX_IMPULSE, ..motor });
                let brake = motor.map(|motor| Motor { speed: 0, ..motor });
                let (low, high) = (-Length::SPAN, length(options.swing_limit));
                let cone = options.has_swing_limit.then_some(Limits::new(low, high));
                constraint.parts = [
                    add(Drive { spring, motor, ..turn }, 1)
                        + add(Drive { spring, motor: brake, ..turn }, 2),
                    add(Drive { limits, ..turn }, 1),
                    add(Drive { limits: cone, ..turn }, 1),
                ]
                .map(|count| count > 0);
                D
            }
            JointKind::Ignore => 0,
        }
    }
}

impl<const D: usize, O: Orientation<D>> Constraint<D, O> {
    /// Turns an impulse into a force or a torque.
    pub(super) fn load_per_impulse(&self, is_angular: bool) -> Real {
        match is_angular {
            true => self.force_per_impulse * self.radius.to_real(),
            false => self.force_per_impulse,
        }
    }

    /// Rounded down.
    fn impulse_of(&self, load: Fp, is_angular: bool) -> i64 {
        (Real::from_fp(load) / self.load_per_impulse(is_angular)).to_fixed(12) >> 12
    }

    fn motor<S: Space<D>>(
        &self,
        options: &OptionsOf<D, S>,
        is_angular: bool,
        scale: &Scale,
    ) -> Motor {
        let arm = if is_angular { self.radius } else { Length::ONE };
        let speed = wide(options.motor_speed.raw(), arm.0 >> scale.unit_bits) >> 16;
        let target = (options.motor == MotorMode::Servo).then(|| {
            let given = length(options.servo_target);
            let nearest = if is_angular { unwrapped(given, self.angle) } else { given };
            let [low, high] = options.limits.map(length);
            let is_limited = options.has_limits && self.kind != JointKind::Wheel;
            if !is_limited || (low..=high).contains(&nearest) {
                return nearest;
            }
            let inside = if is_angular { unwrapped(given, (low + high) / 2) } else { given };
            if (low..=high).contains(&given) || !(low..=high).contains(&inside) {
                given.clamp(low, high)
            } else {
                inside
            }
        });
        let max_impulse = self.impulse_of(options.max_force, is_angular).min(MAX_IMPULSE);
        Motor { speed: within(speed as i64, 1 << 58), target, max_impulse, impulse: 0, wanted: 0 }
    }
}
