//! Between a body's stored speeds and velocities in the game's units.

use super::mass::MAX_ANGULAR_SPEED;
use crate::{
    BodyKind, Error, Space,
    number::{Length, Speed, Vector},
    physics::BodyOf,
    records::{Profile, Tuning},
    scale::Scale,
    space::{Components, Orientation, vector_in},
    store::Store,
};
use core::array;

/// Radians a second about the world's axes.
#[inline]
pub(crate) fn angular_velocity<const D: usize, O: Orientation<D>>(
    spin: [Speed; D],
    rotation: O,
    profile: &Profile<D, O>,
    scale: &Scale,
) -> Vector<D> {
    let about =
        |axis: usize| scale.per_second(spin[axis].0.into()) * profile.inverse_gyration[axis];
    profile.world_axes(rotation).rotate_angular(Vector::from_fn(about))
}

/// The inverse of [`angular_velocity`], held to the body's limits.
#[inline]
pub(crate) fn to_spin<const D: usize, O: Orientation<D>>(
    angular_velocity: Vector<D>,
    rotation: O,
    profile: &Profile<D, O>,
    scale: &Scale,
) -> [Speed; D] {
    let principal = profile.world_axes(rotation).inverse().rotate_angular(angular_velocity);
    let spin =
        |axis: usize| scale.speed_of(principal[axis] * profile.inverse_gyration[axis].recip());
    profile.held_spin(array::from_fn(spin))
}

/// A public angular velocity, refused if it is over the limit.
pub(super) fn angular_velocity_in<const D: usize>(
    value: impl Components<D>,
) -> Result<Vector<D>, Error> {
    vector_in("an angular velocity", value, Length::ONE * MAX_ANGULAR_SPEED)
}

/// Raw speeds held to the limit, and to zero where a body of this kind cannot move.
#[inline]
pub(crate) fn held_velocity<const D: usize>(
    speeds: [i64; D],
    kind: BodyKind,
    tuning: &Tuning,
) -> [Speed; D] {
    array::from_fn(|axis| match kind {
        BodyKind::Static => Speed::ZERO,
        BodyKind::Dynamic if tuning.locks.holds_axis(axis) => Speed::ZERO,
        _ => Speed::clamped(speeds[axis]),
    })
}

impl<const D: usize, S: Space<D>> Store<'_, D, S> {
    /// Of the centre of mass, in game units a second.
    #[inline]
    pub(crate) fn velocity(&self, body: &BodyOf<D, S>) -> Vector<D> {
        Vector(body.velocity.map(|speed| self.scale.per_second(speed.0.into())))
    }

    #[inline]
    pub(crate) fn angular_velocity(&self, body: &BodyOf<D, S>) -> Vector<D> {
        angular_velocity(body.spin, body.pose.rotation, self.profile(body), self.scale)
    }

    /// In the world.
    #[inline]
    pub(crate) fn centre(&self, body: &BodyOf<D, S>) -> Vector<D> {
        body.pose.position + self.profile(body).arm(body.pose.rotation)
    }

    /// Of a point that moves with the body, at this offset from its centre of mass.
    pub(crate) fn velocity_at(&self, body: &BodyOf<D, S>, arm: Vector<D>) -> Vector<D> {
        // Farther out, the fastest turn would overflow.
        let limit = Vector::splat(Length::ONE * (1 << 18));
        let angular = self.angular_velocity(body);
        let is_fast = angular.max_abs() > Length::ONE * 16;
        self.velocity(body) + angular.swing(if is_fast { arm.min(limit).max(-limit) } else { arm })
    }
}
