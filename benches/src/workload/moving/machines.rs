//! Heaps that something keeps stirring, and a net.

use crate::workload::{add, flatten, point, wakeful};
use fp_math::{Fp, Quat, Vec3, fp, vec3};
use fp_physics_core::Filter;
use fp_scenes::{Dimensions, Form, JointKind, Motion, Motor, Scene, SceneJoint, SceneShape};

/// Adds a block of bodies around `centre`, with so many along each axis.
fn add_block(scene: &mut Scene, centre: Vec3, [x, y, z]: [i32; 3], pitch: Fp, forms: &[Form]) {
    for (index, form) in (0..x * y * z).zip(forms.iter().cycle()) {
        let place = point(index % x, index / x % y, index / x / y) * 2 - point(x - 1, y - 1, z - 1);
        add(scene, Motion::Dynamic, centre + place * (pitch / 2), form.clone());
    }
}

fn cube(half: Fp) -> Form {
    Form::Box(Vec3::splat(half))
}

/// 1,000 boxes in a kinematic drum of 24 staves, four of which stand in as baffles.
pub(super) fn drum(dimensions: Dimensions) -> Scene {
    let mut scene = wakeful(dimensions);
    let stave = |index: i32| {
        let turn = Quat::from_rotation_z(Fp::PI * index / 12);
        let inner = if index % 6 == 0 { fp!(6) } else { fp!(7.5) };
        let corners = (0..4 * (dimensions as i32 - 1)).map(|it| {
            let side = |bit: i32| if it >> bit & 1 == 0 { -1 } else { 1 };
            let x = if side(0) < 0 { inner } else { fp!(8.5) };
            flatten(dimensions, turn * Vec3::new(x, fp!(1.1) * side(1), fp!(3) * side(2)))
        });
        SceneShape::new(Form::Convex(corners.collect()))
    };
    let drum = add(&mut scene, Motion::Kinematic, Vec3::ZERO, cube(Fp::ONE));
    scene.bodies[drum].shapes = (0..24).map(stave).collect();
    scene.bodies[drum].angular_velocity = vec3!(0, 0, 0.5);
    match dimensions {
        Dimensions::Two => {
            add_block(&mut scene, Vec3::ZERO, [40, 25, 1], fp!(0.25), &[cube(fp!(0.11))])
        }
        Dimensions::Three => {
            for side in [-1, 1] {
                add(
                    &mut scene,
                    Motion::Static,
                    vec3!(0, 0, 3.5) * side,
                    Form::Box(vec3!(9, 9, 0.5)),
                );
            }
            add_block(&mut scene, Vec3::ZERO, [10; 3], fp!(0.55), &[cube(fp!(0.22))]);
        }
    }
    scene
}

/// 1,000 balls, boxes and capsules in a round chain, swept by a paddle on a motor.
pub(super) fn paddle() -> Scene {
    let mut scene = wakeful(Dimensions::Two);
    let rim = (0..120).map(|it| Quat::from_rotation_z(Fp::PI * it / 60) * vec3!(16, 0, 0));
    let bowl = add(&mut scene, Motion::Static, Vec3::ZERO, Form::ClosedChain(rim.collect()));
    let hub = vec3!(0, -8, 0);
    let paddle = add(&mut scene, Motion::Dynamic, hub, Form::Box(vec3!(0.3, 7, 0)));
    scene.bodies[paddle].shapes[0].density = fp!(10);
    let mut axle = SceneJoint::new(JointKind::Revolute, [bowl, paddle], hub);
    axle.motor = Some(Motor::new(fp!(2), fp!(100_000_000)));
    scene.joints.push(axle);
    let capsule = Form::Capsule { half_height: fp!(0.1), radius: fp!(0.14) };
    let forms = [Form::Ball(fp!(0.22)), cube(fp!(0.2)), capsule];
    add_block(&mut scene, vec3!(0, 6, 0), [40, 25, 1], fp!(0.5), &forms);
    scene
}

/// A heavy box at 40 m/s into a block of 1,000, without gravity.
pub(super) fn smash(dimensions: Dimensions) -> Scene {
    let mut scene = wakeful(dimensions);
    scene.gravity = Vec3::ZERO;
    let (counts, half) = match dimensions {
        Dimensions::Two => ([40, 25, 1], fp!(2)),
        Dimensions::Three => ([10; 3], fp!(1)),
    };
    let ram = add(&mut scene, Motion::Dynamic, vec3!(-24, 0.1, 0.1), cube(half));
    scene.bodies[ram].velocity = vec3!(40, 0, 0);
    scene.bodies[ram].shapes[0].density = fp!(8);
    add_block(&mut scene, Vec3::ZERO, counts, fp!(0.5), &[cube(fp!(0.25))]);
    scene
}

/// 32 by 32 hinged balls, which hang from the middle of their top row.
pub(super) fn net() -> Scene {
    const SIDE: i32 = 32;
    let mut scene = wakeful(Dimensions::Two);
    for (row, column) in (0..SIDE * SIDE).map(|it| (it / SIDE, it % SIDE)) {
        let is_held = row == 0 && (13..19).contains(&column);
        let motion = if is_held { Motion::Static } else { Motion::Dynamic };
        let place = point(column, SIDE - row, 0);
        let knot = add(&mut scene, motion, place, Form::Ball(fp!(0.4)));
        scene.bodies[knot].shapes[0].options.filter = Filter::default().in_group(-1);
        for (is_joined, back, offset) in
            [(column > 0, 1, vec3!(-0.5, 0, 0)), (row > 0, SIDE as usize, vec3!(0, 0.5, 0))]
        {
            if is_joined && !(is_held && scene.bodies[knot - back].motion == Motion::Static) {
                let bodies = [knot - back, knot];
                scene.joints.push(SceneJoint::new(JointKind::Revolute, bodies, place + offset));
            }
        }
    }
    scene
}
