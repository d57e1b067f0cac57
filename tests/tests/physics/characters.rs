//! The character mover.

use super::{support::*, walker::*};

#[test]
fn it_slides_along_a_wall_that_it_meets_at_a_slant() {
    let mut walker = Walker::new(capsule(), [slab(1, 50).at(xy(2, 0))]);
    let mut last = None;
    for _ in 0..60 {
        last = walker.world.move_character(walker.body, &walker.mover, xy(3, 3)).ok();
    }
    assert_at(walker.feet(), xy(0.59, 3), 0.005);
    assert_eq!(last.map(|it| (it.hit_wall, it.velocity)), Some((true, xy(0, 3))));
}

#[test]
fn a_displacement_is_stopped_by_walls_and_is_no_part_of_the_velocity() {
    let mut walker = Walker::new(capsule(), [floor(), slab(1, 50).at(xy(3, 0))]);
    walker.mover = walker.mover.displacement(xy(0.25, 0));
    let free = walker.walk(-3, 5);
    assert_at(walker.feet(), xy(1, 0), 0.005);
    assert!(free.iter().all(|it| it.velocity == xy(-3, 0) && it.ground.is_some()));

    // It is pressed to the wall, but its velocity points away and so is kept.
    let blocked = walker.walk(-3, 5)[4];
    assert_at(walker.feet(), xy(1.59, 0), 0.005);
    assert_eq!((blocked.hit_wall, blocked.velocity), (true, xy(-3, 0)));

    let leap = walker.mover.displacement(xy(-9, 0));
    let error = walker.world.move_character(walker.body, &leap, Vector::ZERO).unwrap_err();
    assert!(error.to_string().contains("displacement"), "{error}");
}

#[test]
fn it_climbs_a_slope_under_its_limit_and_not_one_over() {
    for (limit, excess, shape) in [30.0, 45.0, 60.0].into_iter().flat_map(|it| [(it, -1.0), (it, 1.0)]).flat_map(|(a, b)| both_shapes().map(|it| (a, b, it))) {
        let rise = f64::to_radians(limit + excess).tan();
        let ramp = slab(20, 1).rotated(turn(fixed(rise.atan()))).at(xy(2.0 + rise.atan().sin(), -rise.atan().cos()));
        for level in [vec![terrain(&[xy(-5, 0), xy(2, 0), xy(12, 10.0 * rise)])], vec![floor(), ramp]] {
            let mut walker = Walker::new(shape.clone(), level);
            walker.mover = walker.mover.max_slope(fixed(f64::to_radians(limit)));
            let movements = walker.walk(3, 120);
            if excess < 0.0 {
                assert_near(walker.feet().x, 6, 0.1);
                assert!(movements.iter().all(|it| it.ground.is_some()));
                let stop = walker.feet();
                walker.walk(0, 60);
                assert_at(walker.feet(), stop, 0.001);
            } else {
                assert!(walker.feet().y < fp!(0.02), "{limit}°: {}", walker.feet());
            }
        }
    }
}

#[test]
fn it_takes_a_step_up_to_its_height() {
    for (height, shape) in [0.1, 0.29, 0.33].into_iter().flat_map(|it| both_shapes().map(|shape| (it, shape))) {
        for speed in [0.5, 6.0] {
            let mut walker = Walker::new(shape.clone(), [floor(), slab(20, 1).at(xy(21, height - 1.0))]);
            walker.walk(speed, 180);
            let expected = if height < 0.3 { xy(3.0 * speed, height) } else { xy(0.59, 0) };
            assert_at(walker.feet(), expected, 0.02);
        }
    }
}

#[test]
fn it_stays_on_the_ground_down_stairs_and_over_seams() {
    let stairs = (0..20).map(|it| slab(0.25, 1).at(xy(f64::from(it) / 2.0, -1.0 - 0.2 * f64::from(it.clamp(5, 15) - 5))));
    for shape in both_shapes() {
        let mut walker = Walker::new(shape, stairs.clone());
        assert!(walker.walk(4, 135).iter().all(|it| it.ground.is_some() && !it.hit_wall));
        assert_at(walker.feet(), xy(9, -2), 0.01);
        walker.walk(-4, 135);
        assert_at(walker.feet(), Vector::ZERO, 0.3);
    }
}

