//! The joints that 2D has too, about axes in any direction.

use super::*;

const AXES: [DVec3; 4] = [
    DVec3::Z,
    DVec3::NEG_X,
    DVec3::new(0.6, 0.0, -0.8),
    DVec3::new(-2.0 / 7.0, 3.0 / 7.0, 6.0 / 7.0),
];

#[test]
fn a_pendulum_keeps_its_period_on_a_hinge_or_in_a_socket() {
    for (length, radius) in [(2.0, 0.05), (10.0, 0.005)] {
        for (axis, is_hinge) in [(AXES[0], true), (AXES[2], true), (AXES[2], false)] {
            let (mut world, across) = (heavy(), axis.cross(DVec3::Y));
            let start = (across * 0.1f64.sin() - DVec3::Y * 0.1f64.cos()) * length;
            let bob = weighing(Shape::ball(number(radius)), vector(start), 1.0);
            let [ground, bob] = [Body::fixed(), bob].map(|it| world.add_body(it).unwrap());
            let joint = if is_hinge { Joint::revolute } else { Joint::spherical };
            world.add_joint(joint(ground, bob, Vec3::ZERO).axis(vector(axis))).unwrap();
            let arm = length + 0.4 * radius * radius / length;
            let measured = period(&mut world, 1200, |it| it.position(bob).dot(across));
            assert_near(measured, TAU * (arm / 10.0).sqrt() * (1.0 + 0.01 / 16.0), 0.01);
            assert_near(widest_gap(&world), 0.0, 0.001);
        }
    }
}

#[test]
fn a_limit_of_270_degrees_holds_and_so_does_the_axis() {
    for axis in AXES {
        let aside = axis.any_orthonormal_vector();
        let (mut world, body, joint) = rig(weightless(), |a, b| {
            let hinge = Joint::revolute(a, b, vector(aside)).axis(vector(axis));
            hinge.limits(Fp::ZERO, number(1.5 * PI))
        });
        for (torque, end) in [(20.0, 1.5 * PI), (-20.0, 0.0)] {
            let torque = axis * torque + aside * 15.0;
            wrench(&mut world, body, torque, 150);
            assert_near(angle(&world, joint), end, 0.001);
            assert_near(float(world.joint(joint).unwrap().swing()), 0.0, 0.001);
            assert_close(floats(world.joint(joint).unwrap().reaction_torque()), -torque, 0.05);
        }
    }
}

#[test]
fn a_servo_goes_the_short_way() {
    let axis = AXES[3];
    let (mut world, body, joint) =
        rig(heavy(), |a, b| Joint::revolute(a, b, Vec3::X).axis(vector(axis)));
    let start = world.rotation(body);
    for (target, end) in [(135f64, 135f64), (-135.0, 225.0)] {
        let mut servo = world.joint_mut(joint).unwrap();
        servo.set_servo(number(target.to_radians()), fp!(5), fp!(100)).unwrap();
        world.run(90);
        assert_near(angle(&world, joint), end.to_radians(), 0.001);
        let expected = DQuat::from_axis_angle(axis, end.to_radians()) * start;
        assert_near(world.rotation(body).angle_between(expected), 0.0, 0.002);
    }
}

#[test]
fn a_flipper_swings_to_its_limit_and_stays() {
    let mut world = heavy();
    let flipper = weighing(Shape::cuboid(point(0.0355, 0.009, 0.009)), point(0.03, 0.0, 0.0), 0.1);
    let [ground, flipper] = [Body::fixed(), flipper].map(|it| world.add_body(it).unwrap());
    let hinge = Joint::revolute(ground, flipper, Vec3::ZERO).axis(vec3!(0, 9, 1));
    let joint = world.add_joint(hinge.limits(fp!(-0.4), fp!(0.5)).motor(fp!(40), fp!(10))).unwrap();
    world.run(10);
    for _ in 0..60 {
        world.step();
        assert_near(angle(&world, joint), 0.5, 0.001);
        assert_close(world.spin(flipper), DVec3::ZERO, 0.003);
    }
}

