//! Between a body's stored speeds and velocities in the game's units.

use super::{
    body::{BodyKind, BodyRecord, BodySettings, MassProperties},
    mass::MAX_ANGULAR_SPEED,
    regions::BodyOf,
    scale::Scale,
    store::Store,
};
use crate::{
    foundation::{Error, Length, Speed, Vector, spin_axes},
    geometry::{Components, Dimension, Orientation, vector_in},
};
use core::array;

/// Radians a second about the world's axes.
#[inline]
pub(crate) fn angular_velocity<const D: usize, O: Orientation<D>>(
    spin: [Speed; D],
    rotation: O,
    properties: &MassProperties<D, O>,
    scale: &Scale,
) -> Vector<D> {
    let about =
        |axis: usize| scale.per_second(spin[axis].0.into()) * properties.inverse_gyration[axis];
    properties.world_axes(rotation).rotate_angular(Vector::from_fn(about))
}

/// The inverse of [`angular_velocity`], held to the body's limits.
#[inline]
pub(crate) fn to_spin<const D: usize, O: Orientation<D>>(
    angular_velocity: Vector<D>,
    rotation: O,
    properties: &MassProperties<D, O>,
    scale: &Scale,
) -> [Speed; D] {
    let principal = properties.world_axes(rotation).inverse().rotate_angular(angular_velocity);
    let spin =
        |axis: usize| scale.speed_of(principal[axis] * properties.inverse_gyration[axis].recip());
    properties.clamped_spin(array::from_fn(spin))
}

/// A public angular velocity, refused if it is over the limit.
pub(crate) fn angular_velocity_in<const D: usize>(
    value: impl Components<D>,
) -> Result<Vector<D>, Error> {
    vector_in("an angular velocity", value, Length::ONE * MAX_ANGULAR_SPEED)
}

/// Raw speeds held to the limit, and to zero where a body of this kind cannot move.
#[inline]
pub(crate) fn clamped_velocity<const D: usize>(
    speeds: [i64; D],
    kind: BodyKind,
    settings: &BodySettings,
) -> [Speed; D] {
    array::from_fn(|axis| match kind {
        BodyKind::Static => Speed::ZERO,
        BodyKind::Dynamic if settings.locks.holds_axis(axis) => Speed::ZERO,
        _ => Speed::clamped(speeds[axis]),
    })
}

