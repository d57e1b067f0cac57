//! The keyframes of replays, uncompressed, so that a mutation reaches their reader.

use crate::{
    Reader, resealed,
    studio::{Studio, VERSION_1_REPLAY},
};
use fp_arena::{
    Arena, SavedWorld,
    migration::{KeyframeWriter, load_keyframe, read_version_1_state},
};
use fp_rollback::{Game, Setup};
use std::sync::LazyLock;

static START: LazyLock<(Studio, Arena)> = LazyLock::new(|| {
    let mut arena = Arena::new();
    (Studio::start(&mut arena, &Setup::new(2, 100)).unwrap(), arena)
});

/// The first keyframe of the fixture: the only place in it where a snapshot inflates.
fn version_1_keyframe() -> Option<Vec<u8>> {
    let inflate = |at| miniz_oxide::inflate::decompress_to_vec(&VERSION_1_REPLAY[at..]).ok();
    (0..VERSION_1_REPLAY.len()).filter_map(inflate).find(|bytes| bytes.starts_with(b"FPST"))
}

/// A keyframe of either format, which is converted and then stepped.
pub(crate) const KEYFRAME: Reader = Reader {
    name: "keyframe",
    seeds: || {
        let start = START.1.view();
        vec![version_1_keyframe().unwrap(), KeyframeWriter::new(start).write(start).unwrap()]
    },
    read: |bytes| {
        let (game, start) = &*START;
        let world = match SavedWorld::has_signature(bytes) {
            true => SavedWorld::from_bytes(&resealed(bytes)?),
            false => read_version_1_state(bytes, start),
        };
        let mut arena = start.clone();
        load_keyframe(&mut arena, world.ok()?, start.view()).ok()?;
        game.physics.world_mut(&mut arena).step();
        game.nav.step(&mut arena).ok()
    },
};
