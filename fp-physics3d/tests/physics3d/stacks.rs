//! Things that must stay where they are put.

use crate::support::*;

#[test]
fn a_pyramid_of_twenty_stands() {
    let mut world = grounded(sleepless());
    let top = pyramid(&mut world, 20, Vec3::ZERO);
    let start = world.position(top);
    world.run(600);
    assert!(world.position(top).distance(start) < 0.05, "{}", world.position(top) - start);
}

#[test]
fn a_pyramid_of_ten_sleeps_within_five_seconds() {
    let mut world = grounded(Settings::default());
    pyramid(&mut world, 10, Vec3::ZERO);
    world.run(300);
    assert!(world.is_at_rest());
}

#[test]
fn stacks_of_ten_come_to_rest() {
    let shapes = [
        cube(),
        hull_box(0.5, 0.5, 0.5),
        Shape::cylinder(fp!(0.5), fp!(0.5)),
        Shape::cuboid(vec3!(0.4, 0.4, 0.4)).rounded(fp!(0.1)),
    ];
    for (kind, is_untidy) in (0..shapes.len()).flat_map(|kind| [(kind, false), (kind, true)]) {
        let (mut world, mut rng) = (grounded(sleepless()), Rng::new(1));
        let mut add = |level: u32| {
            let mut stray =
                |reach: f64| if is_untidy { between(&mut rng, -reach, reach) } else { 0.0 };
            let body = Body::dynamic().at(point(stray(0.03), f64::from(level) + 0.5, stray(0.03)));
            world
                .add_body(body.rotation(turn(0.0, stray(3.0), 0.0)).shape(shapes[kind].clone()))
                .unwrap()
        };
        let top = (0..10).map(&mut add).reduce(|_, top| top).unwrap();
        let start = world.position(top);
        world.run(1200);
        let (speed, moved) = (world.velocity(top).length(), world.position(top).distance(start));
        assert!(
            speed < 0.001 && moved < 0.05,
            "shape {kind}, untidy {is_untidy}: {speed} m/s, {moved} m"
        );
    }
}

#[test]
fn boxes_of_any_size_stack() {
    for half in [0.005, 0.025, 20.0, 500.0] {
        let mut world = World::new(sleepless()).unwrap();
        world
            .add_body(
                Body::fixed().at(vec3!(0, -10, 0)).shape(Shape::cuboid(vec3!(10000, 10, 10000))),
            )
            .unwrap();
        let shape = Shape::cuboid(point(half, half, half)).density(fp!(100));
        let half = float(number(half));
        let ids = [1.0, 3.0, 5.0]
            .map(|level| drop_at(&mut world, shape.clone(), point(0.0, half * level, 0.0)));
        world.run(300);
        let sunk = DVec3::Y * half * 5.0 - world.position(ids[2]);
        assert!(sunk.length() < (half / 2.0).min(0.01), "{half}: {sunk}");
        assert!(world.velocity(ids[2]).length() < 0.001, "{half}");
    }
}

#[test]
fn a_box_carries_one_a_hundred_times_its_mass() {
    let mut world = grounded(sleepless());
    drop_at(&mut world, cube(), vec3!(0, 0.5, 0));
    let top = drop_at(&mut world, cube().density(fp!(100)), vec3!(0.1, 1.5, 0));
    world.run(600);
    assert!(
        world.position(top).distance(DVec3::new(0.1, 1.5, 0.0)) < 0.06,
        "{}",
        world.position(top)
    );
    assert!(world.velocity(top).length() < 0.005, "{}", world.velocity(top));
}

#[test]
fn a_crib_of_thin_logs_stands() {
    for log in [
        Shape::capsule(fp!(1), fp!(0.05)),
        Shape::cylinder(fp!(1), fp!(0.05)),
        Shape::cuboid(vec3!(0.05, 1, 0.05)),
    ] {
        let mut world = grounded(Settings::default());
        let quarter = std::f64::consts::FRAC_PI_2;
        let mut add = |index: u32| {
            let (y, side) = (0.05 + 0.1 * f64::from(index / 2), f64::from(index % 2) * 1.5 - 0.75);
            let body = match index / 2 % 2 {
                0 => Body::dynamic().at(point(side, y, 0.0)).rotation(turn(quarter, 0.0, 0.0)),
                _ => Body::dynamic().at(point(0.0, y, side)).rotation(turn(0.0, 0.0, quarter)),
            };
            world.add_body(body.shape(log.clone())).unwrap()
        };
        let top = (0..10).map(&mut add).reduce(|_, top| top).unwrap();
        let start = world.position(top);
        world.run(300);
        assert!(
            world.is_at_rest() && world.position(top).distance(start) < 0.02,
            "{}",
            world.position(top) - start
        );
    }
}

#[test]
fn a_table_of_five_shapes_stands_on_its_legs() {
    let mut world = grounded(Settings::default());
    let leg = |(x, z)| Shape::cylinder(fp!(0.35), fp!(0.03)).at(point(x, -0.35, z));
    let legs = [(0.7, 0.4), (-0.7, 0.4), (0.7, -0.4), (-0.7, -0.4)].map(leg);
    let table = Body::dynamic().shape(Shape::cuboid(vec3!(0.8, 0.02, 0.5))).shapes(legs);
    let table = world.add_body(table.at(vec3!(0, 1, 0)).rotation(turn(0.1, 1.0, 0.05))).unwrap();
    world.run(240);
    assert!(world.is_at_rest() && (world.position(table).y - 0.7).abs() < 0.005);
}

#[test]
fn a_heap_of_every_shape_settles_without_overlap() {
    let mut world = grounded(Settings::default());
    let ids = shower(&mut world, 90, 3, Vec3::ZERO);
    world.run(1200);
    assert!(world.is_at_rest());
    // A hull's origin may be near the face that it lies on, so its corners are what tells.
    for body in ids.into_iter().map(|id| world.body(id).unwrap()) {
        let triangles =
            body.shapes().flat_map(|id| world.shape(id).unwrap().triangles(body.pose()));
        assert!(triangles.flatten().all(|corner| corner.y > fp!(-0.005)));
    }
}
