//! Ragdolls of ten bodies and nine joints, dropped on each other in fives.

use super::{add, flatten, point, wakeful};
use fp_math::{Fp, Rng, Vec3, fp, vec3};
use fp_physics_core::Filter;
use fp_scenes::{Dimensions, Form, JointKind, Motion, Motor, Scene, SceneJoint};

pub(super) fn scene(dimensions: Dimensions, count: i32) -> Scene {
    let mut scene = wakeful(dimensions);
    add(&mut scene, Motion::Static, vec3!(0, -1, 0), Form::Box(vec3!(80, 1, 80)));
    add_heaps(&mut scene, count, Vec3::ZERO);
    scene
}

/// 100 of a person's weight, thrown on a scene's ground. Every joint has limits, friction and a spring.
pub(super) fn sprung(mut scene: Scene) -> Scene {
    let (first, dimensions) = (scene.bodies.len(), scene.dimensions);
    add_heaps(&mut scene, 100, vec3!(0, 2, 0));
    for (body, index) in scene.bodies[first..].iter_mut().zip(0..) {
        let doll = index / 10;
        body.velocity = flatten(dimensions, point(doll % 3 - 1, 0, doll % 4 - 2));
        body.shapes[0].density = if dimensions == Dimensions::Two { fp!(100) } else { fp!(1000) };
        body.shapes[0].options.filter = Filter::default().in_group(-1 - doll);
    }
    for joint in &mut scene.joints {
        (joint.limits, joint.motor) =
            (Some([fp!(-0.6), fp!(0.6)]), Some(Motor::new(Fp::ZERO, Fp::ONE)));
        joint.options.spring = Some([fp!(1), fp!(0.7)]);
        if joint.kind == JointKind::Spherical {
            (joint.axis, joint.options.swing_limit) = (Vec3::Y, Some(Fp::ONE));
        }
    }
    scene
}

fn add_heaps(scene: &mut Scene, count: i32, origin: Vec3) {
    let (dimensions, mut rng) = (scene.dimensions, Rng::new(1));
    for index in 0..count {
        let (column, storey) = (index / 5, index % 5);
        let place = match dimensions {
            Dimensions::Two => point(4 * column - 38, 2 * storey, 0),
            Dimensions::Three => point(column % 5 * 4 - 8, 2 * storey, column / 5 * 4 - 6),
        };
        let nudge = vec3!(0.2, 0, 0.2).map(|reach| reach * rng.range(-Fp::ONE..Fp::ONE));
        add_ragdoll(scene, origin + place + nudge + vec3!(0, 0.1, 0));
    }
}

/// Knees and elbows are hinges with limits. So is the rest in 2D; in 3D it is spherical and free.
fn add_ragdoll(scene: &mut Scene, feet: Vec3) {
    let dimensions = scene.dimensions;
    let capsule = |half_height, radius| Form::Capsule { half_height, radius };
    let torso = add(scene, Motion::Dynamic, feet + vec3!(0, 1.2, 0), capsule(fp!(0.15), fp!(0.15)));
    let mut attach = |parent, anchor: Vec3, reach: Fp, form, is_hinge| {
        let part = add(scene, Motion::Dynamic, feet + anchor + Vec3::Y * reach, form);
        let is_hinge = is_hinge || dimensions == Dimensions::Two;
        let kind = if is_hinge { JointKind::Revolute } else { JointKind::Spherical };
        let mut joint = SceneJoint::new(kind, [parent, part], flatten(dimensions, feet + anchor));
        joint.limits = is_hinge.then_some([fp!(-1), fp!(1)]);
        scene.joints.push(joint);
        part
    };
    attach(torso, vec3!(0, 1.5, 0), fp!(0.14), Form::Ball(fp!(0.14)), false);
    let arm = (vec3!(0.28, 1.45, 0), fp!(0.16), capsule(fp!(0.1), fp!(0.06)));
    let leg = (vec3!(0.1, 0.88, 0), fp!(0.22), capsule(fp!(0.14), fp!(0.08)));
    for (root, half_length, form) in [arm, leg] {
        for side in [-1, 1] {
            let root = root * point(side, 1, 1);
            let upper = attach(torso, root, -half_length, form.clone(), false);
            attach(upper, root - Vec3::Y * (half_length * 2), -half_length, form.clone(), true);
        }
    }
}
