//! Joints.

use super::{FpAngularN, FpVecN, edit, edit_joint, engine::Joint, read};
use crate::{
    boundary::{Capacity, Count, FpStatus, Growable, In, Out, Result, Size, guard},
    math::FpOptional,
    physics::common::{FpBodyId, FpJointId, FpJointKind},
    state::FpArena,
};
use fp_math::Fp;

/// Describes a joint. Anchors and axes are in the world's frame, with the bodies where they are
/// when it is added, and angles and translations count from that pose.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpJointDefN {
    size: u32,
    /// The default is revolute.
    kind: FpJointKind,
    /// The first body; for a wheel, the chassis.
    body_a: FpBodyId,
    /// The second body. A target joint has none.
    body_b: FpBodyId,
    /// Where it holds the bodies, or for a distance joint or a rope the first.
    anchor: FpVecN,
    /// Where a distance joint or a rope holds the second body.
    anchor_b: FpVecN,
    /// In 3D, what it turns or twists about. If it is zero, z.
    axis: FpVecN,
    /// What a prismatic joint or a wheel slides along.
    slide: FpVecN,
    /// The least angle, translation or length. Set both limits or neither.
    low: FpOptional,
    /// The greatest.
    high: FpOptional,
    /// How far a spherical joint's axis may lean, from 0 to pi.
    swing_limit: FpOptional,
    /// The frequency of its spring, up to 1,000.
    hertz: FpOptional,
    /// Of a spring whose `hertz` is set. At 1 it does not overshoot.
    damping_ratio: Fp,
    /// Where its spring rests, or the length of a rod or a rope. If it is unset, where it starts.
    rest: FpOptional,
    /// Gives it a motor that keeps up this speed.
    motor_speed: FpOptional,
    /// The greatest force or torque of its motor, or of a target joint. The default is 0, with which
    /// they do nothing.
    max_force: Fp,
    /// It breaks when the force on it passes this.
    breaking_force: FpOptional,
    /// It breaks when the torque on it passes this.
    breaking_torque: FpOptional,
    /// A number for the game's own use.
    user_data: u64,
    /// Whether its two bodies collide with each other, which by default they do not.
    collide_connected: bool,
}

impl Growable for FpJointDefN {}

impl FpJointDefN {
    fn to_joint(self) -> Result<Joint> {
        let Self { anchor, anchor_b, slide, max_force, .. } = self;
        let (a, b) = (self.body_a.into(), self.body_b.into());
        let mut joint = match self.kind {
            FpJointKind::Revolute => Joint::revolute(a, b, anchor),
            FpJointKind::Prismatic => Joint::prismatic(a, b, anchor, slide),
            FpJointKind::Distance => Joint::distance(a, b, [anchor, anchor_b]),
            FpJointKind::Rope => {
                let length = self.rest.get().unwrap_or_else(|| anchor.distance(anchor_b));
                Joint::rope(a, b, [anchor, anchor_b], length)
            }
            FpJointKind::Weld => Joint::weld(a, b, anchor),
            FpJointKind::Wheel => Joint::wheel(a, b, anchor, slide),
            FpJointKind::Target => Joint::target(a, anchor, max_force),
            FpJointKind::Spherical => Joint::spherical(a, b, anchor),
            FpJointKind::Ignore => Joint::ignore(a, b),
            kind => return Err(kind.unknown()),
        };
        if self.axis != FpVecN::ZERO {
            joint = joint.axis(self.axis);
        }
        if let Some([low, high]) = limits(self.low, self.high)? {
            joint = joint.limits(low, high);
        }
        if self.kind != FpJointKind::Rope {
            joint = self.rest.apply(joint, Joint::rest);
        }
        joint = self.swing_limit.apply(joint, Joint::swing_limit);
        joint = self.hertz.apply(joint, |joint, hertz| joint.spring(hertz, self.damping_ratio));
        joint = self.motor_speed.apply(joint, |joint, speed| joint.motor(speed, max_force));
        joint = self.breaking_force.apply(joint, Joint::breaking_force);
        joint = self.breaking_torque.apply(joint, Joint::breaking_torque);
        if self.collide_connected {
            joint = joint.collide_connected(true);
        }
        Ok(joint.user_data(self.user_data))
    }
}

fn limits(low: FpOptional, high: FpOptional) -> Result<Option<[Fp; 2]>> {
    let (low, high) = (low.get(), high.get());
    ensure!(low.is_some() == high.is_some(), Invalid, "a joint has both limits or neither");
    Ok(low.zip(high).map(Into::into))
}

/// A joint at one tick.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpJointInfoN {
    /// The first body.
    body_a: FpBodyId,
    /// The second body.
    body_b: FpBodyId,
    /// Where it holds the first, in the world.
    anchor_a: FpVecN,
    /// Where it holds the second.
    anchor_b: FpVecN,
    /// How far the second body has turned about the axis.
    angle: Fp,
    /// How far it has slid, or else the distance between the anchors.
    translation: Fp,
    /// On the second body, at the end of the last step.
    force: FpVecN,
    /// On the second body, beside that of the force.
    torque: FpAngularN,
    /// The game's own number.
    user_data: u64,
}

impl Growable for FpJointInfoN {}

