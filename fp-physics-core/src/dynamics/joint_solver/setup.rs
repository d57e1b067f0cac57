//! A joint as a tick begins, in the formats of the lanes.
//!
//! Each joint has two units of its own, which let one of any size fit 32 bits. Lengths are in its
//! *length unit*, a power of two that covers its arms. An angular row measures the speed of a point
//! at its *radius*, a power of two near the pair's radius of gyration about the anchor.

use super::{
    body::{JointBody, rotation_quad},
    lane_math::{ANGLE_BITS, BOUND, Factor, UNIT_BITS},
    layout::{part, parts_of},
};
use crate::{
    foundation::{Length, NONE, Quad, SoftFloat, Speed, Vector, round_shift, spin_axes},
    geometry::{Dimension, Orientation, PlacementOf},
    state::{
        JointKind, JointOf, MotorMode, Options, OptionsOf, Scale, Store, UNBREAKABLE,
        clamped_offset, unwrapped,
    },
};
use fp_arena::State;
use fp_math::Fp;

/// The fractional bits of a length, in the joint's length unit.
pub(super) const LENGTH_BITS: u32 = 26;
/// The fractional bits of an angular Jacobian: a length over a radius of gyration.
pub(super) const JACOBIAN_BITS: u32 = 23;
/// Each component of one is held to 40, which keeps `K` in its range.
pub(super) const MAX_JACOBIAN: i32 = 40 << JACOBIAN_BITS;
/// The fractional bits of the angle that a body turns by in a tick.
pub(super) const TURN_BITS: u32 = 24;
/// The fractional bits of a gain: the speed that changes a coordinate by one raw unit in a sub-step.
pub(super) const GAIN_BITS: u32 = 14;
/// Stored impulses have this many more fractional bits than a [`Speed`].
pub(super) const STORED_IMPULSE_SHIFT: u32 = 12;

/// What a joint's impulses are in terms of.
#[derive(Clone, Copy)]
pub(super) struct JointUnits {
    /// The pair's reduced mass.
    mass: SoftFloat,
    /// The first body's share of an impulse.
    share: i32,
    /// The base-2 logarithm of the raw radius.
    radius_bits: i32,
}

impl JointUnits {
    #[inline(always)]
    pub(super) fn new<const D: usize, S: Dimension<D>>(
        store: &Store<'_, D, S>,
        joint: &JointOf<D, S>,
    ) -> Self {
        let bodies = [store.body(joint.bodies[0]), store.body(joint.bodies[1])];
        let [a, b] = [store.mass_properties(bodies[0]), store.mass_properties(bodies[1])];
        let (mass, share) = match [bodies[0].is_movable(), bodies[1].is_movable()] {
            _ if joint.bodies[0] == joint.bodies[1] => (b.mass, 0),
            [false, _] => (b.mass, 0),
            [true, false] => (a.mass, 1 << UNIT_BITS),
            _ if a.mass == b.mass => (a.mass.shifted(-1), 1 << (UNIT_BITS - 1)),
            _ => {
                let share = b.mass / (a.mass + b.mass);
                (a.mass * share, share.to_fixed(UNIT_BITS).min(1 << UNIT_BITS) as i32)
            }
        };
        let unit_bits = (Length::BITS + store.scale.unit_bits) as i32;
        let mut radius_bits = unit_bits + 5;
        for (side, (properties, share)) in
            [(a, share), (b, (1 << UNIT_BITS) - share)].into_iter().enumerate()
        {
            let arm = (joint.frames[side].position - properties.centre).max_abs();
            let mut largest = (arm.0 | 1).ilog2() as i32;
            for inverse in
                properties.inverse_gyration[..spin_axes(D)].iter().filter(|it| !it.is_zero())
            {
                // The radius of gyration is at least 2^bits, and the joint's at most 32 times that.
                let bits = 1 - inverse.to_parts().1;
                (largest, radius_bits) = (largest.max(bits + 1), radius_bits.min(bits + 5));
            }
            if share != 0 && properties.inverse_gyration != [SoftFloat::ZERO; D] {
                radius_bits = radius_bits.min(largest + (UNIT_BITS - share.ilog2()) as i32 / 2);
            }
        }
        Self { mass, share, radius_bits: radius_bits.max(unit_bits - 12) }
    }

    /// The force, or the torque, of one raw unit of impulse.
    #[inline]
    pub(super) fn load_per_impulse(&self, is_angular: bool, scale: &Scale) -> SoftFloat {
        let arm_bits = if is_angular { self.radius_bits - Length::BITS as i32 } else { 0 };
        let bits = scale.unit_bits as i32 - Speed::BITS as i32 + arm_bits;
        (self.mass * SoftFloat::from_int(scale.sub_step_rate())).shifted(bits)
    }

