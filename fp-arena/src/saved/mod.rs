//! Saved worlds: state that describes itself, so that every later release can open it.

mod assets;
mod convert;
#[cfg(feature = "std")]
mod file;
mod format;
mod load;

#[cfg(feature = "std")]
pub use file::write_atomically;
pub use load::Loaded;
pub(crate) use {
    assets::replace_asset_ids,
    convert::{Conversion, added_or_dropped},
};

use crate::{
    AsView, Difference, FieldValue, SIMULATION_VERSION, Schema, View,
    contents::{Contents, Elements},
    diff::{Differ, pair_up},
    region::Kind,
};
use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::fmt;

/// A state with its field names and types, its assets and the caller's metadata.
///
/// ```
/// use fp_arena::{Arena, SavedWorld};
///
/// let mut arena = Arena::new();
/// arena.add_value("score", 7_u8)?;
/// let bytes = SavedWorld::new(&arena).with_metadata("level", "docks").to_bytes()?;
///
/// // A later release, with a wider score and one more region.
/// let mut arena = Arena::new();
/// let (lives, score) = (arena.add_value("lives", 3)?, arena.add_value("score", 0_u32)?);
/// let saved = SavedWorld::from_bytes(&bytes)?;
/// arena.load(&saved)?;
/// assert_eq!((arena[score], arena[lives]), (7, 3));
/// assert_eq!(saved.metadata("level"), Some(&b"docks"[..]));
/// # Ok::<(), fp_arena::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct SavedWorld {
    pub(crate) simulation_version: u32,
    pub(crate) metadata: BTreeMap<String, Vec<u8>>,
    /// By content hash.
    pub(crate) assets: BTreeMap<u64, SavedAsset>,
    pub(crate) regions: Vec<SavedRegion>,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct SavedAsset {
    pub(crate) name: String,
    pub(crate) kind: String,
    /// `None` if the reader must have the asset already.
    pub(crate) bytes: Option<Vec<u8>>,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct SavedRegion {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    pub(crate) derived: bool,
    pub(crate) columns: Vec<SavedColumn>,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct SavedColumn {
    pub(crate) schema: Schema,
    pub(crate) extra: u32,
    pub(crate) bytes: Vec<u8>,
}

impl SavedWorld {
    /// Copies the state and the assets of an arena or a snapshot, less the
    /// [transient](crate::Asset::IS_TRANSIENT) ones that the state does not name.
    pub fn new(state: impl AsView) -> Self {
        Self::with_contents_of(state.view(), |_| true)
    }

    /// Copies the state, and the contents of the assets whose hashes are `wanted`.
    pub(crate) fn with_contents_of(view: View<'_>, wanted: impl Fn(u64) -> bool) -> Self {
        let unused = view.unused_assets();
        let assets = view.assets.iter().filter(|asset| unused.binary_search(&asset.hash).is_err());
        let assets = assets.map(|asset| {
            let (name, kind) = (asset.name.clone(), asset.kind.name.into());
            let bytes = wanted(asset.hash).then(|| asset.to_bytes());
            (asset.hash, SavedAsset { name, kind, bytes })
        });
        Self {
            simulation_version: SIMULATION_VERSION,
            metadata: BTreeMap::new(),
            assets: assets.collect(),
            regions: view.contents().iter().map(SavedRegion::from).collect(),
        }
    }

    /// Stores bytes of the caller's own under a key of at most 255 bytes.
    #[must_use]
    pub fn with_metadata(mut self, key: &str, value: impl Into<Vec<u8>>) -> Self {
        self.metadata.insert(key.into(), value.into());
        self
    }

    /// Gives an element of a list or a pool a name that [`diff`](Self::diff) shows. A pool's index
    /// is that of the record's id. Labels are metadata, with keys that start with `label:`.
    #[must_use]
    pub fn with_label(self, region: &str, index: u32, label: &str) -> Self {
        self.with_metadata(&format!("label:{region}[{index}]"), label)
    }

    /// The label of the element that a difference's path starts with.
    #[doc(hidden)]
    pub fn label(&self, path: &str) -> Option<String> {
        let label = self.metadata(&format!("label:{}", &path[..=path.find(']')?]))?;
        Some(String::from_utf8_lossy(label).escape_debug().collect())
    }

    /// Keeps only the names and hashes of the assets. The arena that loads the world must have them.
    #[must_use]
    pub fn without_asset_contents(mut self) -> Self {
        self.assets.values_mut().for_each(|asset| asset.bytes = None);
        self
    }

    /// Drops the derived regions. The file shrinks and loading rebuilds them, so the simulation
    /// need not go on with the hashes of an unbroken run.
    #[must_use]
    pub fn without_derived_regions(mut self) -> Self {
        self.regions.retain(|region| !region.derived);
        self
    }

    /// What [`with_metadata`](Self::with_metadata) stored under this key.
    pub fn metadata(&self, key: &str) -> Option<&[u8]> {
        self.metadata.get(key).map(Vec::as_slice)
    }

    /// The [`SIMULATION_VERSION`] of the release that saved the world.
    pub fn simulation_version(&self) -> u32 {
        self.simulation_version
    }

    /// The names of the regions, in the order they were installed.
    pub fn region_names(&self) -> impl Iterator<Item = &str> {
        self.regions.iter().map(|region| region.name.as_str())
    }

    /// The first `limit` differences from `other`: in the fields, as [`View::diff`](crate::View::diff)
    /// names them, and then in the assets. Metadata is not compared.
    pub fn diff(&self, other: &Self, limit: usize) -> Vec<Difference> {
        let mut differ = Differ::new(limit);
        let _ = differ.regions(&self.contents(), &other.contents());
        for (_, a, b) in pair_up(&self.assets, &other.assets, |asset| *asset.0) {
            let Some((_, SavedAsset { name, .. })) = a.xor(b) else { continue };
            let [a, b] = [a, b].map(|asset| {
                asset.map_or(FieldValue::Absent, |it| FieldValue::Text(format!("{:016x}", it.0)))
            });
            let _ = differ.compare(format_args!("(assets)[{name:?}]"), a, b);
        }
        for difference in &mut differ.found {
            difference.label =
                self.label(&difference.path).or_else(|| other.label(&difference.path));
        }
        differ.found
    }

    pub(crate) fn contents(&self) -> Vec<Contents<'_>> {
        self.regions.iter().map(SavedRegion::contents).collect()
    }
}

impl From<&Contents<'_>> for SavedRegion {
    fn from(region: &Contents<'_>) -> Self {
        let column = |&Elements { schema, bytes, extra }| SavedColumn {
            schema: schema.clone(),
            extra,
            bytes: bytes.into(),
        };
        let columns = region.columns.iter().map(column).collect();
        Self { name: region.name.into(), kind: region.kind, derived: region.derived, columns }
    }
}

impl SavedRegion {
    fn contents(&self) -> Contents<'_> {
        let columns = (self.columns.iter()).map(|SavedColumn { schema, extra, bytes }| Elements {
            schema,
            bytes,
            extra: *extra,
        });
        let (name, kind, derived) = (&self.name, self.kind, self.derived);
        Contents { name, kind, derived, columns: columns.collect() }
    }
}

impl fmt::Debug for SavedWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SavedWorld")
            .field("simulation_version", &self.simulation_version)
            .field("regions", &self.region_names().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}
