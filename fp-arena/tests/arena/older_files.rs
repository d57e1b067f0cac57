//! Loading after the types have changed.

use crate::world::{Level, World};
use fp_arena::{Arena, Asset, AssetId, Error, Id, SavedWorld, State, state};
use fp_math::{Fp, Vec2, fp, vec2};

/// `World::filled`, as format version 1 wrote it. Never write this file again.
fn version_1() -> SavedWorld {
    SavedWorld::from_bytes(include_bytes!("../fixtures/version-1.world")).unwrap()
}

#[test]
fn version_1_opens() {
    let (mut arena, _) = World::empty();
    assert_eq!(arena.load(&version_1()).unwrap().changes, [""; 0]);
    let differences = arena.diff(World::filled().0, 9);
    assert!(differences.iter().all(|it| it.path.starts_with("awake")), "{differences:?}");
    assert_eq!(version_1().metadata("tick"), Some(&b"17"[..]));
}

#[test]
fn fields_are_added_removed_reordered_and_widened() {
    #[state]
    enum Team {
        Blue,
        Green,
        Red,
    }
    #[state(no_default)]
    struct Unit {
        target: Id<Unit>,
        charges: [Fp; 3],
        position: Vec2,
        health: u32,
        team: Team,
    }
    impl Default for Unit {
        fn default() -> Self {
            Self { health: 100, charges: [fp!(9); 3], ..Self::ZERO }
        }
    }

    let mut arena = Arena::new();
    let scores = arena.add_map::<Id<Unit>, i64>("scores").unwrap();
    let lives = arena.add_value("lives", 3).unwrap();
    let units = arena.add_pool::<Unit>("units").unwrap();
    arena[lives] = 0;
    let changes = [
        "lives is new, and has its default",
        "units[].charges had 2 elements, and now has 3",
        "units[].health is new, and has its default",
        "units[].awake was dropped",
        "level was dropped",
    ];
    assert_eq!(arena.load(&version_1()).unwrap().changes, changes);

    let ids: Vec<_> = arena.get(units).ids().collect();
    let expected = Unit {
        target: ids[1],
        charges: [fp!(1.5), fp!(-1.5), fp!(9)],
        position: vec2!(1.5, 1),
        team: Team::Blue,
        ..Default::default()
    };
    assert_eq!((arena.get(units)[ids[2]], arena[lives]), (expected, 3));
    assert_eq!(arena.get(units)[ids[0]].target, Id::DANGLING);
    assert_eq!(arena.get(scores).get(&ids[2]), Some(&300));
    assert_eq!(arena.get(units).next_id().to_string(), "1v3");

    let newer = SavedWorld::new(&arena);
    let lines: Vec<_> = version_1().diff(&newer, 5).iter().map(ToString::to_string).collect();
    assert_eq!(lines[1..3], ["units[0].awake: true != absent", "units[0].charges[2]: absent != 9"]);
}

fn convert<New: State>(old: impl State) -> Result<New, String> {
    let (mut before, mut after) = (Arena::new(), Arena::new());
    before.add_value("it", old).unwrap();
    let value = after.add_value("it", New::ZERO).unwrap();
    after.load(&SavedWorld::new(before)).map(|_| after[value]).map_err(|it| it.to_string())
}

#[test]
fn numbers_are_rounded_and_never_wrap() {
    assert_eq!(convert([fp!(2.5), fp!(-2.5), fp!(-0.25)]), Ok([3_i8, -3, 0]));
    assert_eq!(convert([-128_i128, 127]), Ok([i8::MIN, i8::MAX]));
    assert_eq!(convert(fp!(-0.25)), Ok(0_u8));
    let refusal = Some("it[1] has a value that its new type cannot hold".into());
    assert_eq!(convert::<[i8; 2]>([0_u8, 128]).err(), refusal);
    assert_eq!(convert::<[u128; 2]>([0, -1]).err(), refusal);
    assert_eq!(convert::<[Fp; 2]>([0, u128::MAX]).err(), refusal);
}

#[test]
fn a_change_with_no_meaning_is_refused_by_name() {
    #[state]
    enum Fewer {
        Red,
    }
    assert_eq!(convert(crate::world::Team::Red), Ok(Fewer::Red));
    let gone = convert::<Fewer>(crate::world::Team::Blue).unwrap_err();
    assert_eq!(gone, r#"it is "Blue", a variant now gone"#);
    assert_eq!(convert::<bool>(1_u8).unwrap_err(), "it was a number, and is now a flag");

    let mut arena = Arena::new();
    arena.add_list::<u8>("units").unwrap();
    let error = arena.load(&version_1()).unwrap_err().to_string();
    assert_eq!(error, r#"the region "units" was a pool, and is now a list"#);
}

#[test]
fn a_small_file_cannot_ask_for_much_memory() {
    let (mut before, mut after) = (Arena::new(), Arena::new());
    before.add_list("list").unwrap().resize(&mut before, 100_000, [0_u8]).unwrap();
    after.add_list::<[u8; 10_000]>("list").unwrap();
    let error = after.load(&SavedWorld::new(before)).unwrap_err().to_string();
    assert!(error.contains("would grow from 100000 to 1000000000 bytes"), "{error}");
}

#[test]
fn ids_follow_an_asset_whose_encoding_has_changed() {
    struct TaggedLevel(Vec<u8>);
    impl Asset for TaggedLevel {
        const KIND: &'static str = Level::KIND;
        fn to_bytes(&self) -> Vec<u8> {
            [b"v2", &self.0[..]].concat()
        }
        fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
            Ok(Self(bytes.strip_prefix(b"v2").unwrap_or(bytes).into()))
        }
    }
    let mut arena = Arena::new();
    let level = arena.add_value::<Option<AssetId<TaggedLevel>>>("level", None).unwrap();
    let id = arena.add_asset("docks", TaggedLevel(vec![1, 2, 3])).unwrap();
    arena.load(&version_1()).unwrap();
    assert_eq!(arena[level], Some(id));
}
