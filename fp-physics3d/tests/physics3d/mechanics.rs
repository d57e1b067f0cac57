//! Closed-form answers.

use crate::support::*;

#[test]
fn free_fall_reaches_a_hundred_metres_a_second() {
    let mut world = World::default();
    let ball = drop_at(&mut world, Shape::ball(fp!(0.5)), Vec3::ZERO);
    world.run(600);
    assert!(world.velocity(ball).distance(DVec3::NEG_Y * 100.0) < 0.01);
}

#[test]
fn a_sliding_box_stops_after_three_metres_in_any_direction() {
    for (heading, yaw) in (0..24).map(|it| (f64::from(it) * 0.27, f64::from(it % 3) * 0.4)) {
        let (mut world, way) =
            (grounded(sleepless()), DVec3::new(heading.cos(), 0.0, heading.sin()));
        let body = Body::dynamic().at(vec3!(0, 0.1, 0)).rotation(turn(0.0, yaw, 0.0));
        let body = body
            .velocity(point(way.x * 6.0, 0.0, way.z * 6.0))
            .shape(Shape::cuboid(vec3!(0.6, 0.1, 0.4)));
        let id = world.add_body(body).unwrap();
        world.run(90);
        let end = world.position(id).with_y(0.0);
        assert!(
            end.distance(way * 3.0) < 0.05 && world.velocity(id).length() < 0.001,
            "{heading}: {end}"
        );
    }
}

#[test]
fn a_box_holds_on_a_slope_until_friction_runs_out() {
    for (slope, heading) in [0.57, 0.63].into_iter().flat_map(|slope| [(slope, 0.0), (slope, 2.2)])
    {
        let (angle, way) =
            (f64::atan(slope), DVec3::new(f64::cos(heading), 0.0, f64::sin(heading)));
        let gravity = (way * angle.sin() - DVec3::Y * angle.cos()) * 10.0;
        let mut world = grounded(sleepless().gravity(point(gravity.x, gravity.y, gravity.z)));
        let id = drop_at(&mut world, Shape::cuboid(vec3!(0.5, 0.2, 0.5)), vec3!(0, 0.2, 0));
        world.run(300);
        let expected = way * (angle.sin() - 0.6 * angle.cos()).max(0.0) * 50.0;
        assert!(
            world.velocity(id).distance(expected) < 0.001 + expected.length() * 0.02,
            "{}",
            world.velocity(id)
        );
    }
}

#[test]
fn skidding_turns_into_rolling_at_the_textbook_speed() {
    let lying = turn(std::f64::consts::FRAC_PI_2, 0.0, 0.0);
    for (shape, kept) in
        [(Shape::ball(fp!(0.5)), 5.0 / 7.0), (Shape::cylinder(fp!(0.4), fp!(0.5)), 2.0 / 3.0)]
    {
        let mut world = grounded(sleepless());
        let id = world
            .add_body(
                Body::dynamic()
                    .at(vec3!(0, 0.5, 0))
                    .rotation(lying)
                    .velocity(vec3!(7, 0, 0))
                    .shape(shape),
            )
            .unwrap();
        world.run(300);
        assert!(
            world.velocity(id).distance(DVec3::X * 7.0 * kept) < 0.03,
            "{}",
            world.velocity(id)
        );
        assert!(world.spin(id).distance(DVec3::NEG_Z * 14.0 * kept) < 0.06, "{}", world.spin(id));
    }
}

#[test]
fn rolling_resistance_stops_a_ball_alike_in_any_direction() {
    for heading in [0.0, 0.8, 4.0] {
        let (mut world, (sin, cos)) = (grounded(sleepless()), f64::sin_cos(heading));
        let ball = Body::dynamic()
            .at(vec3!(0, 0.5, 0))
            .shape(Shape::ball(fp!(0.5)).rolling_resistance(fp!(0.1)));
        let id = world
            .add_body(ball.velocity(point(2.0 * cos, 0.0, 2.0 * sin)).angular_velocity(point(
                4.0 * sin,
                0.0,
                -4.0 * cos,
            )))
            .unwrap();
        world.run(240);
        // The ball slows by 0.1 g / 1.4.
        let end = world.position(id).with_y(0.0);
        assert!(
            end.distance(DVec3::new(cos, 0.0, sin) * 2.8) < 0.08
                && world.velocity(id).length() < 0.002,
            "{end}"
        );
    }
}

