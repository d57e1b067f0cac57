//! Revolute joints and welds.

use super::*;
use std::f64::consts::{PI, TAU};

fn pendulum(length: f64, radius: f64, angle: f64) -> (World, BodyId, JointId) {
    let mut world = sleepless();
    let ground = add_ground(&mut world);
    let start = xy(length * angle.sin(), -length * angle.cos());
    let bob = add_weighing(&mut world, Shape::ball(fixed(radius)), start, 3.0);
    let joint = world.add_joint(Joint::revolute(ground, bob, Vec2::ZERO)).unwrap();
    (world, bob, joint)
}

#[test]
fn a_pendulum_keeps_its_period_on_any_lever() {
    for (length, radius) in [(2.0, 0.05), (2.0, 0.1), (0.3, 0.2), (10.0, 0.005), (50.0, 0.005)] {
        let (mut world, bob, _) = pendulum(length, radius, 0.1);
        let arm = length + radius * radius / 2.0 / length;
        let expected = TAU * (arm / 10.0).sqrt() * (1.0 + 0.01 / 16.0);
        let measured = period(&mut world, 2400, |world| position(world, bob).x);
        assert!((measured / expected - 1.0).abs() < 0.002, "{length}: {measured}, {expected}");
        assert!(widest_gap(&world) < 0.001, "{length}: {}", widest_gap(&world));
    }
}

#[test]
fn a_wide_swing_loses_little_and_gains_nothing() {
    let (mut world, bob, _) = pendulum(2.0, 0.05, PI / 2.0);
    run(&mut world, 30);
    let heights = (0..120).map(|_| (world.step(), float(position(&world, bob).y)).1);
    let highest = heights.fold(f64::MIN, f64::max);
    assert!((-0.1..=0.0).contains(&highest), "{highest}");
}

#[test]
fn a_hanging_bob_pulls_with_its_weight() {
    let (mut world, _, joint) = pendulum(2.0, 0.05, 0.0);
    run(&mut world, 30);
    let force = world.joint(joint).unwrap().reaction_force();
    assert_near(force.x, 0.0, 0.001);
    assert_near(force.y, 30.0, 0.01);
}

#[test]
fn a_limit_of_270_degrees_holds_both_ways() {
    let high = 1.5 * PI;
    let (mut world, body, joint) =
        rig(weightless(), |a, b| Joint::revolute(a, b, vec2!(-2, 0)).limits(Fp::ZERO, fixed(high)));
    for (torque, end) in [(30.0, high), (-30.0, 0.0)] {
        for _ in 0..240 {
            world.body_mut(body).unwrap().apply_torque(fixed(torque)).unwrap();
            world.step();
            assert_near(world.joint(joint).unwrap().angle(), high / 2.0, high / 2.0 + 0.002);
        }
        assert_near(world.joint(joint).unwrap().angle(), end, 0.001);
        assert_near(world.joint(joint).unwrap().reaction_torque(), -torque, 0.05);
    }
}

#[test]
fn a_hinge_counts_its_turns_at_any_speed() {
    let (mut world, body, joint) = rig(weightless(), |a, b| Joint::revolute(a, b, Vec2::ZERO));
    world.body_mut(body).unwrap().set_angular_velocity(fp!(600)).unwrap();
    run(&mut world, 60);
    assert_near(world.joint(joint).unwrap().angle(), 600.0, 0.01);
}

#[test]
fn a_servo_goes_the_short_way_and_does_not_overshoot() {
    let degrees = |it: f64| it.to_radians();
    let (mut world, _, joint) = rig(sleepless(), |a, b| Joint::revolute(a, b, vec2!(-1, 0)));
    let mut from = 0.0;
    for (target, end) in [(135.0, 135.0), (-135.0, 225.0), (90.0, 90.0)] {
        let mut servo = world.joint_mut(joint).unwrap();
        servo.set_servo(fixed(degrees(target)), fp!(5), fp!(100)).unwrap();
        for _ in 0..90 {
            world.step();
            let (middle, half) = (degrees(from + end) / 2.0, degrees(end - from).abs() / 2.0);
            assert_near(world.joint(joint).unwrap().angle(), middle, half + 0.005);
        }
        assert_near(world.joint(joint).unwrap().angle(), degrees(end), 0.001);
        from = end;
    }
}