/// Fills in the defaults.
#[unsafe(export_name = symbol!("joint_def_init"))]
extern "C" fn fpN_joint_def_init(def: Out<FpJointDefN>, size: Size) -> FpStatus {
    def.init(size)
}

/// Adds a joint, and wakes its bodies.
#[unsafe(export_name = symbol!("add_joint"))]
extern "C" fn fpN_add_joint(
    arena: FpArena,
    def: In<FpJointDefN>,
    joint: Out<FpJointId>,
) -> FpStatus {
    guard(|| {
        let described = def.def("def")?.to_joint()?;
        joint.fill("joint", || edit(arena, |mut world| Ok(world.add_joint(described)?.into())))
    })
}

/// The ids of all joints, in order.
#[unsafe(export_name = symbol!("get_joints"))]
extern "C" fn fpN_get_joints(
    arena: FpArena,
    joints: Out<FpJointId>,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let joints = joints.list("joints", capacity, count)?;
        read(arena, |world| joints.fill(world.joints().map(|joint| joint.id().into())))
    })
}

/// Removes a joint, and wakes its bodies.
#[unsafe(export_name = symbol!("joint_remove"))]
extern "C" fn fpN_joint_remove(arena: FpArena, joint: FpJointId) -> FpStatus {
    guard(|| edit(arena, |mut world| Ok(world.remove_joint(joint.into())?)))
}

/// Whether the id names a joint. One that has broken is gone.
#[unsafe(export_name = symbol!("joint_exists"))]
extern "C" fn fpN_joint_exists(arena: FpArena, joint: FpJointId, exists: Out<bool>) -> FpStatus {
    guard(|| exists.fill("exists", || read(arena, |world| Ok(world.joint(joint.into()).is_ok()))))
}

/// Reads a joint.
#[unsafe(export_name = symbol!("joint_get_info"))]
extern "C" fn fpN_joint_get_info(
    arena: FpArena,
    joint: FpJointId,
    info: Out<FpJointInfoN>,
    size: Size,
) -> FpStatus {
    guard(|| {
        read(arena, |world| {
            let joint = world.joint(joint.into())?;
            let [body_a, body_b] = joint.bodies().map(FpBodyId::from);
            let [anchor_a, anchor_b] = joint.anchors();
            let found = FpJointInfoN {
                body_a,
                body_b,
                anchor_a,
                anchor_b,
                angle: joint.angle(),
                translation: joint.translation(),
                force: joint.reaction_force(),
                torque: joint.reaction_torque(),
                user_data: joint.user_data(),
            };
            info.fill_sized("info", size, || Ok(found))
        })
    })
}

/// Sets a joint's limits, or if both are unset removes them.
#[unsafe(export_name = symbol!("joint_set_limits"))]
extern "C" fn fpN_joint_set_limits(
    arena: FpArena,
    joint: FpJointId,
    low: FpOptional,
    high: FpOptional,
) -> FpStatus {
    guard(|| {
        edit(arena, |mut world| {
            Ok(world.joint_mut(joint.into())?.set_limits(limits(low, high)?)?)
        })
    })
}

/// Sets a joint's spring, or with a frequency of zero removes it.
#[unsafe(export_name = symbol!("joint_set_spring"))]
extern "C" fn fpN_joint_set_spring(
    arena: FpArena,
    joint: FpJointId,
    hertz: Fp,
    damping_ratio: Fp,
) -> FpStatus {
    edit_joint(arena, joint, |joint| joint.set_spring(hertz, damping_ratio))
}

/// Sets where a joint's spring rests, or the length of a rod.
#[unsafe(export_name = symbol!("joint_set_rest"))]
extern "C" fn fpN_joint_set_rest(arena: FpArena, joint: FpJointId, position: Fp) -> FpStatus {
    edit_joint(arena, joint, |joint| joint.set_rest(position))
}

/// Gives a joint a motor that keeps up a speed. At a speed of zero it is friction.
#[unsafe(export_name = symbol!("joint_set_motor"))]
extern "C" fn fpN_joint_set_motor(
    arena: FpArena,
    joint: FpJointId,
    speed: Fp,
    max_force: Fp,
) -> FpStatus {
    edit_joint(arena, joint, |joint| joint.set_motor(speed, max_force))
}

/// Gives a joint a motor that goes to an angle, a translation or a length, and holds it.
#[unsafe(export_name = symbol!("joint_set_servo"))]
extern "C" fn fpN_joint_set_servo(
    arena: FpArena,
    joint: FpJointId,
    target: Fp,
    max_speed: Fp,
    max_force: Fp,
) -> FpStatus {
    edit_joint(arena, joint, |joint| joint.set_servo(target, max_speed, max_force))
}

/// Takes away a joint's motor or servo.
#[unsafe(export_name = symbol!("joint_remove_motor"))]
extern "C" fn fpN_joint_remove_motor(arena: FpArena, joint: FpJointId) -> FpStatus {
    edit_joint(arena, joint, |joint| joint.remove_motor())
}

/// Sets the point of the world that a target joint pulls toward.
#[unsafe(export_name = symbol!("joint_set_target"))]
extern "C" fn fpN_joint_set_target(arena: FpArena, joint: FpJointId, point: FpVecN) -> FpStatus {
    edit_joint(arena, joint, |joint| joint.set_target(point))
}