    /// The raw impulse of a force or a torque, rounded down and held to `limit`.
    #[inline]
    fn impulse(&self, load: Fp, is_angular: bool, limit: i32, scale: &Scale) -> i32 {
        let impulse = SoftFloat::from_fp(load) / self.load_per_impulse(is_angular, scale);
        (impulse.to_fixed(12) >> 12).min(limit.into()) as i32
    }
}

/// All that the lasting part of a [`JointSetup`] follows from. While these stay as they are, that part is
/// kept from one tick to the next. They are values and not indices, so they hold through a rollback.
#[derive(Clone, Copy)]
pub(crate) struct SetupInputs<const D: usize, S: Dimension<D>> {
    frames: [PlacementOf<D, S>; 2],
    options: OptionsOf<D, S>,
    /// Each body's mass, centre of mass and inverse radii of gyration.
    masses: [(SoftFloat, Vector<D>, [SoftFloat; D]); 2],
    /// The scale, the length unit, and which bodies are awake and movable. It is never zero.
    key: u64,
    /// Not an input: the bits of the longest arm, and of the rest length.
    size: i64,
}

impl<const D: usize, S: Dimension<D>> Default for SetupInputs<D, S> {
    fn default() -> Self {
        let mass = (SoftFloat::ZERO, Vector::ZERO, [SoftFloat::ZERO; D]);
        Self { frames: State::ZERO, options: State::ZERO, masses: [mass; 2], key: 0, size: 0 }
    }
}

/// A vector takes the first places of its quad.
#[derive(Clone, Copy)]
pub(super) struct JointSetup {
    /// For each body, the arm to its anchor in its own frame, and last its share of an impulse.
    pub arms: [Quad; 2],
    /// For each body, the joint's frame within its own.
    pub frames: [Quad; 2],
    /// For each body, the [`Factor`] from a length to an angular Jacobian, and the radius as one. The
    /// first's last is the part of their stiffness that the limits keep.
    pub jacobians: [Quad; 2],
    /// From the first centre to the second, and last the stored angle within a turn.
    pub apart: Quad,
    /// The linear gain, the angular gain, the length that a raw speed covers in a sub-step, and the
    /// length of a rod.
    pub gains: Quad,
    /// The spring's `keep`, the [`Factor`] from its error to its bias, and where it rests.
    pub spring: Quad,
    /// The motor's speed, its greatest impulse, the servo's target, and the breaking force.
    pub motor: Quad,
    /// The lower and the upper limit, the swing limit, and the breaking torque.
    pub limits: Quad,
    /// Where the spring of a spherical joint or a weld rests.
    pub rest_rotation: Quad,
    /// Of the last sub-step: each lock's, and then those of each drive's parts.
    pub impulses: [Quad; 3],
    /// Indices of the [`JointBody`]s.
    pub bodies: [u32; 2],
    pub kind: JointKind,
    pub parts: u8,
}

#[inline(always)]
fn within_bound(value: i64) -> i32 {
    value.clamp((-BOUND).into(), BOUND.into()) as i32
}

impl JointSetup {
    /// A joint that does nothing, for a lane that is left over.
    pub(super) const BLANK: Self = Self {
        arms: [[0; 4]; 2],
        frames: [[0; 4]; 2],
        jacobians: [[0; 4]; 2],
        apart: [0; 4],
        gains: [0; 4],
        spring: [0; 4],
        motor: [0; 4],
        limits: [0; 4],
        rest_rotation: [0; 4],
        impulses: [[0; 4]; 3],
        bodies: [NONE; 2],
        kind: JointKind::Ignore,
        parts: 0,
    };

