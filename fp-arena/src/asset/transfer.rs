//! The assets that go to a peer beside a state's bytes: a run of names, kinds and contents.

use super::{Assets, Lifetime, content_hash};
use crate::{Arena, Error, View, bytes::Reader, error::ensure, wire::Encoder};
use alloc::{collections::BTreeMap, format, sync::Arc, vec::Vec};

/// An asset as it was sent.
struct Sent<'a> {
    name: &'a str,
    kind: &'a str,
    contents: &'a [u8],
}

/// By content hash.
fn parse(bytes: &[u8]) -> Result<BTreeMap<u64, Sent<'_>>, Error> {
    let (mut input, mut sent) = (Reader(bytes), BTreeMap::new());
    while !input.is_empty() {
        let (name, kind, contents) = (input.name()?, input.name()?, input.bytes()?);
        let earlier = sent.insert(content_hash(kind, contents), Sent { name, kind, contents });
        ensure!(earlier.is_none(), "the asset {name:?} comes twice");
    }
    Ok(sent)
}

impl Arena {
    /// The assets that a peer needs beside the [`state_bytes`](Self::state_bytes): those that the
    /// state names, less the [starting](Self::mark_starting_assets) ones. It is empty if there are none.
    pub fn added_asset_bytes(&self) -> Vec<u8> {
        let mut out = Encoder::default();
        let named = self.view().named_assets().into_iter().filter_map(|it| self.assets.get(it));
        for asset in named.filter(|asset| asset.lifetime != Lifetime::Starting) {
            out.text(&asset.name);
            out.text(asset.kind.name);
            out.bytes(&asset.to_bytes());
        }
        out.0
    }

    /// [`restore_bytes`](Self::restore_bytes), with the sender's
    /// [`added_asset_bytes`](Self::added_asset_bytes). Their kinds must be
    /// [registered](Self::register_asset_kind). If either is refused, the arena stays as it was.
    pub fn restore_bytes_with_assets(&mut self, state: &[u8], assets: &[u8]) -> Result<(), Error> {
        let image = self.memory.parse(state)?;
        let sent = parse(assets)
            .map_err(|cause| Error::Invalid(format!("the added assets are malformed: {cause}")))?;
        let assets = self.assets_with(sent, View::of(&image, &self.assets))?;
        self.restore_untrusted(&image, assets)
    }

    fn assets_with(
        &self,
        sent: BTreeMap<u64, Sent<'_>>,
        state: View<'_>,
    ) -> Result<Arc<Assets>, Error> {
        let (mut assets, named) = (self.assets.clone(), state.named_assets());
        for (hash, Sent { name, kind, contents }) in sent {
            let is_named = named.binary_search(&hash).is_ok();
            ensure!(is_named, "the asset {name:?} is damaged, or is of another state");
            if assets.get(hash).is_some() {
                continue;
            }
            let kind = self.asset_kind(kind).ok_or_else(|| super::unregistered(name, kind))?;
            let asset = kind.decode(name, contents)?;
            ensure!(asset.hash == hash, "the asset {name:?} does not read back as it was written");
            Arc::make_mut(&mut assets).insert(asset);
        }
        Ok(assets)
    }
}
