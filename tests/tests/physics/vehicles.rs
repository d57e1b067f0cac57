//! Vehicles in a straight line, against mechanics.

use super::support::*;

/// The geometric mean of the tyres' friction and the ground's, times gravity.
const GRIP: f64 = 9.798;
/// Of the chassis's origin over level ground.
const RIDE_HEIGHT: f64 = 0.7;

fn wheels() -> Vehicle {
    Vehicle::car(vector([fp!(1.3), fp!(-0.35), fp!(0.8)]), fp!(0.35))
}

fn chassis(mass: f64) -> Body {
    let shape = Shape::cuboid(vector([fp!(2), fp!(0.3), fp!(0.9)]));
    Body::dynamic().at(xy(0, RIDE_HEIGHT)).shape(shape).mass(Mass::from_kg(fixed(mass)))
}

fn car_on(ground: Shape, chassis: Body, vehicle: Vehicle) -> (World, BodyId) {
    let mut world = World::default();
    add_fixed(&mut world, ground);
    let car = world.add_body(chassis).unwrap();
    world.add_vehicle(car, vehicle).unwrap();
    (world, car)
}

fn road() -> Shape {
    terrain(&(-2..200).map(|it| xy(it * 5, 0)).collect::<Vec<_>>())
}

#[test]
fn at_any_mass_it_stands_level_on_wheels_that_bear_its_weight_and_sleeps() {
    for (mass, are_round) in [(2.0, false), (1200.0, false), (1200.0, true), (40_000.0, false)] {
        let (mut world, car) = car_on(road(), chassis(mass).at(xy(0, 1.5)), wheels().round_wheels(are_round));
        run(&mut world, 300);
        assert_at(position(&world, car), xy(0, RIDE_HEIGHT), 0.01);
        assert!(is_asleep(&world, car));
        assert_near(world.wheels(car).unwrap().map(|it| it.load).sum(), mass * 10.0, mass * 0.2);
        world.wheels(car).unwrap().for_each(|it| assert_near(it.pose.position().y, 0.35, 0.005));
    }
}

#[test]
fn it_speeds_up_as_asked_to_its_top_speed_and_reverses() {
    let (mut world, car) = car_on(road(), chassis(1200.0), wheels());
    world.drive(car, Controls::default().throttle(Fp::ONE)).unwrap();
    run(&mut world, 240);
    // Less 0.15 m/s² of rolling resistance.
    assert_near(velocity(&world, car).x, 4.0 * 5.85, 0.3);
    run(&mut world, 360);
    assert_near(velocity(&world, car).x, 50, 0.3);
    world.drive(car, Controls::default().throttle(Fp::NEG_ONE)).unwrap();
    run(&mut world, 600);
    assert!(velocity(&world, car).x < fp!(-5));
}

#[test]
fn its_braking_distance_follows_from_its_grip() {
    for (speed, friction) in [(10.0, 0.6), (40.0, 0.6), (20.0, 0.05)] {
        let (mut world, car) = car_on(road().friction(fixed(friction)), chassis(1200.0).velocity(xy(speed, 0)), wheels());
        world.drive(car, Controls::default().brake(Fp::ONE)).unwrap();
        run(&mut world, 600);
        let distance = speed * speed / (2.0 * GRIP * f64::sqrt(friction / 0.6));
        assert_at(position(&world, car), xy(distance, RIDE_HEIGHT), distance * 0.05);
    }
}

#[test]
fn its_brakes_hold_it_on_a_slope_that_it_rolls_down_without_them() {
    for degrees in [5.0, 20.0, 30.0] {
        let angle = f64::to_radians(degrees);
        let start = xy(-angle.sin() * RIDE_HEIGHT, angle.cos() * RIDE_HEIGHT);
        let slope = slab(200, 1).rotated(turn(fixed(angle))).at(xy(angle.sin(), -angle.cos()));
        let (mut world, car) = car_on(slope, chassis(1200.0).at(start).rotation(turn(fixed(angle))), wheels());
        world.drive(car, Controls::default().brake(Fp::ONE)).unwrap();
        run(&mut world, 240);
        let parked = position(&world, car);
        assert_at(parked, start, 0.1);
        run(&mut world, 600);
        assert!(position(&world, car) == parked && is_asleep(&world, car), "{degrees}°");

        world.drive(car, Controls::default()).unwrap();
        run(&mut world, 120);
        assert_near(velocity(&world, car).length(), 20.0 * (angle.sin() - 0.015 * angle.cos()), 0.1);
    }
}

#[test]
fn it_pushes_back_on_what_it_drives_over() {
    let (mut world, car) = car_on(floor().at(xy(0, -1.4)).friction(Fp::ZERO), chassis(1000.0), wheels());
    let raft = Body::dynamic().at(xy(0, -0.2)).shape(slab(20, 0.2)).mass(Mass::from_kg(fp!(2000)));
    let raft = world.add_body(raft).unwrap();
    world.drive(car, Controls::default().throttle(Fp::HALF)).unwrap();
    run(&mut world, 90);
    assert_near(velocity(&world, car).x, 1.5 * 2.85, 0.15);
    assert_near(velocity(&world, raft).x, -float(velocity(&world, car).x) / 2.0, 0.03);
    assert_near(world.contacts().map(|it| it.force()).sum(), 30_000, 600.0);
}

#[test]
fn it_sleeps_on_a_board_of_any_mass_and_wakes_with_it() {
    for mass in [2.0, 20.0, 60.0, 300.0] {
        let (mut world, car) = car_on(floor().at(xy(0, -1.1)), chassis(1200.0), wheels());
        let board = world.add_body(Body::dynamic().at(xy(0, -0.05)).shape(slab(3, 0.05)).mass(Mass::from_kg(fixed(mass)))).unwrap();
        run(&mut world, 300);
        assert_at(position(&world, car), xy(0, RIDE_HEIGHT), 0.02);
        assert!(is_asleep(&world, car) && is_asleep(&world, board), "{mass} kg");
        world.body_mut(board).unwrap().set_velocity(xy(1, 0)).unwrap();
        assert!(!is_asleep(&world, car));
    }
}

