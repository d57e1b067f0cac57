//! Scenes and measures that the tests share.

pub(super) use super::{Vector, angular, engine::*, terrain, turn, vector};

pub(super) fn float(value: Fp) -> f64 {
    value.raw() as f64 / 65536.0
}

pub(super) fn fixed(value: impl Into<f64>) -> Fp {
    Fp::from_raw((value.into() * 65536.0).round() as i64)
}

pub(super) fn xy(x: impl Into<f64>, y: impl Into<f64>) -> Vector {
    vector([fixed(x), fixed(y), Fp::ZERO])
}

#[track_caller]
pub(super) fn assert_near(actual: Fp, expected: impl Into<f64>, tolerance: f64) {
    let expected = expected.into();
    assert!((float(actual) - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

#[track_caller]
pub(super) fn assert_at(actual: Vector, expected: Vector, tolerance: f64) {
    assert!(float(actual.distance(expected)) <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

/// A box with these half extents, which in 3D is 10 m deep.
pub(super) fn slab(x: impl Into<f64>, y: impl Into<f64>) -> Shape {
    Shape::cuboid(vector([fixed(x), fixed(y), fp!(5)]))
}

pub(super) fn cube(half: f64) -> Shape {
    Shape::cuboid(vector([fixed(half); 3]))
}

pub(super) fn ball(radius: f64) -> Shape {
    Shape::ball(fixed(radius))
}

/// Its top is at y = 0.
pub(super) fn floor() -> Shape {
    slab(200, 1).at(xy(0, -1))
}

pub(super) fn weightless() -> World {
    World::new(Settings::default().gravity(Vector::ZERO)).unwrap()
}

pub(super) fn add_fixed(world: &mut World, shape: Shape) -> BodyId {
    world.add_body(Body::fixed().shape(shape)).unwrap()
}

pub(super) fn add(world: &mut World, shape: Shape, position: Vector) -> BodyId {
    launch(world, shape, position, Vector::ZERO)
}

pub(super) fn launch(world: &mut World, shape: Shape, position: Vector, velocity: Vector) -> BodyId {
    world.add_body(Body::dynamic().at(position).velocity(velocity).shape(shape)).unwrap()
}

/// Steps, and returns the events.
#[track_caller]
pub(super) fn run(world: &mut World, ticks: u32) -> Vec<Event> {
    let mut events = Vec::new();
    world.arena().validate().unwrap();
    for _ in 0..ticks {
        world.step();
        events.extend(world.events());
    }
    world.arena().validate().unwrap();
    events
}

pub(super) fn position(world: &World, body: BodyId) -> Vector {
    world.body(body).unwrap().position()
}

pub(super) fn velocity(world: &World, body: BodyId) -> Vector {
    world.body(body).unwrap().velocity()
}

pub(super) fn is_asleep(world: &World, body: BodyId) -> bool {
    world.body(body).unwrap().is_asleep()
}

pub(super) fn shape_of(world: &World, body: BodyId) -> ShapeId {
    world.body(body).unwrap().shapes().next().unwrap()
}
