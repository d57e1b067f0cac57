//! Reading a joint.

use crate::{
    foundation::{BodyId, Direction, Error, JointId, Length, SoftFloat},
    geometry::{Components, Orientation},
    interface::{pose::Pose, space::Space, world::World},
    state::{
        JointKind, JointOf, MotorMode, OptionsOf, Store, UNBREAKABLE, clamped_offset, hinge_angle,
        slide_axis, swing,
    },
};
use core::fmt;
use fp_arena::AsView;
use fp_math::Fp;

impl<const D: usize, S: Space<D>, A: AsView> World<D, S, A> {
    /// A joint, unless the id is stale.
    pub fn joint(&self, id: JointId) -> Result<JointRef<'_, D, S>, Error> {
        Ok(JointRef::new(self.store(), self.physics.find_joint(self.view(), id)?))
    }

    /// Every joint, in order of id.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'_, D, S>> {
        let store = self.store();
        store.joints.ids().map(move |id| JointRef::new(store, id.index()))
    }

    /// How many joints there are.
    pub fn joint_count(&self) -> usize {
        self.view().get(self.physics.joints).len()
    }
}

/// A joint of a world, borrowed for reading.
#[derive(Clone, Copy)]
pub struct JointRef<'a, const D: usize, S: Space<D>> {
    store: Store<'a, D, S>,
    record: &'a JointOf<D, S>,
    options: &'a OptionsOf<D, S>,
    index: u32,
}

impl<'a, const D: usize, S: Space<D>> JointRef<'a, D, S> {
    pub(super) fn new(store: Store<'a, D, S>, index: u32) -> Self {
        let record = store.joint(index);
        Self { store, record, options: store.options(record), index }
    }

    /// Its id.
    pub fn id(&self) -> JointId {
        self.store.joint_id(self.index)
    }

    /// How it lets its bodies move.
    pub fn kind(&self) -> JointKind {
        self.options.kind
    }

    /// The bodies that it joins. A target joint has its one body twice.
    pub fn bodies(&self) -> [BodyId; 2] {
        self.record.bodies.map(|body| self.store.body_id(body))
    }

    /// Where its two anchors are in the world. A target joint's first is the target.
    pub fn anchors(&self) -> [S::Vector; 2] {
        self.store.joint_frames(self.record).map(|it| Components::from_vector(it.position))
    }

    /// Its frame within each body's own.
    pub fn local_frames(&self) -> [Pose<D, S>; 2] {
        self.record.frames.map(Pose)
    }

    /// How far the second body has turned about the axis. Revolute and wheel joints count whole
    /// turns; for the others it is in `-π..=π`.
    pub fn angle(&self) -> Fp {
        let rotations = self.store.joint_frames(self.record).map(|it| it.rotation);
        hinge_angle(rotations, self.record.angle).to_fp()
    }

    /// In 3D, how far the second body's axis leans from the first's. In 2D it is zero.
    pub fn swing(&self) -> Fp {
        let frames = self.store.joint_frames(self.record);
        let [a, b] = frames.map(|it| it.rotation.rotate_direction(Direction::axis(0)));
        if D == 2 { Fp::ZERO } else { swing(a, b).0.to_fp() }
    }

    /// How far a prismatic or a wheel joint has slid along its axis. For the others, the distance
    /// between the anchors.
    pub fn translation(&self) -> Fp {
        let [a, b] = self.store.joint_frames(self.record);
        let apart = clamped_offset(a.position, b.position);
        Length::to_fp(match self.kind() {
            kind @ (JointKind::Prismatic | JointKind::Wheel) => {
                apart.along(a.rotation.rotate_direction(Direction::axis(slide_axis(kind))))
            }
            _ => apart.length(),
        })
    }

    /// The force on the second body at its anchor, at the end of the last step. The first feels
    /// the opposite. It is zero while a body is disabled.
    pub fn reaction_force(&self) -> S::Vector {
        Components::from_components(
            (S::compiled().joint_load)(&self.store, self.index).force.map(SoftFloat::to_fp),
        )
    }

    /// The torque on the second body, beside that of the [force](Self::reaction_force).
    pub fn reaction_torque(&self) -> S::Angular {
        Components::from_components(
            (S::compiled().joint_load)(&self.store, self.index).torque.map(SoftFloat::to_fp),
        )
    }

    /// The motor's part of the reaction: a force along its axis, or a torque about it.
    pub fn motor_force(&self) -> Fp {
        (S::compiled().joint_load)(&self.store, self.index).motor.to_fp()
    }

    /// Its lower and upper limit.
    pub fn limits(&self) -> Option<[Fp; 2]> {
        self.options.has_limits.then_some(self.options.limits)
    }

    /// How far a spherical joint's axis may lean.
    pub fn swing_limit(&self) -> Option<Fp> {
        self.options.has_swing_limit.then_some(self.options.swing_limit)
    }

    /// Its spring's frequency and damping ratio.
    pub fn spring(&self) -> Option<(Fp, Fp)> {
        self.options.has_spring().then_some((self.options.hertz, self.options.damping_ratio))
    }

    /// Where its spring rests, or the length of a rod.
    pub fn rest(&self) -> Fp {
        self.options.rest
    }

    /// Its motor's speed, or its servo's top speed.
    pub fn motor_speed(&self) -> Option<Fp> {
        self.options.has_motor().then_some(self.options.motor_speed)
    }

    /// Where its servo goes.
    pub fn servo_target(&self) -> Option<Fp> {
        (self.options.motor == MotorMode::Servo).then_some(self.options.servo_target)
    }

    /// The greatest force of its motor or servo, or of a target joint.
    pub fn max_force(&self) -> Fp {
        self.options.max_force
    }

    /// The force past which it breaks.
    pub fn breaking_force(&self) -> Option<Fp> {
        Some(self.options.breaking[0]).filter(|&it| it != UNBREAKABLE)
    }

    /// The torque past which it breaks.
    pub fn breaking_torque(&self) -> Option<Fp> {
        Some(self.options.breaking[1]).filter(|&it| it != UNBREAKABLE)
    }

    /// Whether it lets its two bodies collide with each other.
    pub fn collide_connected(&self) -> bool {
        self.options.collide_connected
    }

    /// The game's own number.
    pub fn user_data(&self) -> u64 {
        self.record.user_data
    }
}

impl<const D: usize, S: Space<D>> fmt::Debug for JointRef<'_, D, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Joint")
            .field("id", &self.id())
            .field("kind", &self.kind())
            .field("bodies", &self.bodies())
            .field("anchors", &self.anchors())
            .finish_non_exhaustive()
    }
}
