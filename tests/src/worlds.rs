//! Scene files, saved worlds and snapshots.

use crate::{Reader, resealed};
use fp_arena::SavedWorld;
use fp_scenes::{Scene, Simulation};
use std::sync::LazyLock;

const SCENES: [&str; 2] =
    [include_str!("../fixtures/all-2d.json"), include_str!("../fixtures/all-3d.json")];

/// Each scene in the middle of its impacts.
pub(crate) static WORLDS: LazyLock<[Simulation; 2]> = LazyLock::new(|| {
    SCENES.map(|file| {
        let mut simulation = Simulation::new(&Scene::from_json(file).unwrap()).unwrap();
        (0..20).for_each(|_| simulation.step());
        simulation.arena_mut().shrink_to_fit();
        simulation
    })
});

pub(crate) fn exercise(mut simulation: Simulation) {
    (0..4).for_each(|_| simulation.step());
    std::hint::black_box((
        simulation.named_bodies().count(),
        simulation.save().to_bytes().unwrap(),
    ));
}

/// Reads a saved world, with its length and its checksum put right.
pub(crate) fn open_mended(mut bytes: Vec<u8>) -> Option<SavedWorld> {
    let length = (bytes.len() as u64).to_le_bytes();
    bytes.get_mut(12..20)?.copy_from_slice(&length);
    SavedWorld::from_bytes(&resealed(&bytes)?).ok()
}

/// A scene file, which is then built and stepped.
pub(crate) const SCENE: Reader = Reader {
    name: "scene",
    seeds: || SCENES.map(Vec::from).into(),
    read: |bytes| {
        let mut simulation = Simulation::new(&Scene::from_json(bytes).ok()?).ok()?;
        (0..8).for_each(|_| simulation.step());
        simulation.arena().validate().expect("a world made through the API must load again");
        Some(())
    },
};

/// A saved world, which is then compared, loaded and stepped.
pub(crate) const SAVED_WORLD: Reader = Reader {
    name: "saved_world",
    seeds: || {
        let forms = WORLDS.iter().flat_map(|it| [it.save(), it.save().without_derived_regions()]);
        forms.map(|world| world.to_bytes().unwrap()).collect()
    },
    read: |bytes| {
        let saved = open_mended(bytes.to_vec())?;
        saved.diff(&WORLDS[0].save(), 20);
        Simulation::load(&saved).ok().map(|(simulation, _)| exercise(simulation))
    },
};

/// A peer's snapshot, which is then stepped.
pub(crate) const SNAPSHOT: Reader = Reader {
    name: "snapshot",
    seeds: || WORLDS.iter().map(|world| world.arena().state_bytes().into()).collect(),
    read: |bytes| {
        WORLDS.iter().cloned().find_map(|mut simulation| {
            simulation.arena_mut().restore_bytes(bytes).ok().map(|()| exercise(simulation))
        })
    },
};
