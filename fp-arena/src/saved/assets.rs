//! Bringing a saved world's assets into an arena.

use super::{SavedAsset, SavedWorld};
use crate::{
    Arena, Error, Schema,
    asset::{DANGLING_BITS, Stored, content_hash},
    schema::Rule,
    wire::unsigned,
};
use alloc::{collections::BTreeMap, format, sync::Arc};

/// What became of each asset id in the file. An id changes when this release encodes the asset
/// differently. An error counts only if the state names that asset.
pub(super) struct AssetIds(BTreeMap<u64, Result<u64, Error>>);

impl AssetIds {
    /// Adds the world's assets to the arena.
    pub(super) fn import(world: &SavedWorld, arena: &mut Arena) -> Result<Self, Error> {
        let mut ids = BTreeMap::new();
        let mut imported = alloc::vec::Vec::new();
        for (&hash, asset) in world.assets.iter().filter(|it| arena.assets.get(*it.0).is_none()) {
            let SavedAsset { name, kind, bytes } = asset.clone();
            let Some(bytes) = bytes else {
                let has_namesake = arena.assets.iter().any(|ours| {
                    let is_saved = world.assets.contains_key(&ours.hash);
                    ours.name == name && ours.kind.name == kind && !is_saved
                });
                return Err(match has_namesake {
                    true => Error::AssetDiffers { name, kind },
                    false => Error::AssetMissing { name, kind },
                });
            };
            let Some(&known) = arena.asset_kinds.iter().find(|known| known.name == kind) else {
                let cause = format!("the asset {name:?} is of the unregistered kind {kind:?}");
                ids.insert(hash, Err(Error::Invalid(cause)));
                continue;
            };
            let value = (known.from_bytes)(&bytes).map_err(|cause| {
                Error::Invalid(format!("the asset {name:?} is invalid: {cause}"))
            })?;
            let mut stored = Stored { hash, name, kind: known, value };
            stored.hash = content_hash(known.name, &stored.to_bytes());
            if stored.hash != hash {
                ids.insert(hash, Ok(stored.hash));
            }
            imported.push(stored);
        }
        imported.into_iter().for_each(|asset| Arc::make_mut(&mut arena.assets).insert(asset));
        Ok(Self(ids))
    }

    /// Rewrites the asset ids in a column.
    pub(super) fn translate(&self, schema: &Schema, column: &mut [u8]) -> Result<(), Error> {
        if self.0.is_empty() {
            return Ok(());
        }
        for check in schema.checks().iter().filter(|it| matches!(it.rule, Rule::Asset { .. })) {
            for element in column.chunks_exact_mut(schema.size) {
                let id = &mut element[check.range.clone()];
                let old = unsigned(id) as u64;
                if let Some(new) = self.0.get(&old).filter(|_| old > DANGLING_BITS) {
                    id.copy_from_slice(&new.clone()?.to_le_bytes());
                }
            }
        }
        Ok(())
    }
}
