//! Sleep, and changes to what a body touches.

use crate::support::*;

/// A box asleep on a pedestal 2 m high.
fn on_a_pedestal() -> (World, BodyId, BodyId) {
    let mut world = grounded(Settings::default());
    let pedestal = world
        .add_body(Body::fixed().at(vec3!(0, 1, 0)).shape(Shape::cylinder(fp!(1), fp!(1))))
        .unwrap();
    let id = drop_at(&mut world, cube(), vec3!(0, 2.5, 0));
    world.run(90);
    assert!(world.is_at_rest());
    (world, pedestal, id)
}

fn shape_of(world: &World, body: BodyId) -> ShapeId {
    world.body(body).unwrap().shapes().next().unwrap()
}

#[test]
fn a_sleeper_falls_when_its_support_shrinks_moves_or_goes() {
    type Change = fn(&mut World, BodyId) -> Result<(), Error>;
    let changes: [(Change, f64); 3] = [
        (
            |world, id| {
                world.shape_mut(shape_of(world, id))?.replace(Shape::cylinder(fp!(0.5), fp!(1)))
            },
            2.0,
        ),
        (|world, id| world.body_mut(id)?.set_position(vec3!(9, 1, 0)), 0.5),
        (|world, id| world.remove_body(id), 0.5),
    ];
    for (change, height) in changes {
        let (mut world, pedestal, id) = on_a_pedestal();
        change(&mut world, pedestal).unwrap();
        world.run(90);
        assert!((world.position(id).y - height).abs() < 0.01);
    }
}

#[test]
fn no_contact_of_a_replaced_shape_survives() {
    let (mut world, _, id) = on_a_pedestal();
    world.shape_mut(shape_of(&world, id)).unwrap().replace(Shape::ball(fp!(0.1))).unwrap();
    assert_eq!(world.step().contacts, 0);
    assert!((world.velocity(id).y + 10.0 / 60.0).abs() < 1e-3);
}

#[test]
fn a_body_removed_inside_a_sensor_leaves_it_once() {
    let mut world = weightless();
    world.add_body(Body::fixed().shape(Shape::cylinder(fp!(2), fp!(2)).sensor(true))).unwrap();
    let id = drop_at(&mut world, hull_box(0.5, 0.5, 0.5), vec3!(1, 0, 0));
    world.step();
    assert!(matches!(world.events().collect::<Vec<_>>()[..], [Event::SensorEnter { .. }]));
    world.remove_body(id).unwrap();
    let mut events = Vec::new();
    for _ in 0..3 {
        world.step();
        events.extend(world.events());
    }
    assert!(matches!(events[..], [Event::SensorExit { .. }]));
}
