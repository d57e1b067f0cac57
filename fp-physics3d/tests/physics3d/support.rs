//! Scenes and conversions that the tests share.

pub(crate) use fp_math::Rng;
pub(crate) use fp_physics3d::*;
pub(crate) use glam::{DQuat, DVec3};

pub(crate) fn number(value: f64) -> Fp {
    Fp::from_raw((value * 65536.0).round() as i64)
}

pub(crate) fn float(value: Fp) -> f64 {
    value.raw() as f64 / 65536.0
}

pub(crate) fn point(x: f64, y: f64, z: f64) -> Vec3 {
    Vec3::new(number(x), number(y), number(z))
}

pub(crate) fn floats(vector: Vec3) -> DVec3 {
    vector.to_array().map(float).into()
}

pub(crate) fn turn(x: f64, y: f64, z: f64) -> Quat {
    Quat::from_array(DQuat::from_scaled_axis(DVec3::new(x, y, z)).to_array().map(number))
}

pub(crate) fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * f64::from(rng.next_u32()) / 2f64.powi(32)
}

pub(crate) fn within(rng: &mut Rng, reach: f64) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| number(between(rng, -reach, reach))))
}

pub(crate) fn any_rotation(rng: &mut Rng) -> Quat {
    let [x, y, z] = floats(within(rng, 3.0)).to_array();
    turn(x, y, z)
}

/// Floats for what a test reads of a body, and a way to let time pass.
pub(crate) trait Probe {
    fn run(&mut self, ticks: u32);
    fn position(&self, id: BodyId) -> DVec3;
    fn rotation(&self, id: BodyId) -> DQuat;
    fn velocity(&self, id: BodyId) -> DVec3;
    fn spin(&self, id: BodyId) -> DVec3;
    fn is_at_rest(&self) -> bool;
}

impl Probe for World {
    fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| _ = self.step());
    }

    fn position(&self, id: BodyId) -> DVec3 {
        floats(self.body(id).unwrap().position())
    }

    fn rotation(&self, id: BodyId) -> DQuat {
        DQuat::from_array(self.body(id).unwrap().rotation().to_array().map(float)).normalize()
    }

    fn velocity(&self, id: BodyId) -> DVec3 {
        floats(self.body(id).unwrap().velocity())
    }

    fn spin(&self, id: BodyId) -> DVec3 {
        floats(self.body(id).unwrap().angular_velocity())
    }

    fn is_at_rest(&self) -> bool {
        self.bodies().all(|body| body.kind() != BodyKind::Dynamic || body.is_asleep())
    }
}

pub(crate) fn sleepless() -> Settings {
    Settings::default().sleep(false)
}

pub(crate) fn weightless() -> World {
    World::new(sleepless().gravity(Vec3::ZERO)).unwrap()
}

/// A world whose ground has its top at y = 0.
pub(crate) fn grounded(settings: Settings) -> World {
    let mut world = World::new(settings).unwrap();
    world
        .add_body(Body::fixed().at(vec3!(0, -1, 0)).shape(Shape::cuboid(vec3!(100, 1, 100))))
        .unwrap();
    world
}

pub(crate) fn cube() -> Shape {
    Shape::cuboid(vec3!(0.5, 0.5, 0.5))
}

/// The corners of a box, as a hull.
pub(crate) fn hull_box(x: f64, y: f64, z: f64) -> Shape {
    let side = |corner: u32, bit: u32| f64::from(corner >> bit & 1) * 2.0 - 1.0;
    Shape::convex((0..8).map(|it| point(x * side(it, 0), y * side(it, 1), z * side(it, 2))))
}

pub(crate) fn drop_at(world: &mut World, shape: Shape, position: Vec3) -> BodyId {
    world.add_body(Body::dynamic().at(position).shape(shape)).unwrap()
}

/// A flat pyramid of unit cubes on `origin`. It returns the top one.
pub(crate) fn pyramid(world: &mut World, base: u32, origin: Vec3) -> BodyId {
    let places = (0..base).flat_map(|row| (0..base - row).map(move |column| (row, column)));
    let place = |(row, column): (u32, u32)| {
        point(f64::from(column) - f64::from(base - row - 1) / 2.0, f64::from(row) + 0.5, 0.0)
    };
    places.map(|it| drop_at(world, cube(), origin + place(it))).reduce(|_, top| top).unwrap()
}

/// One of every kind of convex shape, of about this radius.
pub(crate) fn assorted(kind: usize, size: f64, rng: &mut Rng) -> Shape {
    match kind % 6 {
        0 => Shape::ball(number(size)),
        1 => Shape::cuboid(point(size, size * 0.6, size * 0.8)),
        2 => Shape::capsule(number(size * 0.7), number(size * 0.5)),
        3 => Shape::cylinder(number(size * 0.7), number(size * 0.8)),
        4 => Shape::cuboid(point(size * 0.5, size * 0.6, size * 0.7)).rounded(number(size * 0.2)),
        _ => Shape::convex((0..14).map(|_| within(rng, 1.0).normalize() * number(size * 1.1))),
    }
}

/// Assorted bodies in layers of `side` by `side`, 1.25 apart, above `origin`.
pub(crate) fn shower(world: &mut World, count: usize, side: usize, origin: Vec3) -> Vec<BodyId> {
    let mut rng = Rng::new(7);
    let across = |index: usize| ((index % side) as f64 - (side - 1) as f64 / 2.0) * 1.25;
    let add = |index: usize| {
        let place =
            point(across(index), 1.0 + (index / side / side) as f64 * 1.25, across(index / side));
        let body = Body::dynamic()
            .at(origin + place + within(&mut rng, 0.05))
            .rotation(any_rotation(&mut rng));
        world
            .add_body(body.shape(assorted(index, 0.4, &mut rng).rolling_resistance(fp!(0.05))))
            .unwrap()
    };
    (0..count).map(add).collect()
}

/// A square of terrain about the origin, as a height field and as a mesh.
pub(crate) fn terrains(cells: u32, cell: f64, height: impl Fn(f64, f64) -> f64) -> [Shape; 2] {
    let (columns, half) = (cells + 1, f64::from(cells) * cell / 2.0);
    let vertex = |index: u32| {
        let [x, z] = [index % columns, index / columns].map(|it| f64::from(it) * cell - half);
        point(x, height(x, z), z)
    };
    let vertices: Vec<_> = (0..columns * columns).map(vertex).collect();
    let corners = (0..cells * cells).map(|cell| cell / cells * columns + cell % cells);
    let triangles = corners
        .flat_map(|it| [[it, it + columns, it + 1], [it + columns + 1, it + 1, it + columns]]);
    let field = Shape::height_field(columns, number(cell), vertices.iter().map(|it| it.y));
    [field.at(point(-half, 0.0, -half)), Shape::mesh(vertices, triangles)]
}
