//! Random edits of neighbouring regions, against the standard collections.

use fp_arena::{Arena, Error, Id, List, Map, Pool};
use proptest::prelude::*;
use std::collections::BTreeMap;

#[derive(Clone, Default)]
struct Model {
    list: Vec<u16>,
    pool: BTreeMap<Id<u64>, u64>,
    stale: Vec<Id<u64>>,
    map: BTreeMap<u8, u32>,
}

#[derive(Clone)]
struct World {
    arena: Arena,
    list: List<u16>,
    pool: Pool<u64>,
    map: Map<u8, u32>,
    model: Model,
}

/// What to do, and two numbers to do it with.
type Edit = (u8, u16, u16);

impl World {
    fn new(limit: usize) -> Self {
        let mut arena = Arena::with_limit(limit);
        let list = arena.add_list("list").unwrap();
        let pool = arena.add_pool("pool").unwrap();
        let map = arena.add_map("map").unwrap();
        Self { arena, list, pool, map, model: Model::default() }
    }

    fn edit(&mut self, edit: Edit) -> Result<(), Error> {
        match edit.0 {
            0..10 => self.edit_list(edit),
            10..30 => self.edit_pool(edit),
            _ => self.edit_map(edit),
        }
    }

    fn edit_list(&mut self, (action, a, b): Edit) -> Result<(), Error> {
        let (arena, list, model) = (&mut self.arena, self.list, &mut self.model.list);
        let (at, count) = (usize::from(a) % (model.len() + 1), usize::from(a % 100));
        let exists = at < model.len();
        match action {
            0 => list.extend_from_slice(arena, &[a, b]).map(|()| model.extend([a, b]))?,
            1 => list.resize(arena, count, b).map(|()| model.resize(count, b))?,
            2 => list.insert(arena, at, b).map(|()| model.insert(at, b))?,
            3 => assert_eq!(list.pop(arena), model.pop()),
            4 if exists => assert_eq!(list.remove(arena, at), model.remove(at)),
            5 if exists => assert_eq!(list.swap_remove(arena, at), model.swap_remove(at)),
            6 => {
                list.retain(arena, |value| value % 3 != b % 3);
                model.retain(|value| value % 3 != b % 3);
            }
            7 => {
                list.truncate(arena, count);
                model.truncate(count);
            }
            _ => list.push(arena, b).map(|()| model.push(b))?,
        }
        Ok(())
    }

    fn edit_pool(&mut self, (action, a, b): Edit) -> Result<(), Error> {
        let (arena, pool, model) = (&mut self.arena, self.pool, &mut self.model);
        let chosen = model.pool.keys().nth(usize::from(a) % (model.pool.len() + 1)).copied();
        let before = model.pool.clone();
        match (action, chosen) {
            (10..16, Some(id)) => assert_eq!(pool.remove(arena, id), model.pool.remove(&id)),
            (16, _) if a % 8 == 0 => {
                pool.clear(arena);
                model.pool.clear();
            }
            (17, _) => {
                pool.retain(arena, |_, value| *value % 5 != 0);
                model.pool.retain(|_, value| *value % 5 != 0);
            }
            _ => {
                let promised = arena.get(pool).next_id();
                assert_eq!(pool.insert(arena, b.into())?, promised);
                assert_eq!(model.pool.insert(promised, b.into()), None);
            }
        }
        model.stale.extend(before.keys().filter(|id| !model.pool.contains_key(id)));
        Ok(())
    }

    fn edit_map(&mut self, (action, a, b): Edit) -> Result<(), Error> {
        let (arena, map, model) = (&mut self.arena, self.map, &mut self.model.map);
        let (key, value) = (a as u8 % 48, b.into());
        match action {
            30..38 => assert_eq!(map.remove(arena, &key), model.remove(&key)),
            38 => {
                map.retain(arena, |_, value| *value % 4 != 0);
                model.retain(|_, value| *value % 4 != 0);
            }
            39 if a % 8 == 0 => {
                map.clear(arena);
                model.clear();
            }
            _ => assert_eq!(map.insert(arena, key, value)?, model.insert(key, value)),
        }
        Ok(())
    }

