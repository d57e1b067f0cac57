//! Impulses and forces.

use super::write::BodyMut;
use crate::{
    foundation::{Direction, Error, Length, SoftFloat, Speed, Vector, require, spin_axes},
    geometry::{Components, Orientation, vector_in},
    interface::space::Space,
    state::{AppliedForce, BodyKind, clamped_velocity},
};
use core::array;

/// A push at the centre of mass or at an arm from it, or a twist.
enum Push<const D: usize, S: Space<D>> {
    Linear(S::Vector, Vector<D>),
    Angular(S::Angular),
}

/// Raw changes of velocity and of spin.
type Change<const D: usize> = [[i64; D]; 2];

fn added<const D: usize>(speeds: [Speed; D], change: [i64; D]) -> [i64; D] {
    array::from_fn(|axis| i64::from(speeds[axis].0) + change[axis])
}

/// Only dynamic bodies respond, and they wake. No velocity passes 500 m/s on an axis.
impl<const D: usize, S: Space<D>> BodyMut<'_, D, S> {
    /// Changes its momentum at once.
    pub fn apply_impulse(&mut self, impulse: S::Vector) {
        self.impulse(Push::Linear(impulse, Vector::ZERO));
    }

    /// Changes its momentum at once, at a point of the world, which turns it too.
    pub fn apply_impulse_at(&mut self, impulse: S::Vector, point: S::Vector) -> Result<(), Error> {
        self.arm_to(point).map(|arm| self.impulse(Push::Linear(impulse, arm)))
    }

    /// Changes its angular momentum at once.
    pub fn apply_angular_impulse(&mut self, impulse: S::Angular) {
        self.impulse(Push::Angular(impulse));
    }

    /// Pushes it all through the next step. This fails only if the arena is full.
    pub fn apply_force(&mut self, force: S::Vector) -> Result<(), Error> {
        self.force(Push::Linear(force, Vector::ZERO))
    }

    /// Pushes it all through the next step, at a point of the world.
    pub fn apply_force_at(&mut self, force: S::Vector, point: S::Vector) -> Result<(), Error> {
        self.force(Push::Linear(force, self.arm_to(point)?))
    }

    /// Turns it all through the next step. This fails only if the arena is full.
    pub fn apply_torque(&mut self, torque: S::Angular) -> Result<(), Error> {
        self.force(Push::Angular(torque))
    }

    fn arm_to(&self, point: S::Vector) -> Result<Vector<D>, Error> {
        let store = self.editor.store();
        let arm =
            vector_in("a point", point, Length::WORLD)? - store.centre(store.body(self.index));
        require(arm.is_within(Length::SPAN), "a point is too far from its body").map(|()| arm)
    }

    fn impulse(&mut self, push: Push<D, S>) {
        let Some([velocity, spin]) = self.response(push, SoftFloat::ONE) else { return };
        let store = self.editor.store();
        let body = store.body(self.index);
        let velocity =
            clamped_velocity(added(body.velocity, velocity), body.kind, store.body_settings(body));
        self.set_speeds(velocity, store.mass_properties(body).clamped_spin(added(body.spin, spin)));
    }

    fn force(&mut self, push: Push<D, S>) -> Result<(), Error> {
        let sub_step = SoftFloat::from_int(self.editor.store().scale.sub_step_rate()).recip();
        let Some([velocity, spin]) = self.response(push, sub_step) else { return Ok(()) };
        let (body, forces, arena) =
            (self.id(), self.editor.physics.forces, &mut *self.editor.arena);
        if arena[forces].last().is_none_or(|last| last.body != body) {
            forces.push(arena, AppliedForce { body, ..Default::default() })?;
        }
        if let Some(applied) = arena[forces].last_mut() {
            applied.velocity = added(applied.velocity, velocity).map(Speed::clamped);
            applied.spin = added(applied.spin, spin).map(Speed::clamped);
        }
        self.editor.wake(self.index);
        Ok(())
    }

    /// What a push does in so many seconds, or `None` if nothing.
    fn response(&self, push: Push<D, S>, seconds: SoftFloat) -> Option<Change<D>> {
        let store = self.editor.store();
        let (body, scale) = (store.body(self.index), store.scale);
        if body.kind != BodyKind::Dynamic {
            return None;
        }
        let properties = store.mass_properties(body);
        let per_mass = seconds / properties.mass;
        let (linear, moment) = match push {
            Push::Linear(push, arm) => {
                let push = push.to_components().map(SoftFloat::from_fp);
                let term = |i: usize, j: usize| {
                    arm[i % D].to_soft_float() * push[j % D]
                        - arm[j % D].to_soft_float() * push[i % D]
                };
                let moment = |axis| if D == 2 { term(0, 1) } else { term(axis + 1, axis + 2) };
                (
                    push,
                    if arm == Vector::ZERO { [SoftFloat::ZERO; D] } else { array::from_fn(moment) },
                )
            }
            Push::Angular(twist) => {
                ([SoftFloat::ZERO; D], twist.to_components().map(SoftFloat::from_fp))
            }
        };
        let speed = |momentum: SoftFloat| scale.speed_of((momentum * per_mass).to_length());
        let mut change = [linear.map(speed), [0; D]];
        if moment != [SoftFloat::ZERO; D] {
            let axes = properties.world_axes(body.pose.rotation);
            for (axis, spin) in change[1].iter_mut().enumerate().take(spin_axes(D)) {
                let about = if D == 2 {
                    Direction::axis(0)
                } else {
                    axes.rotate_direction(Direction::axis(axis))
                };
                let moment: SoftFloat =
                    (0..D).map(|it| moment[it] * about[it].to_soft_float()).sum();
                *spin = speed(moment * properties.inverse_gyration[axis]);
            }
        }
        (change != [[0; D]; 2]).then_some(change)
    }
}
