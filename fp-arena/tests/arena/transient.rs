//! Assets that come and go in play.

use crate::{seeded, world::Level};
use fp_arena::{Arena, Asset, AssetId, Error, SavedWorld, Snapshot, Value};
use proptest::prelude::*;
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Weak},
};

#[derive(Debug, PartialEq)]
struct Shard(u8);

impl Asset for Shard {
    const KIND: &'static str = "test/shard";
    const IS_TRANSIENT: bool = true;

    fn to_bytes(&self) -> Vec<u8> {
        vec![self.0]
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        bytes.first().map(|&byte| Self(byte)).ok_or(Error::invalid("it is empty"))
    }
}

type Slots = Value<[Option<AssetId<Shard>>; 4]>;

fn start() -> (Arena, Slots) {
    let mut arena = Arena::new();
    arena.register_asset_kind::<Shard>();
    let slots = arena.add_value("slots", [None; 4]).unwrap();
    (arena, slots)
}

#[derive(Clone, Copy, Debug)]
enum Action {
    Put(usize, Option<u8>),
    Save(usize),
    Restore(usize),
    Drop,
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let action = prop_oneof![
        3 => (0..4_usize, prop::option::of(any::<u8>())).prop_map(|(at, it)| Action::Put(at, it)),
        1 => (0..3_usize).prop_map(Action::Save),
        1 => (0..3_usize).prop_map(Action::Restore),
        1 => Just(Action::Drop),
    ];
    prop::collection::vec(action, 1..100)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_asset_lives_exactly_while_a_state_or_a_snapshot_names_it(actions in actions()) {
        let ((mut arena, slots), mut model) = (start(), [None; 4]);
        let mut saved: [(Snapshot, _); 3] = std::array::from_fn(|_| (arena.snapshot(), model));
        let mut made = BTreeMap::<u8, Vec<Weak<Shard>>>::new();
        for action in actions {
            match action {
                Action::Put(at, contents) => {
                    model[at] = contents;
                    arena[slots][at] = contents.map(|contents| {
                        let shard = Arc::new(Shard(contents));
                        made.entry(contents).or_default().push(Arc::downgrade(&shard));
                        arena.add_asset("shard", shard).unwrap()
                    });
                }
                Action::Save(at) => {
                    arena.drop_unused_assets();
                    arena.save(&mut saved[at].0);
                    saved[at].1 = model;
                }
                Action::Restore(at) => {
                    arena.restore(&saved[at].0).unwrap();
                    model = saved[at].1;
                }
                Action::Drop => {
                    arena.drop_unused_assets();
                    let models = saved.iter().map(|it| it.1).chain([model]);
                    let named: BTreeSet<_> = models.flatten().flatten().collect();
                    let alive = made.iter().filter(|it| it.1.iter().any(|it| it.strong_count() > 0));
                    assert_eq!(alive.map(|it| *it.0).collect::<BTreeSet<_>>(), named);
                }
            }
            let (mut joiner, mut loader) = (start().0, start().0);
            joiner.restore_bytes_with_assets(arena.state_bytes(), &arena.added_asset_bytes()).unwrap();
            loader.load(&SavedWorld::new(&arena)).unwrap();
            for arena in [&arena, &joiner, &loader] {
                assert_eq!(arena[slots].map(|id| Some(arena.asset(id?).unwrap().0)), model);
            }
            let distinct = model.iter().flatten().collect::<BTreeSet<_>>().len();
            assert_eq!([joiner, loader].map(|it| it.view().asset_hashes().count()), [distinct; 2]);
        }
    }
}

#[test]
fn starting_kept_and_ordinary_assets_stay_and_starting_ones_are_not_sent() {
    let (mut arena, slots) = start();
    let starting = arena.add_asset("starting", Shard(1)).unwrap();
    arena.mark_starting_assets();
    let kept = arena.add_asset("kept", Shard(2)).unwrap();
    arena.keep_asset(kept);
    arena.add_asset("ordinary", Level(vec![3])).unwrap();
    arena.add_asset("dropped", Shard(4)).unwrap();
    arena.drop_unused_assets();
    let names: BTreeSet<_> = arena.view().asset_hashes().map(|it| it.0).collect();
    assert_eq!(names, ["kept", "ordinary", "starting"].into());

    arena[slots][0] = Some(starting);
    assert!(arena.added_asset_bytes().is_empty());
    arena[slots][0] = Some(kept);
    let mut joiner = start().0;
    joiner.restore_bytes_with_assets(arena.state_bytes(), &arena.added_asset_bytes()).unwrap();
    assert_eq!(joiner.asset(kept), Some(&Shard(2)));
}

#[test]
fn bad_assets_are_refused_by_name_and_change_nothing() {
    let entry = |kind: &str, contents: &[u8]| -> Vec<u8> {
        let fields = [b"chip", kind.as_bytes(), contents];
        fields.iter().flat_map(|it| [&(it.len() as u32).to_le_bytes(), *it].concat()).collect()
    };
    // The state names whatever is sent, as that of a hostile peer would.
    let refusal = |named: (&str, &[u8]), sent: &[u8]| {
        let hash = twox_hash::XxHash3_64::oneshot;
        let words = [hash(named.0.as_bytes()), hash(named.1)].map(u64::to_le_bytes);
        let ((mut sender, slots), mut joiner) = (start(), start().0);
        sender[slots][0] = AssetId::from_bits(hash(words.as_flattened()));
        let before = (joiner.hash(), joiner.assets_hash());
        let error = joiner.restore_bytes_with_assets(sender.state_bytes(), sent).unwrap_err();
        assert_eq!((joiner.hash(), joiner.assets_hash()), before);
        error.to_string()
    };
    let (sound, good) = ((Shard::KIND, &[7][..]), entry(Shard::KIND, &[7]));
    let as_named = |kind, contents| refusal((kind, contents), &entry(kind, contents));
    for (error, expected) in [
        (refusal(sound, &[]), "at slots[0]\" of kind \"test/shard\" is missing"),
        (refusal(sound, &good[..good.len() - 1]), "malformed: it is cut short"),
        (refusal(sound, &good.repeat(2)), "\"chip\" comes twice"),
        (refusal(sound, &[good, entry(Shard::KIND, &[8])].concat()), "\"chip\" is damaged"),
        (as_named(Shard::KIND, &[]), "\"chip\" is invalid: it is empty"),
        (as_named(Shard::KIND, &[7, 0]), "\"chip\" does not read back"),
        (as_named("test/other", &[7]), "\"chip\" is of the unregistered kind \"test/other\""),
    ] {
        assert!(error.contains(expected), "{error}");
    }
}
