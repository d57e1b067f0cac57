//! Regions that are declared at run time, against the same regions of Rust types.

use fp_arena::{
    Arena, Id, SavedWorld, Schema, State, bytes_of,
    dynamic::{DynamicList, DynamicPool, DynamicType, DynamicValue},
    state,
};
use fp_math::Rng;

#[state]
enum Stance {
    Standing,
    Crouching,
}

#[state]
struct Unit {
    alive: bool,
    health: u32,
    stance: Stance,
    cargo: [u64; 20],
}

/// The bytes of a [`Unit`] that are in no field.
const PADDING: [usize; 4] = [1, 3, 9, 15];

fn declare(size: usize, fields: &[(&str, u32, Schema)]) -> Result<DynamicType, fp_arena::Error> {
    let fields = fields.iter().map(|(name, at, schema)| (name.to_string(), *at, schema.clone()));
    DynamicType::new(Schema::dynamic_struct(size, fields.collect())?)
}

fn unit_type() -> DynamicType {
    let stance = Schema::dynamic_enum(1, &[("Crouching", 1), ("Standing", 0)]).unwrap();
    let fields = [
        ("alive", 0, bool::schema()),
        ("health", 4, u32::schema()),
        ("stance", 8, stance),
        ("cargo", 16, u64::schema().dynamic_array(20).unwrap()),
    ];
    declare(size_of::<Unit>(), &fields).unwrap()
}

/// It grows past the sizes at which an arena keeps write stamps and hashes by chunk.
#[test]
fn any_edits_give_the_ids_and_hashes_of_rust_types() {
    let (mut typed, mut dynamic, element) = (Arena::new(), Arena::new(), unit_type());
    let value = typed.add_value("value", Unit::default()).unwrap();
    let list = typed.add_list::<Unit>("list").unwrap();
    let pool = typed.add_pool::<Unit>("pool").unwrap();
    let zeros = [0; size_of::<Unit>()];
    let our_value = DynamicValue::install(&mut dynamic, "value", &element, &zeros).unwrap();
    let our_list = DynamicList::install(&mut dynamic, "list", &element).unwrap();
    let our_pool = DynamicPool::install(&mut dynamic, "pool", &element).unwrap();
    assert_eq!(typed.layout_hash(), dynamic.layout_hash());

    let (mut rng, mut ids, mut saved) = (Rng::new(1), vec![Id::DANGLING], dynamic.snapshot());
    for _ in 0..12_000 {
        let unit = Unit { alive: true, health: rng.next_u32(), ..Unit::default() };
        let mut bytes = bytes_of(&unit).to_vec();
        PADDING.iter().for_each(|&at| bytes[at] = 0xaa);
        let (len, id) = (typed[list].len(), *rng.choose(&ids).unwrap());
        let index = rng.range(0..len);
        match rng.range(0..12) {
            0 => (typed[value] = unit, our_value.set(&mut dynamic, &bytes).unwrap()).0,
            1 if len > 0 => {
                typed[list][index] = unit;
                our_list.set(&mut dynamic, index, &bytes).unwrap();
            }
            2 if len > 0 => {
                list.remove(&mut typed, index);
                our_list.remove(&mut dynamic, index).unwrap();
            }
            3 => {
                list.truncate(&mut typed, len.saturating_sub(1));
                our_list.truncate(&mut dynamic, len.saturating_sub(1));
            }
            4 => {
                let was_live = pool.remove(&mut typed, id).is_some();
                assert_eq!(our_pool.remove(&mut dynamic, id.cast()), was_live);
            }
            5 => {
                let is_live = typed.get_mut(pool).get_mut(id).map(|it| *it = unit).is_some();
                assert_eq!(our_pool.set(&mut dynamic, id.cast(), &bytes), Ok(is_live));
            }
            6..=8 => {
                ids.push(pool.insert(&mut typed, unit).unwrap());
                assert_eq!(
                    our_pool.insert(&mut dynamic, &bytes).ok(),
                    ids.last().map(|it| it.cast())
                );
            }
            _ => {
                list.push(&mut typed, unit).unwrap();
                our_list.push(&mut dynamic, &bytes).unwrap();
            }
        }
        if rng.range(0..20) == 0 {
            dynamic.save(&mut saved);
            assert!(saved.bytes() == dynamic.state_bytes());
            assert_eq!(dynamic.hash(), typed.hash());
        }
    }
    assert!(dynamic.live_bytes() > 512 << 10);
    assert!(our_pool.ids(dynamic.view()).eq(typed.get(pool).ids().map(Id::cast)));
    assert!(SavedWorld::new(&dynamic) == SavedWorld::new(&typed));
    typed.restore_bytes(dynamic.state_bytes()).unwrap();
}

#[test]
fn what_is_no_value_is_refused_by_name_and_changes_nothing() {
    let (mut arena, element) = (Arena::with_limit(size_of::<Unit>() + 4), unit_type());
    let list = DynamicList::install(&mut arena, "units", &element).unwrap();
    let pool = DynamicPool::install(&mut arena, "pool", &element).unwrap();
    let (hash, mut bytes) = (arena.hash(), [0; size_of::<Unit>()]);
    assert!(matches!(pool.insert(&mut arena, &bytes), Err(fp_arena::Error::Full { .. })));
    assert!(list.set(&mut arena, 0, &bytes).is_err() && list.remove(&mut arena, 0).is_err());

    bytes[8] = 2;
    let mut refusal = |bytes| list.push(&mut arena, bytes).unwrap_err().to_string();
    assert_eq!(refusal(&bytes), "units.stance is no variant of its enum");
    assert_eq!(refusal(&bytes[1..]), "units takes 176 bytes, and 175 were given");
    assert_eq!(arena.hash(), hash);
}

#[test]
fn a_type_that_makes_no_sense_is_refused() {
    let word = |name, offset| (name, offset, u32::schema());
    assert!(declare(8, &[word("a", 0), word("b", 4)]).is_ok());
    assert!(declare(8, &[word("a", 0), word("b", 2)]).is_err());
    assert!(declare(8, &[word("a", 0), word("a", 4)]).is_err());
    assert!(declare(7, &[word("a", 0), word("b", 4)]).is_err());
    assert!(declare(0, &[]).is_err() && declare(usize::MAX, &[]).is_err());
    assert!(declare(8, &[("id", 0, Id::<()>::schema())]).is_err());
    assert!(u32::schema().dynamic_array(usize::MAX).is_err());
}
