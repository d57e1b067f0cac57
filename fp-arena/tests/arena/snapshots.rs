//! Snapshots, the ring, and what they leave out.

use crate::world::{Level, World};
use fp_arena::{Arena, Error, Pool, SnapshotRing};

#[test]
fn a_snapshot_goes_on_in_a_new_arena_with_fresh_scratch() {
    let (mut original, world) = World::filled();
    (0..9).for_each(|_| world.step(&mut original));
    let (mut by_snapshot, mut by_bytes) = (World::filled().0, World::filled().0);
    by_snapshot.restore(&original.snapshot()).unwrap();
    by_bytes.restore_bytes(original.state_bytes()).unwrap();
    for _ in 0..50 {
        assert_eq!([by_snapshot.hash(), by_bytes.hash()], [original.hash(); 2]);
        for arena in [&mut original, &mut by_snapshot, &mut by_bytes] {
            world.step(arena);
        }
    }
}

#[test]
fn reading_changes_no_byte_and_a_snapshot_reads_like_the_arena() {
    let (arena, world) = World::filled();
    let snapshot = arena.snapshot();
    assert!(snapshot.get(world.units).iter().eq(arena.get(world.units).iter()));
    assert_eq!(snapshot.asset(snapshot[world.level].unwrap()), Some(&Level(vec![1, 2, 3])));
    assert_eq!((snapshot.hash(), snapshot.bytes()), (arena.hash(), arena.state_bytes()));
}

#[test]
fn a_large_asset_makes_the_snapshot_no_larger() {
    let (mut arena, world) = World::filled();
    let (bytes, hash) = (arena.state_bytes().len(), arena.hash());
    arena[world.level] = Some(arena.add_asset("city", Level(vec![7; 3_600_000])).unwrap());
    assert_eq!(arena.snapshot().bytes().len(), bytes);
    assert_ne!(arena.hash(), hash);
}

#[test]
fn a_snapshot_whose_asset_is_missing_or_different_is_refused_by_name() {
    let snapshot = World::filled().0.snapshot();
    let mut arena = World::empty().0;
    let hash = arena.hash();
    let refusal = |arena: &mut Arena| arena.restore(&snapshot).unwrap_err().to_string();
    assert_eq!(refusal(&mut arena), r#"the asset "docks" of kind "test/level" is missing"#);
    arena.add_asset("docks", Level(vec![9])).unwrap();
    assert!(refusal(&mut arena).contains(r#""docks" of kind "test/level" differs"#));
    assert!(arena.restore_bytes(snapshot.bytes()).unwrap_err().to_string().contains("at level"));
    assert_eq!(arena.hash(), hash);
}

#[test]
fn a_snapshot_of_another_layout_or_version_is_refused() {
    let (mut narrow, mut wide) = (Arena::new(), Arena::new());
    narrow.add_value("score", 1_u32).unwrap();
    let score = wide.add_value("score", 2_u64).unwrap();
    assert!(matches!(wide.restore(&narrow.snapshot()), Err(Error::LayoutMismatch(_))));
    assert!(matches!(wide.restore_bytes(narrow.state_bytes()), Err(Error::LayoutMismatch(_))));
    let mut bytes = wide.state_bytes().to_vec();
    bytes[4] = 99;
    assert!(matches!(wide.restore_bytes(&bytes), Err(Error::VersionMismatch { found: 99, .. })));
    assert_eq!(wide[score], 2);
}

#[test]
fn the_ring_keeps_the_latest_ticks() {
    let (mut arena, mut ring) = (Arena::new(), SnapshotRing::new(4));
    let clock = arena.add_value("clock", 0_u64).unwrap();
    for tick in 0..10 {
        arena[clock] = tick;
        ring.save(tick, &arena);
    }
    let kept = |ring: &SnapshotRing| -> Vec<_> {
        (0..20).filter_map(|tick| Some(ring.get(tick)?[clock])).collect()
    };
    assert_eq!(kept(&ring), [6, 7, 8, 9]);
    assert_eq!(ring.restore(5, &mut arena), Err(Error::NoSuchTick(5)));
    ring.restore(7, &mut arena).unwrap();
    ring.discard_after(7);
    assert_eq!((arena[clock], kept(&ring), ring.latest_tick()), (7, vec![6, 7], Some(7)));
}

#[test]
fn a_full_arena_refuses_and_stays_as_it_was() {
    let mut arena = Arena::with_limit(3 * Pool::<u64>::SLOT_BYTES);
    let (pool, list) = (arena.add_pool::<u64>("pool").unwrap(), arena.add_list("list").unwrap());
    let ids = [1, 2, 3].map(|record| pool.insert(&mut arena, record).unwrap());
    let hash = arena.hash();
    assert_eq!(pool.insert(&mut arena, 4), Err(Error::Full { needed: 64, limit: 48 }));
    assert!(matches!(list.resize(&mut arena, usize::MAX, 0_u64), Err(Error::Full { .. })));
    assert_eq!(arena.add_list::<u8>("pool"), Err(Error::DuplicateName("pool".into())));
    assert_eq!(arena.hash(), hash);
    pool.remove(&mut arena, ids[1]);
    let reused = pool.insert(&mut arena, 4).unwrap();
    assert_eq!((reused.index(), arena.get(pool).get(ids[1])), (1, None));
}