#[test]
fn it_falls_off_a_cliff_and_a_ceiling_stops_its_jump() {
    let mut walker = Walker::new(capsule(), [slab(1, 1).at(xy(0, -1)), slab(1, 1).at(xy(0, 3.5))]);
    walker.rise = fp!(8);
    assert_eq!(walker.walk(0, 60).iter().filter(|it| it.hit_ceiling).count(), 1);
    assert_at(walker.feet(), Vector::ZERO, 0.003);
    assert!(walker.walk(3, 90).last().unwrap().ground.is_none() && walker.feet().y < fp!(-3));
}

#[test]
fn it_rides_a_platform_and_a_conveyor() {
    for heading in [xy(2, 3), xy(-2, -30)] {
        let mut walker = Walker::new(capsule(), []);
        let platform = walker.world.add_body(Body::kinematic().shape(slab(1, 0.1).at(xy(0, -0.1)))).unwrap();
        walker.walk(0, 1);
        walker.world.body_mut(platform).unwrap().set_velocity(heading).unwrap();
        let movements = walker.walk(0, 60);
        assert!(movements.iter().all(|it| it.ground.is_some_and(|it| it.velocity == heading)));
        assert_at(walker.feet(), heading, 0.003);
    }
    let mut walker = Walker::new(capsule(), [floor().surface_velocity(xy(2, 0))]);
    walker.walk(1, 61);
    assert_near(walker.feet().x, 3.0 + 1.0 / 60.0, 0.003);
}

#[test]
fn it_jumps_onto_a_one_way_platform_and_drops_through() {
    let mut walker = Walker::new(capsule(), [floor(), slab(2, 0.1).at(xy(0, 2.4)).one_way(xy(0, 1))]);
    walker.rise = fp!(8);
    walker.walk(0, 120);
    assert_at(walker.feet(), xy(0, 2.5), 0.003);
    walker.mover = walker.mover.drop_through(true);
    walker.walk(0, 1);
    walker.mover = Mover::default();
    walker.walk(0, 60);
    assert_at(walker.feet(), Vector::ZERO, 0.003);
}

#[test]
fn it_pushes_a_light_crate_and_not_a_heavy_one() {
    for (mass, reached) in [(fp!(10), 4.0..6.01), (fp!(500), 1.0..1.15)] {
        let mut walker = Walker::new(capsule(), [floor()]);
        walker.world.add_body(Body::dynamic().at(xy(2, 0.5)).mass(Mass::from_kg(mass)).shape(cube(0.5))).unwrap();
        walker.walk(2, 180);
        assert!(reached.contains(&float(walker.feet().x)), "{mass} kg: {}", walker.feet());
    }
}

#[test]
fn characters_block_each_other_and_set_off_sensors() {
    let mut walker = Walker::new(capsule(), [floor(), cube(0.2).at(xy(2, 1)).sensor(true)]);
    walker.world.add_body(Body::kinematic().at(xy(3, STANDING)).shape(capsule())).unwrap();
    let mut entries = 0;
    for _ in 0..120 {
        walker.walk(3, 1);
        entries += walker.world.events().filter(|it| matches!(it, Event::SensorEnter { .. })).count();
    }
    assert_at(walker.feet(), xy(2.19, 0), 0.005);
    assert_eq!(entries, 1);
}

#[test]
fn a_moving_wall_pushes_it_along() {
    let mut walker = Walker::new(capsule(), [floor()]);
    walker.world.add_body(Body::kinematic().at(xy(-2, 1)).velocity(xy(3, 0)).shape(slab(0.5, 1))).unwrap();
    walker.walk(0, 60);
    assert_at(walker.feet(), xy(1.91, 0), 0.005);
}
