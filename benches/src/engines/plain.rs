//! The part of a scene's vocabulary that the peers are built from.

use crate::workload::Throw;
use anyhow::{Result, ensure};
use fp_math::{Fp, Quat, Vec3};
use fp_scenes::{Form, JointKind, Motion, Scene, SceneBody, SceneJoint};

/// Refuses a scene that a peer would not be given whole.
pub fn check(scene: &Scene) -> Result<()> {
    for (index, body) in scene.bodies.iter().enumerate() {
        let has_plain_shapes = body.shapes.iter().all(|shape| {
            matches!(shape.form, Form::Ball(_) | Form::Box(_) | Form::Capsule { .. })
                && (shape.offset, shape.sensor) == (Vec3::ZERO, false)
        });
        let is_upright = (body.angle, body.rotation, body.angular_velocity)
            == (Fp::ZERO, Quat::IDENTITY, Vec3::ZERO);
        let has_no_options = body.motion != Motion::Kinematic
            && (body.linear_damping, body.angular_damping, body.bullet)
                == (Fp::ZERO, Fp::ZERO, false);
        ensure!(
            has_plain_shapes && is_upright && has_no_options,
            "body {index}: peers take only upright balls, boxes and capsules with no options"
        );
    }
    for (index, joint) in scene.joints.iter().enumerate() {
        let is_hinge = (joint.kind, joint.axis) == (JointKind::Revolute, Vec3::Z);
        let is_free_ball = (joint.kind, joint.limits) == (JointKind::Spherical, None);
        ensure!(
            (is_hinge || is_free_ball) && joint.motor.is_none(),
            "joint {index}: peers take only hinges about z and spherical joints, with no motor"
        );
    }
    Ok(())
}

/// A thrown ball as a body of a scene.
pub fn ball(throw: Throw) -> SceneBody {
    let mut body = SceneBody::new(Motion::Dynamic, throw.position, Form::Ball(Throw::RADIUS));
    body.velocity = throw.velocity;
    body
}

/// Where a joint holds each of its bodies, which are upright, in that body's frame.
pub fn local_anchors(scene: &Scene, joint: &SceneJoint) -> [Vec3; 2] {
    [0, 1].map(|side| joint.anchors[side] - scene.bodies[joint.bodies[side]].position)
}
