//! Scenes and measures that the tests share.

pub(crate) use fp_physics2d::*;

pub(crate) fn float(value: Fp) -> f64 {
    value.raw() as f64 / 65536.0
}

pub(crate) fn fixed(value: f64) -> Fp {
    Fp::from_raw((value * 65536.0).round() as i64)
}

pub(crate) fn xy(x: f64, y: f64) -> Vec2 {
    Vec2::new(fixed(x), fixed(y))
}

#[track_caller]
pub(crate) fn assert_near(actual: Fp, expected: f64, tolerance: f64) {
    assert!(
        (float(actual) - expected).abs() <= tolerance,
        "{actual} is not {expected} ± {tolerance}"
    );
}

pub(crate) fn unit_box() -> Shape {
    Shape::cuboid(vec2!(0.5, 0.5))
}

/// A floor whose top is at y = 0.
pub(crate) fn floor() -> Shape {
    Shape::cuboid(vec2!(200, 1)).at(vec2!(0, -1))
}

pub(crate) fn sleepless() -> World {
    World::new(Settings::default().sleep(false)).unwrap()
}

pub(crate) fn weightless() -> World {
    World::new(Settings::default().gravity(Vec2::ZERO).sleep(false)).unwrap()
}

pub(crate) fn add_fixed(world: &mut World, shape: Shape) -> BodyId {
    world.add_body(Body::fixed().shape(shape)).unwrap()
}

pub(crate) fn add(world: &mut World, shape: Shape, position: Vec2) -> BodyId {
    launch(world, shape, position, Vec2::ZERO)
}

pub(crate) fn launch(world: &mut World, shape: Shape, position: Vec2, velocity: Vec2) -> BodyId {
    world.add_body(Body::dynamic().at(position).velocity(velocity).shape(shape)).unwrap()
}

pub(crate) fn run(world: &mut World, ticks: u32) {
    for _ in 0..ticks {
        world.step();
    }
    world.arena().validate().unwrap();
}

pub(crate) fn position(world: &World, body: BodyId) -> Vec2 {
    world.body(body).unwrap().position()
}

pub(crate) fn velocity(world: &World, body: BodyId) -> Vec2 {
    world.body(body).unwrap().velocity()
}

/// A pyramid on a floor, all moved by `offset`. The top box is last.
pub(crate) fn pyramid(world: &mut World, base: u32, offset: Vec2) -> Vec<BodyId> {
    world.add_body(Body::fixed().at(offset).shape(floor())).unwrap();
    let places = (0..base).flat_map(|row| (0..base - row).map(move |column| (row, column)));
    let place = |(row, column): (u32, u32)| {
        xy(f64::from(column) + f64::from(row) / 2.0, f64::from(row) + 0.5)
    };
    places.map(|it| add(world, unit_box(), offset + place(it))).collect()
}

/// Balls, boxes, capsules and triangles over a bin, all moved by `offset`.
pub(crate) fn pile(world: &mut World, count: u32, offset: Vec2) -> Vec<BodyId> {
    let wall = |x| Shape::cuboid(vec2!(1, 40)).at(xy(x, 40.0));
    world.add_body(Body::fixed().at(offset).shapes([floor(), wall(-7.0), wall(7.0)])).unwrap();
    let shapes = [
        Shape::ball(fp!(0.5)).restitution(fp!(0.3)),
        unit_box(),
        Shape::capsule(fp!(0.25), fp!(0.25)),
        Shape::convex([vec2!(-0.5, -0.3), vec2!(0.5, -0.3), vec2!(0.1, 0.5)]),
    ];
    let place = |it: u32| {
        xy(
            f64::from(it % 9) * 1.2 - 5.0 + f64::from(it / 9 % 3) * 0.1,
            f64::from(it / 9) * 1.2 + 1.0,
        )
    };
    (0..count).map(|it| add(world, shapes[it as usize % 4].clone(), offset + place(it))).collect()
}
