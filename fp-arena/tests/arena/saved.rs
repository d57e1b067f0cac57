//! Saving and loading with unchanged types.

use crate::world::{Level, World, reseal};
use fp_arena::{Arena, Asset, Error, Loaded, SavedWorld};

fn through_bytes(world: SavedWorld) -> SavedWorld {
    SavedWorld::from_bytes(&world.to_bytes().unwrap()).unwrap()
}

#[test]
fn a_loaded_world_goes_on_with_the_same_hashes() {
    let (mut original, world) = World::filled();
    let saved = through_bytes(SavedWorld::new(&original).with_metadata("tick", "17"));
    assert_eq!((saved.metadata("tick"), saved.metadata("tock")), (Some(&b"17"[..]), None));
    let mut copy = World::empty().0;
    assert_eq!(copy.load(&saved), Ok(Loaded::default()));
    assert_eq!(copy.asset(copy[world.level].unwrap()), Some(&Level(vec![1, 2, 3])));
    for _ in 0..20 {
        assert_eq!((copy.hash(), copy.assets_hash()), (original.hash(), original.assets_hash()));
        world.step(&mut original);
        world.step(&mut copy);
    }
}

#[test]
fn derived_regions_are_rebuilt_for_another_version_or_when_left_out() {
    let (original, world) = World::filled();
    let mut bytes = SavedWorld::new(&original).to_bytes().unwrap();
    bytes[20] = 99;
    reseal(&mut bytes);
    let other_version = SavedWorld::from_bytes(&bytes).unwrap();
    assert_eq!(other_version.simulation_version(), 99);
    for saved in [other_version, SavedWorld::new(&original).without_derived_regions()] {
        let mut arena = original.clone();
        assert!(arena.load(&saved).unwrap().rebuilt);
        assert_eq!(arena[world.awake], [0, 2, 4]);
        assert!(arena.diff(&original, 9).iter().all(|it| it.path.starts_with("awake")));
    }
}

#[test]
fn a_missing_or_different_asset_is_named() {
    let saved = through_bytes(SavedWorld::new(World::filled().0).without_asset_contents());
    let (name, kind) = (String::from("docks"), String::from(Level::KIND));
    let mut arena = World::empty().0;
    let missing = Error::AssetMissing { name: name.clone(), kind: kind.clone() };
    assert_eq!(arena.load(&saved), Err(missing));
    arena.add_asset("docks", Level(vec![9])).unwrap();
    assert_eq!(arena.load(&saved), Err(Error::AssetDiffers { name, kind }));
    arena.add_asset("renamed", Level(vec![1, 2, 3])).unwrap();
    assert!(arena.load(&saved).is_ok());
}

#[test]
fn an_asset_that_cannot_be_read_is_named() {
    let (mut original, _) = World::filled();
    let mut unregistered = Arena::new();
    unregistered.add_value("level", None::<fp_arena::AssetId<Level>>).unwrap();
    let error = unregistered.load(&SavedWorld::new(&original)).unwrap_err().to_string();
    assert_eq!(error, r#"the asset "docks" is of the unregistered kind "test/level""#);

    original.add_asset("void", Level(vec![])).unwrap();
    let mut arena = World::empty().0;
    let error = arena.load(&SavedWorld::new(&original)).unwrap_err().to_string();
    assert_eq!(error, r#"the asset "void" is invalid: it has no tiles"#);
    assert_eq!(arena.assets_hash(), 0);
}

#[test]
fn two_files_are_compared_without_their_types() {
    let (mut arena, world) = World::filled();
    let a = through_bytes(SavedWorld::new(&arena));
    arena.get_mut(world.units).slots_mut()[3].charges[0] += 64;
    let hash = arena.add_asset("pier", Level(vec![4])).unwrap().to_bits();
    let b = through_bytes(SavedWorld::new(&arena));
    let lines: Vec<_> = a.diff(&b, 10).iter().map(ToString::to_string).collect();
    let asset = format!(r#"(assets)["pier"]: absent != {hash:016x}"#);
    assert_eq!(lines, ["units[3].charges[0]: 1.5 != 1.75", &asset]);
    assert!(a.diff(&a, 10).is_empty());
}

#[test]
fn a_file_is_replaced_whole() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("replaced_whole");
    std::fs::create_dir_all(&folder).unwrap();
    let (path, saved) = (folder.join("a.world"), SavedWorld::new(World::filled().0));
    std::fs::write(&path, "old").unwrap();
    assert_eq!(SavedWorld::read(&path).unwrap_err().kind(), std::io::ErrorKind::InvalidData);
    saved.write(&path).unwrap();
    assert!(saved.clone().with_metadata(&"k".repeat(256), "").write(&path).is_err());
    assert_eq!(SavedWorld::read(&path).unwrap(), saved);
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}