#[test]
fn a_servo_goes_the_long_way_round_a_limit() {
    let (mut world, _, joint) = rig(weightless(), |a, b| {
        Joint::revolute(a, b, Vec2::ZERO).limits(Fp::ZERO, fp!(4.7)).servo(fp!(-2), fp!(9), fp!(50))
    });
    run(&mut world, 90);
    assert_near(world.joint(joint).unwrap().angle(), TAU - 2.0, 0.001);
}

#[test]
fn a_motor_speeds_up_by_its_torque_and_then_keeps_its_speed() {
    let (mut world, body, joint) =
        rig(weightless(), |a, b| Joint::revolute(a, b, vec2!(-1, 0)).motor(fp!(3), fp!(5)));
    run(&mut world, 30);
    let inertia = 2.0 * (1.0 + 1.0 / 6.0);
    assert_near(world.body(body).unwrap().angular_velocity(), 5.0 / inertia * 0.5, 0.005);
    assert_near(world.joint(joint).unwrap().motor_force(), 5.0, 0.001);
    run(&mut world, 120);
    assert_near(world.body(body).unwrap().angular_velocity(), 3.0, 0.001);
}

#[test]
fn a_flipper_swings_to_its_limit_and_stays() {
    for torque in [0.5, 10.0, 1000.0] {
        let mut world = sleepless();
        let ground = add_ground(&mut world);
        let flipper =
            add_weighing(&mut world, Shape::cuboid(xy(0.0355, 0.009)), xy(0.03, 0.0), 0.1);
        let hinge = Joint::revolute(ground, flipper, Vec2::ZERO).limits(fp!(-0.4), fp!(0.5));
        let joint = world.add_joint(hinge).unwrap();
        for (speed, end) in [(40.0, 0.5), (-40.0, -0.4)] {
            world.joint_mut(joint).unwrap().set_motor(fixed(speed), fixed(torque)).unwrap();
            run(&mut world, 10);
            for _ in 0..60 {
                world.step();
                assert_near(world.joint(joint).unwrap().angle(), end, 0.001);
                assert_near(world.body(flipper).unwrap().angular_velocity(), 0.0, 0.002);
            }
        }
    }
}

#[test]
fn a_spring_has_its_frequency_on_a_long_lever() {
    for anchor in [Vec2::ZERO, vec2!(-10, 0)] {
        let (mut world, _, joint) = rig(weightless(), |a, b| {
            Joint::revolute(a, b, anchor).spring(fp!(0.5), Fp::ZERO).rest(fp!(0.1))
        });
        let measured = period(&mut world, 600, |it| it.joint(joint).unwrap().angle() - fp!(0.1));
        assert!((measured - 2.0).abs() < 0.02, "{measured}");
    }
}

#[test]
fn a_weld_bears_a_cantilever() {
    let (mut world, body, joint) = rig(sleepless(), |a, b| Joint::weld(a, b, vec2!(-20, 0)));
    run(&mut world, 60);
    assert_near(position(&world, body).y, 0.0, 0.001);
    assert_near(world.joint(joint).unwrap().reaction_force().y, 20.0, 0.02);
    assert_near(world.joint(joint).unwrap().reaction_torque(), 400.0, 0.4);
}

#[test]
fn a_sprung_weld_sags_by_its_stiffness() {
    let (mut world, _, joint) =
        rig(sleepless(), |a, b| Joint::weld(a, b, vec2!(-2, 0)).spring(fp!(2), Fp::ONE));
    run(&mut world, 120);
    let stiffness = 2.0 * (4.0 + 1.0 / 6.0) * (2.0 * TAU).powi(2);
    assert_near(world.joint(joint).unwrap().angle(), -40.0 / stiffness, 0.0005);
}

#[test]
fn welded_bodies_keep_their_momentum() {
    let mut world = weightless();
    let light = add_weighing(&mut world, unit_box(), Vec2::ZERO, 1.0);
    let heavy = add_weighing(&mut world, unit_box(), vec2!(4, 0), 3.0);
    world.add_joint(Joint::weld(light, heavy, vec2!(1, 0))).unwrap();
    world.body_mut(light).unwrap().apply_impulse(vec2!(0, 2));
    run(&mut world, 60);
    let momentum = velocity(&world, light) + velocity(&world, heavy) * fp!(3);
    assert_near(momentum.x, 0.0, 0.001);
    assert_near(momentum.y, 2.0, 0.001);
    let inertia = 9.0 + 3.0 + 4.0 / 6.0;
    assert_near(world.body(heavy).unwrap().angular_velocity(), -6.0 / inertia, 0.002);
}
