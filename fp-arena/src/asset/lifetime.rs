//! How long an arena holds an asset.

use super::{Asset, AssetId, DANGLING_BITS};
use crate::{Arena, View, wire::unsigned};
use alloc::{sync::Arc, vec::Vec};

/// From the shortest to the longest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lifetime {
    /// It may be dropped once the state does not name it.
    Transient,
    Permanent,
    /// Permanent, and every peer has it.
    Starting,
}

impl View<'_> {
    /// The hashes of the assets that the state names, rising, and each once.
    pub(crate) fn named_assets(self) -> Vec<u64> {
        let (layout, mut hashes) = (self.reader.layout(), Vec::new());
        for column in layout.regions().iter().flat_map(|region| region.stored_columns()) {
            let elements = self.reader.bytes(column);
            let ids = layout.column(column).schema().asset_ids(elements).into_iter();
            let ids = ids.map(|(at, _)| unsigned(&elements[at..at + 8]) as u64);
            hashes.extend(ids.filter(|&hash| hash > DANGLING_BITS));
        }
        hashes.sort_unstable();
        hashes.dedup();
        hashes
    }

    /// The hashes of the transient assets that the state does not name, rising.
    pub(crate) fn unused_assets(self) -> Vec<u64> {
        if !self.assets.has_transient() {
            return Vec::new();
        }
        let named = self.named_assets();
        let transient = self.assets.iter().filter(|it| it.is_transient()).map(|it| it.hash);
        transient.filter(|hash| named.binary_search(hash).is_err()).collect()
    }
}

impl Arena {
    /// Declares that every peer has the assets that are here now. They are never dropped, and are
    /// no part of [`added_asset_bytes`](Self::added_asset_bytes). Call it once a match is set up.
    pub fn mark_starting_assets(&mut self) {
        for asset in self.assets.clone().iter() {
            self.assets.prolong(asset.hash, Lifetime::Starting);
        }
    }

    /// Keeps a [transient](Asset::IS_TRANSIENT) asset for good, whether or not the state names it.
    pub fn keep_asset<A: Asset>(&mut self, id: AssetId<A>) {
        self.assets.prolong(id.to_bits(), Lifetime::Permanent);
    }

    /// Drops the [transient](Asset::IS_TRANSIENT) assets that the state does not name. A snapshot
    /// keeps its own and brings them back, so the memory is freed with the last that holds one.
    ///
    /// If there are transient assets, it reads every asset id in the state. Call it every few ticks.
    pub fn drop_unused_assets(&mut self) {
        for hash in self.view().unused_assets() {
            Arc::make_mut(&mut self.assets).remove(hash);
        }
    }
}
