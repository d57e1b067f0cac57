//! Changing a live object gives what describing it so would have.

use super::support::*;

/// Where a spinning ball that is thrown at a floor has got to after a second.
fn flight(body: Body, shape: Shape, change: impl Fn(&mut World, BodyId) -> Result<(), Error>) -> (Pose, usize) {
    let mut world = World::default();
    add_fixed(&mut world, floor());
    let body = body.at(xy(0, 1)).velocity(xy(3, 0)).angular_velocity(angular([fp!(2); 3]));
    let body = world.add_body(body.shape(shape)).unwrap();
    change(&mut world, body).unwrap();
    let events = run(&mut world, 60).len();
    (world.body(body).unwrap().pose(), events)
}

#[test]
fn a_body_changed_moves_as_one_described_so() {
    type Change = fn(&mut BodyMut<'_>) -> Result<(), Error>;
    let cases: [(Body, Change); 4] = [
        (Body::dynamic().linear_damping(fp!(2)), |it| it.set_linear_damping(fp!(2))),
        (Body::dynamic().angular_damping(fp!(2)), |it| it.set_angular_damping(fp!(2))),
        (Body::dynamic().gyration(angular([fp!(1); 3])), |it| {
            it.set_gyration(Some(angular([fp!(1); 3])))?;
            it.set_angular_velocity(angular([fp!(2); 3]))
        }),
        (Body::dynamic().centre_of_mass(xy(0.2, 0)), |it| {
            it.set_centre_of_mass(Some(xy(0.2, 0)))?;
            it.set_velocity(xy(3, 0))?;
            it.set_angular_velocity(angular([fp!(2); 3]))
        }),
    ];
    let plain = flight(Body::dynamic(), ball(0.5), |_, _| Ok(()));
    for (described, change) in cases {
        let changed = flight(Body::dynamic(), ball(0.5), |world, body| change(&mut world.body_mut(body)?));
        assert_eq!(changed, flight(described, ball(0.5), |_, _| Ok(())));
        assert_ne!(changed, plain);
    }
}

#[test]
fn a_shape_changed_acts_as_one_described_so() {
    type Change = fn(&mut ShapeMut<'_>) -> Result<(), Error>;
    let cases: [(Shape, Change); 3] = [
        (ball(0.5).rolling_resistance(fp!(0.3)), |it| it.set_rolling_resistance(fp!(0.3))),
        (ball(0.5).one_way(xy(0, 1)), |it| it.set_one_way(xy(0, 1))),
        (ball(0.5).contact_events(true), |it| it.set_contact_events(true)),
    ];
    let plain = flight(Body::dynamic(), ball(0.5), |_, _| Ok(()));
    for (described, change) in cases {
        let changed = flight(Body::dynamic(), ball(0.5), |world, body| {
            let shape = shape_of(world, body);
            change(&mut world.shape_mut(shape)?)
        });
        assert_eq!(changed, flight(Body::dynamic(), described, |_, _| Ok(())));
        assert_ne!(changed, plain);
    }
}

#[test]
fn a_shape_reads_back_its_switches() {
    let mut world = weightless();
    let body = add_fixed(&mut world, ball(1.0).one_way(xy(0, 1)).contact_events(true));
    let id = shape_of(&world, body);
    let read = |it: ShapeRef<'_>| (it.one_way(), it.has_contact_events(), it.has_contact_hook());
    assert_eq!(read(world.shape(id).unwrap()), (xy(0, 1), true, false));
    world.shape_mut(id).unwrap().set_contact_hook(true).unwrap();
    assert_eq!((read(world.shape(id).unwrap()).2, world.shape_count()), (true, 1));
}

#[test]
fn a_world_uses_what_its_arena_allows() {
    for simd in Simd::available() {
        let mut arena = fp_arena::Arena::new();
        arena.set_cpu(fp_arena::Cpu::from(simd).with_threads(0));
        let physics = Physics::install(&mut arena, Settings::default()).unwrap();
        assert_eq!((physics.simd(), physics.threads()), (simd, 1));
    }
}
