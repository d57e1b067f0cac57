//! Changing a joint.

use super::{builder::Joint, create::checked_frames, read::JointRef};
use crate::{
    foundation::{Direction, Error, JointId, Length},
    geometry::{Orientation, PlacementOf, length_in, vector_in},
    interface::{pose::Pose, space::Space, world::World},
    state::{Editor, JointKind, MotorMode, OptionsOf, UNBREAKABLE},
};
use core::{
    borrow::{Borrow, BorrowMut},
    fmt,
};
use fp_arena::{Arena, State};
use fp_math::Fp;

impl<const D: usize, S: Space<D>, A: BorrowMut<Arena>> World<D, S, A> {
    /// Adds a joint, and wakes its bodies.
    pub fn add_joint(&mut self, joint: impl Borrow<Joint<D, S>>) -> Result<JointId, Error> {
        (S::compiled().add_joint)(&mut self.editor(), joint.borrow())
    }

    /// Removes a joint, and wakes its bodies.
    pub fn remove_joint(&mut self, id: JointId) -> Result<(), Error> {
        let index = self.physics.find_joint(self.arena().view(), id)?;
        (S::compiled().remove_joint)(&mut self.editor(), index);
        Ok(())
    }

    /// A joint to change, unless the id is stale.
    pub fn joint_mut(&mut self, id: JointId) -> Result<JointMut<'_, D, S>, Error> {
        let index = self.physics.find_joint(self.arena().view(), id)?;
        Ok(JointMut { editor: self.editor(), index })
    }
}

/// A joint of a world, borrowed for changing. A change wakes its bodies; setting what it has
/// already does not.
///
/// The meanings and ranges are those of [`Joint`]'s methods.
pub struct JointMut<'a, const D: usize, S: Space<D>> {
    editor: Editor<'a, D, S>,
    index: u32,
}

