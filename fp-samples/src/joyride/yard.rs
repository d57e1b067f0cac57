//! The walled yard, with its ramps, crates, cars and players.

use super::{BlockKind, CARS, Config, Joyride, MAX_PLAYERS, Player, TICK_RATE, level};
use crate::Fallible;
use fp_arena::Arena;
use fp_math::{Fp, Quat, Rng, Vec2, Vec3, fp, vec3};
use fp_physics3d::{Body, BodyId, Mass, Physics, Settings, Shape, Vehicle};
use fp_rollback::Setup;

/// The wall's top is at its y.
pub(super) const HALF_SIZE: Vec3 = vec3!(32, 1.5, 22);
/// A player is a capsule that stands on its position.
pub(super) const HEIGHT: Fp = fp!(1.8);
pub(super) const RADIUS: Fp = fp!(0.4);
pub(super) const RIDE_HEIGHT: Fp = fp!(0.8);

/// Clear of the walls, and of the ramps in the middle.
pub(super) fn beacon_place(rng: &mut Rng) -> Vec3 {
    let side = if rng.chance(Fp::HALF) { Fp::ONE } else { Fp::NEG_ONE };
    level(Vec2::new(rng.range(fp!(10)..fp!(25)) * side, rng.range(fp!(-15)..fp!(15))))
}

fn block(kind: BlockKind, half_extents: Vec3) -> Shape {
    Shape::cuboid(half_extents).user_data(kind as u64)
}

fn fixed_blocks() -> impl Iterator<Item = Shape> {
    let Vec3 { x, y, z } = HALF_SIZE;
    let floor = block(BlockKind::Ground, Vec3::new(x, Fp::ONE, z)).at(Vec3::NEG_Y);
    let pairs = [Fp::ONE, Fp::NEG_ONE].into_iter().flat_map(move |side| {
        // The walls that are drawn are low, and these keep in what flies.
        let fence = |half_extents: Vec3, place: Vec3| {
            Shape::cuboid(half_extents).at(place * side).user_data(u64::MAX)
        };
        let ramp = block(BlockKind::Wall, vec3!(3, 0.5, 2.5))
            .rotated(Quat::from_rotation_z(fp!(-0.2) * side));
        [
            block(BlockKind::Wall, Vec3::new(Fp::HALF, y, z)).at(Vec3::X * x * side),
            block(BlockKind::Wall, Vec3::new(x, y, Fp::HALF)).at(Vec3::Z * z * side),
            fence(Vec3::new(Fp::HALF, fp!(200), z), Vec3::X * x),
            fence(Vec3::new(x, fp!(200), Fp::HALF), Vec3::Z * z),
            ramp.at(Vec3::new(fp!(2.84) * side, fp!(0.1), Fp::ZERO)),
        ]
    });
    pairs.chain([floor])
}

impl Joyride {
    pub(super) fn build(arena: &mut Arena, setup: &Setup<Config>) -> Fallible<Self> {
        if setup.players > MAX_PLAYERS || setup.config.beacons == 0 || setup.tick_rate != TICK_RATE
        {
            return Err(
                "joyride takes up to 4 players, 1 beacon or more, and 60 ticks a second".into()
            );
        }
        let physics = Physics::install(arena, Settings::default())?;
        let mut world = physics.world_mut(arena);
        world.add_body(Body::fixed().shapes(fixed_blocks()))?;
        for index in 0..12 {
            let place = Vec3::new(
                Fp::from_int(index % 3 - 1) * fp!(1.1),
                Fp::from_int(index / 3 % 2) + Fp::HALF,
                fp!(8) - fp!(16) * (index / 6),
            );
            world.add_body(
                Body::dynamic()
                    .at(place)
                    .shape(block(BlockKind::Crate, Vec3::splat(Fp::HALF)).density(fp!(20))),
            )?;
        }

        let mut cars = [BodyId::default(); CARS];
        let wheels = Vehicle::car(vec3!(1.2, -0.4, 0.9), fp!(0.4))
            .top_speed(fp!(20))
            .acceleration(fp!(8))
            .round_wheels(true);
        for (car, index) in cars.iter_mut().zip(-1..) {
            let chassis = Body::dynamic()
                .at(Vec3::new(fp!(8) * index, RIDE_HEIGHT, fp!(13)))
                .shape(block(BlockKind::Car, vec3!(1.9, 0.35, 0.85)))
                .mass(Mass::from_kg(fp!(1200)));
            *car = world.add_body(chassis)?;
            world.add_vehicle(*car, &wheels)?;
        }

        let shape = Shape::capsule(HEIGHT / 2 - RADIUS, RADIUS).at(Vec3::Y * (HEIGHT / 2));
        let players = arena.add_list("players")?;
        for seat in 0..setup.players as i32 {
            let body = Body::kinematic()
                .at(Vec3::new(fp!(6) * seat - fp!(9), fp!(0.01), fp!(19)))
                .shape(shape.clone());
            let body = physics.world_mut(arena).add_body(body)?;
            players.push(arena, Player { body, ..Default::default() })?;
        }
        let mut rng = Rng::new(setup.seed);
        Ok(Self {
            physics,
            players,
            cars,
            beacon: arena.add_value("beacon", beacon_place(&mut rng))?,
            rng: arena.add_value("rng", rng)?,
        })
    }
}
