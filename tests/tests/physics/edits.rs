//! Changing live bodies and shapes.

use super::support::*;

/// A crate asleep on a pedestal of this kind, 2 m above a floor.
fn sleeping_crate(kind: BodyKind) -> (World, BodyId, BodyId) {
    let mut world = World::default();
    add_fixed(&mut world, floor());
    let pedestal = world.add_body(Body::new(kind).at(xy(0, 1)).shape(cube(1.0))).unwrap();
    let sleeper = add(&mut world, cube(0.5), xy(0, 2.5));
    run(&mut world, 60);
    assert!(is_asleep(&world, sleeper));
    (world, pedestal, sleeper)
}

#[test]
fn a_sleeper_falls_when_its_support_shrinks_moves_or_goes() {
    type Edit = fn(&mut World, BodyId, ShapeId) -> Result<(), Error>;
    let edits: [Edit; 8] = [
        |world, body, _| world.remove_body(body),
        |world, _, shape| world.remove_shape(shape),
        |world, _, shape| world.shape_mut(shape)?.replace(cube(0.1).at(xy(3, 0))),
        |world, _, shape| world.shape_mut(shape)?.set_sensor(true),
        |world, _, shape| world.shape_mut(shape)?.set_filter(Filter::new(0, 0)),
        |world, body, _| world.body_mut(body)?.set_position(xy(10, 1)),
        |world, body, _| world.body_mut(body).map(|mut it| it.set_enabled(false)),
        |world, body, _| world.body_mut(body)?.set_kind(BodyKind::Kinematic).and(world.body_mut(body)?.set_velocity(xy(0, -20))),
    ];
    for kind in [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic] {
        for (index, edit) in edits.iter().enumerate() {
            let (mut world, pedestal, sleeper) = sleeping_crate(kind);
            let shape = shape_of(&world, pedestal);
            edit(&mut world, pedestal, shape).unwrap();
            run(&mut world, 90);
            assert!(position(&world, sleeper).y < fp!(0.51), "{kind:?}, edit {index}");
        }
    }
}

#[test]
fn a_falling_body_wakes_the_island_that_it_lands_on_and_no_other() {
    let (mut world, pedestal, sleeper) = sleeping_crate(BodyKind::Dynamic);
    let other = add(&mut world, cube(0.5), xy(5, 0.5));
    run(&mut world, 60);
    add(&mut world, ball(0.2), xy(0, 3.5));
    run(&mut world, 20);
    assert_eq!([pedestal, sleeper, other].map(|it| is_asleep(&world, it)), [false, false, true]);
}

#[test]
fn no_contact_of_a_replaced_shape_survives() {
    let (mut world, _, sleeper) = sleeping_crate(BodyKind::Static);
    let shape = shape_of(&world, sleeper);
    assert_eq!(world.contacts().count(), 1);
    world.shape_mut(shape).unwrap().replace(ball(0.1)).unwrap();
    assert_eq!(world.contacts().count(), 0);
    run(&mut world, 6);
    assert_near(velocity(&world, sleeper).y, -1, 0.001);
}

#[test]
fn writing_back_what_was_read_changes_nothing() {
    let mut world = World::default();
    add_fixed(&mut world, floor());
    let id = world.add_body(Body::dynamic().at(xy(0, 1)).rotation(turn(fp!(0.3))).shape(cube(0.5))).unwrap();
    run(&mut world, 37);
    let (pose, before) = (world.body(id).unwrap().pose(), world.hash());
    let mut body = world.body_mut(id).unwrap();
    body.set_pose(pose).unwrap();
    body.set_gravity_scale(Fp::ONE).unwrap();
    body.set_enabled(true);
    assert_eq!(world.hash(), before);
}

#[test]
fn a_frozen_body_stays_solid_and_keeps_its_velocity() {
    let mut world = World::default();
    let id = launch(&mut world, cube(0.5), Vector::ZERO, xy(3, 4));
    world.body_mut(id).unwrap().set_frozen(true);
    let rider = add(&mut world, cube(0.25), xy(0, 1));
    run(&mut world, 120);
    assert_eq!((position(&world, id), velocity(&world, id)), (Vector::ZERO, xy(3, 4)));
    assert_near(position(&world, rider).y, 0.75, 0.01);
    world.remove_body(rider).unwrap();
    world.body_mut(id).unwrap().set_frozen(false);
    run(&mut world, 60);
    assert_at(velocity(&world, id), xy(3, -6), 0.001);
}

