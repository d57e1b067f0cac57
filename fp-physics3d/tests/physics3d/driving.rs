//! A vehicle with the default settings, steered over a height field.

use crate::support::*;

/// The geometric mean of the tyres' friction and the ground's, times gravity.
const GRIP: f64 = 9.798;
const WHEELBASE: f64 = 2.6;

fn car_on(
    height: impl Fn(f64, f64) -> f64,
    speed: f64,
    tune: impl Fn(Vehicle) -> Vehicle,
) -> (World, BodyId) {
    let mut world = World::default();
    let heights = (0..201 * 201).map(|it| [it % 201, it / 201].map(|it| f64::from(it - 100) * 4.0));
    let field = Shape::height_field(201, fp!(4), heights.map(|[x, z]| number(height(x, z))));
    world.add_body(Body::fixed().at(vec3!(-400, 0, -400)).shape(field)).unwrap();
    let chassis = Body::dynamic().at(vec3!(0, 0.7, 0)).velocity(point(speed, 0.0, 0.0));
    let car = world
        .add_body(chassis.shape(Shape::cuboid(vec3!(2, 0.3, 0.9))).mass(Mass::from_kg(fp!(1200))))
        .unwrap();
    world.add_vehicle(car, tune(Vehicle::car(vec3!(1.3, -0.35, 0.8), fp!(0.35)))).unwrap();
    (world, car)
}

/// Holds a speed with the throttle.
fn cruise(world: &mut World, car: BodyId, speed: f64, steering: f64, ticks: u32) {
    for _ in 0..ticks {
        let throttle = (speed - world.velocity(car).length()).clamp(-0.5, 0.5);
        world
            .drive(car, Controls::default().throttle(number(throttle)).steering(number(steering)))
            .unwrap();
        world.step();
    }
}

/// Between where it points and where it goes, in radians.
fn drift(world: &World, car: BodyId) -> f64 {
    (world.rotation(car) * DVec3::X).angle_between(world.velocity(car))
}

fn lean(world: &World, car: BodyId) -> f64 {
    (world.rotation(car) * DVec3::Y).angle_between(DVec3::Y)
}

#[test]
fn at_a_walk_it_turns_about_a_point_level_with_its_rear_axle() {
    for steering in [1.0, 0.5, -1.0] {
        let (mut world, car) = car_on(|_, _| 0.0, 1.0, |it| it);
        cruise(&mut world, car, 1.0, steering, 240);
        let rear = world.velocity(car).dot(world.rotation(car) * DVec3::X);
        let (radius, expected) = (rear / world.spin(car).y, WHEELBASE / (0.6 * steering).tan());
        assert!((radius / expected - 1.0).abs() < 0.03, "{radius} for {expected}");
    }
}

#[test]
fn at_full_lock_it_corners_near_its_grip_and_neither_spins_nor_rolls() {
    for speed in [10.0, 20.0, 40.0] {
        let (mut world, car) = car_on(|_, _| 0.0, speed, |it| it);
        for second in 0..8 {
            let before = world.velocity(car);
            cruise(&mut world, car, speed, 1.0, 60);
            let turning = before.angle_between(world.velocity(car)) * world.velocity(car).length();
            assert!(
                turning < GRIP * 1.02 && (second < 2 || turning > GRIP * 0.8),
                "{speed} m/s, second {second}: {turning}"
            );
            assert!(
                drift(&world, car) < 0.25 && lean(&world, car) < 0.15,
                "{speed} m/s, second {second}"
            );
        }
    }
}

#[test]
fn a_slalom_and_braking_in_a_bend_do_not_spin_it() {
    for (speed, period) in [(15.0, 30), (25.0, 60), (40.0, 20), (40.0, 45)] {
        let (mut world, car) = car_on(|_, _| 0.0, speed, |it| it);
        for steering in [1.0, -1.0, 1.0, -1.0, 1.0, -1.0] {
            cruise(&mut world, car, speed, steering, period);
            assert!(drift(&world, car) < 0.3, "{speed} m/s, {period}: {}", drift(&world, car));
        }
        world.drive(car, Controls::default().steering(Fp::NEG_ONE).brake(Fp::ONE)).unwrap();
        while world.velocity(car).length() > 8.0 {
            world.step();
            assert!(drift(&world, car) < 0.4, "{speed} m/s, {period}: {}", drift(&world, car));
        }
    }
}

