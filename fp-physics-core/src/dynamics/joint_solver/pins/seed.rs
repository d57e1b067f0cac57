//! A pin as the tick begins, in the formats of the lanes, and whether it fits them.
//!
//! The bounds leave room for a tick's changes. Past that room the lanes saturate, and the next tick
//! starts again from the bodies' true poses.

use super::super::{
    constraint::Constraint,
    fixed::{times, within},
    limb::Stance,
};
use super::{ANGLE_BITS, GAIN_BITS, MAX_IMPULSE, TURN_BITS, hinge_locks};
use crate::{
    dynamics::solver::Edge,
    foundation::{
        Coefficient, Direction, Length, Quad, SoftFloat, Speed, Unit, Vector, round_shift,
        spin_axes,
    },
    geometry::{Dimension, Orientation},
    state::{BodyOf, JointKind, JointOf, OptionsOf, Scale, Store},
};

/// The longest arm, in radii of gyration.
const MAX_LEVER: i64 = 15 << Coefficient::BITS;
/// The greatest spin, impulse, gap or motor speed to start from, as a raw [`Speed`].
const MAX_SPEED: i64 = 64 << Speed::BITS;
/// The most that a body or a motor may be turning by in a sub-step: a quarter of a radian.
const MAX_TURN: i64 = 1 << (TURN_BITS - 2);
/// Where a limit is taken to be if it is farther, or if there is none: 32 radians away.
const OUT_OF_REACH: i64 = 32 << ANGLE_BITS;

/// A body that has a pin.
pub(super) struct Member<const D: usize, O> {
    pub stance: Stance<D, O>,
    /// As in a [`Edge`].
    pub end: u32,
    pub fits: bool,
    /// Turns a raw length into a raw [`Coefficient`], by the smallest radius of gyration.
    lever_per_length: SoftFloat,
    /// The turn that a unit of spin makes in a sub-step, at that radius.
    turn_per_speed: i32,
    /// Each principal axis as a [`Unit`], times that radius over the axis's own. 3D only.
    axes: [Quad; D],
}

impl<const D: usize, O: Orientation<D>> Member<D, O> {
    #[inline(always)]
    pub(super) fn new<S: Dimension<D, Orientation = O>>(
        store: &Store<'_, D, S>,
        body: &BodyOf<D, S>,
        slot: u32,
    ) -> Self {
        let properties = store.mass_properties(body);
        let inverses = &properties.inverse_gyration[..spin_axes(D)];
        let thinnest = (0..inverses.len())
            .fold(0, |best, it| if inverses[it] > inverses[best] { it } else { best });
        // That properties's figure is for raw speeds and raw angles.
        let turn_per_speed =
            properties.turn_per_spin[thinnest].to_fixed(TURN_BITS + Speed::BITS - Length::BITS);
        let spins = body.spin[..spin_axes(D)].iter().map(|it| i64::from(it.0).abs());
        let spin = spins.max().unwrap_or(0);
        // A joint between locked axes has rows that move nothing.
        let is_locked = body.is_movable() && inverses.iter().any(|it| it.is_zero());
        let fits = !is_locked
            && turn_per_speed < 4 << TURN_BITS
            && spin <= MAX_SPEED
            && spin * turn_per_speed <= MAX_TURN << Speed::BITS;

        let mut axes = [[0; 4]; D];
        if D == 3 {
            let principal = properties.world_axes(body.pose.rotation);
            for (axis, quad) in axes.iter_mut().enumerate() {
                let mut direction = principal.rotate_direction(Direction::axis(axis));
                if inverses[axis] != inverses[thinnest] {
                    let ratio = (inverses[axis] / inverses[thinnest]).to_fixed(Unit::BITS);
                    direction.0.iter_mut().for_each(|part| *part = *part * Unit(ratio as i32));
                }
                (0..D).for_each(|part| quad[part] = direction[part].0);
            }
        }
        Self {
            stance: Stance::new(store, body, slot),
            end: if body.is_movable() { slot } else { slot | Edge::IMMOVABLE },
            fits,
            lever_per_length: inverses[thinnest]
                .shifted(Coefficient::BITS as i32 - Length::BITS as i32),
            turn_per_speed: turn_per_speed as i32,
            axes,
        }
    }
}

/// Vectors are in the world's axes, and take the first places of a quad.
#[derive(Clone, Copy)]
pub(super) struct Seed<const D: usize> {
    /// For each body, its arm as a [`Coefficient`], and last its turn for a unit of spin.
    pub arms: [Quad; 2],
    /// The two shares, and then the joint's radius as a [`Coefficient`] of each body.
    pub weights: Quad,
    /// From the first anchor to the second as a [`Speed`], and last the gain of a hinge.
    pub gap: Quad,
    /// The angles to the lower and the upper limit, and the motor's speed and greatest impulse.
    pub drive: Quad,
    /// Of the five locks, the motor and the limits.
    pub impulses: [Quad; 2],
    /// As in [`Member`].
    pub axes: [[Quad; D]; 2],
    /// The first frame's axes, of which the first is the axle. 3D hinges only.
    pub frame: [Quad; D],
    /// The second frame's axle. 3D hinges only.
    pub axle: Quad,
}

impl<const D: usize> Seed<D> {
    /// A pin that does nothing, for a lane that is left over.
    pub(super) const BLANK: Self = Self {
        arms: [[0; 4]; 2],
        weights: [0; 4],
        gap: [0; 4],
        drive: [0; 4],
        impulses: [[0; 4]; 2],
        axes: [[[0; 4]; D]; 2],
        frame: [[0; 4]; D],
        axle: [0; 4],
    };

