//! A replay's keyframe: a saved world without the assets that the game adds when it starts.

use super::assets::substitute_assets;
use crate::{Arena, Error, SavedWorld, View, saved::added_or_dropped};
use alloc::{string::String, vec::Vec};

/// Makes the keyframes of one match.
pub struct KeyframeWriter {
    /// In rising order.
    starting_assets: Vec<u64>,
}

impl KeyframeWriter {
    /// `start` is the state of tick 0.
    pub fn new(start: View<'_>) -> Self {
        Self { starting_assets: start.assets.iter().map(|asset| asset.hash).collect() }
    }

    /// The keyframe of a state.
    pub fn write(&self, state: View<'_>) -> Result<Vec<u8>, Error> {
        let is_new = |hash| self.starting_assets.binary_search(&hash).is_err();
        SavedWorld::with_contents_of(state, is_new).to_bytes()
    }
}

/// Loads a keyframe into the arena of a game whose tick 0 is `start`, and lists what was adapted.
pub fn load_keyframe(
    arena: &mut Arena,
    mut keyframe: SavedWorld,
    start: View<'_>,
) -> Result<Vec<String>, Error> {
    let mut changes = substitute_assets(&mut keyframe, arena.view(), start);
    // A game may count on what it put in a new region at the start, such as an element a player.
    // An engine's new region stays empty, since it must agree with the engine's others.
    for (index, region) in start.contents().iter().enumerate() {
        let is_engines = arena.engine_regions.iter().any(|it| it.installed.contains(&index));
        if !is_engines && !region.derived && keyframe.region_names().all(|it| it != region.name) {
            changes.push(added_or_dropped(region.name, true));
            keyframe.regions.push(region.into());
        }
    }
    changes.extend(arena.load(&keyframe)?.changes);
    Ok(changes)
}
