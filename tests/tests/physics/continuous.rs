//! Fast bodies, and sliding over seams.

use super::support::*;

#[test]
fn a_small_fast_ball_is_stopped_by_a_thin_wall() {
    let walls = [slab(0.025, 5), terrain(&[xy(0, -5), xy(0, 0.01), xy(0, 5)]), Shape::level([slab(0.025, 5), floor().at(xy(0, -50))])];
    for (wall, phase) in walls.iter().flat_map(|wall| (0..20).map(move |phase| (wall, phase))) {
        let mut world = weightless();
        add_fixed(&mut world, wall.clone());
        let shot = launch(&mut world, ball(0.025), xy(-6.0 - 0.263 * f64::from(phase), 0), xy(300, 0));
        run(&mut world, 30);
        assert!(position(&world, shot).x < fp!(-0.02), "phase {phase}: {:?}", world.body(shot));
    }
}

#[test]
fn no_fast_spinning_shape_leaves_a_thin_box() {
    let shapes = [cube(0.05), slab(0.02, 0.6).rounded(fp!(0.01)), Shape::capsule(fp!(0.4), fp!(0.03)), ball(0.005)];
    let mut world = weightless();
    for (x, y) in [(8, 0), (-8, 0), (0, 8), (0, -8)] {
        let half = [if x == 0 { 9.0 } else { 0.02 }, if y == 0 { 9.0 } else { 0.02 }, 4000.0];
        add_fixed(&mut world, Shape::cuboid(vector(half.map(fixed))).at(xy(x, y)));
    }
    let shots: Vec<_> = (0..24)
        .map(|it| {
            let (sine, cosine) = f64::from(it).sin_cos();
            let shape = shapes[it as usize % 4].clone().restitution(fp!(0.8)).filter(Filter::default().in_group(-1));
            let body = Body::dynamic().velocity(xy(390.0 * cosine, 390.0 * sine)).shape(shape);
            world.add_body(body.angular_velocity(angular([Fp::ZERO, Fp::ZERO, fixed(it * 4)]))).unwrap()
        })
        .collect();
    for _ in 0..120 {
        world.step();
        for &shot in &shots {
            let at = position(&world, shot);
            assert!(at.x.abs() < fp!(8) && at.y.abs() < fp!(8), "{:?}", world.body(shot));
        }
    }
}

#[test]
fn two_bullets_collide_head_on() {
    for phase in 0..20 {
        let mut world = weightless();
        let [left, right] = [-1.0, 1.0].map(|side| {
            let start = xy(side * (5.0 + 0.17 * f64::from(phase)), 0);
            world.add_body(Body::dynamic().bullet(true).at(start).velocity(xy(side * -200.0, 0)).shape(ball(0.025))).unwrap()
        });
        run(&mut world, 10);
        assert!(position(&world, left).x < position(&world, right).x);
        assert_near(velocity(&world, left).x, 0, 0.5);
    }
}

#[test]
fn a_fast_ball_hits_a_thin_moving_plate() {
    for is_bullet in [true, false] {
        let mut world = weightless();
        let plate = add(&mut world, slab(0.02, 1), Vector::ZERO);
        world.add_body(Body::dynamic().bullet(is_bullet).at(xy(-7.5, 0)).velocity(xy(300, 0)).shape(ball(0.05))).unwrap();
        run(&mut world, 10);
        assert!(velocity(&world, plate).x > fp!(0.1));
    }
}

#[test]
fn a_fast_elastic_ball_rebounds_with_its_speed_at_every_phase() {
    for (speed, phase) in [5.0, 40.0, 300.0].into_iter().flat_map(|speed| (0..40).map(move |phase| (speed, phase))) {
        let mut world = weightless();
        add_fixed(&mut world, floor());
        let start = xy(0, 0.1 + speed / 60.0 * (1.0 + f64::from(phase) / 40.0));
        let shot = launch(&mut world, ball(0.1).restitution(Fp::ONE), start, xy(0, -speed));
        run(&mut world, 6);
        assert_near(velocity(&world, shot).y, speed, speed * 0.02);
    }
}

#[test]
fn nothing_bumps_at_the_seams_of_a_chain_a_mesh_or_tiles() {
    let points: Vec<_> = (-3..130).map(|it| xy(f64::from(it) * 0.7, 0)).collect();
    let tiles = Shape::level((-3..90).map(|it| slab(0.5, 0.5).at(xy(it, -0.5))));
    let sliders = [(cube(0.5), 5.0), (cube(0.5), 40.0), (ball(0.5), 5.0), (cube(0.4).rounded(fp!(0.1)), 5.0)];
    for ground in [terrain(&points), tiles] {
        for (shape, speed) in sliders.iter().cloned() {
            let mut world = World::default();
            add_fixed(&mut world, ground.clone());
            let slider = launch(&mut world, shape.friction(Fp::ZERO), xy(0, 0.5), xy(speed, 0));
            for _ in 0..120 {
                world.step();
                assert_at(velocity(&world, slider), xy(speed, 0), 0.05);
            }
            assert_near(position(&world, slider).x, 2.0 * speed, 0.05);
        }
    }
}

#[test]
fn a_one_sided_surface_lets_bodies_through_from_behind() {
    for speed in [8, 100] {
        let mut world = World::default();
        add_fixed(&mut world, terrain(&[xy(-5, 0), xy(0.1, 0), xy(5, 0)]));
        let jumper = launch(&mut world, ball(0.25), xy(0, -1), xy(0, speed));
        run(&mut world, 150 + 12 * speed);
        assert_near(position(&world, jumper).y, 0.25, 0.01);
    }
}

#[test]
fn a_continuous_sensor_sees_a_shot_cross_it_but_not_one_that_a_wall_stopped() {
    for (is_continuous, has_wall, expected) in [(false, false, 0), (true, false, 2), (true, true, 0)] {
        let mut world = weightless();
        add_fixed(&mut world, slab(0.01, 1).sensor(true).continuous_sensing(is_continuous));
        if has_wall {
            add_fixed(&mut world, slab(0.01, 1).at(xy(-0.5, 0)));
        }
        launch(&mut world, ball(0.02), xy(-7.5, 0), xy(300, 0));
        let events = run(&mut world, 5);
        assert_eq!(events.len(), expected, "{events:?}");
        assert!(matches!(events[..], [] | [Event::SensorEnter { .. }, Event::SensorExit { .. }]));
    }
}

#[test]
fn a_shot_that_glances_off_within_a_tick_is_reported() {
    let mut world = weightless();
    add_fixed(&mut world, slab(0.2, 0.2).at(xy(0, -0.2)));
    launch(&mut world, ball(0.02).friction(Fp::ZERO).contact_events(true), xy(-2, 0.22), xy(300, -30));
    let events = run(&mut world, 3);
    assert!(matches!(events[..], [Event::Hit { .. }, Event::ContactBegin { .. }, Event::ContactEnd { .. }]), "{events:?}");
}