#[test]
fn locks_and_gravity_scale_hold() {
    let mut world = World::default();
    add_fixed(&mut world, slab(20, 1).rotated(turn(fp!(0.5))).friction(Fp::ZERO));
    let locked = world.add_body(Body::dynamic().at(xy(0, 3)).locks(Locks::X | Locks::ROTATION).shape(cube(0.5))).unwrap();
    let floating = world.add_body(Body::dynamic().at(xy(-9, 9)).gravity_scale(fp!(-0.5)).shape(cube(0.5))).unwrap();
    run(&mut world, 120);
    let body = world.body(locked).unwrap();
    assert_eq!((body.position().x, body.rotation()), (Fp::ZERO, turn(Fp::ZERO)));
    assert_near(body.position().y, 1.0 / 0.5_f64.cos() + 0.5 + 0.5 * 0.5_f64.tan(), 0.01);
    assert_near(velocity(&world, floating).y, 10, 0.001);
}

#[test]
fn a_kinematic_target_is_reached_in_one_step_and_carries_its_load() {
    let (mut world, platform, rider) = sleeping_crate(BodyKind::Kinematic);
    for tick in 1..=120 {
        let target = Pose::at(xy(f64::from(tick * tick) / 7200.0, 1.0 + f64::from(tick) / 120.0));
        world.body_mut(platform).unwrap().move_to(target).unwrap();
        world.step();
        assert_eq!(position(&world, platform), target.position());
    }
    assert_at(position(&world, rider), xy(2, 3.5), 0.02);
}

#[test]
fn a_slow_platform_does_not_fall_asleep() {
    let (mut world, platform, rider) = sleeping_crate(BodyKind::Kinematic);
    world.body_mut(platform).unwrap().set_velocity(xy(0, 0.01)).unwrap();
    run(&mut world, 600);
    assert_near(position(&world, rider).y, 2.6, 0.005);
}

#[test]
fn a_conveyor_brings_its_load_up_to_speed() {
    for belt_first in [true, false] {
        let mut world = World::default();
        let belt = Body::fixed().shape(floor().surface_velocity(xy(2, 0)));
        belt_first.then(|| world.add_body(&belt));
        let load = add(&mut world, cube(0.5), xy(0, 0.5));
        (!belt_first).then(|| world.add_body(&belt));
        run(&mut world, 90);
        assert_at(velocity(&world, load), xy(2, 0), 0.01);
    }
}

#[test]
fn mass_follows_shapes_and_overrides() {
    let mut world = World::default();
    let id = add(&mut world, cube(0.5), Vector::ZERO);
    let added = world.body_mut(id).unwrap().add_shape(cube(0.5).at(xy(3, 0)).density(fp!(2))).unwrap();
    let properties = |world: &World| world.body(id).map(|it| (it.mass().kg(), it.centre_of_mass())).unwrap();
    assert_eq!(properties(&world), (fp!(3), xy(2, 0)));
    world.body_mut(id).unwrap().set_mass(Some(Mass::from_mg(Fp::ONE))).unwrap();
    assert_eq!(world.body(id).unwrap().mass().mg(), Fp::ONE);
    world.body_mut(id).unwrap().set_mass(None).unwrap();
    world.remove_shape(added).unwrap();
    assert_eq!(properties(&world), (fp!(1), Vector::ZERO));
}

#[test]
fn a_resting_contact_bears_the_weight() {
    let (world, _, sleeper) = sleeping_crate(BodyKind::Static);
    let contact = world.contacts().find(|it| it.bodies().contains(&sleeper)).unwrap();
    assert_near(contact.force(), 10, 0.01);
    assert!(contact.points().count() >= 2);
    contact.points().for_each(|point| assert_near(point.position.y, 2, 0.001));
}

#[test]
fn a_mirrored_shape_is_on_the_other_side() {
    let wedge = slab(1, 0.1).rotated(turn(fp!(0.5))).at(xy(3, 0));
    let ramp = terrain(&[xy(1, -1), xy(5, 1)]);
    for shape in [wedge, ramp] {
        let drop = |shape: &Shape, x: f64| shape.cast_ray(Pose::IDENTITY, xy(x, 9), xy(0, -20)).unwrap().unwrap();
        let (right, left) = (drop(&shape, 3.5), drop(&shape.clone().mirrored(), -3.5));
        assert_at(left.normal, xy(-float(right.normal.x), float(right.normal.y)), 1e-4);
        assert_near(left.distance, float(right.distance), 1e-4);
    }
}

#[test]
fn adding_and_removing_varied_bodies_does_not_grow_the_state() {
    let mut world = World::default();
    add_fixed(&mut world, floor());
    let mut cycle = |round: u32| {
        let ids: Vec<_> = (0..10).map(|it| add(&mut world, cube(0.3 + f64::from(round * 10 + it) / 1e4), xy(it, 0.3))).collect();
        run(&mut world, 2);
        ids.into_iter().for_each(|id| world.remove_body(id).unwrap());
        run(&mut world, 1);
        world.arena().live_bytes()
    };
    let early = cycle(0);
    assert!((1..50).map(cycle).all(|bytes| bytes <= early + 256));
}