    /// `None` if it does not fit.
    #[inline(always)]
    pub(super) fn fill<S: Dimension<D>>(
        &mut self,
        constraint: &Constraint<D, S::Orientation>,
        members: [&Member<D, S::Orientation>; 2],
        joint: &JointOf<D, S>,
        options: &OptionsOf<D, S>,
        scale: &Scale,
    ) -> Option<()> {
        *self = Self::BLANK;
        let mut arms = [Vector::ZERO; 2];
        for (side, member) in members.into_iter().enumerate() {
            arms[side] = member.stance.rotation.rotate(constraint.arms[side]);
            let mut square = 0;
            for (lever, length) in self.arms[side].iter_mut().zip(arms[side].0) {
                *lever = fitted(member.lever_per_length.scale(length.0), MAX_LEVER)?;
                square += i64::from(*lever).pow(2);
            }
            if square > MAX_LEVER.pow(2) {
                return None;
            }
            self.arms[side][3] = member.turn_per_speed;
            self.axes[side] = member.axes;
        }
        let share = round_shift(constraint.block.shares[0], 32 - Unit::BITS) as i32;
        self.weights = [share, Unit::ONE.0 - share, 0, 0];
        let apart = constraint.apart + (arms[1] - arms[0]);
        for axis in 0..D {
            self.gap[axis] = speed(times(apart[axis].0, constraint.gains[0]))?;
            self.impulses[0][axis] = speed(joint.impulses[axis])?;
        }
        if constraint.kind == JointKind::Revolute {
            self.add_hinge(constraint, members)?;
            self.add_drive::<S>(constraint, joint, options, scale)?;
        }
        Some(())
    }

    #[inline(always)]
    fn add_hinge<O: Orientation<D>>(
        &mut self,
        constraint: &Constraint<D, O>,
        members: [&Member<D, O>; 2],
    ) -> Option<()> {
        for (side, member) in members.into_iter().enumerate() {
            let lever = member.lever_per_length.scale(constraint.radius.0);
            self.weights[2 + side] = fitted(lever, MAX_LEVER)?;
        }
        // A smaller gain would be too coarse to stop at a limit exactly.
        self.gap[3] = fitted(constraint.gains[1] >> (32 - GAIN_BITS), 1 << 29)
            .filter(|&gain| gain >= 1 << GAIN_BITS)?;
        if D == 3 {
            let a = members[0].stance.rotation.compose(constraint.frames[0]);
            let b = members[1].stance.rotation.compose(constraint.frames[1]);
            let axis_of = |frame: O, axis: usize| {
                let (direction, mut quad) = (frame.rotate_direction(Direction::axis(axis)), [0; 4]);
                (0..D).for_each(|part| quad[part] = direction[part].0 >> (Unit::BITS - TURN_BITS));
                quad
            };
            (0..D).for_each(|axis| self.frame[axis] = axis_of(a, axis));
            self.axle = axis_of(b, 0);
        }
        Some(())
    }

    #[inline(always)]
    fn add_drive<S: Dimension<D>>(
        &mut self,
        constraint: &Constraint<D, S::Orientation>,
        joint: &JointOf<D, S>,
        options: &OptionsOf<D, S>,
        scale: &Scale,
    ) -> Option<()> {
        let impulses = self.impulses.as_flattened_mut();
        let mut stored = hinge_locks(D);
        for (impulse, row) in impulses[D..stored].iter_mut().zip(D..) {
            *impulse = speed(joint.impulses[row])?;
        }
        self.drive = [-OUT_OF_REACH as i32, OUT_OF_REACH as i32, 0, 0];
        if options.has_motor() {
            let turn = options.motor_speed.raw() << (TURN_BITS - 16);
            if turn.abs() > MAX_TURN * scale.sub_step_rate() {
                return None;
            }
            let motor = constraint.motor::<S>(options, true, scale);
            // A speed or a strength of a few raw units would be far from the one asked for.
            let is_precise = |value: i64| value == 0 || value.abs() >= 1 << (42 - Speed::BITS);
            self.drive[2] = speed(motor.speed).filter(|_| is_precise(motor.speed))?;
            let strength = Some(motor.max_impulse).filter(|&it| is_precise(it))?;
            self.drive[3] = (strength >> (32 - Speed::BITS)).min(MAX_IMPULSE.into()) as i32;
            impulses[5] = speed(joint.impulses[stored])?.clamp(-self.drive[3], self.drive[3]);
            stored += 1;
        }
        if options.has_limits {
            for (ahead, limit) in self.drive.iter_mut().zip(options.limits) {
                let angle = Length::from_fp(limit) - constraint.angle;
                *ahead = within(angle.0 >> (Length::BITS - ANGLE_BITS), OUT_OF_REACH) as i32;
            }
            impulses[6] = speed(joint.impulses[stored])?;
        }
        Some(())
    }
}

#[inline(always)]
fn fitted(value: i64, limit: i64) -> Option<i32> {
    (-limit..=limit).contains(&value).then_some(value as i32)
}

/// A speed or an impulse of the 64-bit solver.
#[inline(always)]
fn speed(value: i64) -> Option<i32> {
    fitted(round_shift(value, 32 - Speed::BITS), MAX_SPEED)
}
