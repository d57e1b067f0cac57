//! Snapshots and hashes of a large world follow what changed in it.

use super::{random_worlds::Chaos, support::*};
use fp_arena::SnapshotRing;

/// Rows of 100 boxes, far below the origin: static ones, or sleepers on shelves.
fn add_backdrop(world: &mut World, kind: BodyKind, rows: i32) {
    for y in (0..rows).map(|row| -100 - 4 * row) {
        add_fixed(world, slab(101, 0.5).at(xy(0, y - 1)));
        for x in -50..50 {
            world.add_body(Body::new(kind).at(xy(2 * x, y)).shape(cube(0.5).contact_events(true))).unwrap();
        }
    }
    (0..60).for_each(|_| _ = world.step());
}

#[test]
fn under_random_edits_and_rollbacks_every_copy_and_hash_is_the_full_one() {
    for seed in 0..3 {
        let (mut world, mut chaos) = Chaos::start(seed, false);
        add_backdrop(&mut world, BodyKind::Dynamic, 40);
        let (mut ring, mut partial_saves) = (SnapshotRing::new(4), 0);
        ring.save(0, world.arena());
        for now in 1..=40_u64 {
            let past = now.saturating_sub(1 + now % 4);
            ring.restore(past, world.arena_mut()).unwrap();
            assert!(world.arena().state_bytes() == ring.get(past).unwrap().bytes(), "seed {seed}, tick {now}");
            for tick in past + 1..=now {
                chaos.tick(&mut world);
                ring.save(tick, world.arena());
                let saved = ring.get(tick).unwrap();
                assert!(saved.bytes() == world.arena().state_bytes(), "seed {seed}, tick {now}");
                partial_saves += usize::from(tick == now && saved.copied_bytes() < saved.bytes().len() / 2);
            }
            // A clone has hashed nothing yet.
            assert_eq!(world.hash(), world.clone().hash(), "seed {seed}, tick {now}");
        }
        assert!(partial_saves > 20, "{partial_saves}");
    }
}

/// The most bytes that a save copies in a second of some stacks, a chain and a character.
fn most_copied(backdrop: Option<BodyKind>) -> usize {
    let mut world = World::default();
    let ground = add_fixed(&mut world, floor());
    let wakeful = |place| Body::dynamic().at(place).can_sleep(false).shape(cube(0.5));
    for index in 0..60 {
        world.add_body(wakeful(xy(index / 3 * 2, f64::from(index % 3) + 0.5))).unwrap();
    }
    (0..4).fold(ground, |last, link| {
        let next = world.add_body(wakeful(xy(-20 + 2 * link, 20))).unwrap();
        world.add_joint(Joint::revolute(last, next, xy(-21 + 2 * link, 20))).unwrap();
        next
    });
    let walker = world.add_body(Body::kinematic().at(xy(-40, 0.6)).shape(ball(0.5))).unwrap();
    add_backdrop(&mut world, backdrop.unwrap_or(BodyKind::Static), if backdrop.is_some() { 200 } else { 0 });

    let mut snapshot = world.snapshot();
    let mut tick = || {
        world.move_character(walker, &Mover::default(), xy(-3, -1)).unwrap();
        world.step();
        world.save(&mut snapshot);
        snapshot.copied_bytes()
    };
    // The first move makes room for the character's record, which shifts the last regions.
    (0..70).map(|_| tick()).skip(10).max().unwrap()
}

#[test]
fn twenty_thousand_still_bodies_add_at_most_a_quarter_to_a_save() {
    let alone = most_copied(None);
    for kind in [BodyKind::Dynamic, BodyKind::Static] {
        let beside = most_copied(Some(kind));
        assert!(4 * beside <= 5 * alone, "{beside} bytes with {kind:?} bodies, {alone} without");
    }
}
