//! The same bits, whatever is restored and wherever it runs.

use crate::support::*;

/// Every shape falling on terrain, beside a pyramid.
fn busy(origin: Vec3) -> World {
    let mut world = World::default();
    let [field, mesh] = terrains(12, 1.0, |x, z| (x * x + z * z) / 20.0);
    world.add_body(Body::fixed().at(origin).shape(field)).unwrap();
    world.add_body(Body::fixed().at(origin + vec3!(1, 0.1, 0)).shape(mesh)).unwrap();
    world
        .add_body(Body::fixed().at(origin + vec3!(20, -1, 0)).shape(Shape::cuboid(vec3!(5, 1, 5))))
        .unwrap();
    pyramid(&mut world, 5, origin + vec3!(20, 0.1, 0));
    shower(&mut world, 36, 3, origin + vec3!(0, 0.5, 0));
    world
}

fn hashes(world: &mut World, ticks: u32) -> Vec<u64> {
    (0..ticks).map(|_| (world.step(), world.hash()).1).collect()
}

#[test]
fn a_restore_in_mid_impact_goes_on_the_same_in_a_new_world() {
    let mut world = busy(Vec3::ZERO);
    world.run(45);
    let (snapshot, mut other) = (world.snapshot(), busy(Vec3::ZERO));
    other.restore(&snapshot).unwrap();
    assert_eq!(hashes(&mut world, 60), hashes(&mut other, 60));
}

#[test]
fn bodies_made_and_removed_in_a_rolled_back_span_come_back_the_same() {
    let mut world = busy(Vec3::ZERO);
    world.run(30);
    let snapshot = world.snapshot();
    let play = |world: &mut World| {
        let ids = shower(world, 40, 4, vec3!(0, 7, 0));
        world.run(20);
        ids.iter().step_by(3).for_each(|&id| world.remove_body(id).unwrap());
        (ids, shower(world, 9, 3, vec3!(20, 6, 0)), hashes(world, 20))
    };
    let first = play(&mut world);
    world.restore(&snapshot).unwrap();
    assert_eq!(first, play(&mut world));
}

#[test]
fn every_instruction_set_gives_the_same_hashes() {
    let run = |simd: Simd| {
        let mut world = busy(Vec3::ZERO);
        world.set_simd(simd).ok().map(|()| hashes(&mut world, 120))
    };
    let portable = run(Simd::Portable).unwrap();
    for simd in [Simd::Avx2, Simd::Avx512, Simd::Neon, Simd::Simd128] {
        assert!(run(simd).is_none_or(|hashes| hashes == portable), "{simd:?}");
    }
}

#[test]
fn a_scene_far_from_the_origin_moves_the_same_to_the_bit() {
    for offset in [vec3!(1048576, 1048576, 1048576), vec3!(-999000000, 999000000, 5)] {
        let (mut near, mut far) = (busy(Vec3::ZERO), busy(offset));
        near.run(150);
        far.run(150);
        for (near, far) in near.bodies().zip(far.bodies()) {
            assert_eq!((near.pose().moved(offset), near.velocity()), (far.pose(), far.velocity()));
        }
    }
}
