//! A joint and its bodies as a tick begins, in the formats of the lanes.
//!
//! Each joint has two units of its own, which let one of any size fit 32 bits. Lengths are in its
//! *length unit*, a power of two that covers its arms. An angular row measures the speed of a point
//! at its *radius*, a power of two near the pair's radius of gyration about the anchor.

use super::{
    lane_math::{ANGLE_BITS, BOUND, Factor, UNIT_BITS},
    layout::{part, parts_of},
};
use crate::{
    dynamics::solver::Edge,
    foundation::{Length, NONE, Quad, SoftFloat, Speed, Unit, Vector, round_shift, spin_axes},
    geometry::{Dimension, Orientation, Placement},
    state::{
        BodyOf, JointKind, JointOf, MotorMode, Options, OptionsOf, Scale, Store, UNBREAKABLE,
        clamped_offset, speed_bound, unwrapped,
    },
};
use core::array;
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

/// A body that has a joint.
#[derive(Clone, Copy)]
pub(super) struct JointBody<const D: usize> {
    pub rotation: Quad,
    /// From its principal axes to the world's.
    pub axes: Quad,
    /// Each inverse radius of gyration over the greatest.
    pub ratios: Quad,
    /// The [`Factor`] from spin to angle, and whether the body has several joints.
    pub turning: Quad,
    /// As in an [`Edge`].
    pub end: u32,
    /// Whether it is too slow to whip a chain.
    pub is_calm: bool,
    is_awake: bool,
    centre: Vector<D>,
    greatest_inverse_gyration: SoftFloat,
}

fn rotation_quad<const D: usize>(rotation: impl Orientation<D>) -> Quad {
    let part = |it: &Unit| round_shift(it.0.into(), Unit::BITS - UNIT_BITS) as i32;
    array::from_fn(|index| rotation.components().get(index).map_or(0, part))
}

impl<const D: usize> JointBody<D> {
    pub(super) const BLANK: Self = Self {
        rotation: [0; 4],
        axes: [0; 4],
        ratios: [0; 4],
        turning: [0; 4],
        end: Edge::IMMOVABLE,
        is_calm: true,
        is_awake: false,
        centre: Vector::ZERO,
        greatest_inverse_gyration: SoftFloat::ZERO,
    };

    /// A body that does not move in this tick. Its anchor stands for its centre.
    pub(super) fn still(anchor: Vector<D>, rotation: impl Orientation<D>, still_slot: u32) -> Self {
        let end = still_slot | Edge::IMMOVABLE;
        Self { rotation: rotation_quad(rotation), centre: anchor, end, ..Self::BLANK }
    }

    #[inline]
    pub(super) fn awake<S: Dimension<D>>(store: &Store<'_, D, S>, body: &BodyOf<D, S>) -> Self {
        let properties = store.mass_properties(body);
        let inverses = &properties.inverse_gyration[..spin_axes(D)];
        let thinnest = (1..inverses.len())
            .fold(0, |best, it| if inverses[it] > inverses[best] { it } else { best });
        let mut ratios = [1 << UNIT_BITS; 4];
        for (ratio, &inverse) in
            ratios.iter_mut().zip(inverses).filter(|(_, it)| **it != inverses[thinnest])
        {
            *ratio = (inverse / inverses[thinnest]).to_fixed(UNIT_BITS) as i32;
        }
        let turn = Factor::new(
            properties.turn_per_spin[thinnest].shifted(TURN_BITS as i32 - Length::BITS as i32),
        );
        let has_several = body.is_movable() && store.joints_of(body).nth(1).is_some();
        Self {
            rotation: rotation_quad(body.pose.rotation),
            axes: if D == 3 {
                rotation_quad(properties.world_axes(body.pose.rotation))
            } else {
                [0; 4]
            },
            ratios,
            turning: [turn.fraction, turn.scale, has_several.into(), 0],
            end: if body.is_movable() { body.slot } else { body.slot | Edge::IMMOVABLE },
            is_calm: speed_bound(&body.velocity, &body.spin) <= 4 * i64::from(store.scale.swift.0),
            is_awake: true,
            centre: store.centre(body),
            greatest_inverse_gyration: inverses[thinnest],
        }
    }
}

