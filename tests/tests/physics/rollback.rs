//! Snapshots, saved worlds and instruction sets.

use super::{random_worlds::Chaos, support::*};
use fp_arena::SavedWorld;

fn busy_world() -> (World, Chaos) {
    let (mut world, mut chaos) = Chaos::start(7, false);
    (0..40).for_each(|_| chaos.tick(&mut world));
    (world, chaos)
}

fn hashes(mut world: World, mut chaos: Chaos) -> Vec<u64> {
    (0..40).map(|_| (chaos.tick(&mut world), world.hash()).1).collect()
}

#[test]
fn a_restore_replays_edits_and_steps_whatever_the_scratch_holds() {
    let (mut world, chaos) = busy_world();
    let (before, expected) = (world.snapshot(), hashes(world.clone(), chaos.clone()));
    let mut detour = chaos.clone();
    detour.reseed(99);
    (0..30).for_each(|_| detour.tick(&mut world));
    world.restore(&before).unwrap();
    assert_eq!(hashes(world, chaos), expected);
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    let (world, chaos) = busy_world();
    let on = |simd| {
        let mut world = world.clone();
        world.set_simd(simd).unwrap();
        hashes(world, chaos.clone())
    };
    let portable = on(Simd::Portable);
    Simd::available().for_each(|simd| assert_eq!(on(simd), portable, "{simd}"));
}

#[test]
fn threads_change_no_bit_among_hinges_sleepers_and_free_slots() {
    let mut world = World::default();
    add_fixed(&mut world, floor());
    let resting: Vec<_> = (0..100).map(|it| add(&mut world, cube(0.25), xy(-2 - it, 0.25))).collect();
    run(&mut world, 60);
    resting.iter().step_by(3).for_each(|&body| world.remove_body(body).unwrap());
    for column in 0..100 {
        let links = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0].map(|it| xy(column, 0.3 + it / 2.0));
        let bodies = links.map(|place| launch(&mut world, ball(0.2), place, xy(column % 3, -2)));
        for (pair, place) in bodies.windows(2).zip(links) {
            world.add_joint(Joint::revolute(pair[0], pair[1], place + xy(0.05, 0.25))).unwrap();
        }
    }
    assert!(is_asleep(&world, resting[98]));
    let [one, two, five] = [1, 2, 5].map(|threads| {
        let mut world = world.clone();
        world.set_threads(threads).unwrap();
        run(&mut world, 20);
        world.hash()
    });
    assert_eq!([two, five], [one; 2]);
}

#[test]
fn a_saved_world_goes_on_as_an_unbroken_run() {
    let (world, chaos) = busy_world();
    let file = SavedWorld::new(&world).to_bytes().unwrap();
    let loaded = World::load(&SavedWorld::from_bytes(&file).unwrap()).unwrap();
    assert_eq!(hashes(loaded, chaos.clone()), hashes(world, chaos));
}

#[test]
fn a_world_without_its_derived_regions_is_rebuilt_and_repeats_no_event() {
    let mut world = World::default();
    add_fixed(&mut world, terrain(&[xy(-9, 0), xy(0.2, 0), xy(9, 0)]).contact_events(true));
    add_fixed(&mut world, cube(1.0).sensor(true));
    let top = (0..3).map(|it| add(&mut world, cube(0.5), xy(0, f64::from(it) + 0.5))).last().unwrap();
    assert!(!run(&mut world, 120).is_empty());
    let mut loaded = World::load(&SavedWorld::new(&world).without_derived_regions()).unwrap();
    assert_eq!(run(&mut loaded, 120), []);
    assert_at(position(&loaded, top), position(&world, top), 0.002);
}

#[test]
fn a_large_level_adds_nothing_to_a_snapshot_and_is_named_when_missing() {
    let with_level = |points: i32| {
        let mut world = World::default();
        add_fixed(&mut world, terrain(&(0..points).map(|it| xy(f64::from(it) / 4.0, it % 2)).collect::<Vec<_>>()).named("hills"));
        world
    };
    let (small, large) = (with_level(2), with_level(50_001));
    assert_eq!(large.snapshot().bytes().len(), small.snapshot().bytes().len());
    let error = World::load(&SavedWorld::new(&small).without_asset_contents()).unwrap_err();
    assert!(error.to_string().contains("the asset \"hills\""), "{error}");
}

#[test]
fn damaged_bytes_are_refused_or_safe_to_step() {
    let (world, chaos) = busy_world();
    let (bytes, mut rng) = (world.arena().state_bytes().to_vec(), fp_math::Rng::new(3));
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..1500 {
        let mut damaged = bytes.clone();
        let word = &mut damaged.as_chunks_mut::<4>().0[rng.next_u64() as usize % (bytes.len() / 4)];
        let old = u32::from_le_bytes(*word);
        let choices = [0, 1, 5, u32::MAX, 1 << 31, (1 << 31) - 1, old.wrapping_add(1), old ^ 1 << (rng.next_u64() % 32)];
        *word = choices[rng.next_u64() as usize % 8].to_le_bytes();
        let (mut world, mut chaos) = (world.clone(), chaos.clone());
        if world.arena_mut().restore_bytes(&damaged).is_ok() {
            (0..2).for_each(|_| chaos.tick(&mut world));
            accepted += 1;
        } else {
            refused += 1;
        }
    }
    assert!(accepted > 100 && refused > 100, "{accepted} accepted, {refused} refused");
}
