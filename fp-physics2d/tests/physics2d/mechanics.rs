//! Motion against closed-form mechanics.

use crate::support::*;
use std::f64::consts::PI;

#[test]
fn free_fall_reaches_100_metres_a_second_in_ten_seconds() {
    for tick_rate in [10, 60, 144, 240] {
        let mut world = World::new(Settings::default().tick_rate(tick_rate)).unwrap();
        let ball = add(&mut world, Shape::ball(fp!(0.5)), Vec2::ZERO);
        run(&mut world, 10 * tick_rate);
        assert_near(velocity(&world, ball).y, -100.0, 0.01);
        assert_near(position(&world, ball).y, -500.0, 12.5 / f64::from(tick_rate) + 0.05);
    }
}

#[test]
fn a_box_at_six_metres_a_second_slides_three_metres() {
    for speed in [6.0, -6.0] {
        let mut world = World::default();
        add_fixed(&mut world, floor());
        let slider =
            launch(&mut world, Shape::cuboid(vec2!(0.5, 0.1)), vec2!(0, 0.1), xy(speed, 0.0));
        run(&mut world, 120);
        assert_near(position(&world, slider).x, speed / 2.0, 0.1);
    }
}

#[test]
fn a_box_holds_below_its_friction_angle_and_slides_above_it() {
    for (slope, acceleration) in
        [(0.5_f64, 0.0), (0.7, 10.0 * (0.7_f64.sin() - 0.6 * 0.7_f64.cos()))]
    {
        let gravity = xy(10.0 * slope.sin(), -10.0 * slope.cos());
        let mut world = World::new(Settings::default().gravity(gravity).sleep(false)).unwrap();
        add_fixed(&mut world, floor());
        let slider = add(&mut world, Shape::cuboid(vec2!(0.5, 0.2)), vec2!(0, 0.2));
        run(&mut world, 180);
        assert_near(velocity(&world, slider).x, 3.0 * acceleration, 0.02);
        assert_near(position(&world, slider).x, 4.5 * acceleration, 0.002 + 0.02 * acceleration);
    }
}

#[test]
fn a_sliding_disc_ends_up_rolling_at_two_thirds_of_its_speed() {
    let mut world = sleepless();
    add_fixed(&mut world, floor());
    let disc = launch(&mut world, Shape::ball(fp!(0.5)), vec2!(0, 0.5), vec2!(6, 0));
    run(&mut world, 300);
    assert_near(velocity(&world, disc).x, 4.0, 0.01);
    assert_near(world.body(disc).unwrap().angular_velocity(), -8.0, 0.02);
}

#[test]
fn rolling_resistance_slows_a_disc_by_its_torque() {
    let mut world = World::default();
    add_fixed(&mut world, floor());
    let shape = Shape::ball(fp!(0.5)).rolling_resistance(fp!(0.15));
    let disc = Body::dynamic()
        .at(vec2!(0, 0.5))
        .velocity(vec2!(4, 0))
        .angular_velocity(fp!(-8))
        .shape(shape);
    let disc = world.add_body(disc).unwrap();
    run(&mut world, 400);
    // It slows by 0.15 g / 1.5 = 1 m/s².
    assert_near(position(&world, disc).x, 8.0, 0.1);
    assert!(world.body(disc).unwrap().is_asleep());
}

#[test]
fn an_elastic_collision_keeps_momentum_and_energy() {
    for mass in [1.0, 3.0, 100.0] {
        let mut world = weightless();
        let ball = Shape::ball(fp!(0.5)).restitution(Fp::ONE);
        let light = launch(&mut world, ball.clone(), vec2!(-3, 0), vec2!(7, 0));
        let heavy = add(&mut world, ball.density(fixed(mass)), Vec2::ZERO);
        run(&mut world, 60);
        assert_near(velocity(&world, light).x, 7.0 * (1.0 - mass) / (1.0 + mass), 0.01);
        assert_near(velocity(&world, heavy).x, 14.0 / (1.0 + mass), 0.01);
    }
}

#[test]
fn a_box_that_lands_flat_bounces_level() {
    let mut world = weightless();
    add_fixed(&mut world, floor());
    let falling = launch(&mut world, unit_box().restitution(fp!(0.5)), vec2!(0, 2), vec2!(0, -8));
    run(&mut world, 30);
    assert_near(velocity(&world, falling).y, 4.0, 0.05);
    assert_near(world.body(falling).unwrap().angular_velocity(), 0.0, 0.05);
}