    /// Sets all that the joint's layout reads, but for [`bodies`](Self::bodies). `inputs` must be those
    /// of the last call, or the default.
    #[inline(always)]
    pub(super) fn update<const D: usize, S: Dimension<D>>(
        &mut self,
        store: &Store<'_, D, S>,
        joint: &JointOf<D, S>,
        bodies: [&JointBody<D>; 2],
        inputs: &mut SetupInputs<D, S>,
    ) {
        let (scale, options) = (store.scale, store.options(joint));
        let (a, b) = (store.body(joint.bodies[0]), store.body(joint.bodies[1]));
        let (apart, are_awake) = (
            clamped_offset(bodies[0].centre, bodies[1].centre),
            [bodies[0].is_awake, bodies[1].is_awake],
        );
        let length_bits = |size: i64| {
            ((size | apart.max_abs().0 | 1).ilog2() + 1).max(Length::BITS + scale.unit_bits)
        };
        let flags = [
            are_awake[0],
            are_awake[1],
            a.is_movable(),
            b.is_movable(),
            joint.bodies[0] == joint.bodies[1],
        ];
        let key = |length_bits: u32| {
            let bits = (scale.sub_step_rate() as u64) << 16
                | u64::from(scale.unit_bits << 8 | length_bits);
            flags.iter().fold(bits, |bits, &flag| bits << 1 | u64::from(flag))
        };
        let mass = |body| {
            let it = store.mass_properties(body);
            (it.mass, it.centre, it.inverse_gyration)
        };
        if inputs.key != key(length_bits(inputs.size))
            || inputs.masses[0] != mass(a)
            || inputs.masses[1] != mass(b)
            || inputs.frames != joint.frames
            || inputs.options != *options
        {
            let (arms, size) = arms_and_size(store, joint, are_awake);
            let (masses, key) = ([mass(a), mass(b)], key(length_bits(size)));
            *inputs = SetupInputs { frames: joint.frames, options: *options, masses, key, size };
            *self = Self::lasting(store, joint, (arms, are_awake), length_bits(size));
        }

        let length_bits = length_bits(inputs.size);
        self.parts &= !part::STRUCK;
        (0..D).for_each(|axis| self.apart[axis] = length(apart[axis], length_bits));
        self.apart[3] = angle(unwrapped(joint.angle, Length::ZERO));
        for index in 0..D * D + 2 {
            self.impulses.as_flattened_mut()[index] =
                within_bound(joint.impulses[index] >> STORED_IMPULSE_SHIFT);
        }
        if self.parts != 0 {
            self.place_parts(options, joint.angle, length_bits);
            let yielding = u32::from(joint.yielding);
            self.jacobians[0][3] = (16 - yielding as i32 % 8) << (UNIT_BITS - 4) >> (yielding / 8);
        }
    }

    /// What does not depend on where the bodies are.
    #[inline(never)]
    fn lasting<const D: usize, S: Dimension<D>>(
        store: &Store<'_, D, S>,
        joint: &JointOf<D, S>,
        (arms, are_awake): ([Vector<D>; 2], [bool; 2]),
        length_bits: u32,
    ) -> Self {
        let (scale, options, units) =
            (store.scale, store.options(joint), JointUnits::new(store, joint));
        let mut setup = Self { kind: options.kind, parts: parts_of(options), ..Self::BLANK };
        let (unit_bits, rate) = (Length::BITS + scale.unit_bits, scale.sub_step_rate());
        let gain = |bits: i32| within_bound(rate << (bits + (GAIN_BITS + Speed::BITS) as i32));
        setup.gains = [
            gain((length_bits - unit_bits) as i32 - LENGTH_BITS as i32),
            gain(units.radius_bits - (unit_bits + ANGLE_BITS) as i32),
            ((1 << (2 * LENGTH_BITS - Speed::BITS) >> (length_bits - unit_bits)) / rate) as i32,
            length(Length::from_fp(options.rest), length_bits),
        ];
        for side in 0..2 {
            let properties = store.mass_properties(store.body(joint.bodies[side]));
            let inverse = match are_awake[side] {
                true => properties.greatest_inverse_gyration,
                false => SoftFloat::ZERO,
            };
            let factor = Factor::new(inverse.shifted(
                (length_bits + JACOBIAN_BITS) as i32 - (Length::BITS + LENGTH_BITS) as i32,
            ));
            let radius =
                inverse.shifted(units.radius_bits - Length::BITS as i32).to_fixed(JACOBIAN_BITS);
            setup.jacobians[side] =
                [factor.fraction, factor.scale, radius.min(MAX_JACOBIAN.into()) as i32, 0];
            let (rotation, is_steered) = (
                joint.frames[side].rotation,
                D == 3 && side == 0 && options.kind == JointKind::Wheel,
            );
            setup.frames[side] =
                rotation_quad(if is_steered { rotation.compose(options.aim) } else { rotation });
            (0..D).for_each(|axis| setup.arms[side][axis] = length(arms[side][axis], length_bits));
        }
        (setup.arms[0][3], setup.arms[1][3]) = (units.share, (1 << UNIT_BITS) - units.share);
        if setup.parts != 0 {
            setup.set_parts::<D, S>(options, &units, scale);
        }
        setup
    }

