//! Seeded worlds under random edits. Tests run with overflow checks, so these show that nothing wraps.

use super::support::*;
use fp_math::Rng;

/// Makes and edits a world. A wild one spans the stated ranges, with deep overlaps everywhere.
#[derive(Clone)]
pub(super) struct Chaos {
    rng: Rng,
    is_wild: bool,
    centre: Vector,
    metre: f64,
    /// Of the region that bodies appear in, in metres.
    size: f64,
    ground: Shape,
}

impl Chaos {
    pub(super) fn start(seed: u64, is_wild: bool) -> (World, Self) {
        let mut chaos = Self { rng: Rng::new(seed), is_wild, centre: Vector::ZERO, metre: 1.0, size: 3.0, ground: floor() };
        let mut settings = Settings::default();
        if is_wild {
            chaos.metre = chaos.pick(&[1.0, 1.0, 50.0, 1024.0]);
            chaos.size = chaos.spread(0.01, 1000.0);
            chaos.centre = vector([(); 3].map(|()| fixed(chaos.pick(&[0.0, 1e9, -1.04e9]))));
            settings = settings.units_per_metre(fixed(chaos.metre)).tick_rate(chaos.pick(&[10, 60, 240])).sub_steps(chaos.pick(&[1, 4, 4, 16]));
        }
        let size = chaos.size * chaos.metre;
        chaos.ground = terrain(&[xy(-4.0 * size, size), xy(-size, -size), xy(0, -0.9 * size), xy(size, -size), xy(4.0 * size, size)]);
        let mut world = World::new(settings).unwrap();
        world.add_body(Body::fixed().at(chaos.centre).shape(chaos.ground.clone())).unwrap();
        while world.body_count() < 24 {
            chaos.add(&mut world).ok();
        }
        (world, chaos)
    }

    pub(super) fn reseed(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.next_u64() as usize % choices.len()]
    }

    fn signed(&mut self, limit: f64) -> f64 {
        limit * ((self.rng.next_u64() % 2001) as f64 / 1000.0 - 1.0)
    }

    /// Even over the orders of magnitude.
    fn spread(&mut self, low: f64, high: f64) -> f64 {
        low * (high / low).powf(self.signed(0.5) + 0.5)
    }

    fn one_in(&mut self, count: u64) -> bool {
        self.rng.next_u64().is_multiple_of(count)
    }

    fn offset(&mut self, metres: f64) -> Vector {
        vector([1.0, 1.0, 0.3].map(|depth| fixed(self.signed(metres * depth * self.metre))))
    }

    fn length(&mut self) -> f64 {
        let is_any = self.is_wild && self.one_in(3);
        if is_any { self.spread(0.005, 500.0) } else { self.size * self.spread(0.05, 0.25) }
    }

    fn shape(&mut self) -> Shape {
        let lengths = [(); 3].map(|()| fixed(self.length() * self.metre));
        let reach = self.length();
        let shape = match self.rng.next_u64() % 5 {
            0 => Shape::ball(lengths[0]),
            1 => Shape::capsule(lengths[0], lengths[1]),
            2 => Shape::convex((0..9).map(|_| self.offset(reach))),
            3 => Shape::cuboid(vector(lengths)).rounded(lengths[0] / fp!(4)),
            _ => Shape::cuboid(vector(lengths)),
        };
        let shape = if self.one_in(3) { shape.rotated(turn(fixed(self.signed(3.0)))).at(self.offset(reach)) } else { shape };
        let belt = if self.one_in(8) { self.offset(if self.is_wild { 100.0 } else { 1.0 }) } else { Vector::ZERO };
        (shape.friction(self.pick(&[fp!(0), fp!(0.6), fp!(0.6), fp!(16)])).restitution(self.pick(&[fp!(0), fp!(0), fp!(0.5), fp!(1)])))
            .rolling_resistance(self.pick(&[fp!(0), fp!(0), fp!(1)]))
            .surface_velocity(belt)
            .one_way(if self.one_in(10) { xy(0, 1) } else { Vector::ZERO })
            .sensor(self.one_in(10))
            .contact_events(self.one_in(2))
    }

    fn speed(&mut self) -> f64 {
        if self.is_wild && self.one_in(2) { 500.0 } else { 3.0 }
    }

    fn kind(&mut self) -> BodyKind {
        self.pick(&[BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic, BodyKind::Dynamic, BodyKind::Dynamic, BodyKind::Dynamic])
    }

    fn add(&mut self, world: &mut World) -> Result<(), Error> {
        let (speed, spin) = (self.speed(), 2.0 * self.speed());
        let mut body = (Body::new(self.kind()).at(self.centre + self.offset(self.size)).velocity(self.offset(speed)))
            .angular_velocity(angular([(); 3].map(|()| fixed(self.signed(spin)))))
            .bullet(self.one_in(5))
            .linear_damping(self.pick(&[fp!(0), fp!(0), fp!(3)]))
            .locks(self.pick(&[Locks::NONE, Locks::NONE, Locks::NONE, Locks::X, Locks::ROTATION_X, Locks::ROTATION]));
        for _ in 0..self.pick(&[1, 1, 1, 3]) {
            body = body.shape(if self.one_in(20) { self.ground.clone() } else { self.shape() });
        }
        if self.is_wild {
            body = body.mass(Mass::from_mg(Fp::ONE) * fixed(self.spread(1.0, 1e9)) * fixed(self.spread(1.0, 1e9)));
        }
        world.add_body(body).map(drop)
    }

    pub(super) fn edit(&mut self, world: &mut World) -> Result<(), Error> {
        let ids: Vec<_> = world.bodies().map(|body| body.id()).skip(1).collect();
        if ids.len() < 20 {
            return self.add(world);
        }
        let id = self.pick(&ids);
        let (shape, speed) = (world.body(id)?.shapes().last().unwrap_or_default(), self.speed());
        let (point, push) = (self.centre + self.offset(self.size), self.offset(speed));
        match self.rng.next_u64() % 16 {
            0 | 1 => self.add(world)?,
            2 => world.remove_body(id)?,
            3 => world.remove_shape(shape)?,
            4 => world.shape_mut(shape)?.replace(self.shape())?,
            5 => world.shape_mut(shape)?.set_sensor(self.one_in(2))?,
            6 => world.body_mut(id)?.add_shape(self.shape()).map(drop)?,
            7 => world.body_mut(id)?.set_position(point)?,
            8 => world.body_mut(id)?.set_kind(self.kind())?,
            9 => world.body_mut(id)?.set_enabled(!self.one_in(3)),
            10 => world.body_mut(id)?.set_frozen(self.one_in(3)),
            11 => world.body_mut(id)?.apply_impulse_at(push, point)?,
            12 => world.body_mut(id)?.apply_force_at(push, point)?,
            13 => world.cast_ray_all(point, push, QueryFilter::ALL).map(drop)?,
            14 => world.cast_shape(&self.shape(), Pose::at(point), push, QueryFilter::ALL).map(drop)?,
            _ => world.move_character(id, &Mover::default(), push).map(drop)?,
        }
        Ok(())
    }

    pub(super) fn tick(&mut self, world: &mut World) {
        for _ in 0..2 {
            let before = world.hash();
            if self.edit(world).is_err() {
                assert_eq!(world.hash(), before);
            }
        }
        world.step();
    }
}