/// A spring as a soft constraint: `λ' = keep (λ - (u + rate × error) / K)`.
#[derive(Clone, Copy, Default)]
pub(super) struct SoftSpring {
    given: (Fp, Fp),
    keep: SoftFloat,
    keep_times_rate: SoftFloat,
}

impl SoftSpring {
    /// Most joints of a world have the same spring as the one before, so it is kept.
    #[inline]
    fn set(&mut self, given @ (hertz, damping_ratio): (Fp, Fp), scale: &Scale) {
        if given != self.given {
            let angle = (SoftFloat::PI * SoftFloat::from_fp(hertz)).shifted(1)
                / SoftFloat::from_int(scale.sub_step_rate());
            let stiffness = angle * (SoftFloat::from_fp(damping_ratio).shifted(1) + angle);
            let inverse = (SoftFloat::ONE + stiffness).recip();
            *self =
                Self { given, keep: stiffness * inverse, keep_times_rate: angle * angle * inverse };
        }
    }
}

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

/// A vector takes the first places of its quad.
#[derive(Clone, Copy)]
pub(super) struct JointSetup {
    /// For each body, the arm to its anchor in its own frame, and last its share of an impulse.
    pub arms: [Quad; 2],
    /// For each body, the joint's frame within its own.
    pub frames: [Quad; 2],
    /// For each body, the [`Factor`] from a length to an angular Jacobian, and the radius as one.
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

    /// Sets all that the joint's layout reads, but for [`bodies`](Self::bodies).
    #[inline]
    pub(super) fn fill<const D: usize, S: Dimension<D>>(
        &mut self,
        store: &Store<'_, D, S>,
        joint: &JointOf<D, S>,
        bodies: [&JointBody<D>; 2],
        spring: &mut SoftSpring,
    ) {
        let (scale, options, units) =
            (store.scale, store.options(joint), JointUnits::new(store, joint));
        (self.kind, self.parts) = (options.kind, parts_of(options));
        let mut arms = [Vector::<D>::ZERO; 2];
        for side in (0..2).filter(|&side| bodies[side].is_awake) {
            arms[side] = joint.frames[side].position
                - store.mass_properties(store.body(joint.bodies[side])).centre;
        }
        let (apart, rest) =
            (clamped_offset(bodies[0].centre, bodies[1].centre), Length::from_fp(options.rest));
        let rests_at_a_length =
            !matches!(options.kind, JointKind::Revolute | JointKind::Weld | JointKind::Spherical);
        let size = arms[0].max_abs().0
            | arms[1].max_abs().0
            | apart.max_abs().0
            | if rests_at_a_length { rest.0.abs() } else { 0 };
        let unit_bits = Length::BITS + scale.unit_bits;
        let length_bits = ((size | 1).ilog2() + 1).max(unit_bits);
        let length = |it: Length| within_bound(round_shift(it.0, length_bits - LENGTH_BITS));

        let rate = scale.sub_step_rate();
        let gain = |bits: i32| within_bound(rate << (bits + (GAIN_BITS + Speed::BITS) as i32));
        self.gains = [
            gain((length_bits - unit_bits) as i32 - LENGTH_BITS as i32),
            gain(units.radius_bits - (unit_bits + ANGLE_BITS) as i32),
            ((1 << (2 * LENGTH_BITS - Speed::BITS) >> (length_bits - unit_bits)) / rate) as i32,
            length(rest),
        ];
        for side in 0..2 {
            let (inverse, rotation) =
                (bodies[side].greatest_inverse_gyration, joint.frames[side].rotation);
            let factor = Factor::new(inverse.shifted(
                (length_bits + JACOBIAN_BITS) as i32 - (Length::BITS + LENGTH_BITS) as i32,
            ));
            let radius =
                inverse.shifted(units.radius_bits - Length::BITS as i32).to_fixed(JACOBIAN_BITS);
            self.jacobians[side] =
                [factor.fraction, factor.scale, radius.min(MAX_JACOBIAN.into()) as i32, 0];
            let is_steered = D == 3 && side == 0 && options.kind == JointKind::Wheel;
            self.frames[side] =
                rotation_quad(if is_steered { rotation.compose(options.aim) } else { rotation });
            (0..D).for_each(|axis| self.arms[side][axis] = length(arms[side][axis]));
        }
        (self.arms[0][3], self.arms[1][3]) = (units.share, (1 << UNIT_BITS) - units.share);
        (0..D).for_each(|axis| self.apart[axis] = length(apart[axis]));
        self.apart[3] = angle(unwrapped(joint.angle, Length::ZERO));
        for (impulse, stored) in
            self.impulses.as_flattened_mut().iter_mut().zip(joint.impulses.iter())
        {
            *impulse = within_bound(stored >> STORED_IMPULSE_SHIFT);
        }
        if self.parts != 0 {
            let coordinate = |is_angular: bool, it: Length| {
                if is_angular { angle(it - joint.angle) } else { length(it) }
            };
            self.fill_parts::<D, S>(joint, options, (&units, scale), coordinate, spring);
        }
    }

