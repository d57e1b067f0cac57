//! The field diff.

use fp_arena::{Arena, Id, state};
use fp_math::{Fp, Vec2, fp, vec2};
use proptest::prelude::*;

#[state]
enum Mood {
    Calm,
    Angry,
}

#[state]
struct Body {
    velocity: Vec2,
    mood: Mood,
    awake: bool,
    #[state(fraction_bits = 20)]
    impulses: [i32; 2],
    target: Option<Id<Body>>,
}

fn lines(a: impl fp_arena::AsView, b: &Arena) -> Vec<String> {
    a.view().diff(b, usize::MAX).iter().map(ToString::to_string).collect()
}

#[test]
fn names_each_kind_of_field() {
    let mut arena = Arena::new();
    let cache = arena.add_derived_value("cache", 0_u8).unwrap();
    let bodies = arena.add_pool("bodies").unwrap();
    let body = Body { velocity: vec2!(1.5, 0), ..Default::default() };
    let ids: Vec<_> = (0..18).map(|_| bodies.insert(&mut arena, body).unwrap()).collect();
    let before = arena.snapshot();
    assert!(lines(&before, &arena).is_empty());

    arena[cache] = 200;
    arena.get_mut(bodies)[ids[17]] = Body {
        velocity: Vec2::new(fp!(1.5) + Fp::from_raw(1), Fp::ZERO),
        mood: Mood::Angry,
        awake: true,
        impulses: [0, -(3 << 19) - 1],
        target: Some(ids[2]),
        ..body
    };
    let expected = [
        "bodies[17].velocity.x: 1.5 != 1.50002",
        "bodies[17].mood: Calm != Angry",
        "bodies[17].awake: false != true",
        "bodies[17].impulses[1]: 0 != -1.500001",
        "bodies[17].target: none != 2v1",
        "cache: 0 != 200",
    ];
    assert_eq!(lines(&before, &arena), expected);
    assert_eq!([0, 2].map(|limit| before.diff(&arena, limit).len()), [0, 2]);
}

#[test]
fn names_missing_elements_and_regions() {
    let mut a = Arena::new();
    let list = a.add_list::<u8>("list").unwrap();
    let pool = a.add_pool::<u8>("pool").unwrap();
    let map = a.add_map::<[u8; 2], u8>("map").unwrap();
    let mut b = a.clone();
    list.push(&mut a, 1).unwrap();
    pool.insert(&mut b, 1).unwrap();
    map.insert(&mut a, [1, 2], 3).unwrap();
    b.add_value("new\u{1b}", 0_u8).unwrap();
    let expected = [
        "list.(length): 1 != 0",
        "pool[0]: absent != present",
        "pool.(slots): 0 != 1",
        "map[[1, 2]]: present != absent",
        "new\\u{1b}: absent != value",
    ];
    assert_eq!(lines(&a, &b), expected);
}

fn edited(edits: &[(u8, u8)]) -> Arena {
    let mut arena = Arena::new();
    let pool = arena.add_pool::<u8>("pool").unwrap();
    let map = arena.add_map::<u8, u8>("map").unwrap();
    for &(action, key) in edits {
        match (action, arena.get(pool).id_at(key.into())) {
            (0, Some(id)) => _ = pool.remove(&mut arena, id),
            (0 | 1, _) => _ = pool.insert(&mut arena, 0).unwrap(),
            (2, _) => _ = map.insert(&mut arena, key, 0).unwrap(),
            _ => _ = map.remove(&mut arena, &key),
        }
    }
    arena
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    /// The same edits in another order leave differences in the bookkeeping alone.
    #[test]
    fn is_empty_exactly_when_hashes_agree(
        edits in prop::collection::vec((0..4_u8, 0..3_u8), 2..16),
        at: prop::sample::Index,
    ) {
        let (mut swapped, at) = (edits.clone(), at.index(edits.len() - 1));
        swapped.swap(at, at + 1);
        let (a, b) = (edited(&edits), edited(&swapped));
        prop_assert_eq!(a.diff(&b, 1).is_empty(), a.hash() == b.hash());
    }

    #[test]
    fn numbers_give_the_raw_value_back(raw: i64, shift in 0..63_u32) {
        let value = Fp::from_raw((raw >> shift) | 1_i64);
        let mut arena = Arena::new();
        let number = arena.add_value("number", Fp::ZERO).unwrap();
        let before = arena.snapshot();
        arena[number] = value;
        prop_assert_eq!(before.diff(&arena, 1)[0].b.to_string().parse(), Ok(value));
    }
}

#[test]
fn a_saved_worlds_label_names_its_element() {
    let saved = |speeds: [u8; 2]| {
        let mut arena = fp_arena::Arena::new();
        arena.add_list("bodies").unwrap().extend_from_slice(&mut arena, &speeds).unwrap();
        fp_arena::SavedWorld::new(arena)
    };
    let file = saved([3, 4]).with_label("bodies", 1, "car\n3").to_bytes().unwrap();
    let differences = saved([1, 2]).diff(&fp_arena::SavedWorld::from_bytes(&file).unwrap(), 9);
    let lines: Vec<_> = differences.iter().map(ToString::to_string).collect();
    assert_eq!(lines, ["bodies[0]: 1 != 3", r"bodies[1]: 2 != 4 (car\n3)"]);
}
