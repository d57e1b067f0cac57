//! Contact and sensor events.

use super::support::*;

/// One letter for each event: begin, end, hit, in and out.
fn letters(events: &[Event]) -> String {
    let letter = |event: &Event| match event {
        Event::ContactBegin { .. } => 'b',
        Event::ContactEnd { .. } => 'e',
        Event::Hit { .. } => 'h',
        Event::SensorEnter { .. } => 'i',
        Event::SensorExit { .. } => 'o',
        _ => '?',
    };
    events.iter().map(letter).collect()
}

#[test]
fn a_bounce_begins_hits_and_ends() {
    let mut world = weightless();
    let ground = add_fixed(&mut world, floor());
    let dropped = launch(&mut world, ball(0.5).restitution(Fp::ONE).contact_events(true), xy(2, 1), xy(0, -6));
    launch(&mut world, ball(0.5), xy(-2, 1), xy(0, -6));
    let events = run(&mut world, 30);
    assert_eq!(letters(&events), "bhe");
    let Event::Hit { bodies, point, normal, speed, .. } = events[1] else { unreachable!() };
    assert_eq!((bodies, normal, speed), ([ground, dropped], xy(0, 1), fp!(6)));
    assert_at(point, xy(2, 0), 0.06);
}

#[test]
fn seams_and_sleep_report_nothing() {
    let mut world = World::default();
    let points: Vec<_> = (-2..20).map(|it| xy(f64::from(it) / 2.0, 0)).collect();
    let ground = add_fixed(&mut world, terrain(&points).contact_events(true));
    let slider = launch(&mut world, cube(0.3), xy(0, 0.3), xy(6, 0));
    assert_eq!(letters(&run(&mut world, 200)), "b");
    assert!(is_asleep(&world, slider));
    world.remove_body(ground).unwrap();
    assert_eq!(letters(&run(&mut world, 5)), "e");
}

#[test]
fn a_sensor_sees_dynamic_and_kinematic_bodies_and_pushes_neither() {
    for kind in [BodyKind::Dynamic, BodyKind::Kinematic] {
        let mut world = weightless();
        let visitor = world.add_body(Body::new(kind).at(xy(-3, 0)).velocity(xy(6, 0)).shape(ball(0.45))).unwrap();
        let sensor = add_fixed(&mut world, cube(1.0).sensor(true));
        assert_eq!(letters(&run(&mut world, 15)), "");
        let events = run(&mut world, 1);
        assert!(matches!(events[..], [Event::SensorEnter { bodies, .. }] if bodies == [sensor, visitor]));
        assert_eq!(letters(&run(&mut world, 28)), "");
        assert_eq!(letters(&run(&mut world, 1)), "o");
        assert_eq!(velocity(&world, visitor), xy(6, 0));
    }
}

#[test]
fn two_sensors_see_each_other() {
    let mut world = weightless();
    add_fixed(&mut world, cube(1.0).sensor(true));
    launch(&mut world, ball(0.5).sensor(true), xy(-3, 0), xy(6, 0));
    assert_eq!(letters(&run(&mut world, 60)), "iioo");
}

#[test]
fn a_body_destroyed_inside_a_sensor_exits_once() {
    for ticks_inside in [1, 100] {
        let mut world = weightless();
        add_fixed(&mut world, cube(2.0).sensor(true));
        let first = add(&mut world, ball(0.5), Vector::ZERO);
        let shape = shape_of(&world, first);
        assert_eq!(letters(&run(&mut world, ticks_inside)), "i");
        world.remove_body(first).unwrap();
        // Its successor takes the same slots.
        let second = add(&mut world, ball(0.5), Vector::ZERO);
        let events = run(&mut world, 5);
        assert_eq!(letters(&events), "oi");
        assert!(matches!(events[0], Event::SensorExit { shapes, bodies, .. } if (shapes[1], bodies[1]) == (shape, first)));
        world.remove_body(second).unwrap();
        assert_eq!(letters(&run(&mut world, 5)), "o");
    }
}

#[test]
fn a_sleeper_exits_when_it_or_the_sensor_is_teleported() {
    for moved in 0..2 {
        let mut world = weightless();
        let bodies = [add_fixed(&mut world, cube(2.0).sensor(true)), add(&mut world, ball(0.5), Vector::ZERO)];
        assert_eq!(letters(&run(&mut world, 100)), "i");
        world.body_mut(bodies[moved]).unwrap().set_position(xy(50, 0)).unwrap();
        assert_eq!(letters(&run(&mut world, 100)), "o");
    }
}
