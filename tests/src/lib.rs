//! A harness for each reader of foreign bytes, shared by the fuzzer and by `cargo test`.
//!
//! A harness mends any checksum, reads the bytes, and then uses what was accepted: a panic, a hang
//! or a huge allocation in either is a fault.

mod files;
mod games;
mod keyframes;
mod lobby;
mod navigation;
mod records;
mod scenarios;
mod sessions;
mod shapes;
pub mod studio;
mod transfers;
mod worlds;

/// One kind of input.
pub struct Reader {
    /// What `fuzz/run` calls it.
    pub name: &'static str,
    /// Inputs that it accepts, to be mutated.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Reads and uses an input. `None` if it was refused.
    pub read: fn(&[u8]) -> Option<()>,
}

/// Every reader.
pub const READERS: &[Reader] = &[
    worlds::SCENE,
    worlds::SAVED_WORLD,
    worlds::SNAPSHOT,
    records::RECORDS,
    shapes::SHAPE,
    games::GAME_STATE,
    transfers::ADDED_ASSETS,
    sessions::REPLAY,
    keyframes::KEYFRAME,
    sessions::PACKETS,
    sessions::MESSAGES,
    lobby::LOBBY,
    lobby::CREDENTIALS,
    files::TUNING,
    files::MACHINE,
    files::CLIP,
    files::GLTF,
    navigation::NAVMESH,
    navigation::NAV_TEXT,
    navigation::OBJ,
    scenarios::SCEN,
];

/// A copy whose last 8 bytes are the XXH3 of the others.
fn resealed(bytes: &[u8]) -> Option<Vec<u8>> {
    let contents = &bytes[..bytes.len().checked_sub(8)?];
    Some([contents, &twox_hash::XxHash3_64::oneshot(contents).to_le_bytes()].concat())
}

/// Its examples need the animation and physics crates as well as `fp-rollback`.
#[cfg(doctest)]
#[doc = include_str!("../../docs/lag-compensation.md")]
struct LagCompensation;
