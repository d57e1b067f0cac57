//! Changing a body.

use super::read::BodyRef;
use crate::{
    foundation::{BodyId, Error, Length, Mass, ShapeId, SoftFloat, Speed, Vector, require},
    geometry::{Components, Orientation, vector_in},
    interface::{pose::Pose, shape::Shape, space::Space},
    state::{
        BodyKind, BodySettings, Editor, Locks, angular_velocity_in, check_mass, clamped_velocity,
        refresh_contacts, to_spin,
    },
};
use core::{borrow::Borrow, fmt};
use fp_math::Fp;

/// A body of a world, borrowed for changing. A change wakes it; setting what it has already does not.
///
/// The ranges are those of [`Body`](super::Body)'s methods.
pub struct BodyMut<'a, const D: usize, S: Space<D>> {
    pub(crate) editor: Editor<'a, D, S>,
    pub(crate) index: u32,
}

impl<const D: usize, S: Space<D>> BodyMut<'_, D, S> {
    /// Borrows it for reading.
    pub fn as_ref(&self) -> BodyRef<'_, D, S> {
        BodyRef::new(self.editor.store(), self.index)
    }

    /// Its id.
    pub fn id(&self) -> BodyId {
        self.editor
            .arena
            .get(self.editor.physics.bodies)
            .id_at(self.index)
            .unwrap_or_default()
            .cast()
    }

    /// Teleports it, with its velocity kept. It pushes nothing on the way.
    pub fn set_pose(&mut self, pose: Pose<D, S>) -> Result<(), Error> {
        pose.checked().map(|pose| (S::compiled().set_pose)(&mut self.editor, self.index, pose))
    }

    /// Teleports it, with its rotation and velocity kept.
    pub fn set_position(&mut self, position: S::Vector) -> Result<(), Error> {
        vector_in("a position", position, Length::WORLD)?;
        self.set_pose(self.as_ref().pose().with_position(position))
    }

    /// Sets the velocities that take it to `target` in one step, pushing what is in its way. They
    /// stay until they are set again. It is meant for kinematic bodies.
    pub fn move_to(&mut self, target: Pose<D, S>) -> Result<(), Error> {
        let (target, store) = (target.checked()?, self.editor.store());
        let (body, scale) = (store.body(self.index), store.scale);
        let (properties, rate) = (store.mass_properties(body), i64::from(scale.tick_rate));
        let shift = target.position - body.pose.position;
        require(
            shift.is_within(scale.speed_limit() / rate),
            "the target is too far to reach in one tick",
        )?;
        let shift = shift + properties.arm(target.rotation) - properties.arm(body.pose.rotation);
        let turn = body.pose.rotation.turn_to(target.rotation);
        let velocity = shift.0.map(|it| scale.speed_of(it * rate));
        let spin =
            to_spin(Vector(turn.0.map(|it| it * rate)), body.pose.rotation, properties, scale);
        self.set_speeds(clamped_velocity(velocity, body.kind, store.body_settings(body)), spin);
        Ok(())
    }

    /// Sets the velocity of its centre of mass. A static body keeps none.
    pub fn set_velocity(&mut self, velocity: S::Vector) -> Result<(), Error> {
        let store = self.editor.store();
        let (body, scale) = (store.body(self.index), store.scale);
        let velocity = scale.velocity_in(velocity)?.0.map(|it| scale.speed_of(it));
        self.set_speeds(
            clamped_velocity(velocity, body.kind, store.body_settings(body)),
            body.spin,
        );
        Ok(())
    }

    /// Sets its angular velocity, held so that no point of it circles faster than 500 m/s.
    pub fn set_angular_velocity(&mut self, angular_velocity: S::Angular) -> Result<(), Error> {
        let (angular, store) = (angular_velocity_in(angular_velocity)?, self.editor.store());
        let body = store.body(self.index);
        self.set_speeds(
            body.velocity,
            to_spin(angular, body.pose.rotation, store.mass_properties(body), store.scale),
        );
        Ok(())
    }

    pub(super) fn set_speeds(&mut self, velocity: [Speed; D], spin: [Speed; D]) {
        let body = self.editor.body_mut(self.index);
        if (velocity, spin) != (body.velocity, body.spin) {
            (S::compiled().set_speeds)(&mut self.editor, self.index, velocity, spin);
        }
    }

    /// Changes what moves it. Its contacts start afresh.
    pub fn set_kind(&mut self, kind: BodyKind) -> Result<(), Error> {
        let store = self.editor.store();
        let settings = *store.body_settings(store.body(self.index));
        (S::compiled().set_body_settings)(&mut self.editor, self.index, kind, settings)
    }

    fn tune(&mut self, change: impl FnOnce(&mut BodySettings)) -> Result<(), Error> {
        let store = self.editor.store();
        let body = store.body(self.index);
        let (kind, mut settings) = (body.kind, *store.body_settings(body));
        change(&mut settings);
        (S::compiled().set_body_settings)(&mut self.editor, self.index, kind, settings)
    }

    /// Sets the rate at which its velocity decays.
    pub fn set_linear_damping(&mut self, per_second: Fp) -> Result<(), Error> {
        self.tune(|it| it.linear_damping = per_second)
    }

    /// Sets the rate at which its angular velocity decays.
    pub fn set_angular_damping(&mut self, per_second: Fp) -> Result<(), Error> {
        self.tune(|it| it.angular_damping = per_second)
    }

    /// Sets its factor on gravity.
    pub fn set_gravity_scale(&mut self, scale: Fp) -> Result<(), Error> {
        self.tune(|it| it.gravity_scale = scale)
    }

    /// Sets the ways in which it may not move.
    pub fn set_locks(&mut self, locks: Locks) -> Result<(), Error> {
        self.tune(|it| it.locks = locks)
    }

    /// Sets whether it is kept from passing through moving bodies.
    pub fn set_bullet(&mut self, is_bullet: bool) -> Result<(), Error> {
        self.tune(|it| it.bullet = is_bullet)
    }

    /// Sets whether it may fall asleep.
    pub fn set_can_sleep(&mut self, can_sleep: bool) -> Result<(), Error> {
        self.tune(|it| it.can_sleep = can_sleep)
    }

    /// Sets its mass, or with `None` takes it from its shapes again.
    pub fn set_mass(&mut self, mass: Option<Mass>) -> Result<(), Error> {
        mass.map_or(Ok(()), |mass| check_mass(mass.0))?;
        self.tune(|it| it.mass = mass.map_or(SoftFloat::ZERO, |mass| mass.0))
    }

    /// Sets its centre of mass in its own frame, or with `None` takes it from its shapes again.
    pub fn set_centre_of_mass(&mut self, centre: Option<S::Vector>) -> Result<(), Error> {
        self.tune(|it| {
            (it.centre, it.has_centre) = (centre.unwrap_or_default().to_padded(), centre.is_some())
        })
    }

    /// Sets its radii of gyration, or with `None` takes them from its shapes again.
    pub fn set_gyration(&mut self, radii: Option<S::Angular>) -> Result<(), Error> {
        self.tune(|it| it.gyration = radii.unwrap_or_default().to_padded())
    }

    /// Takes it out of the simulation, or puts it back with the velocity that it had.
    pub fn set_enabled(&mut self, enabled: bool) {
        (S::compiled().set_enabled)(&mut self.editor, self.index, enabled);
    }

    /// Holds it in place, as for a hit-stop. It stays solid and keeps its velocity, which impulses
    /// still change.
    pub fn set_frozen(&mut self, frozen: bool) {
        if frozen != core::mem::replace(&mut self.editor.body_mut(self.index).frozen, frozen) {
            refresh_contacts(&mut self.editor, self.index);
        }
    }

    /// Wakes it, with all that it touches or is joined to.
    pub fn wake(&mut self) {
        self.editor.wake(self.index);
    }

    /// Sets the game's own number.
    pub fn set_user_data(&mut self, user_data: u64) {
        self.editor.body_mut(self.index).user_data = user_data;
    }

    /// Gives it one more shape.
    pub fn add_shape(&mut self, shape: impl Borrow<Shape<D, S>>) -> Result<ShapeId, Error> {
        (S::compiled().add_shape)(&mut self.editor, self.index, shape.borrow())
    }
}

impl<const D: usize, S: Space<D>> fmt::Debug for BodyMut<'_, D, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_ref().fmt(f)
    }
}
