//! Meshes and height fields.

use crate::support::*;

fn on(terrain: Shape, settings: Settings) -> World {
    let mut world = World::new(settings).unwrap();
    world.add_body(Body::fixed().shape(terrain)).unwrap();
    world
}

#[test]
fn nothing_bumps_on_the_seams_of_flat_ground() {
    let shapes = [
        cube(),
        hull_box(0.5, 0.5, 0.5),
        Shape::ball(fp!(0.5)),
        Shape::capsule(fp!(0.2), fp!(0.3)),
        Shape::cylinder(fp!(0.5), fp!(0.6)),
    ];
    for terrain in
        [0.4, 1.0].into_iter().flat_map(|cell| terrains((24.0 / cell) as u32, cell, |_, _| 0.0))
    {
        for (kind, heading) in
            (0..5).flat_map(|kind| [0.0, 0.5, 2.356].map(|heading| (kind, heading)))
        {
            let mut world = on(terrain.clone(), sleepless());
            let velocity = DVec3::new(f64::cos(heading), 0.0, f64::sin(heading)) * 5.0;
            let body =
                Body::dynamic().at(vec3!(0, 0.5, 0)).velocity(point(velocity.x, 0.0, velocity.z));
            let id = world.add_body(body.shape(shapes[kind].clone().friction(Fp::ZERO))).unwrap();
            for tick in 0..120 {
                world.step();
                let (error, spin) =
                    (world.velocity(id).distance(velocity), world.spin(id).length());
                assert!(
                    error < 0.05 && spin < 0.1,
                    "shape {kind} toward {heading} at {tick}: {error} {spin}"
                );
            }
        }
    }
}

#[test]
fn sharp_shapes_slide_over_abutting_tiles() {
    let sliders = [cube(), hull_box(0.5, 0.5, 0.5), Shape::cylinder(fp!(0.5), fp!(0.6))];
    for tile in [cube(), hull_box(0.5, 0.5, 0.5)] {
        let place = |it: u32| point(f64::from(it % 10) - 1.0, -0.5, f64::from(it / 10) - 1.0);
        let floor = Shape::level((0..100).map(|it| tile.clone().at(place(it))));
        for (kind, heading, yaw) in
            (0..3).flat_map(|it| [(it, 0.0, 0.0), (it, 0.785, 0.0), (it, 0.3, 0.5)])
        {
            let mut world = on(floor.clone(), sleepless());
            let velocity = DVec3::new(f64::cos(heading), 0.0, f64::sin(heading)) * 3.0;
            let body = Body::dynamic().at(vec3!(0, 0.5, 0)).rotation(turn(0.0, yaw, 0.0));
            let body = body.velocity(point(velocity.x, 0.0, velocity.z));
            let id = world.add_body(body.shape(sliders[kind].clone().friction(Fp::ZERO))).unwrap();
            for tick in 0..120 {
                world.step();
                let error = world.velocity(id).distance(velocity);
                assert!(error < 0.05, "shape {kind} toward {heading} at {tick}: {error}");
            }
        }
    }
}

#[test]
fn a_ball_keeps_its_energy_in_a_smooth_valley() {
    for terrain in terrains(64, 0.25, |x, z| (x * x + z * z) / 40.0) {
        let mut world = on(terrain, sleepless());
        let id =
            drop_at(&mut world, Shape::ball(fp!(0.5)).friction(Fp::ZERO), vec3!(-5, 1.25, 1.5));
        let energy =
            |world: &World| world.position(id).y * 10.0 + world.velocity(id).length_squared() / 2.0;
        let start = energy(&world);
        world.run(270);
        assert!(world.position(id).x > 4.5 && energy(&world) < start, "{}", world.position(id));
    }
}

#[test]
fn a_peak_and_a_ridge_hold_what_lands_on_them() {
    let peak = terrains(4, 1.0, |x, z| if x == 0.0 && z == 0.0 { 3.0 } else { 0.0 });
    let ridge = terrains(4, 1.0, |x, _| if x == 0.0 { 3.0 } else { 0.0 });
    for terrain in peak.into_iter().chain(ridge) {
        for shape in [cube(), Shape::ball(fp!(0.5)), Shape::cylinder(fp!(0.5), fp!(0.5))] {
            let mut world = on(terrain.clone(), sleepless());
            let id = world
                .add_body(Body::dynamic().at(vec3!(0, 3.6, 0)).locks(Locks::ROTATION).shape(shape))
                .unwrap();
            world.run(60);
            assert!(world.position(id).distance(DVec3::Y * 3.5) < 0.01, "{}", world.position(id));
        }
    }
}

#[test]
fn a_box_pressed_against_a_step_is_not_lifted_onto_it() {
    // A floor, a wall 0.3 high at x = 1, and a higher floor, each of several strips.
    let profile = [(-4.0, 0.0), (1.0, 0.0), (1.0, 0.3), (4.0, 0.3)];
    let vertices = (0..9).flat_map(|z| profile.map(|(x, y)| point(x, y, f64::from(z) - 4.0)));
    let strips = (0..8).flat_map(|z| (0..3).map(move |it| 4 * z + it));
    let mesh = Shape::mesh(
        vertices,
        strips.flat_map(|it| [[it, it + 4, it + 1], [it + 5, it + 1, it + 4]]),
    );
    let mut world = on(mesh, sleepless().gravity(vec3!(5, -10, 0)));
    let body = Body::dynamic().at(vec3!(0.45, 0.4, -3)).velocity(vec3!(0, 0, 3));
    let id =
        world.add_body(body.shape(Shape::cuboid(vec3!(0.5, 0.4, 0.5)).friction(Fp::ZERO))).unwrap();
    for _ in 0..120 {
        world.step();
        assert!(
            (world.position(id).y - 0.4).abs() < 0.005 && (world.velocity(id).z - 3.0).abs() < 0.05
        );
    }
}

#[test]
fn a_mesh_is_open_from_behind() {
    for terrain in terrains(4, 1.0, |_, _| 0.0) {
        let mut world = on(terrain, Settings::default());
        let id = world
            .add_body(
                Body::dynamic()
                    .at(vec3!(0.2, -1, 0.3))
                    .velocity(vec3!(0, 7, 0))
                    .shape(Shape::ball(fp!(0.25))),
            )
            .unwrap();
        world.run(180);
        assert!((world.position(id).y - 0.25).abs() < 0.005, "{}", world.position(id));
    }
}

#[test]
fn bodies_poured_on_rough_ground_all_stay_above_it() {
    let height = |x: f64, z: f64| (x * x + z * z) / 14.0 + (x * 1.7).sin() * (z * 2.3).cos() * 0.4;
    for terrain in terrains(24, 1.0, height) {
        let mut world = on(terrain, Settings::default());
        let ids = shower(&mut world, 100, 4, vec3!(0, 8, 0));
        world.run(360);
        for position in ids.iter().map(|&id| world.position(id)) {
            assert!(
                position.y > height(position.x, position.z) - 0.3 && position.length() < 12.0,
                "{position}"
            );
        }
    }
}

#[test]
fn a_level_of_a_hundred_thousand_triangles_adds_nothing_to_a_snapshot() {
    let [small, large] = [2, 224].map(|cells| {
        terrains(cells, 1.0, |_, _| 0.0)
            .map(|terrain| on(terrain, Settings::default()).snapshot().bytes().len())
    });
    assert_eq!(small, large);
}
