//! The assets that come with a peer's state.

use crate::Reader;
use fp_arena::Arena;
use fp_physics3d::{Dim3, Simd};
use fp_verify::Debris;
use std::sync::LazyLock;

/// A joiner's arena, and that of an authority that has made shapes since.
static ARENAS: LazyLock<(Debris<3, Dim3>, Arena, Arena)> = LazyLock::new(|| {
    let mut joiner = Arena::new();
    let debris = Debris::install(&mut joiner, Simd::best()).unwrap();
    joiner.mark_starting_assets();
    let mut authority = joiner.clone();
    (0..6).for_each(|seed| debris.add(&mut authority, seed).unwrap());
    debris.step(&mut authority);
    (debris, joiner, authority)
});

/// Changed contents have another hash and are refused unread, so it is `shape` that tries those.
pub(crate) const ADDED_ASSETS: Reader = Reader {
    name: "added_assets",
    seeds: || vec![ARENAS.2.added_asset_bytes()],
    read: |bytes| {
        let (debris, joiner, authority) = &*ARENAS;
        let mut arena = joiner.clone();
        arena.restore_bytes_with_assets(authority.state_bytes(), bytes).ok()?;
        debris.step(&mut arena);
        Some(())
    },
};