#[test]
fn a_tall_vehicle_overturns_in_a_slalom_only_if_it_may() {
    for (height, can_tip) in [(0.9, false), (1.25, false), (1.6, false), (1.25, true)] {
        let (mut world, car) = car_on(|_, _| 0.0, 20.0, |it| it);
        world.body_mut(car).unwrap().set_position(point(0.0, height, 0.0)).unwrap();
        world
            .add_vehicle(
                car,
                Vehicle::car(point(1.3, 0.35 - height, 0.8), fp!(0.35)).can_tip(can_tip),
            )
            .unwrap();
        let leans = [1.0, 1.0, -1.0, 1.0, -1.0, -1.0].map(|steering| {
            cruise(&mut world, car, 20.0, steering, 40);
            lean(&world, car)
        });
        assert_eq!(leans.iter().any(|&it| it > 0.3), can_tip, "{height} m: {leans:?}");
        world.drive(car, Controls::default().steering(Fp::NEG_ONE).brake(Fp::HALF)).unwrap();
        world.run(90);
        assert!(can_tip || drift(&world, car) < 0.3, "{height} m: {}", drift(&world, car));
    }
}

#[test]
fn the_handbrake_swings_its_tail_out() {
    let (mut world, car) = car_on(|_, _| 0.0, 20.0, |it| it);
    world.drive(car, Controls::default().steering(Fp::ONE).handbrake(true)).unwrap();
    world.run(60);
    assert!(
        drift(&world, car) > 0.5 && world.wheels(car).unwrap().skip(2).all(|it| it.is_skidding)
    );
}

#[test]
fn the_anti_roll_bar_divides_its_lean() {
    let [free, barred] = [0.0, 1.0].map(|ratio| {
        let (mut world, car) = car_on(|_, _| 0.0, 20.0, |it| it.anti_roll(number(ratio)));
        cruise(&mut world, car, 20.0, 0.4, 300);
        (world.rotation(car) * DVec3::Z).y.abs() / world.spin(car).y
    });
    // The bar answers to both wheels, so it adds twice its ratio to the stiffness in roll.
    assert!((free / barred - 3.0).abs() < 0.4, "{free}, {barred}");
}

#[test]
fn at_40_metres_a_second_it_holds_its_line_over_hills_and_stops_straight() {
    let hills = |x: f64, z: f64| (1.0 - (x / 20.0).cos()) * (0.8 + 0.2 * (z / 15.0).cos());
    let (mut world, car) = car_on(hills, 40.0, |it| it);
    for _ in 0..400 {
        cruise(&mut world, car, 40.0, 0.0, 1);
        let place = world.position(car);
        assert!(
            (place.y - hills(place.x, place.z) - 0.7).abs() < 0.2 && drift(&world, car) < 0.1,
            "{place}"
        );
    }
    let from = world.position(car);
    world.drive(car, Controls::default().brake(Fp::ONE)).unwrap();
    world.run(420);
    let distance = world.position(car).distance(from) / (1600.0 / (2.0 * GRIP));
    assert!((distance - 1.0).abs() < 0.1 && world.is_at_rest(), "{distance}");
}

#[test]
fn it_holds_still_across_a_slope_with_no_brake() {
    let (mut world, car) = car_on(|_, z| z * 0.3, 0.0, |it| it);
    world
        .body_mut(car)
        .unwrap()
        .set_pose(Pose::new(vec3!(0, 0.73, 0), turn(-0.3f64.atan(), 0.0, 0.0)))
        .unwrap();
    world.run(300);
    assert!(
        world.is_at_rest() && world.position(car).distance(DVec3::Y * 0.7) < 0.15,
        "{}",
        world.position(car)
    );
}
