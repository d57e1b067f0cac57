//! Random worlds across the stated ranges. The test profile checks every operation for overflow.

use crate::support::*;

fn power_of_ten(rng: &mut Rng, low: f64, high: f64) -> f64 {
    10f64.powf(
        [low, high, between(rng, low, high), between(rng, low, high)][rng.range(0..4u32) as usize],
    )
}

fn random_world(seed: u64) -> World {
    let rng = &mut Rng::new(seed);
    let mut world = World::new(sleepless().tick_rate([10, 60, 240][seed as usize % 3])).unwrap();
    let origin = within(rng, if seed.is_multiple_of(2) { 0.0 } else { 1e9 });
    let scale = power_of_ten(rng, -1.6, 2.5);
    let mut grounds = terrains(6, scale * 4.0, |x, z| (x + z * z).sin() * scale).to_vec();
    grounds.extend([
        Shape::cuboid(vec3!(10000, 1, 10000)),
        Shape::ball(fp!(10000)).at(vec3!(0, -10000, 0)),
    ]);
    let ground = Body::fixed().at(origin).rotation(any_rotation(rng));
    world.add_body(ground.shape(grounds.swap_remove(seed as usize / 6 % 4))).unwrap();
    for kind in 0..12 {
        let size = (scale * power_of_ten(rng, -1.0, 1.0)).clamp(0.012, 400.0);
        let mut body =
            Body::dynamic().at(origin + within(rng, scale * 2.0)).rotation(any_rotation(rng));
        let shape = match kind {
            0 => Shape::capsule(number(size), fp!(0.005)),
            1 => Shape::cuboid(point(size, 0.005, size)),
            _ => assorted(kind, size, rng),
        };
        let shape = shape
            .friction(number(power_of_ten(rng, -2.0, 1.0)))
            .restitution(number(between(rng, -1.0, 1.0).max(0.0)));
        if kind % 4 == 0 {
            body = body.shape(assorted(kind / 4, size, rng).at(within(rng, size)));
        }
        let (speed, spin) =
            (power_of_ten(rng, -1.0, 2.3), power_of_ten(rng, -2.0, 1.5).min(100.0 / size));
        let mass = Mass::from_mg(fp!(1000))
            * number(power_of_ten(rng, -2.9, 7.0))
            * number(power_of_ten(rng, 0.0, 7.9));
        let body = body
            .velocity(within(rng, speed))
            .angular_velocity(within(rng, spin))
            .bullet(kind % 5 == 0);
        world.add_body(body.mass(mass).shape(shape)).unwrap();
    }
    world
}

#[test]
fn nothing_overflows_and_every_state_is_one_that_loads() {
    for seed in 0..120 {
        let mut world = random_world(seed);
        world.run(20);
        world.arena().validate().unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    }
}

#[test]
fn deep_overlaps_part_gently() {
    let mut rng = Rng::new(4);
    let mut world = grounded(sleepless());
    let ids: Vec<_> = (0..18)
        .map(|kind| drop_at(&mut world, assorted(kind, 0.5, &mut rng), vec3!(0, 0.2, 0)))
        .collect();
    for _ in 0..180 {
        world.step();
        // Each overlap parts at 3 m/s, and up to five lie in a row.
        assert!(ids.iter().all(|&id| world.velocity(id).length() < 15.0));
    }
    assert!(ids.iter().all(|&id| world.position(id).y > 0.1));
}
