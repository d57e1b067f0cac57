//! Options, tuples, enums with data and short strings.

use crate::world::Level;
use fp_arena::{
    Arena, AssetId, Error, Id, Packed, SavedWorld, ShortString, State, bytes_of, from_bytes, state,
};
use fp_math::{Fp, Quat, Vec2, fp, vec2};
use proptest::prelude::*;

#[state]
enum Order {
    Follow(Id<Unit>, bool),
    #[default]
    Idle,
    Move {
        to: Vec2,
        run: bool,
    },
    Travel(AssetId<Level>),
}

#[state]
struct Unit {
    name: ShortString<6>,
    order: Packed<Order>,
    home: Packed<Option<Vec2>>,
    ammo: Packed<(u8, Fp, bool)>,
}

fn units() -> impl Strategy<Value = Unit> {
    let point = || any::<[i32; 2]>().prop_map(|[x, y]| Vec2::new(x.into(), y.into()));
    let order = prop_oneof![
        Just(Order::Idle),
        any::<bool>().prop_map(|near| Order::Follow(Id::DANGLING, near)),
        (point(), any::<bool>()).prop_map(|(to, run)| Order::Move { to, run }),
    ];
    let parts = (".{0,4}", order, prop::option::of(point()), any::<(u8, i32, bool)>());
    parts.prop_map(|(name, order, home, (count, weight, is_hot))| {
        let ammo = (count, Fp::from(weight), is_hot);
        let name = ShortString::truncated(&name);
        let unit = Unit {
            name,
            order: order.into(),
            home: home.into(),
            ammo: ammo.into(),
            ..Unit::default()
        };
        assert_eq!((unit.order.get(), unit.home.get(), unit.ammo.get()), (order, home, ammo));
        unit
    })
}

fn holding<T: State>(value: T) -> Arena {
    let mut arena = Arena::new();
    arena.add_value("it", value).unwrap();
    arena
}

fn convert<T: State>(old: impl State) -> Result<(T, Vec<String>), String> {
    let saved = SavedWorld::from_bytes(&SavedWorld::new(holding(old)).to_bytes().unwrap()).unwrap();
    let mut arena = Arena::new();
    let value = arena.add_value("it", T::initial()).unwrap();
    let changes = arena.load(&saved).map_err(|error| error.to_string())?.changes;
    Ok((arena[value], changes))
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn values_survive_a_file_and_differ_exactly_when_their_bytes_do(a in units(), b in units()) {
        prop_assert_eq!(convert(a), Ok((a, Vec::new())));
        prop_assert_eq!(holding(a).diff(holding(b), 1).is_empty(), a == b);
    }

    #[test]
    fn the_type_and_its_schema_accept_the_same_bytes(
        unit in units(), at in 0..size_of::<Unit>(), byte in prop_oneof![0..5_u8, any::<u8>()],
    ) {
        let mut bytes = bytes_of(&unit).to_vec();
        bytes[at] = byte;
        let read = from_bytes::<Unit>(&bytes);
        prop_assert_eq!(read.is_some(), Unit::schema().accepts(&bytes));
        if let Some(read) = read {
            prop_assert_eq!(Packed::new(read.order.get()), read.order);
            prop_assert_eq!(Packed::new(read.home.get()), read.home);
            prop_assert_eq!(ShortString::new(&read.name), Ok(read.name));
        }
    }
}

#[test]
fn the_layout_is_the_tag_and_the_fields_end_to_end() {
    assert_eq!(size_of::<Unit>(), 6 + 18 + 17 + 10);
    assert_eq!(bytes_of(&Packed::new(Some(0x0102_u16))), [1, 2, 1]);
    assert_eq!(bytes_of(&Packed::new(None::<u16>)), [0; 3]);
    assert_eq!(Unit::ZERO.order.get(), Order::Follow(Id::DANGLING, false));
    assert_eq!(Unit::default().order.get(), Order::Idle);
}

#[test]
fn a_diff_names_the_variant_and_its_field() {
    let moving = |x| Packed::new(Order::Move { to: vec2!(x, 0), run: true });
    let a = Unit { order: moving(fp!(1)), name: "Zoë".parse().unwrap(), ..Unit::default() };
    let b = Unit { order: moving(fp!(2)), home: Some(vec2!(3, 4)).into(), ..Unit::default() };
    let lines: Vec<_> = holding(a).diff(holding(b), 9).iter().map(ToString::to_string).collect();
    let expected = [
        r#"it.name: "Zoë" != """#,
        "it.order.Move.to.x: 1 != 2",
        "it.home: None != Some {0: {x: 3, y: 4}}",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn variants_and_their_fields_are_loaded_by_name() {
    #[state]
    enum Later {
        Move { facing: Quat, to: Vec2 },
        Idle,
    }
    #[state]
    enum Earlier {
        Idle,
        Move,
    }
    let (to, facing) = (vec2!(1, 2), Quat::IDENTITY);
    let (moved, changes) =
        convert::<Packed<Later>>(Packed::new(Order::Move { to, run: true })).unwrap();
    assert_eq!(moved.get(), Later::Move { facing, to });
    assert_eq!(changes, ["it.Move.facing is new, and has its default", "it.Move.run was dropped"]);
    let gone = convert::<Packed<Later>>(Packed::<Order>::ZERO).unwrap_err();
    assert_eq!(gone, r#"it is "Follow", a variant now gone"#);
    let grown = convert::<Packed<Later>>(Earlier::Move).unwrap().0;
    assert_eq!(grown.get(), Later::Move { facing, to: Vec2::ZERO });

    assert_eq!(convert::<Packed<Option<u64>>>(Packed::new(Some(7_u8))).unwrap().0.get(), Some(7));
    let name = ShortString::<9>::new("Zoë").unwrap();
    assert_eq!(convert::<ShortString<4>>(name).unwrap().0, "Zoë");
    let refusal = convert::<ShortString<3>>(name).unwrap_err();
    assert_eq!(refusal, "it has a text that its new type cannot hold");
}

#[test]
fn an_asset_id_is_checked_only_in_the_variant_that_has_it() {
    let missing = Packed::new(Order::Travel(AssetId::from_bits(99).unwrap()));
    assert!(matches!(holding(missing).validate(), Err(Error::AssetMissing { .. })));
    holding(Packed::new(Order::Move { to: vec2!(5, 5), run: false })).validate().unwrap();
}
