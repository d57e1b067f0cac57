//! A small world with every kind of region and field, an asset and a part.

use fp_arena::{Arena, Asset, AssetId, Error, Id, List, Map, Part, Pool, Value, View, state};
use fp_math::{Fp, Vec2};

#[derive(Debug, PartialEq)]
pub(crate) struct Level(pub(crate) Vec<u8>);

impl Asset for Level {
    const KIND: &'static str = "test/level";

    fn to_bytes(&self) -> Vec<u8> {
        self.0.clone()
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        (!bytes.is_empty()).then(|| Self(bytes.into())).ok_or(Error::invalid("it has no tiles"))
    }
}

#[state]
pub(crate) enum Team {
    Red,
    Blue,
}

#[state]
pub(crate) struct Unit {
    pub(crate) position: Vec2,
    pub(crate) team: Team,
    pub(crate) awake: bool,
    #[state(fraction_bits = 8)]
    pub(crate) charges: [i16; 2],
    pub(crate) target: Option<Id<Unit>>,
}

#[derive(Clone, Copy)]
pub(crate) struct World {
    pub(crate) level: Value<Option<AssetId<Level>>>,
    pub(crate) units: Pool<Unit>,
    pub(crate) scores: Map<Id<Unit>, u32>,
    /// The slots of the units that are awake.
    pub(crate) awake: List<u32>,
}

impl World {
    pub(crate) fn empty() -> (Arena, Self) {
        let mut arena = Arena::new();
        let world = Self {
            level: arena.add_value("level", None).unwrap(),
            units: arena.add_pool("units").unwrap(),
            scores: arena.add_map("scores").unwrap(),
            awake: arena.add_derived_list("awake").unwrap(),
        };
        arena.register_asset_kind::<Level>();
        arena.add_part(world);
        (arena, world)
    }

    pub(crate) fn filled() -> (Arena, Self) {
        let (mut arena, world) = Self::empty();
        arena[world.level] = Some(arena.add_asset("docks", Level(vec![1, 2, 3])).unwrap());
        let mut target = None;
        for n in 0..5 {
            let unit = Unit {
                position: Vec2::new(Fp::from_raw(i64::from(n) << 15), Fp::ONE),
                team: Team::Blue,
                awake: n % 2 == 0,
                charges: [n * 128, -384],
                target,
                ..Default::default()
            };
            let id = world.units.insert(&mut arena, unit).unwrap();
            world.scores.insert(&mut arena, id, 100 * n as u32).unwrap();
            target = Some(id);
        }
        let second = arena.get(world.units).id_at(1).unwrap();
        world.units.remove(&mut arena, second);
        // Not the order that a rebuild gives.
        world.awake.extend_from_slice(&mut arena, &[4, 0, 2]).unwrap();
        (arena, world)
    }

    /// Uses every region, and panics on a state that `validate` should have refused.
    pub(crate) fn step(self, arena: &mut Arena) {
        if let Some(level) = arena[self.level].filter(|&id| id != AssetId::DANGLING) {
            assert!(!arena.asset(level).unwrap().0.is_empty());
        }
        let ((mut units,), rest) = arena.lend((self.units,));
        for &slot in &rest[self.awake] {
            units.slots_mut()[slot as usize].position.x += Fp::ONE;
        }
        let id = self.units.insert(arena, Unit::default()).unwrap();
        self.scores.insert(arena, id, 1).unwrap();
        self.scores.retain(arena, |_, score| *score != 200);
    }
}

impl Part for World {
    fn validate(&self, view: View<'_>) -> Result<(), Error> {
        let exist = view[self.awake].iter().all(|&slot| view.get(self.units).id_at(slot).is_some());
        exist.then_some(()).ok_or(Error::invalid("an awake unit does not exist"))
    }

    fn rebuild(&self, arena: &mut Arena) -> Result<(), Error> {
        let awake = arena.get(self.units).iter().filter(|(_, unit)| unit.awake);
        let slots: Vec<_> = awake.map(|(id, _)| id.index()).collect();
        self.awake.extend_from_slice(arena, &slots)
    }
}

/// Gives an edited saved world a correct checksum.
pub(crate) fn reseal(bytes: &mut [u8]) {
    let (contents, checksum) = bytes.split_at_mut(bytes.len() - 8);
    checksum.copy_from_slice(&twox_hash::XxHash3_64::oneshot(contents).to_le_bytes());
}