    fn assert_matches_model(&self) {
        let (pool, map, model) = (self.arena.get(self.pool), self.arena.get(self.map), &self.model);
        assert_eq!(self.arena[self.list], model.list);
        assert!(pool.iter().eq(model.pool.iter().map(|(id, value)| (*id, value))));
        assert!(model.stale.iter().all(|&id| !pool.contains(id)) && !pool.contains(Id::DANGLING));
        assert_eq!((pool.len(), map.len()), (model.pool.len(), model.map.len()));
        assert!((0..48).all(|key| map.get(&key) == model.map.get(&key)));

        let slots = pool.slots().len() * Pool::<u64>::SLOT_BYTES;
        let entries = map.len() * Map::<u8, u32>::ENTRY_BYTES;
        assert_eq!(self.arena.live_bytes(), model.list.len() * 2 + slots + entries);
    }
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    prop::collection::vec((0..50_u8, any::<u16>(), any::<u16>()), 0..400)
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn containers_match_their_models_and_pass_a_peers_checks(edits in edits()) {
        let (mut world, mut peer) = (World::new(usize::MAX), World::new(usize::MAX));
        for edit in edits {
            world.edit(edit).unwrap();
            world.assert_matches_model();
            peer.arena.restore_bytes(world.arena.state_bytes()).unwrap();
            prop_assert_eq!(peer.arena.hash(), world.arena.hash());
        }
    }

    #[test]
    fn capacity_changes_neither_hashes_nor_errors(edits in edits(), limit in 0..1000_usize) {
        let (mut plain, mut busy) = (World::new(limit), World::new(limit));
        for edit in edits {
            let additional = usize::from(edit.2 % 64);
            match edit.1 % 4 {
                0 => busy.arena.shrink_to_fit(),
                1 => drop(busy.list.reserve(&mut busy.arena, additional)),
                2 => drop(busy.pool.reserve(&mut busy.arena, additional)),
                _ => drop(busy.map.reserve(&mut busy.arena, additional)),
            }
            let before = plain.arena.snapshot();
            let result = plain.edit(edit);
            prop_assert!(result.is_ok() || plain.arena.state_bytes() == before.bytes());
            prop_assert_eq!(busy.edit(edit), result);
            prop_assert_eq!(busy.arena.hash(), plain.arena.hash());
            prop_assert!(plain.arena.live_bytes() <= limit);
        }
        busy.assert_matches_model();
    }

    #[test]
    fn a_rolled_back_detour_leaves_no_trace(start in edits(), detour in edits(), end in edits()) {
        let mut straight = World::new(usize::MAX);
        start.into_iter().for_each(|edit| straight.edit(edit).unwrap());
        let (mut rolled, saved) = (straight.clone(), straight.arena.snapshot());
        detour.into_iter().for_each(|edit| rolled.edit(edit).unwrap());
        rolled.arena.restore(&saved).unwrap();
        rolled.model = straight.model.clone();
        for edit in end {
            straight.edit(edit).unwrap();
            rolled.edit(edit).unwrap();
        }
        rolled.assert_matches_model();
        prop_assert_eq!(rolled.arena.state_bytes(), straight.arena.state_bytes());
    }
}

#[test]
fn a_large_map_finds_every_key_and_wastes_little() {
    let mut arena = Arena::new();
    let map = arena.add_map::<[u32; 2], u32>("pairs").unwrap();
    for n in 0..200_000 {
        map.insert(&mut arena, [n / 7, n], n).unwrap();
    }
    assert!(arena.state_bytes().len() < arena.live_bytes() / 7 * 8);
    assert!(arena.get(map).values().iter().copied().eq(0..200_000), "insertion order");
    for n in (0..200_000).step_by(2) {
        assert_eq!(map.remove(&mut arena, &[n / 7, n]), Some(n));
    }
    assert!((0..200_000).all(|n| arena.get(map).get(&[n / 7, n]) == (n % 2 == 1).then_some(&n)));
    arena.validate().unwrap();
}
