//! A game's data files.

use crate::Reader;
use fp_anim::{Animators, Clip, GltfImport, Machine, MachineState};
use fp_arena::{Arena, Asset, Table, Tuning};
use fp_math::{Curve, Fp, Vec3};
use std::{collections::BTreeMap, sync::LazyLock};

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
pub(crate) const TUNING: Reader = Reader {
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

const FIGHTER: &str = include_str!("../../fp-anim/tests/fixtures/fighter.json");

/// Plays a machine, with every parameter of the seed's set on the way.
fn play(machine: Machine) -> Option<()> {
    assert_eq!(Machine::from_json(machine.to_json()).unwrap().to_bytes(), machine.to_bytes());
    let (mut arena, mut bones) = (Arena::new(), Vec::new());
    let animators = Animators::install(&mut arena, 60).unwrap();
    let machine = arena.add_asset("machine", machine).unwrap();
    let id = animators.add(&mut arena, machine).ok()?;
    for tick in 0..40 {
        let mut animator = animators.get_mut(&mut arena, id).unwrap();
        let _ = match tick {
            2 => animator.set_number("speed", Fp::from_int(8)),
            12 => animator.trigger("attack"),
            34 => animator.set_flag("stunned", true),
            _ => Ok(()),
        };
        animators.step(&mut arena);
        let animator = animators.get(arena.view(), id).unwrap();
        animator.pose(&mut bones);
        let counts = [animator.hitboxes().count(), animator.events().count()];
        std::hint::black_box((
            counts,
            animator.root_motion(),
            animator.track_or("damage", Fp::ZERO),
        ));
    }
    arena.validate().unwrap();
    Some(())
}

/// An animation state machine, as JSON or as a saved world holds it, which is then played.
pub(crate) const MACHINE: Reader = Reader {
    name: "machine",
    seeds: || vec![FIGHTER.into(), Machine::from_json(FIGHTER).unwrap().to_bytes()],
    read: |bytes| play(Machine::from_json(bytes).ok().or_else(|| Machine::from_bytes(bytes).ok())?),
};

/// One clip, as JSON or as a saved world holds it, which is then played.
pub(crate) const CLIP: Reader = Reader {
    name: "clip",
    seeds: || {
        let machine = Machine::from_json(FIGHTER).unwrap();
        machine.clips().iter().flat_map(|clip| [clip.to_json().into(), clip.to_bytes()]).collect()
    },
    read: |bytes| {
        static FIGHTER_MACHINE: LazyLock<Machine> =
            LazyLock::new(|| Machine::from_json(FIGHTER).unwrap());
        let clip = Clip::from_json(bytes).ok().or_else(|| Clip::from_bytes(bytes).ok())?;
        let skeleton = FIGHTER_MACHINE.skeleton().clone();
        let machine = Machine::builder().skeleton(skeleton).state(MachineState::new(clip.name()));
        // Some clip must have the window that the skeleton's hitbox waits for.
        let spare = Clip::builder("spare", Fp::ONE).window("hit", Fp::ZERO..Fp::ONE);
        play(machine.clip(clip).clip(spare).build().ok()?)
    },
};

/// A glTF file with its buffers inside, as text or binary, which is then played.
pub(crate) const GLTF: Reader = Reader {
    name: "gltf",
    seeds: || {
        let text = include_str!("../fixtures/arm.gltf");
        vec![text.into(), as_glb(text)]
    },
    read: |bytes| {
        play(GltfImport::default().root_motion("hips").parse(bytes).ok()?.into_machine().ok()?)
    },
};

/// The seed with its numbers in a binary chunk, where a mutation changes one at a time.
fn as_glb(text: &str) -> Vec<u8> {
    let (before, uri) = text.split_once(r#", "uri": ""#).unwrap();
    let json = [before, uri.split_once('"').unwrap().1].concat();
    let numbers = [0, 1, 0, 0, 0, 2, 4, 0, 0, 0, 0, 2, 0, 0, 2, 0];
    let binary = numbers.map(|halves: u8| (f32::from(halves) / 2.0).to_le_bytes()).concat();
    let chunk =
        |kind: &[u8], body: &[u8]| [&(body.len() as u32).to_le_bytes(), kind, body].concat();
    let chunks = [chunk(b"JSON", json.as_bytes()), chunk(b"BIN\0", &binary)].concat();
    [&b"glTF\x02\0\0\0"[..], &(12 + chunks.len() as u32).to_le_bytes(), &chunks].concat()
}
