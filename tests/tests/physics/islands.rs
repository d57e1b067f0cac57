//! An island's motion depends on the island alone.

use super::support::*;
use fp_math::Rng;

fn around(rng: &mut Rng, most: f64) -> f64 {
    float(rng.range(fixed(-most)..fixed(most)))
}

/// A falling body near `x`: perhaps bouncy, perhaps a bullet, and perhaps pinned to the `last`.
fn scatter(world: &mut World, rng: &mut Rng, x: f64, last: Option<BodyId>) -> BodyId {
    let shape = [ball(0.3), cube(0.3), Shape::capsule(fp!(0.4), fp!(0.1))][rng.range(0..3) as usize].clone();
    let shape = shape.restitution(if rng.range(0..3) == 0 { fp!(0.6) } else { Fp::ZERO });
    let (place, is_bullet) = (xy(x + around(rng, 2.0), 4.0 + around(rng, 3.0)), rng.range(0..6) == 0);
    let body = Body::dynamic().at(place).rotation(turn(fixed(around(rng, 3.0)))).bullet(is_bullet);
    let body = world.add_body(body.velocity(xy(0, if is_bullet { -80 } else { 0 })).shape(shape)).unwrap();
    if let Some(last) = last.filter(|_| rng.range(0..3) == 0) {
        world.add_joint(Joint::revolute(last, body, place)).unwrap();
    }
    body
}

/// The other bodies, 100 m away, and what is done to them.
struct Elsewhere(Vec<BodyId>, Rng);

impl Elsewhere {
    fn meddle(&mut self, world: &mut World) {
        let Self(bodies, rng) = self;
        let Some(index) = (bodies.len() > 4).then(|| rng.range(0..bodies.len() as u32) as usize) else {
            return bodies.push(scatter(world, rng, 100.0, bodies.last().copied()));
        };
        match rng.range(0..12) {
            0..3 => bodies.push(scatter(world, rng, 100.0, Some(bodies[index]))),
            3 | 4 => world.remove_body(bodies.swap_remove(index)).unwrap(),
            5 => world.body_mut(bodies[index]).unwrap().set_position(xy(100.0 + around(rng, 2.0), 5)).unwrap(),
            6 => world.body_mut(bodies[index]).unwrap().wake(),
            _ => {}
        }
    }
}

#[test]
fn what_happens_far_away_changes_no_bit_of_an_island() {
    for seed in (0..12).chain([102]) {
        let [alone, in_company] = [0, 3].map(|meddling| {
            let (mut world, rng) = (World::default(), &mut Rng::new(seed));
            let mut elsewhere = Elsewhere(Vec::new(), Rng::new(seed + 100));
            // Both stand on one floor, which may be kinematic.
            let kind = if seed % 2 == 0 { BodyKind::Static } else { BodyKind::Kinematic };
            world.add_body(Body::new(kind).shape(floor())).unwrap();
            // A bullet flings what is pinned to it a long way.
            world.add_body(Body::fixed().at(xy(50, 0)).shape(slab(5, 1000))).unwrap();
            let (mut bodies, mut motion) = (Vec::new(), Vec::new());
            for tick in 0..400 {
                (0..meddling).for_each(|_| elsewhere.meddle(&mut world));
                if tick < 20 || tick % 90 == 0 {
                    bodies.push(scatter(&mut world, rng, 0.0, bodies.last().copied()));
                }
                world.step();
                let states = bodies.iter().map(|&id| world.body(id).unwrap());
                motion.push(states.map(|it| (it.pose(), it.velocity(), it.is_asleep())).collect::<Vec<_>>());
            }
            motion
        });
        let parting = alone.iter().zip(&in_company).position(|(a, b)| a != b);
        assert_eq!(parting, None, "seed {seed}");
    }
}
