//! Spherical joints.

use super::*;

fn socket(a: BodyId, b: BodyId) -> Joint {
    Joint::spherical(a, b, Vec3::Y).axis(-Vec3::Y)
}

#[test]
fn a_conical_pendulum_keeps_its_height() {
    let mut world = heavy();
    // At 3-4-5 the rate is √(g / 4).
    let rate = 2.5f64.sqrt();
    let bob = weighing(Shape::ball(fp!(0.05)), vec3!(3, -4, 0), 1.0)
        .velocity(point(0.0, 0.0, -3.0 * rate))
        .angular_velocity(point(0.0, rate, 0.0));
    let [ground, bob] = [Body::fixed(), bob].map(|it| world.add_body(it).unwrap());
    let joint = world.add_joint(Joint::spherical(ground, bob, Vec3::ZERO)).unwrap();
    for _ in 0..240 {
        world.step();
        assert_near(world.position(bob).y, -4.0, 0.02);
    }
    assert_near(float(world.joint(joint).unwrap().reaction_force().length()), 12.5, 0.1);
}

#[test]
fn a_cone_holds_in_every_direction() {
    for (limit, heading) in [(0.1, 0.0f64), (0.6, 1.0), (1.4, 2.5), (2.5, 4.0)] {
        let (mut world, body, joint) =
            rig(weightless(), |a, b| socket(a, b).swing_limit(number(limit)));
        let torque = DVec3::new(heading.cos(), 0.0, heading.sin()) * 10.0;
        let mut widest = 0f64;
        for _ in 0..90 {
            wrench(&mut world, body, torque, 1);
            widest = widest.max(float(world.joint(joint).unwrap().swing()));
        }
        assert_near(widest, limit, 0.002);
        assert_near((world.position(body) - DVec3::Y).angle_between(DVec3::NEG_Y), limit, 0.002);
    }
}

#[test]
fn twist_stops_at_its_limits_while_the_axis_leans() {
    let (mut world, body, joint) =
        rig(weightless(), |a, b| socket(a, b).limits(fp!(-0.3), fp!(2.5)).motor(Fp::ZERO, fp!(1)));
    wrench(&mut world, body, DVec3::X * 2.0, 90);
    world.run(120);
    assert!(world.joint(joint).unwrap().swing() > fp!(0.7));
    for (torque, end) in [(1.3, 2.5), (-1.3, -0.3)] {
        for _ in 0..240 {
            let along = world.position(body) - DVec3::Y;
            wrench(&mut world, body, along * torque, 1);
        }
        assert_near(angle(&world, joint), end, 0.002);
    }
}

#[test]
fn friction_slows_a_turn_alike_about_any_axis() {
    for axis in [DVec3::Y, DVec3::new(1.0, 2.0, -2.0) / 3.0] {
        let (mut world, body, _) =
            rig(weightless(), |a, b| Joint::spherical(a, b, Vec3::ZERO).motor(Fp::ZERO, fp!(1)));
        world.body_mut(body).unwrap().set_angular_velocity(vector(axis * 5.0)).unwrap();
        world.run(60);
        assert_close(world.spin(body), axis * 2.0, 0.03);
        world.run(60);
        assert_close(world.spin(body), DVec3::ZERO, 0.001);
    }
}

#[test]
fn a_motor_twists_about_the_axis() {
    let (mut world, body, _) = rig(heavy(), |a, b| socket(a, b).motor(fp!(2), fp!(10)));
    world.run(60);
    assert_close(world.spin(body), DVec3::NEG_Y * 2.0, 0.002);
}

#[test]
fn a_spring_brings_the_frames_to_their_rest_rotation() {
    let (mut world, rest) = (weightless(), turn(1.0, -1.5, 0.7));
    let limb = weighing(Shape::capsule(fp!(0.4), fp!(0.1)), Vec3::ZERO, 3.0);
    let [ground, limb] = [Body::fixed(), limb].map(|it| world.add_body(it).unwrap());
    let joint = socket(ground, limb).local_frames([Pose::at(vec3!(0, 0.5, 0)); 2]);
    world.add_joint(joint.spring(fp!(2), Fp::ONE).rest_rotation(rest)).unwrap();
    world.run(120);
    let rest = DQuat::from_array(rest.to_array().map(float)).normalize();
    assert_near(world.rotation(limb).angle_between(rest), 0.0, 0.002);
}