impl<const D: usize, S: Space<D>> JointMut<'_, D, S> {
    /// Borrows it for reading.
    pub fn as_ref(&self) -> JointRef<'_, D, S> {
        JointRef::new(self.editor.store(), self.index)
    }

    fn wake(&mut self) {
        let bodies = self.editor.joint(self.index).bodies;
        bodies.into_iter().for_each(|body| self.editor.wake_if_dynamic(body));
    }

    fn tune(&mut self, change: impl FnOnce(&mut OptionsOf<D, S>)) -> Result<(), Error> {
        let mut options = *self.editor.store().options(self.editor.joint(self.index));
        change(&mut options);
        (S::compiled().set_joint_options)(&mut self.editor, self.index, options)
    }

    /// Sets its lower and upper limit, or with `None` removes them.
    pub fn set_limits(&mut self, limits: Option<[Fp; 2]>) -> Result<(), Error> {
        self.tune(|it| it.set_limits(limits))
    }

    /// Sets how far a spherical joint's axis may lean, or with `None` frees it.
    pub fn set_swing_limit(&mut self, angle: Option<Fp>) -> Result<(), Error> {
        self.tune(|it| it.set_swing_limit(angle))
    }

    /// Sets its spring, or with a frequency of zero removes it.
    pub fn set_spring(&mut self, hertz: Fp, damping_ratio: Fp) -> Result<(), Error> {
        self.tune(|it| (it.hertz, it.damping_ratio) = (hertz, damping_ratio))
    }

    /// Sets where its spring rests, or the length of a rod.
    pub fn set_rest(&mut self, position: Fp) -> Result<(), Error> {
        self.tune(|it| it.rest = position)
    }

    /// In 3D, sets the rotation at which the spring of a spherical joint or a weld rests.
    pub fn set_rest_rotation(&mut self, rotation: S::Rotation) -> Result<(), Error> {
        self.as_ref().kind().must_be(Joint::<D, S>::WITH_REST_ROTATION, "rest rotation")?;
        self.tune(|it| it.aim = Orientation::from_public(rotation).unwrap_or(Orientation::IDENTITY))
    }

    /// Gives it a motor that keeps up a speed.
    pub fn set_motor(&mut self, speed: Fp, max_force: Fp) -> Result<(), Error> {
        self.tune(|it| it.set_motor(MotorMode::Speed, Fp::ZERO, speed, max_force))
    }

    /// Gives it a motor that goes to a position.
    pub fn set_servo(&mut self, target: Fp, max_speed: Fp, max_force: Fp) -> Result<(), Error> {
        self.tune(|it| it.set_motor(MotorMode::Servo, target, max_speed, max_force))
    }

    /// Takes away its motor or servo, if it has one.
    pub fn remove_motor(&mut self) -> Result<(), Error> {
        self.tune(|it| {
            if it.has_motor() {
                it.set_motor(MotorMode::Off, Fp::ZERO, Fp::ZERO, Fp::ZERO);
            }
        })
    }

    /// Sets the greatest force of its motor or servo, or of a target joint.
    pub fn set_max_force(&mut self, max_force: Fp) -> Result<(), Error> {
        if self.as_ref().motor_speed().is_none() {
            self.as_ref().kind().must_be(&[JointKind::Target], "greatest force without a motor")?;
        }
        self.tune(|it| it.max_force = max_force)
    }

    /// In 3D, turns a wheel's axle about its suspension, to an angle within ±4 radians.
    pub fn set_steering(&mut self, angle: Fp) -> Result<(), Error> {
        let kinds: &[_] = if D == 3 { &[JointKind::Wheel] } else { &[] };
        self.as_ref().kind().must_be(kinds, "steering")?;
        let angle = length_in("the steering angle", angle, Length::ONE * 4)?;
        self.tune(|it| it.aim = Orientation::from_turn(Direction::UP * angle))
    }

    /// Sets the point of the world that a target joint pulls toward.
    pub fn set_target(&mut self, point: S::Vector) -> Result<(), Error> {
        self.as_ref().kind().must_be(&[JointKind::Target], "target")?;
        let mut frames = self.editor.joint(self.index).frames;
        frames[0].position = vector_in("a target", point, Length::WORLD)?;
        self.set_frames(frames);
        Ok(())
    }

    /// Sets its frame within each body's own.
    pub fn set_local_frames(&mut self, frames: [Pose<D, S>; 2]) -> Result<(), Error> {
        self.set_frames(checked_frames(self.as_ref().kind(), frames)?);
        for body in self.editor.joint(self.index).bodies {
            (S::compiled().update_inertia)(&mut self.editor, body);
        }
        Ok(())
    }

    fn set_frames(&mut self, frames: [PlacementOf<D, S>; 2]) {
        if frames != core::mem::replace(&mut self.editor.joint_mut(self.index).frames, frames) {
            self.wake();
        }
    }

    /// Sets the force past which it breaks, or with `None` lets it bear any.
    pub fn set_breaking_force(&mut self, force: Option<Fp>) -> Result<(), Error> {
        self.tune(|it| it.breaking[0] = force.unwrap_or(UNBREAKABLE))
    }

    /// Sets the torque past which it breaks, or with `None` lets it bear any.
    pub fn set_breaking_torque(&mut self, torque: Option<Fp>) -> Result<(), Error> {
        self.tune(|it| it.breaking[1] = torque.unwrap_or(UNBREAKABLE))
    }

    /// Sets whether its two bodies collide with each other.
    pub fn set_collide_connected(&mut self, collide: bool) -> Result<(), Error> {
        self.tune(|it| it.collide_connected = collide)
    }

    /// Sets the game's own number.
    pub fn set_user_data(&mut self, user_data: u64) {
        self.editor.joint_mut(self.index).user_data = user_data;
    }
}

impl<const D: usize, S: Space<D>> fmt::Debug for JointMut<'_, D, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_ref().fmt(f)
    }
}

pub(crate) fn set_joint_options<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    index: u32,
    new: OptionsOf<D, S>,
) -> Result<(), Error> {
    let (store, mut joint) = (editor.store(), *editor.joint(index));
    let old = *store.options(&joint);
    if new == old {
        return Ok(());
    }
    new.check(store.scale.speed_limit())?;
    let shared = editor.physics.joint_options;
    joint.options = shared.replace(editor.arena, joint.options, new)?;
    if new.parts() != old.parts() {
        joint.impulses = State::ZERO;
    }
    *editor.joint_mut(index) = joint;
    if new.collide_connected != old.collide_connected {
        editor.refilter_pairs(joint.bodies);
    }
    joint.bodies.into_iter().for_each(|body| editor.wake_if_dynamic(body));
    Ok(())
}