impl<const D: usize, S: Dimension<D>> Store<'_, D, S> {
    /// Of the centre of mass, in game units a second.
    #[inline]
    pub(crate) fn velocity(&self, body: &BodyOf<D, S>) -> Vector<D> {
        Vector(body.velocity.map(|speed| self.scale.per_second(speed.0.into())))
    }

    #[inline]
    pub(crate) fn angular_velocity(&self, body: &BodyOf<D, S>) -> Vector<D> {
        angular_velocity(body.spin, body.pose.rotation, self.mass_properties(body), self.scale)
    }

    /// In the world.
    #[inline]
    pub(crate) fn centre(&self, body: &BodyOf<D, S>) -> Vector<D> {
        body.pose.position + self.mass_properties(body).arm(body.pose.rotation)
    }

    /// Of a point that moves with the body, at this offset from its centre of mass.
    pub(crate) fn velocity_at(&self, body: &BodyOf<D, S>, arm: Vector<D>) -> Vector<D> {
        // Farther out, the fastest turn would overflow.
        let limit = Vector::splat(Length::ONE * (1 << 18));
        let angular = self.angular_velocity(body);
        let is_fast = angular.max_abs() > Length::ONE * 16;
        self.velocity(body) + angular.swing(if is_fast { arm.min(limit).max(-limit) } else { arm })
    }

    /// Whether it may move by more than half the margin in the next tick. Contacts catch the others.
    #[inline(always)]
    pub(crate) fn is_swift(&self, body: &BodyOf<D, S>) -> bool {
        !body.frozen && speed_bound(&body.velocity, &body.spin) > i64::from(self.scale.swift.0)
    }

    /// Whether a movable body turns by more than an eighth of a radian in a sub-step.
    #[inline]
    pub(crate) fn is_whirling(&self, body: &BodyOf<D, S>) -> bool {
        let turns = self.mass_properties(body).turn_per_spin.iter().zip(body.spin);
        let turns = turns.take(spin_axes(D)).map(|(per_spin, spin)| per_spin.scale(spin.0.into()));
        body.is_movable() && Length(turns.map(i64::abs).sum()) > Length::ONE / 8
    }

    /// How far its centre will move in the next tick, if nothing acts on it.
    #[inline(always)]
    pub(crate) fn shift_ahead(&self, body: &BodyOf<D, S>) -> Vector<D> {
        let sub_steps = if body.frozen { 0 } else { i64::from(self.scale.sub_steps) };
        Vector::from_fn(|axis| {
            Length(self.scale.length_per_speed.scale(i64::from(body.velocity[axis].0) * sub_steps))
        })
    }

    /// The most that two centres will close by then.
    #[inline]
    pub(crate) fn closing_ahead(&self, [a, b]: [&BodyOf<D, S>; 2]) -> Length {
        (raw_velocity(b) - raw_velocity(a)).length_bound()
            * i64::from(self.scale.sub_steps)
            * self.scale.length_per_speed
    }

    /// The angles that it will turn by then, about its principal axes.
    #[inline]
    pub(crate) fn turn_ahead(&self, body: &BodyOf<D, S>) -> Vector<D> {
        let (properties, mut turn) = (self.mass_properties(body), Vector::ZERO);
        let sub_steps = if body.frozen { 0 } else { i64::from(self.scale.sub_steps) };
        for axis in 0..spin_axes(D) {
            turn[axis] = Length(
                properties.turn_per_spin[axis].scale(i64::from(body.spin[axis].0) * sub_steps),
            );
        }
        turn
    }

    /// The same about the world's axes.
    #[inline]
    pub(crate) fn world_turn_ahead(&self, body: &BodyOf<D, S>) -> Vector<D> {
        self.mass_properties(body)
            .world_axes(body.pose.rotation)
            .rotate_angular(self.turn_ahead(body))
    }

    /// The most that this turn moves its outline.
    #[inline]
    pub(crate) fn turning_ahead(&self, body: &BodyOf<D, S>) -> Length {
        let properties = self.mass_properties(body);
        match properties.core_reach {
            Length::ZERO => Length::ZERO,
            reach => properties.turning(self.turn_ahead(body)).min(reach * 4),
        }
    }
}

/// Raw speeds as a vector, for its arithmetic.
#[inline(always)]
pub(crate) fn raw_vector<const D: usize>(speeds: [Speed; D]) -> Vector<D> {
    Vector::from_fn(|axis| Length(speeds[axis].0.into()))
}

/// The raw velocity that a body moves with, which for a frozen one is not the one that it keeps.
#[inline(always)]
pub(crate) fn raw_velocity<const D: usize, O>(body: &BodyRecord<D, O>) -> Vector<D> {
    if body.frozen { Vector::ZERO } else { raw_vector(body.velocity) }
}

/// The motion of a ball that is fixed in a body, at `arm` from its centre of mass, as the body turns:
/// how far the ball's centre swings, and the most that any of its points strays from that. For one
/// shape of a long body this is much tighter than the bound for the whole. `None` for a large turn.
#[inline]
pub(crate) fn swing_of<const D: usize>(
    turn: Vector<D>,
    arm: Vector<D>,
    radius: Length,
) -> Option<(Vector<D>, Length)> {
    let stray = || turn.arc(radius + turn.arc(arm.length_bound()));
    turn.is_within(Length::ONE / 4).then(|| (turn.swing(arm), stray()))
}

/// About the raw speed of a body's fastest point, or more. The surface of a convex shape is within
/// three radii of gyration.
#[inline(always)]
pub(crate) fn speed_bound<const D: usize>(velocity: &[Speed; D], spin: &[Speed; D]) -> i64 {
    let sum = |speeds: &[Speed]| speeds.iter().map(|it| i64::from(it.0).abs()).sum::<i64>();
    sum(velocity) + 3 * sum(&spin[..spin_axes(D)])
}
