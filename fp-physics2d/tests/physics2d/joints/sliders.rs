//! Prismatic, distance, wheel and target joints.

use super::*;
use std::f64::consts::TAU;

#[test]
fn a_slider_runs_down_its_slope_to_its_limit() {
    let (mut world, body, joint) = rig(sleepless(), |a, b| {
        Joint::prismatic(a, b, vec2!(1, 1), vec2!(4, -3)).limits(fp!(-1), fp!(5))
    });
    run(&mut world, 60);
    assert_near(velocity(&world, body).length(), 6.0, 0.005);
    run(&mut world, 60);
    assert_near(world.joint(joint).unwrap().translation(), 5.0, 0.001);
    assert_near(position(&world, body).y, -3.0, 0.001);
    assert_near(world.body(body).unwrap().angle(), 0.0, 0.001);
    assert_near(world.joint(joint).unwrap().reaction_force().y, 20.0, 0.02);
    assert_near(world.joint(joint).unwrap().reaction_torque(), -20.0, 0.05);
}

#[test]
fn a_lift_rises_only_if_its_motor_outpulls_its_weight() {
    for (force, speed) in [(25.0, 1.0), (18.0, -1.0)] {
        let (mut world, body, _) = rig(sleepless(), |a, b| {
            Joint::prismatic(a, b, Vec2::ZERO, Vec2::Y).motor(Fp::ONE, fixed(force))
        });
        run(&mut world, 60);
        assert_near(velocity(&world, body).y, speed, 0.002);
    }
}

#[test]
fn a_slider_on_a_free_body_keeps_angular_momentum() {
    let mut world = weightless();
    let bodies = [-1.0, 1.0].map(|x| add_weighing(&mut world, unit_box(), xy(x, 0.0), 1.0));
    for (body, y) in bodies.into_iter().zip([-1.0, 1.0]) {
        world.body_mut(body).unwrap().set_velocity(xy(0.0, y)).unwrap();
        world.body_mut(body).unwrap().set_angular_velocity(Fp::ONE).unwrap();
    }
    world.add_joint(Joint::prismatic(bodies[0], bodies[1], Vec2::ZERO, Vec2::X)).unwrap();
    run(&mut world, 120);
    let radius = float(position(&world, bodies[1]).length());
    let expected = (1.0 + 1.0 / 6.0) / (radius * radius + 1.0 / 6.0);
    assert!(radius > 2.0);
    assert_near(world.body(bodies[0]).unwrap().angular_velocity(), expected, 0.003);
}

#[test]
fn a_rod_is_a_simple_pendulum() {
    let top = xy(-2.0 * 0.1f64.sin(), 2.0 * 0.1f64.cos());
    let (mut world, body, joint) =
        rig(sleepless(), |a, b| Joint::distance(a, b, [top, Vec2::ZERO]));
    let measured = period(&mut world, 600, |world| position(world, body).x - top.x);
    assert!((measured - 2.8117).abs() < 0.003, "{measured}");
    assert_near(world.joint(joint).unwrap().translation(), 2.0, 0.001);
}

#[test]
fn a_rope_is_slack_until_it_is_taut() {
    let (mut world, body, joint) =
        rig(sleepless(), |a, b| Joint::rope(a, b, [Vec2::ZERO; 2], fp!(3)));
    run(&mut world, 30);
    assert_near(velocity(&world, body).y, -5.0, 0.001);
    for _ in 0..60 {
        world.step();
        assert!(position(&world, body).y > fp!(-3.002));
    }
    assert_near(position(&world, body).y, -3.0, 0.001);
    assert_near(world.joint(joint).unwrap().reaction_force().y, 20.0, 0.02);
}

#[test]
fn springs_sag_by_gravity_over_the_square_of_their_rate() {
    let joints: [fn(BodyId, BodyId) -> Joint; 4] = [
        |a, b| Joint::distance(a, b, [vec2!(0, 2), Vec2::ZERO]),
        |a, b| Joint::prismatic(a, b, Vec2::ZERO, Vec2::Y),
        |a, b| Joint::wheel(a, b, Vec2::ZERO, Vec2::Y),
        |_, b| Joint::target(b, Vec2::ZERO, fp!(1000)),
    ];
    let sag = 10.0 / (TAU * TAU);
    for joint in joints {
        let (mut world, body, id) = rig(sleepless(), |a, b| joint(a, b).spring(Fp::ONE, Fp::ZERO));
        let measured = period(&mut world, 300, |world| position(world, body).y + fixed(sag));
        assert!((measured - 1.0).abs() < 0.002, "{measured}");
        world.joint_mut(id).unwrap().set_spring(Fp::ONE, Fp::ONE).unwrap();
        run(&mut world, 180);
        assert_near(position(&world, body).y, -sag, 0.0005);
    }
}

#[test]
fn a_winch_reels_in_to_its_length() {
    let (mut world, body, _) = rig(sleepless(), |a, b| {
        Joint::distance(a, b, [vec2!(0, 5), Vec2::ZERO]).servo(fp!(2), fp!(2), fp!(100))
    });
    run(&mut world, 45);
    assert_near(velocity(&world, body).y, 2.0, 0.001);
    run(&mut world, 90);
    assert_near(position(&world, body).y, 3.0, 0.001);
}

#[test]
fn a_target_drags_with_the_same_force_in_any_direction() {
    for target in [vec2!(100, 0), vec2!(-60, 80)] {
        let (mut world, body, joint) =
            rig(weightless(), |_, b| Joint::target(b, Vec2::ZERO, fp!(10)));
        world.joint_mut(joint).unwrap().set_target(target).unwrap();
        run(&mut world, 60);
        assert_near(velocity(&world, body).x, float(target.x) / 20.0, 0.01);
        assert_near(velocity(&world, body).y, float(target.y) / 20.0, 0.01);
    }
}

#[test]
fn a_target_brings_the_point_that_it_holds() {
    let (mut world, _, joint) =
        rig(weightless(), |_, b| Joint::target(b, vec2!(0.5, 0.5), fp!(10000)));
    world.joint_mut(joint).unwrap().set_target(vec2!(1, 1)).unwrap();
    run(&mut world, 60);
    let [target, held] = world.joint(joint).unwrap().anchors();
    assert_eq!(target, vec2!(1, 1));
    assert_near(held.distance(target), 0.0, 0.002);
}