/// `PHYSICS_SEEDS=5000` makes a longer search.
pub(super) fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("PHYSICS_SEEDS").map_or(40, |it| it.parse().unwrap())
}

#[test]
fn nothing_overflows_across_the_stated_ranges() {
    for seed in seeds() {
        let (mut world, mut chaos) = Chaos::start(seed, true);
        for tick in 0..20 {
            chaos.tick(&mut world);
            assert_eq!(world.arena().validate(), Ok(()), "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn whatever_begins_ends_once() {
    for seed in seeds().step_by(10) {
        let (mut world, mut chaos) = Chaos::start(seed, false);
        let mut open = std::collections::BTreeSet::new();
        let mut follow = |world: &World| {
            for event in world.events() {
                match event {
                    Event::SensorEnter { shapes, .. } | Event::ContactBegin { shapes, .. } => assert!(open.insert(shapes)),
                    Event::SensorExit { shapes, .. } | Event::ContactEnd { shapes, .. } => assert!(open.remove(&shapes)),
                    _ => {}
                }
            }
            open.len()
        };
        for tick in 0..300 {
            // The pauses let islands fall asleep.
            if tick % 100 < 30 { chaos.tick(&mut world); } else { world.step(); }
            assert_eq!(world.arena().validate(), Ok(()), "seed {seed}, tick {tick}");
            follow(&world);
        }
        let ids: Vec<_> = world.bodies().map(|body| body.id()).collect();
        ids.into_iter().for_each(|id| world.remove_body(id).unwrap());
        world.step();
        assert_eq!(follow(&world), 0);
    }
}

#[test]
fn a_hundred_thousand_bodies_rest_on_one_floor() {
    let mut world = World::default();
    add_fixed(&mut world, slab(20_000, 1).at(xy(0, -1)));
    let place = |it: u32| xy(f64::from(it / 2) * 0.75 - 19_000.0, f64::from(it % 2) / 2.0 + 0.25);
    let bodies: Vec<_> = (0..100_000).map(|it| add(&mut world, cube(0.25), place(it))).collect();
    run(&mut world, 2);
    assert_eq!(world.step().contacts, 100_000);
    (0..).zip(bodies).for_each(|(it, body)| assert_at(position(&world, body), place(it), 0.002));
}
