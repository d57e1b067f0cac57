//! Hinges between random planks.

use super::support::*;
use fp_math::Rng;

fn between(rng: &mut Rng, least: f64, most: f64) -> Fp {
    rng.range(fixed(least)..fixed(most))
}

fn any_vector(rng: &mut Rng, most: f64) -> Vector {
    vector([(); 3].map(|()| between(rng, -most, most)))
}

/// A plank that collides with nothing, spinning at up to `spin` radians a second.
fn plank(rng: &mut Rng, kind: BodyKind, place: Vector, spin: f64) -> Body {
    let shape = Shape::cuboid(vector([(); 3].map(|()| between(rng, 0.1, 0.5))));
    let body = Body::new(kind).at(place).rotation(turn(between(rng, -3.0, 3.0)));
    let body = body.shape(shape.filter(Filter::new(1, 0)).density(between(rng, 0.1, 10.0)));
    match kind {
        BodyKind::Static => body,
        _ => body.angular_velocity(angular([(); 3].map(|()| between(rng, -spin, spin)))),
    }
}

fn hinge(rng: &mut Rng, [a, b]: [BodyId; 2], anchor: Vector) -> Joint {
    let mut joint = Joint::revolute(a, b, anchor);
    if rng.range(0..2) == 0 {
        joint = joint.limits(between(rng, -0.5, 0.1), between(rng, 0.1, 0.5));
    }
    if rng.range(0..2) == 0 {
        joint = joint.motor(between(rng, -3.0, 3.0), between(rng, 0.01, 3.0));
    }
    joint
}

#[test]
fn a_hinge_keeps_the_momentum_of_its_pair() {
    for seed in 0..60 {
        let (mut world, rng) = (weightless(), &mut Rng::new(seed));
        let bodies = [(); 2].map(|()| {
            let place = any_vector(rng, 0.4);
            world.add_body(plank(rng, BodyKind::Dynamic, place, 3.0).mass(Mass::from_kg(fp!(2)))).unwrap()
        });
        let joint = world.add_joint(hinge(rng, bodies, Vector::ZERO)).unwrap();
        run(&mut world, 60);
        assert_at(velocity(&world, bodies[0]), -velocity(&world, bodies[1]), 0.001);
        let [a, b] = world.joint(joint).unwrap().anchors();
        assert_at(a, b, 0.002);
    }
}

/// Overflow checks are on in tests, and the portable lanes have them too.
#[test]
fn blows_that_saturate_the_lanes_give_the_same_bits_in_every_width() {
    for seed in 0..12 {
        let hashes = Simd::available().map(|simd| {
            let settings = Settings::default().sub_steps([1, 4, 16][seed as usize % 3]);
            let (mut world, rng) = (World::new(settings).unwrap(), &mut Rng::new(seed));
            world.set_simd(simd).unwrap();
            let mut bodies = Vec::new();
            for index in 0..24 {
                let kind = if index % 12 == 0 { BodyKind::Kinematic } else { BodyKind::Dynamic };
                let place = any_vector(rng, 0.7);
                bodies.push(world.add_body(plank(rng, kind, place, 1.0)).unwrap());
                if index > 0 {
                    let pair = [bodies[rng.range(0..index) as usize], bodies[index as usize]];
                    world.add_joint(hinge(rng, pair, place / fp!(2))).unwrap();
                }
            }
            for &body in &bodies[..4] {
                run(&mut world, 3);
                world.body_mut(body).unwrap().set_velocity(any_vector(rng, 500.0)).unwrap();
            }
            run(&mut world, 3);
            world.hash()
        });
        let hashes: Vec<_> = hashes.collect();
        assert!(hashes.iter().all(|&hash| hash == hashes[0]), "seed {seed}");
    }
}
