//! The assets that an arena or a snapshot holds.

use super::{Lifetime, StoredAsset};
use crate::Error;
use alloc::{sync::Arc, vec::Vec};

const BUCKET_BITS: u32 = 6;

/// A set of assets. An arena shares it with its snapshots, and copies it before a change. The
/// copy shares all but the changed bucket, so that a new asset in every tick stays cheap.
#[derive(Clone)]
pub(crate) struct Assets {
    /// By the top bits of the hash, and each in order of hash.
    buckets: [Option<Arc<Vec<StoredAsset>>>; 1 << BUCKET_BITS],
    /// The sum of the hashes.
    hash: u64,
    transient_count: usize,
}

impl Default for Assets {
    fn default() -> Self {
        Self { buckets: [const { None }; _], hash: 0, transient_count: 0 }
    }
}

#[inline]
fn bucket_of(hash: u64) -> usize {
    (hash >> (u64::BITS - BUCKET_BITS)) as usize
}

impl Assets {
    #[inline]
    pub(crate) fn get(&self, hash: u64) -> Option<&StoredAsset> {
        let bucket = self.buckets[bucket_of(hash)].as_ref()?;
        bucket.get(bucket.binary_search_by_key(&hash, |asset| asset.hash).ok()?)
    }

    /// In order of hash.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &StoredAsset> {
        self.buckets.iter().flatten().flat_map(|bucket| bucket.iter())
    }

    pub(crate) fn hash(&self) -> u64 {
        self.hash
    }

    pub(crate) fn has_transient(&self) -> bool {
        self.transient_count > 0
    }

    /// Adds an asset, unless it is here.
    pub(crate) fn insert(&mut self, asset: StoredAsset) {
        let bucket = self.buckets[bucket_of(asset.hash)].get_or_insert_default();
        if let Err(position) = bucket.binary_search_by_key(&asset.hash, |it| it.hash) {
            self.hash = self.hash.wrapping_add(asset.hash);
            self.transient_count += usize::from(asset.is_transient());
            Arc::make_mut(bucket).insert(position, asset);
        }
    }

    pub(super) fn remove(&mut self, hash: u64) -> Option<StoredAsset> {
        let bucket = self.buckets[bucket_of(hash)].as_mut()?;
        let position = bucket.binary_search_by_key(&hash, |it| it.hash).ok()?;
        let asset = Arc::make_mut(bucket).remove(position);
        self.hash = self.hash.wrapping_sub(hash);
        self.transient_count -= usize::from(asset.is_transient());
        Some(asset)
    }

    /// Gives an asset this lifetime, if its own is shorter.
    pub(super) fn prolong(self: &mut Arc<Self>, hash: u64, lifetime: Lifetime) {
        if self.get(hash).is_some_and(|asset| asset.lifetime < lifetime) {
            let assets = Arc::make_mut(self);
            if let Some(asset) = assets.remove(hash) {
                assets.insert(StoredAsset { lifetime, ..asset });
            }
        }
    }

    /// These with the transient assets of `needed`, or `None` if that adds nothing. Any other
    /// asset of `needed` must be here.
    #[inline]
    pub(crate) fn covering(&self, needed: &Self) -> Result<Option<Arc<Self>>, Error> {
        if self.hash == needed.hash { Ok(None) } else { self.with_absent(needed) }
    }

    fn with_absent(&self, needed: &Self) -> Result<Option<Arc<Self>>, Error> {
        let pairs = self.buckets.iter().zip(&needed.buckets);
        let unshared = pairs.filter_map(|(ours, theirs)| {
            theirs.as_ref().filter(|it| !ours.as_ref().is_some_and(|ours| Arc::ptr_eq(ours, it)))
        });
        let mut union = None;
        for absent in unshared.flat_map(|it| it.iter()).filter(|it| self.get(it.hash).is_none()) {
            if !absent.is_transient() {
                return Err(self.refusal(absent, needed));
            }
            union.get_or_insert_with(|| self.clone()).insert(absent.clone());
        }
        Ok(union.map(Arc::new))
    }

    fn refusal(&self, absent: &StoredAsset, needed: &Self) -> Error {
        let (name, kind) = (absent.name.clone(), absent.kind.name.into());
        let has_namesake = self.iter().any(|ours| {
            ours.name == name && ours.kind.name == kind && needed.get(ours.hash).is_none()
        });
        if has_namesake {
            Error::AssetDiffers { name, kind }
        } else {
            Error::AssetMissing { name, kind }
        }
    }
}