    /// `coordinate` converts an angle or a length. A hinge's angles count from the stored one.
    #[inline(always)]
    fn fill_parts<const D: usize, S: Dimension<D>>(
        &mut self,
        joint: &JointOf<D, S>,
        options: &OptionsOf<D, S>,
        (units, scale): (&JointUnits, &Scale),
        coordinate: impl Fn(bool, Length) -> i32,
        spring: &mut SoftSpring,
    ) {
        let turns =
            matches!(options.kind, JointKind::Revolute | JointKind::Weld | JointKind::Spherical);
        let motor_turns = turns || options.kind == JointKind::Wheel;
        if options.has_spring() {
            spring.set((options.hertz, options.damping_ratio), scale);
            let gain = SoftFloat::from_fixed(self.gains[usize::from(turns)].into(), GAIN_BITS);
            let Factor { fraction, scale } = Factor::new(spring.keep_times_rate * gain);
            let rest = coordinate(turns, Length::from_fp(options.rest));
            self.spring = [spring.keep.to_fixed(UNIT_BITS) as i32, fraction, scale, rest];
            self.rest_rotation = rotation_quad(options.aim);
        }
        if options.has_motor() || options.kind == JointKind::Target {
            let arm_bits = if motor_turns { units.radius_bits - Length::BITS as i32 } else { 0 };
            let speed =
                SoftFloat::from_fp(options.motor_speed).shifted(arm_bits - scale.unit_bits as i32);
            self.motor[0] = within_bound(speed.to_fixed(Speed::BITS));
            self.motor[1] = units.impulse(options.max_force, motor_turns, BOUND, scale);
        }
        if options.motor == MotorMode::Servo {
            self.motor[2] =
                coordinate(motor_turns, servo_target(options, motor_turns, joint.angle));
        }
        if options.has_limits {
            let [low, high] = options.limits.map(Length::from_fp);
            // The ends of a rope may pass each other.
            let is_rope = options.kind == JointKind::Distance && low == Length::ZERO;
            self.limits[0] = if is_rope { -BOUND } else { coordinate(turns, low) };
            self.limits[1] = coordinate(turns, high);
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

/// One end of a joint, whose body does not move in this tick.
pub(super) fn still_end<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    joint: &JointOf<D, S>,
    side: usize,
    still_slot: u32,
) -> JointBody<D> {
    let is_target = !joint.linked_sides().contains(&side);
    let pose = if is_target { Placement::IDENTITY } else { store.body(joint.bodies[side]).pose };
    JointBody::still(pose.apply(joint.frames[side].position), pose.rotation, still_slot)
}
