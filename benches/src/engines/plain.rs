//! The part of a scene's vocabulary that the peers are built from.

use crate::workload::Throw;
use anyhow::{Result, ensure};
use fp_math::{Fp, Quat, Vec3};
use fp_physics_core::Filter;
use fp_scenes::{
    BodyOptions, Dimensions, Form, JointKind, JointOptions, Motion, Scene, SceneBody, SceneJoint,
    SceneShape, ShapeOptions,
};

/// Refuses a scene that a peer would not be given whole.
pub fn check(scene: &Scene) -> Result<()> {
    let is_default =
        (scene.sub_steps, scene.continuous, scene.units_per_metre) == (4, true, Fp::ONE);
    ensure!(is_default, "peers take only the default sub_steps, continuous and units_per_metre");
    for (index, body) in scene.bodies.iter().enumerate() {
        let has_no_options = body.options == BodyOptions::default() && !body.bullet;
        ensure!(has_no_options, "body {index}: peers take no bullet or rarer key");
        ensure!(
            body.shapes.iter().all(|shape| is_plain(scene, shape)),
            "body {index}: peers take no segment, outline or sensor, and of a shape's rarer keys \
             only a filter's group and the rounding of a 2D box"
        );
    }
    for (index, joint) in scene.joints.iter().enumerate() {
        let mut options = JointOptions::default();
        (options.spring, options.swing_limit) = (joint.options.spring, joint.options.swing_limit);
        let is_upright = |&body: &usize| {
            scene
                .bodies
                .get(body)
                .is_some_and(|it| (it.angle, it.rotation) == (Fp::ZERO, Quat::IDENTITY))
        };
        ensure!(
            matches!(joint.kind, JointKind::Revolute | JointKind::Spherical)
                && joint.options == options
                && joint.bodies.iter().all(is_upright),
            "joint {index}: peers take only unbreakable hinges and spherical joints, between upright bodies"
        );
    }
    Ok(())
}

fn is_plain(scene: &Scene, shape: &SceneShape) -> bool {
    let mut options = ShapeOptions::default();
    options.filter = Filter::default().in_group(shape.options.filter.group());
    if scene.dimensions == Dimensions::Two && matches!(shape.form, Form::Box(_)) {
        options.rounded = shape.options.rounded;
    }
    let is_placed = !matches!(shape.form, Form::HeightField { .. }) || shape.offset == Vec3::ZERO;
    !matches!(shape.form, Form::Segment(_) | Form::Outline(_))
        && is_placed
        && !shape.sensor
        && shape.options == options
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

/// A peer's point, of two components or three.
pub fn point(components: &[f32]) -> Vec3 {
    Vec3::from_array(
        [0, 1, 2].map(|axis| components.get(axis).map_or(Fp::ZERO, |&it| Fp::from_f32(it))),
    )
}

/// A rotation as x, y, z and w, of length 1 to a float's precision.
pub fn quaternion(rotation: Quat) -> [f32; 4] {
    let parts = rotation.to_array().map(Fp::to_f32);
    let length = parts.iter().map(|it| it * it).sum::<f32>().sqrt();
    parts.map(|it| it / length)
}

/// A joint's motor speed and greatest torque; zeros if it has no motor.
pub fn motor(joint: &SceneJoint) -> [f32; 2] {
    joint.motor.map_or([0.0; 2], |it| [it.speed, it.max_force].map(Fp::to_f32))
}
