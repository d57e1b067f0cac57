//! What follows from a joint's options and its bodies, once in each tick.

use super::{
    block::Block,
    constraint::Constraint,
    drive::Motor,
    fixed::{ONE, within},
    limb::Stance,
};
use crate::{
    foundation::{Direction, Length, SoftFloat, Vector, wide},
    geometry::{Dimension, Orientation},
    state::{
        JointKind, MAX_IMPULSE, MotorMode, OptionsOf, Scale, Store, UNBREAKABLE, clamped_offset,
        hinge_angle, unwrapped,
    },
};
use fp_math::Fp;

/// The pair's reduced mass, and each body's share of an impulse.
#[inline(always)]
fn weigh([a, b]: [SoftFloat; 2]) -> (SoftFloat, [i64; 2]) {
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
#[inline(always)]
fn radius<const D: usize, O>(
    bodies: [&Stance<D, O>; 2],
    arms: &[Vector<D>; 2],
    shares: [i64; 2],
    scale: &Scale,
) -> Length {
    let mut mobility = SoftFloat::ZERO;
    for ((body, arm), share) in bodies.into_iter().zip(arms).zip(shares) {
        if share != 0 && body.gyration != Length::ZERO {
            let square = wide(body.gyration.0, body.gyration.0) + arm.dot_wide(*arm);
            let own =
                SoftFloat::from_fixed(share, 32) / SoftFloat::from_wide(square, 2 * Length::BITS);
            mobility = if mobility.is_zero() { own } else { mobility + own };
        }
    }
    let radius = mobility.inverse_sqrt().to_length();
    radius.clamp(Length(1 << 16), Length(1 << (46 + scale.unit_bits)))
}

impl<const D: usize, O: Orientation<D>> Constraint<D, O> {
    /// With no limbs or rows yet.
    #[inline(always)]
    pub(super) fn new<S: Dimension<D, Orientation = O>>(
        store: &Store<'_, D, S>,
        index: u32,
        [a, b]: [&Stance<D, O>; 2],
    ) -> Self {
        let (scale, joint) = (store.scale, store.joint(index));
        let options = store.options(joint);
        let kind = options.kind;
        let centre = |side: usize| store.mass_properties(store.body(joint.bodies[side])).centre;
        let [first, second] = &joint.frames;
        let mut arms = [first.position - centre(0), second.position - centre(1)];
        if kind == JointKind::Target {
            arms[0] = Vector::ZERO;
        }
        let mut frames = [first.rotation, second.rotation];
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
        let turns_freely = options.is_free_socket();
        let radius = if turns_freely { Length::ONE } else { radius([a, b], &arms, shares, scale) };
        let rate = scale.sub_step_rate();
        let mut constraint = Self {
            joint: index,
            kind,
            limbs: [0; 2],
            block: Block { slots: [a.slot, b.slot], shares, locks: 0 },
            rows: 0..0,
            drives: 0..0,
            arms,
            frames,
            aim: options.aim,
            apart: clamped_offset(a.centre, b.centre),
            radius,
            gains: [(ONE >> scale.unit_bits) * rate, (radius.0 >> scale.unit_bits) * rate],
            length: Length::from_fp(options.rest),
            angle,
            axle: Direction::axis(0),
            parts: [false; 3],
            shared_limit: None,
            force_per_impulse: (mass * SoftFloat::from_int(rate))
                .shifted(scale.unit_bits as i32 - 32),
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

    /// Turns an impulse into a force or a torque.
    pub(super) fn load_per_impulse(&self, is_angular: bool) -> SoftFloat {
        match is_angular {
            true => self.force_per_impulse * self.radius.to_soft_float(),
            false => self.force_per_impulse,
        }
    }

    /// Rounded down.
    pub(super) fn impulse_of(&self, load: Fp, is_angular: bool) -> i64 {
        (SoftFloat::from_fp(load) / self.load_per_impulse(is_angular)).to_fixed(12) >> 12
    }

    pub(super) fn motor<S: Dimension<D>>(
        &self,
        options: &OptionsOf<D, S>,
        is_angular: bool,
        scale: &Scale,
    ) -> Motor {
        let arm = if is_angular { self.radius } else { Length::ONE };
        let speed = wide(options.motor_speed.raw(), arm.0 >> scale.unit_bits) >> 16;
        let target = (options.motor == MotorMode::Servo).then(|| {
            let given = Length::from_fp(options.servo_target);
            let nearest = if is_angular { unwrapped(given, self.angle) } else { given };
            let [low, high] = options.limits.map(Length::from_fp);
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
