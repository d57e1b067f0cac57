//! A steady state does not touch the system allocator.

use fp_arena::{Arena, SnapshotRing, Timer};

#[test]
fn stepping_saving_restoring_and_hashing_allocate_nothing() {
    let mut arena = Arena::new();
    let sparks = arena.add_pool::<Timer>("sparks").unwrap();
    let heat = sparks.add_side_table::<u32>(&mut arena, "heat").unwrap();
    let events = arena.add_list::<u32>("events").unwrap();
    let step = |arena: &mut Arena| {
        events.clear(arena);
        let mut scratch = arena.take_scratch::<Vec<u32>>();
        scratch.clear();
        let burn = arena.defer(|arena, later| {
            for (id, spark) in arena.get_mut(sparks).iter_mut() {
                if spark.tick() {
                    later.despawn(sparks, id);
                    scratch.push(id.index());
                }
            }
            (1..20).for_each(|life| later.spawn(sparks, Timer::after(life)));
        });
        burn.unwrap();
        sparks.for_each(arena, |arena, id, it| _ = heat.insert(arena, id, it.remaining()).unwrap());
        events.extend_from_slice(arena, &scratch).unwrap();
        arena.put_scratch(scratch);
    };
    let mut ring = SnapshotRing::new(9);
    let mut play = |ticks: std::ops::Range<u64>| {
        for now in ticks {
            ring.save(now, &arena);
            let (past, hash) = (now.saturating_sub(8), arena.hash());
            ring.restore(past, &mut arena).unwrap();
            for tick in past..now {
                step(&mut arena);
                ring.save(tick + 1, &arena);
            }
            assert_eq!(arena.hash(), hash);
            step(&mut arena);
        }
    };
    assert!(allocation_counter::measure(|| play(0..50)).count_total > 0);
    assert_eq!(allocation_counter::measure(|| play(50..150)).count_total, 0);
}
