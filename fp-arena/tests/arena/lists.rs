//! Lists that belong to records.

use fp_arena::{Arena, Error, Id, Lists, Pool, SavedWorld, State, state};
use fp_math::Rng;
use std::collections::BTreeMap;

fn install<T: State>(arena: &mut Arena) -> (Pool<u8>, Lists<u8, T>) {
    let units = arena.add_pool("units").unwrap();
    (units, units.add_lists(arena, "orders").unwrap())
}

#[test]
fn they_behave_as_vectors_and_their_memory_is_reused() {
    for seed in 0..8 {
        let (mut arena, mut rng) = (Arena::new(), Rng::new(seed));
        let (units, lists) = install::<u32>(&mut arena);
        let (mut model, mut most) = (BTreeMap::<Id<u8>, Vec<u32>>::new(), 0);
        for step in 0..3000_u32 {
            if model.len() < 6 {
                model.insert(units.insert(&mut arena, 0).unwrap(), Vec::new());
            }
            let chosen = rng.range(0..model.len() as u32) as usize;
            let (&id, list) = model.iter_mut().nth(chosen).unwrap();
            let at = rng.range(0..=list.len() as u32) as usize;
            match rng.range(0..40_u32) {
                0 => _ = (units.despawn(&mut arena, id), model.remove(&id)),
                1 => _ = (units.remove(&mut arena, id), model.remove(&id)),
                2 => _ = (lists.truncate(&mut arena, id, at), list.truncate(at)),
                3 => {
                    _ = (
                        lists.retain(&mut arena, id, |it| it % 3 > 0),
                        list.retain(|it| it % 3 > 0),
                    )
                }
                4..8 => assert_eq!(lists.pop(&mut arena, id), list.pop()),
                8..12 => {
                    let expected = (at < list.len()).then(|| list.remove(at));
                    assert_eq!(lists.remove(&mut arena, id, at), expected);
                }
                12..16 => {
                    _ = (lists.insert(&mut arena, id, at, step).unwrap(), list.insert(at, step))
                }
                _ => _ = (lists.push(&mut arena, id, step).unwrap(), list.push(step)),
            }
            assert!(model.iter().all(|(&id, list)| lists.get(&arena, id) == list));
            assert!(model.contains_key(&id) || lists.get(&arena, id).is_empty());
            // Compacted, the spans hold twice the elements. They may double, and then one list moves.
            most = most.max(model.values().map(Vec::len).sum());
            let elements = arena.find::<fp_arena::List<u32>>("orders.(elements)").unwrap();
            assert!(arena[elements].len() <= 6 * most + 130, "{step}");
            if step % 100 == 0 {
                let mut peer = Arena::new();
                install::<u32>(&mut peer);
                peer.restore_bytes(arena.state_bytes()).unwrap();
                assert_eq!(peer.hash(), arena.hash());
            }
        }
        let empty = arena.live_bytes();
        model.keys().for_each(|&id| _ = units.despawn(&mut arena, id));
        assert!(arena.live_bytes() < empty);
    }
}

#[test]
fn a_refusal_changes_nothing() {
    let mut arena = Arena::with_limit(200);
    let (units, lists) = install::<u64>(&mut arena);
    let id = units.insert(&mut arena, 0).unwrap();
    lists.push(&mut arena, id, 1).unwrap();
    let before = arena.hash();
    assert!(matches!(lists.extend_from_slice(&mut arena, id, &[0; 30]), Err(Error::Full { .. })));
    let stale = lists.push(&mut arena, Id::DANGLING, 1).unwrap_err();
    assert_eq!(stale.to_string(), "the list's owner, 0v2, is gone");
    assert!(
        lists.insert(&mut arena, id, 2, 1).is_err()
            && units.add_lists::<u8>(&mut arena, "orders").is_err()
    );
    assert_eq!(arena.hash(), before);
}

#[test]
fn damaged_bytes_are_refused_or_safe_to_use() {
    let mut arena = Arena::new();
    let (units, lists) = install::<u16>(&mut arena);
    let ids = [0; 3].map(|unit| units.insert(&mut arena, unit).unwrap());
    (0..20).for_each(|at| lists.push(&mut arena, ids[at % 3], 7).unwrap());
    let mut overlaps = 0;
    for bit in 0..8 * arena.state_bytes().len() {
        let (mut bytes, mut peer) = (arena.state_bytes().to_vec(), arena.clone());
        bytes[bit / 8] ^= 1 << (bit % 8);
        match peer.restore_bytes(&bytes) {
            Ok(()) => {
                ids.into_iter().for_each(|id| _ = lists.extend_from_slice(&mut peer, id, &[1; 99]))
            }
            Err(error) => overlaps += u32::from(error.to_string().contains("overlap")),
        }
        peer.validate().unwrap();
    }
    assert!(overlaps > 0);
}

#[test]
fn diffs_and_saved_worlds_go_by_owner() {
    #[state]
    enum Old {
        Wait,
        Dig,
        Build,
    }
    #[state]
    enum New {
        Build,
        Dig,
    }
    let mut arena = Arena::new();
    let (units, lists) = install(&mut arena);
    let ids = [0; 2].map(|unit| units.insert(&mut arena, unit).unwrap());
    (0..6).for_each(|at| lists.push(&mut arena, ids[at % 2], Old::Dig).unwrap());
    let before = arena.snapshot();
    lists.get_mut(&mut arena, ids[1])[2] = Old::Build;
    let lines: Vec<_> = before.diff(&arena, 9).iter().map(ToString::to_string).collect();
    assert_eq!(lines, ["orders[1v1][2]: Dig != Build"]);

    // The spare capacity holds `Wait`, which is gone.
    let mut later = Arena::new();
    let (_, lists) = install::<New>(&mut later);
    later.load(&SavedWorld::new(arena)).unwrap();
    assert_eq!(lists.get(&later, ids[1]), [New::Dig, New::Dig, New::Build]);
}