    /// The strengths of the spring and the motor, and what breaks the joint.
    fn set_parts<const D: usize, S: Dimension<D>>(
        &mut self,
        options: &OptionsOf<D, S>,
        units: &JointUnits,
        scale: &Scale,
    ) {
        let [turns, motor_turns] = are_angular(options.kind);
        if options.has_spring() {
            // As a soft constraint: `λ' = keep (λ - (u + rate × error) / K)`.
            let cycles =
                SoftFloat::from_fp(options.hertz) / SoftFloat::from_int(scale.sub_step_rate());
            // Past a quarter of a cycle in a sub-step it would be stiffer than the locks, and shake them.
            let angle = (SoftFloat::PI * cycles.min(SoftFloat::ratio(1, 4))).shifted(1);
            let stiffness = angle * (SoftFloat::from_fp(options.damping_ratio).shifted(1) + angle);
            let inverse = (SoftFloat::ONE + stiffness).recip();
            let gain = SoftFloat::from_fixed(self.gains[usize::from(turns)].into(), GAIN_BITS);
            let Factor { fraction, scale } = Factor::new(angle * angle * inverse * gain);
            self.spring = [(stiffness * inverse).to_fixed(UNIT_BITS) as i32, fraction, scale, 0];
            self.rest_rotation = rotation_quad(options.aim);
        }
        if options.has_motor() || options.kind == JointKind::Target {
            let arm_bits = if motor_turns { units.radius_bits - Length::BITS as i32 } else { 0 };
            let speed =
                SoftFloat::from_fp(options.motor_speed).shifted(arm_bits - scale.unit_bits as i32);
            self.motor[0] = within_bound(speed.to_fixed(Speed::BITS));
            self.motor[1] = units.impulse(options.max_force, motor_turns, BOUND, scale);
        }
        self.limits[2] = angle(Length::from_fp(options.swing_limit));
        if self.parts & part::BREAKING != 0 {
            // No impulse reaches twice the bound.
            let impulse = |which: usize| match options.breaking[which] {
                UNBREAKABLE => 2 * BOUND,
                load => units.impulse(load, which == 1, 2 * BOUND, scale),
            };
            (self.motor[3], self.limits[3]) = (impulse(0), impulse(1));
        }
    }

    /// Where the spring rests, the servo goes and the limits are. Angles count from the `stored` one.
    #[inline(always)]
    fn place_parts<O>(&mut self, options: &Options<O>, stored: Length, length_bits: u32) {
        let [turns, motor_turns] = are_angular(options.kind);
        let coordinate = |is_angular: bool, it: Length| {
            if is_angular { angle(it - stored) } else { length(it, length_bits) }
        };
        if self.parts & part::SPRING != 0 {
            self.spring[3] = coordinate(turns, Length::from_fp(options.rest));
        }
        if options.motor == MotorMode::Servo {
            self.motor[2] = coordinate(motor_turns, servo_target(options, motor_turns, stored));
        }
        if options.has_limits {
            let [low, high] = options.limits.map(Length::from_fp);
            // The ends of a rope may pass each other.
            let is_rope = options.kind == JointKind::Distance && low == Length::ZERO;
            self.limits[0] = if is_rope { -BOUND } else { coordinate(turns, low) };
            self.limits[1] = coordinate(turns, high);
        }
    }
}

/// From each awake body's centre of mass to its anchor, and the bits that the length unit must cover.
fn arms_and_size<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    joint: &JointOf<D, S>,
    are_awake: [bool; 2],
) -> ([Vector<D>; 2], i64) {
    let (options, mut arms) = (store.options(joint), [Vector::<D>::ZERO; 2]);
    for side in (0..2).filter(|&side| are_awake[side]) {
        arms[side] = joint.frames[side].position
            - store.mass_properties(store.body(joint.bodies[side])).centre;
    }
    let rest =
        if are_angular(options.kind)[0] { Length::ZERO } else { Length::from_fp(options.rest) };
    (arms, arms[0].max_abs().0 | arms[1].max_abs().0 | rest.0.abs())
}

/// Whether its spring and limits act on an angle, and whether its motor does.
#[inline(always)]
fn are_angular(kind: JointKind) -> [bool; 2] {
    let turns = matches!(kind, JointKind::Revolute | JointKind::Weld | JointKind::Spherical);
    [turns, turns || kind == JointKind::Wheel]
}

/// In the length unit of `2^length_bits` raw.
#[inline(always)]
fn length(length: Length, length_bits: u32) -> i32 {
    within_bound(round_shift(length.0, length_bits - LENGTH_BITS))
}

#[inline(always)]
fn angle(radians: Length) -> i32 {
    within_bound(round_shift(radians.0, Length::BITS - ANGLE_BITS))
}

/// Where a servo goes from the angle `now`: the short way round, unless a limit is in that way.
fn servo_target<O>(options: &Options<O>, is_angular: bool, now: Length) -> Length {
    let given = Length::from_fp(options.servo_target);
    let nearest = if is_angular { unwrapped(given, now) } else { given };
    let [low, high] = options.limits.map(Length::from_fp);
    let is_limited = options.has_limits && options.kind != JointKind::Wheel;
    if !is_limited || (low..=high).contains(&nearest) {
        return nearest;
    }
    let inside = if is_angular { unwrapped(given, (low + high) / 2) } else { given };
    if (low..=high).contains(&given) || !(low..=high).contains(&inside) {
        given.clamp(low, high)
    } else {
        inside
    }
}
