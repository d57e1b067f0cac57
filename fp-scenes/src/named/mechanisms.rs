//! Jointed bodies.

use super::{UNIT_BOX, point};
use crate::{Dimensions, Form, JointKind, Motion, Motor, Scene, SceneJoint};
use fp_math::{Fp, Vec3, fp, vec3};

const GROUND: usize = 0;

impl Scene {
    /// Joins the latest body to an earlier one.
    fn join(&mut self, kind: JointKind, earlier: usize, anchor: Vec3) -> &mut SceneJoint {
        let index = self.joints.len();
        self.joints.push(SceneJoint::new(kind, [earlier, self.bodies.len() - 1], anchor));
        &mut self.joints[index]
    }
}

/// A 10 cm ball on a 2 m arm, let go at 0.1 rad.
pub(super) fn pendulum(dimensions: Dimensions) -> Scene {
    let mut scene = Scene::with_ground(dimensions, fp!(5));
    let (pivot, (sin, cos)) = (vec3!(0, 5, 0), fp!(0.1).sin_cos());
    let arm = Vec3::new(sin, -cos, Fp::ZERO) * fp!(2);
    scene.add(Motion::Dynamic, pivot + arm, Form::Ball(fp!(0.05))).call("bob");
    scene.join(JointKind::Revolute, GROUND, pivot);
    Scene { sleep: false, ..scene }
}

/// One of each joint, with limits and motors, and a chain that swings into a box.
pub(super) fn joints(dimensions: Dimensions) -> Scene {
    let mut scene = Scene::with_ground(dimensions, fp!(50));
    let plank = Form::Box(vec3!(0.5, 0.1, 0.1));

    let link = if scene.is_flat() { JointKind::Revolute } else { JointKind::Spherical };
    for index in 0..6 {
        let (anchor, earlier) = (point(index, 7, 0), scene.bodies.len() - 1);
        scene.add(Motion::Dynamic, anchor + vec3!(0.5, 0, 0), plank.clone());
        scene.join(link, earlier, anchor);
    }
    scene.add(Motion::Dynamic, vec3!(0, 0.75, 0.2), Form::Box(Vec3::splat(fp!(0.75))));

    scene.add(Motion::Dynamic, vec3!(10.5, 3, 0), plank.clone()).call("flipper");
    let hinge = scene.join(JointKind::Revolute, GROUND, vec3!(10, 3, 0));
    hinge.limits = Some([fp!(-0.5), fp!(1)]);
    hinge.motor = Some(Motor::new(fp!(2), fp!(20)));

    scene.add(Motion::Dynamic, vec3!(14, 1, 0), UNIT_BOX).call("piston");
    let slide = scene.join(JointKind::Prismatic, GROUND, vec3!(14, 1, 0));
    (slide.axis, slide.limits) = (Vec3::Y, Some([Fp::ZERO, fp!(2)]));
    slide.motor = Some(Motor::new(fp!(1.5), fp!(100)));

    scene.add(Motion::Dynamic, vec3!(18.5, 3, 0), plank).call("shelf");
    scene.join(JointKind::Weld, GROUND, vec3!(18, 3, 0));

    scene.add(Motion::Dynamic, vec3!(26, 5, 0), Form::Ball(fp!(0.3))).call("weight");
    scene.join(JointKind::Distance, GROUND, vec3!(23, 5, 0)).anchors[1] = vec3!(26, 5, 0);
    scene
}
