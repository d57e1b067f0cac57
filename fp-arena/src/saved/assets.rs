//! Bringing a saved world's assets into an arena.

use super::{SavedAsset, SavedWorld};
use crate::{
    Arena, Error, Schema,
    asset::{DANGLING_BITS, StoredAsset, only, unregistered},
    wire::unsigned,
};
use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::String,
    sync::Arc,
    vec::Vec,
};

/// The asset ids of a file that change, because this release encodes the asset differently or has
/// other tuning. An error counts only if the state names that asset.
pub(crate) type AssetIds = BTreeMap<u64, Result<u64, Error>>;

#[derive(Default)]
pub(super) struct Imported {
    pub(super) ids: AssetIds,
    /// A line for each asset that differs from the arena's of the same name.
    pub(super) changes: Vec<String>,
    /// Whether the state will read other contents than it was saved with.
    pub(super) is_retuned: bool,
}

/// Adds the world's assets to the arena.
pub(super) fn import(world: &SavedWorld, arena: &mut Arena) -> Result<Imported, Error> {
    let (mut imported, own) = (Imported::default(), arena.assets.clone());
    let absent = || world.assets.iter().filter(|it| own.get(*it.0).is_none());
    let decoded: Vec<_> = absent().map(|(_, asset)| decode(asset, arena)).collect();
    let mut saved_hashes: BTreeSet<_> = world.assets.keys().copied().collect();
    saved_hashes.extend(decoded.iter().flatten().flatten().map(|stored| stored.hash));
    let unsaved: Vec<_> = own.iter().filter(|ours| !saved_hashes.contains(&ours.hash)).collect();

    let mut added = Vec::new();
    for ((&hash, SavedAsset { name, kind, bytes }), decoded) in absent().zip(decoded) {
        let namesakes = || unsaved.iter().filter(|it| it.name == *name && it.kind.name == kind);
        let is_here = matches!(&decoded, Some(Ok(stored)) if own.get(stored.hash).is_some());
        let differs = !is_here && namesakes().next().is_some();
        if bytes.is_none() {
            let (name, kind) = (name.clone(), kind.clone());
            return Err(match differs {
                true => Error::AssetDiffers { name, kind },
                false => Error::AssetMissing { name, kind },
            });
        }
        if let Some(ours) = only(namesakes()).filter(|ours| differs && ours.kind.is_tuning) {
            imported.ids.insert(hash, Ok(ours.hash));
            imported.changes.push(format!("the asset {name:?} differs, and the arena's is used"));
            imported.is_retuned = true;
            continue;
        }
        let Some(stored) = decoded.transpose()? else {
            imported.ids.insert(hash, Err(unregistered(name, kind)));
            continue;
        };
        if differs {
            imported.changes.push(format!("the asset {name:?} differs, and the saved one is used"));
        }
        if stored.hash != hash {
            imported.ids.insert(hash, Ok(stored.hash));
        }
        added.push(stored);
    }
    added.into_iter().for_each(|asset| Arc::make_mut(&mut arena.assets).insert(asset));
    Ok(imported)
}

/// `None` if the file lacks the contents, or the arena their kind.
fn decode(asset: &SavedAsset, arena: &Arena) -> Option<Result<StoredAsset, Error>> {
    Some(arena.asset_kind(&asset.kind)?.decode(&asset.name, asset.bytes.as_ref()?))
}

/// Rewrites the asset ids in a column.
pub(crate) fn replace_asset_ids(
    ids: &AssetIds,
    schema: &Schema,
    column: &mut [u8],
) -> Result<(), Error> {
    if ids.is_empty() {
        return Ok(());
    }
    for (at, _) in schema.asset_ids(column) {
        let id = &mut column[at..at + 8];
        let old = unsigned(id) as u64;
        if let Some(new) = ids.get(&old).filter(|_| old > DANGLING_BITS) {
            id.copy_from_slice(&new.clone()?.to_le_bytes());
        }
    }
    Ok(())
}
