//! Finding this build's counterpart of an asset that a keyframe names and does not hold.

use crate::{
    SavedWorld, View,
    asset::{DANGLING_BITS, StoredAsset, only},
    contents::{Contents, Elements},
    saved::replace_asset_ids,
    wire::unsigned,
};
use alloc::{collections::BTreeMap, format, string::String, vec::Vec};

/// Where a state first names an asset.
struct Use {
    kind: String,
    /// A region's name, a column, an element's index and a field's path.
    place: (String, usize, usize, String),
}

/// The assets that the durable regions name, by content hash.
fn uses(regions: &[Contents<'_>]) -> BTreeMap<u64, Use> {
    let mut uses = BTreeMap::new();
    for region in regions.iter().filter(|region| !region.derived) {
        for (column, Elements { schema, bytes, .. }) in region.columns.iter().enumerate() {
            for (at, kind) in schema.asset_ids(bytes) {
                uses.entry(unsigned(&bytes[at..at + 8]) as u64).or_insert_with(|| {
                    let (index, field) = (at / schema.size, schema.path_at(at % schema.size));
                    Use { kind: kind.into(), place: (region.name.into(), column, index, field) }
                });
            }
        }
    }
    uses.split_off(&(DANGLING_BITS + 1))
}

/// Points the keyframe's ids at the arena's assets, and returns a line for each that differs.
///
/// The counterpart of an asset is the one of the same name; or else the one that the starting
/// state names in the same field; or else the only one of its kind that the keyframe does not know.
pub(super) fn substitute_assets(
    keyframe: &mut SavedWorld,
    arena: View<'_>,
    start: View<'_>,
) -> Vec<String> {
    let used = uses(&keyframe.contents());
    let listed = keyframe.assets.iter().filter(|(_, asset)| asset.bytes.is_none());
    let unlisted = used.iter().filter(|(hash, _)| !keyframe.assets.contains_key(hash));
    let missing: Vec<_> = (listed.map(|(&hash, it)| (hash, &it.kind, Some(&it.name))))
        .chain(unlisted.map(|(&hash, it)| (hash, &it.kind, None)))
        .filter(|(hash, ..)| arena.assets.get(*hash).is_none())
        .collect();

    let is_known = |ours: &StoredAsset| {
        keyframe.assets.contains_key(&ours.hash) || used.contains_key(&ours.hash)
    };
    let used_at_start = if missing.is_empty() { BTreeMap::new() } else { uses(&start.contents()) };
    let (mut ids, mut changes) = (BTreeMap::new(), Vec::new());
    for (hash, kind, name) in missing {
        let candidates = || start.assets.iter().filter(|it| it.kind.name == kind && !is_known(it));
        let is_in_same_place = |ours: &&StoredAsset| {
            let places = used.get(&hash).zip(used_at_start.get(&ours.hash));
            places.is_some_and(|(theirs, ours)| theirs.place == ours.place)
        };
        let counterpart = only(candidates().filter(|ours| Some(&ours.name) == name))
            .or_else(|| candidates().find(is_in_same_place))
            .or_else(|| only(candidates()));
        if let Some(ours) = counterpart {
            ids.insert(hash, Ok(ours.hash));
            changes.push(format!("the asset {:?} differs", ours.name));
        } else if let Some(name) = name {
            changes.push(format!("the asset {name:?} was dropped"));
        }
    }

    // Loading refuses an id that is left without an asset, and names its field.
    keyframe.assets.retain(|_, asset| asset.bytes.is_some());
    if !ids.is_empty() {
        keyframe.regions.retain(|region| !region.derived);
        for column in keyframe.regions.iter_mut().flat_map(|region| &mut region.columns) {
            let replaced = replace_asset_ids(&ids, &column.schema, &mut column.bytes);
            replaced.expect("every id has a counterpart");
        }
    }
    changes
}