#[test]
fn masses_and_radii_of_gyration_are_exact() {
    let capsule_inertia =
        2.0 * (1.0 + 4.0) / 12.0 + PI * 0.25 * (0.125 + 1.0 + 8.0 * 0.5 / (3.0 * PI));
    let cases = [
        (vec![Shape::ball(fp!(2)).density(fp!(3))], 12.0 * PI, 2.0, [0.0, 0.0]),
        (vec![Shape::cuboid(vec2!(1, 2)).at(vec2!(5, 6))], 8.0, 20.0 / 12.0, [5.0, 6.0]),
        (
            vec![Shape::capsule(fp!(1), fp!(0.5))],
            2.0 + PI / 4.0,
            capsule_inertia / (2.0 + PI / 4.0),
            [0.0, 0.0],
        ),
        (
            vec![Shape::convex([vec2!(0, 0), vec2!(0, 3), vec2!(3, 0), vec2!(1, 1)])],
            4.5,
            1.0,
            [1.0, 1.0],
        ),
        (
            vec![unit_box(), unit_box().at(vec2!(4, 0)).density(fp!(3))],
            4.0,
            1.0 / 6.0 + 3.0,
            [3.0, 0.0],
        ),
    ];
    for (shapes, mass, squared_gyration, [x, y]) in cases {
        let mut world = World::default();
        let id = world.add_body(Body::dynamic().shapes(shapes)).unwrap();
        let body = world.body(id).unwrap();
        assert_near(body.mass().kg(), mass, 1e-4);
        assert_near(body.gyration(), f64::sqrt(squared_gyration), 1e-4);
        assert_eq!(body.centre_of_mass(), xy(x, y));
    }
}

#[test]
fn impulses_forces_and_torques_follow_newton() {
    let mut world = weightless();
    // 8 kg, with a moment of inertia of 40/3.
    let id = add(&mut world, Shape::cuboid(vec2!(1, 2)), vec2!(10, 0));
    world.body_mut(id).unwrap().apply_impulse_at(vec2!(16, 0), vec2!(10, 1)).unwrap();
    assert_eq!(velocity(&world, id), vec2!(2, 0));
    assert_near(world.body(id).unwrap().angular_velocity(), -1.2, 1e-4);
    for _ in 0..60 {
        let mut body = world.body_mut(id).unwrap();
        body.apply_force(vec2!(0, 24)).unwrap();
        body.apply_torque(fp!(40)).unwrap();
        world.step();
    }
    run(&mut world, 10);
    assert_near(velocity(&world, id).y, 3.0, 1e-3);
    assert_near(world.body(id).unwrap().angular_velocity(), 1.8, 1e-3);
}

#[test]
fn a_body_turns_about_its_centre_of_mass() {
    let mut world = weightless();
    let body = Body::dynamic().angular_velocity(fixed(PI)).shape(unit_box().at(vec2!(2, 0)));
    let id = world.add_body(body).unwrap();
    run(&mut world, 30);
    assert_near(world.body(id).unwrap().angle(), PI / 2.0, 1e-4);
    assert_near(position(&world, id).distance(vec2!(2, -2)), 0.0, 1e-4);
}

#[test]
fn damping_decays_at_its_rate_and_ends_at_rest() {
    let mut world = weightless();
    let body = Body::dynamic().velocity(vec2!(10, -10)).angular_velocity(fp!(-5)).shape(unit_box());
    let id = world.add_body(body.linear_damping(fp!(2)).angular_damping(fp!(1))).unwrap();
    run(&mut world, 60);
    assert_near(velocity(&world, id).x, 10.0 * (-2.0_f64).exp(), 0.02);
    assert_near(world.body(id).unwrap().angular_velocity(), -5.0 * (-1.0_f64).exp(), 0.01);
    run(&mut world, 1200);
    let pose = world.body(id).unwrap().pose();
    run(&mut world, 1);
    assert_eq!(world.body(id).unwrap().pose(), pose);
}

#[test]
fn a_moved_scene_has_the_same_motion_to_the_bit() {
    let motion = |offset: Vec2| {
        let mut world = World::default();
        let bodies = pile(&mut world, 60, offset);
        run(&mut world, 240);
        let state = |it| {
            world
                .body(it)
                .map(|it| (it.pose().moved(-offset), it.velocity(), it.angular_velocity()))
        };
        bodies.into_iter().map(state).collect::<Vec<_>>()
    };
    let at_origin = motion(Vec2::ZERO);
    assert_eq!(motion(Vec2::splat(fp!(1048576))), at_origin);
    assert_eq!(motion(vec2!(-1e9, 1e9)), at_origin);
}

#[test]
fn a_game_in_pixels_behaves_as_one_in_metres() {
    let mut world = World::new(Settings::default().units_per_metre(fp!(100))).unwrap();
    add_fixed(&mut world, Shape::cuboid(vec2!(5000, 100)).at(vec2!(0, -100)));
    let slider = launch(&mut world, Shape::cuboid(vec2!(50, 10)), vec2!(0, 10), vec2!(600, 0));
    assert_near(world.body(slider).unwrap().mass().kg(), 0.2, 1e-4);
    run(&mut world, 120);
    assert_near(position(&world, slider).x, 300.0, 10.0);
    assert_near(position(&world, slider).y, 10.0, 0.1);
    assert!(world.body(slider).unwrap().is_asleep());
}