#[test]
fn wheels_that_are_past_their_travel_lift_it_back() {
    for are_round in [false, true] {
        let (mut world, car) = car_on(road(), chassis(1200.0).at(xy(0, 0.35)), wheels().round_wheels(are_round));
        // Five times its weight is more than the springs can bear.
        let load = Body::dynamic().at(xy(0, 0.9)).shape(slab(1, 0.25)).mass(Mass::from_kg(fp!(6000)));
        world.add_body(load).unwrap();
        run(&mut world, 300);
        assert!(position(&world, car).y > fp!(0.4), "{are_round}");
    }
}

#[test]
fn a_kerb_at_speed_does_not_throw_it() {
    for (speed, shift) in [5, 15, 30, 40].into_iter().flat_map(|it| (0..5).map(move |shift| (it, f64::from(shift) * 0.13))) {
        for are_round in [false, true] {
            let (mut world, car) = car_on(floor(), chassis(1200.0).velocity(xy(speed, 0)), wheels().round_wheels(are_round));
            add_fixed(&mut world, slab(50, 0.15).at(xy(53.0 + shift, 0)));
            for _ in 0..90 {
                world.step();
                // A spring of 1.5 Hz that is pressed by the kerb's height gives at most this.
                assert!(velocity(&world, car).y < fp!(1.42), "{speed} m/s, {shift}, {are_round}");
            }
            assert_near(position(&world, car).y, RIDE_HEIGHT + 0.15, 0.02);
        }
    }
}

#[test]
fn a_stone_or_a_log_does_not_throw_it() {
    for (shift, is_loose) in (0..10).flat_map(|it| [false, true].map(|is_loose| (f64::from(it) * 0.04, is_loose))) {
        let (mut world, car) = car_on(floor(), chassis(1200.0).velocity(xy(25, 0)), wheels());
        let log = Body::new(if is_loose { BodyKind::Dynamic } else { BodyKind::Static }).at(xy(5.0 + shift, 0.1));
        let ends = [fp!(-2), fp!(2)].map(|z| vector([Fp::ZERO, Fp::ZERO, z]));
        world.add_body(log.shape(Shape::capsule_between(ends[0], ends[1], fp!(0.1)).density(fp!(900)))).unwrap();
        for _ in 0..60 {
            world.step();
            // As for a kerb of its height.
            assert!(velocity(&world, car).y < fp!(1.9), "{shift}, {is_loose}");
        }
    }
}

#[test]
fn a_sleeping_vehicle_falls_when_its_ground_goes() {
    let (mut world, car) = car_on(road(), chassis(1200.0), wheels());
    run(&mut world, 120);
    let ground = world.wheels(car).unwrap().next().unwrap().ground.unwrap();
    assert!(is_asleep(&world, car));
    world.remove_shape(ground).unwrap();
    run(&mut world, 60);
    assert!(position(&world, car).y < fp!(-2));
}

#[test]
fn it_rolls_back_and_goes_with_its_body() {
    let (mut world, car) = car_on(road(), chassis(1200.0), wheels());
    let before = world.snapshot();
    let hashes = [(); 2].map(|()| {
        world.restore(&before).unwrap();
        world.drive(car, Controls::default().throttle(Fp::ONE).steering(fp!(0.05))).unwrap();
        run(&mut world, 60);
        world.hash()
    });
    assert_eq!(hashes[0], hashes[1]);
    world.remove_body(car).unwrap();
    let heir = world.add_body(chassis(1.0)).unwrap();
    run(&mut world, 1);
    assert!(world.wheels(heir).is_err());
}

#[test]
fn a_world_can_be_sent_whichever_of_its_vehicles_have_gone() {
    for gone in 0..8 {
        let mut world = World::default();
        let cars = [0, 1, 2].map(|it| world.add_body(chassis(1200.0).at(xy(9 * it, 1))).unwrap());
        cars.iter().for_each(|&car| world.add_vehicle(car, wheels()).unwrap());
        (0..3).filter(|it| gone >> it & 1 == 1).for_each(|it| world.remove_body(cars[it]).unwrap());
        let received = World::load(&fp_arena::SavedWorld::new(&world)).unwrap();
        assert_eq!(received.hash(), world.hash());
    }
}

#[test]
fn bad_input_is_refused_by_name_and_changes_nothing() {
    let (mut world, car) = car_on(road(), chassis(1200.0), wheels());
    let (post, hash) = (world.add_body(Body::fixed()).unwrap(), world.hash());
    let wheel = Wheel::new(Vector::ZERO, Fp::ONE);
    for (result, cause) in [
        (world.add_vehicle(post, wheels()), "dynamic"),
        (world.add_vehicle(car, Vehicle::new([])), "1 to 16 wheels"),
        (world.add_vehicle(car, Vehicle::new([wheel; 17])), "1 to 16 wheels"),
        (world.add_vehicle(car, Vehicle::car(Vector::X, Fp::ZERO)), "radius"),
        (world.add_vehicle(car, wheels().suspension(Fp::MAX, Fp::ONE)), "frequency"),
        (world.add_vehicle(car, wheels().travel(Fp::ZERO)), "travel"),
        (world.drive(car, Controls::default().throttle(fp!(2))), "throttle"),
        (world.drive(post, Controls::default()), "not a vehicle"),
        (world.remove_vehicle(post), "not a vehicle"),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(world.hash(), hash);
}