#[test]
fn a_slider_runs_down_its_axis_to_its_limit() {
    let axis = AXES[3];
    let (mut world, body, joint) = rig(heavy(), |a, b| {
        Joint::prismatic(a, b, vec3!(1, 1, 0), vector(axis)).limits(fp!(-4), fp!(1))
    });
    let start = world.rotation(body);
    world.run(60);
    assert_close(world.velocity(body), axis * axis.y * -10.0, 0.005);
    world.run(60);
    assert_close(world.position(body), axis * -4.0, 0.001);
    assert_near(world.rotation(body).angle_between(start), 0.0, 0.001);
    assert_close(floats(world.joint(joint).unwrap().reaction_force()), DVec3::Y * 20.0, 0.02);
}

#[test]
fn a_weld_bears_a_cantilever_until_it_breaks() {
    let (mut world, body, joint) = rig(heavy(), |a, b| Joint::weld(a, b, vec3!(-6, 0, -8)));
    world.run(60);
    assert_close(world.position(body), DVec3::ZERO, 0.001);
    let torque = floats(world.joint(joint).unwrap().reaction_torque());
    assert_close(torque, DVec3::new(-160.0, 0.0, 120.0), 0.3);
    for (torque, breaks) in [(fp!(201), false), (fp!(199), true)] {
        world.joint_mut(joint).unwrap().set_breaking_torque(Some(torque)).unwrap();
        world.step();
        assert_eq!(matches!(world.event(0), Some(Event::JointBroken { .. })), breaks);
    }
}

#[test]
fn ropes_and_springs_hold_at_their_lengths() {
    let sag = 10.0 / (TAU * TAU);
    type Make = fn(BodyId, BodyId) -> Joint;
    let joints: [(Make, f64); 4] = [
        (|a, b| Joint::rope(a, b, [Vec3::Y, Vec3::ZERO], fp!(3)), 2.0),
        (|a, b| Joint::distance(a, b, [Vec3::Y, Vec3::ZERO]).spring(Fp::ONE, Fp::ONE), sag),
        (
            |a, b| {
                Joint::wheel(a, b, Vec3::ZERO, Vec3::Y)
                    .axis(vec3!(-3, 0, 4))
                    .spring(Fp::ONE, Fp::ONE)
            },
            sag,
        ),
        (|_, b| Joint::target(b, Vec3::ZERO, fp!(100)).spring(Fp::ONE, Fp::ONE), sag),
    ];
    for (joint, drop) in joints {
        let (mut world, body, _) = rig(heavy(), joint);
        world.run(180);
        assert_close(world.position(body), DVec3::NEG_Y * drop, 0.001);
    }
}

#[test]
fn a_hinged_pair_keeps_its_angular_momentum() {
    let mut world = weightless();
    let bodies =
        [-1.0, 1.0].map(|x| world.add_body(weighing(cube(), point(x, 0.0, 0.0), 1.0)).unwrap());
    let hinge = Joint::revolute(bodies[0], bodies[1], Vec3::ZERO).axis(vector(AXES[3]));
    let joint = world.add_joint(hinge.motor(Fp::ONE, fp!(5))).unwrap();
    world.body_mut(bodies[0]).unwrap().apply_angular_impulse(vec3!(0.2, 0.5, -0.3));
    world.run(120);
    let momentum = |body| world.position(body).cross(world.velocity(body)) + world.spin(body) / 6.0;
    assert_close(momentum(bodies[0]) + momentum(bodies[1]), DVec3::new(0.2, 0.5, -0.3), 0.01);
    assert_near(angle(&world, joint), 2.0, 0.1);
}

#[test]
fn bad_axes_are_refused() {
    let (mut world, b, _) = rig(heavy(), Joint::ignore);
    let (a, at) = (world.add_body(Body::fixed()).unwrap(), Vec3::ZERO);
    let hash = world.hash();
    for (joint, cause) in [
        (Joint::revolute(a, b, at).axis(Vec3::ZERO), "axis is zero"),
        (Joint::wheel(a, b, at, Vec3::Y).axis(Vec3::Y), "right angles"),
        (Joint::weld(a, b, at).axis(Vec3::Y), "no axis"),
        (Joint::spherical(a, b, at).limits(fp!(-4), fp!(4)), "lower limit"),
        (Joint::spherical(a, b, at).swing_limit(fp!(4)), "swing limit"),
        (Joint::spherical(a, b, at).servo(Fp::ONE, Fp::ONE, Fp::ONE), "no servo"),
    ] {
        let error = world.add_joint(joint).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(world.hash(), hash);
}
