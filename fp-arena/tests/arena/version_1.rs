//! Raw snapshots of simulation version 1, after an engine has changed its regions.

use fp_arena::{
    Arena, AssetId,
    migration::{load_keyframe, note_engine_regions, read_version_1_state},
    state,
};

use crate::world::Level;

#[state]
enum OldGait {
    Walk,
    Run,
}

#[state]
struct OldWalker {
    gait: OldGait,
}

#[state]
struct OldHero {
    lives: u8,
    walker: [OldWalker; 2],
    gold: u16,
    maps: [AssetId<Level>; 2],
}

#[state]
enum Gait {
    Crawl,
    Walk,
    Run,
}

#[state]
struct Walker {
    stride: u64,
    gait: Gait,
}

#[state]
struct Hero {
    lives: u8,
    walker: [Walker; 2],
    gold: u16,
    maps: [AssetId<Level>; 2],
}

/// The list `walkers` of `OldWalker`, and the derived list `grid` of `u8`.
const LAYOUT: &[u8] = b"\x07\0\0\0walkers\x01\x00\
    \x01\0\0\0\x08\x01\0\0\0\x04\0\0\0gait\0\0\0\0\
    \x01\0\0\0\x04\x02\0\0\0\x04\0\0\0Walk\0\0\0\0\x03\0\0\0Run\x01\0\0\0\
    \x04\0\0\0grid\x01\x01\x01\0\0\0\x01\x00";

fn version_1_state() -> Vec<u8> {
    let (mut arena, runner) = (Arena::new(), OldWalker { gait: OldGait::Run });
    let maps = [1, 2].map(|size| arena.add_asset("map", Level(vec![size])).unwrap());
    arena.add_list("a.walkers").unwrap().push(&mut arena, runner).unwrap();
    arena.add_derived_list("a.grid").unwrap().push(&mut arena, 9_u8).unwrap();
    let hero = OldHero { lives: 3, walker: [runner; 2], gold: 70, maps, ..Default::default() };
    arena.add_value("hero", hero).unwrap();
    let mut bytes = arena.state_bytes().to_vec();
    bytes[4..8].copy_from_slice(&1_u32.to_le_bytes());
    bytes
}

#[test]
fn the_engines_types_and_assets_are_converted_in_the_games_records_too() {
    let mut arena = Arena::new();
    let maps = [11, 12].map(|size| arena.add_asset("map", Level(vec![size])).unwrap());
    arena.add_derived_map::<u32, u64>("a.cells").unwrap();
    let walkers = arena.add_list::<Walker>("a.walkers").unwrap();
    arena.add_value("a.wind", 5_u8).unwrap();
    note_engine_regions(&mut arena, 0, "a.", LAYOUT);
    let hero = arena.add_value("hero", Hero { maps, ..Default::default() }).unwrap();

    let (start, world) = (arena.snapshot(), read_version_1_state(&version_1_state(), &arena));
    load_keyframe(&mut arena, world.unwrap(), start.view()).unwrap();
    let runner = Walker { gait: Gait::Run, ..Default::default() };
    assert_eq!(arena[walkers], [runner]);
    let expected = Hero { lives: 3, walker: [runner; 2], gold: 70, maps, ..Default::default() };
    assert_eq!(arena[hero], expected);

    arena.add_value("new", 0_u8).unwrap();
    let refusal = read_version_1_state(&version_1_state(), &arena).unwrap_err();
    assert_eq!(refusal.to_string(), "the game's regions or their fields have changed");
}
