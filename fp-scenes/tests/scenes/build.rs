//! Building worlds from scenes.

use crate::file::SWING;
use fp_arena::{Arena, SavedWorld};
use fp_math::{Fp, Vec3, fp, vec3};
use fp_physics2d::Dim2;
use fp_physics3d::Dim3;
use fp_scenes::{BodyState, Dimensions, Form, Motion, Scene, Simulation};

fn after(scene: &Scene, ticks: u32) -> Simulation {
    let mut simulation = Simulation::new(scene).unwrap();
    (0..ticks).for_each(|_| simulation.step());
    simulation
}

fn position(simulation: &Simulation, name: &str) -> Vec3 {
    match simulation.named_bodies().find(|body| body.0 == name).unwrap().1 {
        BodyState::Two { position, .. } => position.extend(Fp::ZERO),
        BodyState::Three { position, .. } => position,
    }
}

#[test]
fn every_key_of_a_body_reaches_the_engine() {
    let scene = r#"{ "dimensions": 3, "tick_rate": 30, "gravity": [1, 2, 3], "bodies": [
        { "position": [1, 2, 3], "rotation": [0, 2, 0, 0], "velocity": [4, 5, 6], "bullet": true,
          "angular_velocity": [0, 0, 7], "linear_damping": 0.5, "angular_damping": 0.25, "shapes": [
            { "type": "box", "half_extents": [1, 1, 1], "offset": [2, 0, 0], "density": 3,
              "friction": 0.125, "restitution": 0.75 }] },
        { "type": "kinematic", "shapes": [{ "type": "ball", "radius": 1, "sensor": true }] }] }"#;
    let (world, built) = Scene::from_json(scene).unwrap().to_world::<3, Dim3>().unwrap();
    assert_eq!((world.tick_rate(), world.gravity()), (30, vec3!(1, 2, 3)));
    let body = world.body(built.bodies[0]).unwrap();
    assert_eq!((body.centre_of_mass(), body.mass().kg()), (vec3!(-1, 2, 3), fp!(24)));
    assert_eq!((body.velocity(), body.angular_velocity()), (vec3!(4, 5, 6), vec3!(0, 0, 7)));
    assert_eq!(
        (body.linear_damping(), body.angular_damping(), body.is_bullet()),
        (fp!(0.5), fp!(0.25), true)
    );
    let shapes: Vec<_> =
        world.shapes().map(|it| (it.friction(), it.restitution(), it.is_sensor())).collect();
    assert_eq!(shapes, [(fp!(0.125), fp!(0.75), false), (fp!(0.6), Fp::ZERO, true)]);
    assert_eq!(world.body(built.bodies[1]).unwrap().kind(), fp_physics3d::BodyKind::Kinematic);
}

#[test]
fn a_refused_scene_leaves_the_arena_and_the_world_as_they_were() {
    let mut scene = Scene::from_json(SWING).unwrap();
    scene.bodies[1].shapes[0].form = Form::Ball(fp!(-1));
    let mut arena = Arena::new();
    let error = scene.install::<2, Dim2>(&mut arena).unwrap_err();
    assert_eq!(
        (&*error.place, arena.view().region_names().count()),
        (r#"bodies[1].shapes[0] ("bob")"#, 0)
    );

    let mut world = fp_physics2d::World::default();
    let hash = world.hash();
    assert_eq!((scene.add_to(&mut world), world.hash()), (Err(error), hash));
    assert_eq!(scene.to_world::<3, Dim3>().unwrap_err().place, "dimensions");
}

#[test]
fn the_benchmark_scenes_have_their_sizes() {
    for (name, count) in
        [("pyramid", 210), ("pyramid-3d", 210), ("large-pyramid-2d", 5050), ("pile-3d", 1000)]
    {
        let bodies = Scene::named(name).unwrap().bodies;
        assert_eq!(bodies.iter().filter(|body| body.motion == Motion::Dynamic).count(), count);
    }
    assert!(
        Scene::names().all(|name| Scene::named(&name).is_some())
            && Scene::named("pile-4d").is_none()
    );
}

#[test]
fn a_stack_stands_and_nothing_falls_through_the_hills() {
    for ending in ["2d", "3d"] {
        let stack = after(&Scene::named(&format!("stack-{ending}")).unwrap(), 120);
        assert!(position(&stack, "top").distance(vec3!(0, 9.5, 0)) < fp!(0.05));
        let hills = after(&Scene::named(&format!("hills-{ending}")).unwrap(), 240);
        assert!(hills.named_bodies().all(|(name, _)| position(&hills, name).y > fp!(-1)));
    }
}

#[test]
fn a_world_that_a_game_saved_finds_its_engine() {
    for dimensions in [Dimensions::Two, Dimensions::Three] {
        let original = after(&Scene::pyramid(dimensions, 3), 5);
        let (loaded, notes) = Simulation::load(&SavedWorld::new(original.arena())).unwrap();
        assert_eq!((loaded.arena().hash(), notes.changes.len()), (original.arena().hash(), 0));
    }
    let error = Simulation::load(&SavedWorld::new(Arena::new())).unwrap_err();
    assert_eq!(error.cause, "the saved world has no physics");
}

#[test]
fn joints_hold_and_their_limits_count_from_the_start() {
    for ending in ["2d", "3d"] {
        let mut scene = Scene::named(&format!("joints-{ending}")).unwrap();
        let rod = scene.joints.last_mut().unwrap();
        (rod.anchors[0], rod.limits) = (vec3!(26, 7, 0), Some([fp!(-1), fp!(0.5)]));
        let simulation = after(&scene, 180);
        let (sin, cos) = Fp::ONE.sin_cos();
        for (name, expected) in [
            ("flipper", vec3!(10, 3, 0) + Vec3::new(cos, sin, Fp::ZERO) * fp!(0.5)),
            ("piston", vec3!(14, 3, 0)),
            ("shelf", vec3!(18.5, 3, 0)),
            ("weight", vec3!(26, 4.5, 0)),
        ] {
            let found = position(&simulation, name);
            assert!(found.distance(expected) < fp!(0.02), "{name}-{ending} is at {found}");
        }
    }
}
