//! A game's data files.

use crate::Reader;
use fp_anim::{Animators, GltfImport, Machine};
use fp_arena::{Arena, Asset, Table, Tuning};
use fp_math::{Curve, Fp, Vec3};
use std::collections::BTreeMap;

#[derive(serde::Serialize, serde::Deserialize)]
struct Weapons {
    damage: BTreeMap<String, Fp>,
    muzzle: Vec3,
    falloff: Curve,
}

impl Tuning for Weapons {
    const KIND: &'static str = "tests/weapons";
}

/// A tuning table, and with it text decoding and decimal numbers.
pub const TUNING: Reader = Reader {
    name: "tuning",
    seeds: || {
        let file = r#"{"damage": {"axe": 1.25e1, "bow": "-7.5"}, "muzzle": [0, 1, 0.5],
            "falloff": [[0, 1, "in_out"], [30, 0.2]]}"#;
        vec![file.into(), file.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    },
    read: |bytes| {
        let table = Table::<Weapons>::from_json(bytes).ok()?;
        table.falloff.sample(table.muzzle.y);
        assert_eq!(Table::<Weapons>::from_bytes(&table.to_bytes()).unwrap().damage, table.damage);
        Some(())
    },
};

/// An animation state machine, as JSON or as a saved world holds it, which is then played.
pub const MACHINE: Reader = Reader {
    name: "machine",
    seeds: || {
        let file = include_str!("../../fp-anim/tests/fixtures/fighter.json");
        vec![file.into(), Machine::from_json(file).unwrap().to_bytes()]
    },
    read: |bytes| {
        let machine = Machine::from_json(bytes).ok().or_else(|| Machine::from_bytes(bytes).ok())?;
        let mut arena = Arena::new();
        let animators = Animators::install(&mut arena, 60).unwrap();
        let machine = arena.add_asset("machine", machine).unwrap();
        animators.add(&mut arena, machine).ok()?;
        (0..40).for_each(|_| animators.step(&mut arena));
        arena.validate().unwrap();
        Some(())
    },
};

/// A glTF file with its buffers inside.
pub const GLTF: Reader = Reader {
    name: "gltf",
    seeds: || vec![include_bytes!("../fixtures/arm.gltf").into()],
    read: |bytes| GltfImport::default().root_motion("hips").parse(bytes).ok().map(drop),
};