#[test]
fn twist_friction_stops_a_spinning_disc() {
    let mut world = grounded(sleepless());
    let disc = Body::dynamic().at(vec3!(0, 0.1, 0)).shape(Shape::cylinder(fp!(0.1), fp!(0.5)));
    let id = world.add_body(disc.angular_velocity(vec3!(0, 16, 0))).unwrap();
    // Under even pressure it slows by 4 μ g / 3 r, which is 16 rad/s².
    world.run(30);
    assert!((world.spin(id).y - 8.0).abs() < 1.2, "{}", world.spin(id));
    world.run(60);
    assert!(world.spin(id).length() < 0.001 && world.position(id).with_y(0.0).length() < 0.02);
}

#[test]
fn a_conveyor_carries_a_box_at_its_speed() {
    let mut world = World::default();
    let belt = Shape::cuboid(vec3!(50, 1, 50)).surface_velocity(vec3!(2, 0, -1));
    world.add_body(Body::fixed().at(vec3!(0, -1, 0)).shape(belt)).unwrap();
    let id = drop_at(&mut world, cube(), vec3!(0, 0.5, 0));
    world.run(90);
    assert!(world.velocity(id).distance(DVec3::new(2.0, 0.0, -1.0)) < 0.002);
}

#[test]
fn collisions_keep_momentum_and_add_no_energy() {
    let mut rng = Rng::new(2);
    for round in 0..72 {
        let mut world = weightless();
        let ids = [(round, -1.5), (round / 6, 1.5)].map(|(kind, x)| {
            let body = Body::dynamic()
                .at(point(x, 0.0, 0.0) + within(&mut rng, 0.15))
                .rotation(any_rotation(&mut rng));
            let shape = assorted(kind, 0.6, &mut rng).density(number(between(&mut rng, 1.0, 5.0)));
            world.add_body(body.velocity(point(-x * 2.0, 0.0, 0.0)).shape(shape)).unwrap()
        });
        let totals = |world: &World| {
            ids.iter().fold((DVec3::ZERO, DVec3::ZERO, 0.0), |(linear, angular, energy), &id| {
                let body = world.body(id).unwrap();
                let (mass, velocity, own) =
                    (float(body.mass().kg()), world.velocity(id), crate::spin::momentum(world, id));
                let orbit = floats(body.centre_of_mass()).cross(velocity);
                let twice = velocity.length_squared() + own.dot(world.spin(id));
                (linear + velocity * mass, angular + (orbit + own) * mass, energy + twice * mass)
            })
        };
        let before = totals(&world);
        world.run(45);
        let after = totals(&world);
        assert!(after.0.distance(before.0) < 0.002, "round {round}: {before:?} {after:?}");
        assert!(
            after.1.distance(before.1) < 0.02 + before.2 * 0.01,
            "round {round}: {before:?} {after:?}"
        );
        assert!(after.2 < before.2 * 0.99, "round {round}: {before:?} {after:?}");
    }
}

#[test]
fn masses_and_gyration_are_those_of_the_solids() {
    let pi = std::f64::consts::PI;
    let cases = [
        (Shape::ball(fp!(2)), pi * 32.0 / 3.0, [1.6; 3]),
        (Shape::cuboid(vec3!(1, 2, 3)), 48.0, [13.0 / 3.0, 10.0 / 3.0, 5.0 / 3.0]),
        (hull_box(1.0, 2.0, 3.0), 48.0, [13.0 / 3.0, 10.0 / 3.0, 5.0 / 3.0]),
        (Shape::cylinder(fp!(3), fp!(2)), pi * 24.0, [4.0, 2.0, 4.0]),
    ];
    for (shape, volume, squares) in cases {
        let mut world = World::default();
        let id = drop_at(&mut world, shape.density(fp!(2)), Vec3::ZERO);
        let body = world.body(id).unwrap();
        assert!((float(body.mass().kg()) - volume * 2.0).abs() < 1e-4);
        assert!(floats(body.gyration()).abs_diff_eq(squares.map(f64::sqrt).into(), 1e-4));
    }
}
