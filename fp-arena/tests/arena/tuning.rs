//! Tuning tables.

use fp_arena::{Arena, AssetId, Error, SavedWorld, Table, Tuning};
use fp_math::{Fp, fp};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Weapons {
    recoil: Fp,
    damage: HashMap<String, Fp>,
}

impl Tuning for Weapons {
    const KIND: &'static str = "test/weapons";

    fn check(&self) -> Result<(), String> {
        if self.recoil < Fp::ZERO { Err("recoil is negative".into()) } else { Ok(()) }
    }
}

const WEAPONS: &str = r#"{"recoil": 0.1, "damage": {"axe": 12, "bow": 7.5, "club": 1, "dart": 2}}"#;

fn arena_with(json: &str) -> (Arena, AssetId<Table<Weapons>>) {
    let mut arena = Arena::new();
    let id = arena.add_asset("weapons", Table::<Weapons>::from_json(json).unwrap()).unwrap();
    arena.add_value("weapons", id).unwrap();
    (arena, id)
}

#[test]
fn the_id_follows_the_values_and_not_their_spelling() {
    let (arena, id) = arena_with(WEAPONS);
    assert_eq!(arena.asset(id).unwrap().recoil, fp!(0.1));
    let respelled = "\u{feff}{\r\n\"damage\": {\"dart\": 2.0, \"club\": 1, \"bow\": \"7.50\", \
                     \"axe\": 1.2E1},\r\n\"recoil\": 1e-1}";
    assert_eq!(arena_with(respelled).1, id);
    let (nudged, _) = arena_with(&WEAPONS.replace("7.5", "7.50002"));
    assert_ne!(nudged.assets_hash(), arena.assets_hash());
}

#[test]
fn a_saved_world_carries_the_table_or_names_it() {
    let (original, id) = arena_with(WEAPONS);
    let saved = SavedWorld::new(original);
    let (mut patched, _) = arena_with(&WEAPONS.replace("12", "13"));
    let refusal = patched.load(&saved.clone().without_asset_contents());
    assert!(matches!(refusal, Err(Error::AssetDiffers { name, .. }) if name == "weapons"));
    let mut bare = Arena::new();
    bare.register_asset_kind::<Table<Weapons>>();
    bare.load(&saved).unwrap();
    assert_eq!(bare.asset(id).unwrap().damage["axe"], fp!(12));
}

#[test]
fn bad_values_are_refused_with_their_cause() {
    for (from, to, cause) in [
        ("recoil", "recoill", "unknown field `recoill`"),
        ("0.1", "\n1e99", "out of range"),
        ("0.1", "\n\"1,5\"", "line 2"),
        ("0.1", "-1", "recoil is negative"),
    ] {
        let error = Table::<Weapons>::from_json(WEAPONS.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_world_loaded_under_other_tuning_says_so_and_uses_it() {
    let saved = SavedWorld::new(arena_with(WEAPONS).0);
    assert!(arena_with(WEAPONS).0.load(&saved).unwrap().changes.is_empty());

    let (mut arena, handle) = arena_with(&WEAPONS.replace("0.1", "0.25"));
    let assets = arena.assets_hash();
    let changes = arena.load(&saved).unwrap().changes;
    assert_eq!(changes, [r#"the asset "weapons" differs, and the arena's is used"#]);
    let in_state =
        arena[arena.find::<fp_arena::Value<AssetId<Table<Weapons>>>>("weapons").unwrap()];
    assert_eq!((in_state, arena.assets_hash()), (handle, assets));
}
