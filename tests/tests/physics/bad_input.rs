//! Whatever is refused is named, and leaves the world as it was.

use super::support::*;
use fp_arena::Arena;

#[track_caller]
fn refuses<T: std::fmt::Debug>(world: &mut World, cause: &str, edit: impl FnOnce(&mut World) -> Result<T, Error>) {
    let before = world.hash();
    let message = edit(world).unwrap_err().to_string();
    assert!(message.contains(cause), "{message:?} does not name {cause:?}");
    assert_eq!(world.hash(), before);
}

#[test]
fn bad_bodies_and_shapes_are_refused() {
    let dynamic = |shape| Body::dynamic().shape(cube(0.5)).shape(shape);
    let cases = [
        ("a radius is -1", dynamic(ball(-1.0))),
        ("a half extent is 0", dynamic(cube(0.0))),
        ("flat", dynamic(Shape::convex([xy(0, 0), xy(1, 1), xy(2, 2), xy(3, 3)]))),
        ("under 1 mm", dynamic(ball(0.0001))),
        ("more than 2 km", dynamic(ball(3000.0))),
        ("more than 50 km", Body::fixed().shape(ball(60_000.0))),
        ("offset", dynamic(ball(1.0).at(xy(1e12, 0)))),
        ("friction is -1", dynamic(ball(1.0).friction(fp!(-1)))),
        ("restitution is 17", dynamic(ball(1.0).restitution(fp!(17)))),
        ("density", dynamic(ball(1.0).density(Fp::MIN))),
        ("a mass of", dynamic(ball(1000.0).density(fp!(1e12)))),
        ("a mass of", Body::dynamic().mass(Mass::ZERO)),
        ("dynamic body cannot have", dynamic(terrain(&[xy(0, 0), xy(1, 0)]))),
        ("at least one shape", Body::fixed().shape(Shape::level([]))),
        ("sensor", Body::fixed().shape(Shape::level([ball(1.0).sensor(true)]))),
        ("a position is 2000000000", Body::dynamic().at(xy(2e9, 0))),
        ("a velocity is 501", Body::dynamic().velocity(xy(501, 0))),
        ("an angular velocity", Body::dynamic().angular_velocity(angular([Fp::MAX; 3]))),
        ("damping", Body::dynamic().linear_damping(fp!(-1))),
    ];
    let mut world = World::default();
    for (cause, body) in cases {
        refuses(&mut world, cause, |world| world.add_body(body));
    }
}

#[test]
fn bad_edits_and_queries_are_refused() {
    let mut world = World::default();
    let [gone, body] = [0, 2].map(|x| add(&mut world, ball(0.5), xy(x, 0)));
    let ground = add_fixed(&mut world, terrain(&[xy(0, 0), xy(1, 0)]));
    let (gone_shape, shape) = (shape_of(&world, gone), shape_of(&world, body));
    world.remove_body(gone).unwrap();
    add(&mut world, ball(0.5), Vector::ZERO);
    let far = vector([Fp::MAX; 3]);

    refuses(&mut world, "stale", |world| world.remove_body(gone));
    refuses(&mut world, "stale", |world| world.remove_shape(gone_shape));
    refuses(&mut world, "stale", |world| world.body(gone).map(drop));
    refuses(&mut world, "a radius", |world| world.shape_mut(shape)?.replace(ball(0.0)));
    refuses(&mut world, "a position", |world| world.body_mut(body)?.set_pose(Pose::at(far)));
    refuses(&mut world, "too far", |world| world.body_mut(body)?.move_to(Pose::at(xy(100, 0))));
    refuses(&mut world, "too far", |world| world.body_mut(body)?.apply_impulse_at(far, xy(1e9, 0)));
    refuses(&mut world, "dynamic body cannot", |world| world.body_mut(ground)?.set_kind(BodyKind::Dynamic));
    refuses(&mut world, "gravity", |world| world.set_gravity(far));
    refuses(&mut world, "a translation", |world| world.cast_ray(Vector::ZERO, far, QueryFilter::ALL));
    refuses(&mut world, "convex", |world| world.overlap_shape(&Shape::level([ball(1.0)]), Pose::IDENTITY, QueryFilter::ALL));
    refuses(&mut world, "kinematic", |world| world.move_character(body, &Mover::default(), Vector::ZERO));

    world.body_mut(body).unwrap().apply_impulse(far);
    assert_eq!(velocity(&world, body).x, fp!(500));
}

#[test]
fn bad_settings_are_refused() {
    let plain = Settings::default();
    for (cause, settings) in [("tick rate", plain.tick_rate(9)), ("sub-steps", plain.sub_steps(0)), ("units", plain.units_per_metre(Fp::ZERO))] {
        assert!(World::new(settings).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn a_full_arena_refuses_bodies_and_goes_on_stepping() {
    let mut arena = Arena::with_limit(20_000);
    let physics = Physics::install(&mut arena, Settings::default()).unwrap();
    assert!(Physics::install(&mut arena, Settings::default()).is_err());
    let mut world = physics.world(arena);
    add_fixed(&mut world, floor());
    let body = |it: u32| Body::dynamic().at(xy(it % 8, f64::from(it / 8) + 0.5)).shape(cube(0.5).contact_events(true));
    let ids: Vec<_> = (0..).map_while(|it| world.add_body(body(it)).ok()).collect();
    refuses(&mut world, "full", |world| world.add_body(body(0)));
    for _ in 0..5 {
        assert!(world.step().is_arena_full);
        world.arena().validate().unwrap();
    }
    ids[8..].iter().for_each(|&id| world.remove_body(id).unwrap());
    run(&mut world, 2);
    assert!(ids.len() > 40);
}
