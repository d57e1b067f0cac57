//! Data that never changes: shared, outside snapshots, and named in the state by content hash.

mod lifetime;
mod store;
mod transfer;

pub(crate) use store::Assets;

use crate::{
    Arena, Error,
    error::ensure,
    hash_bytes, hash_words,
    id::{Marker, by_field},
    wire::check_name,
};
use alloc::{format, string::String, sync::Arc, vec::Vec};
use core::{
    any::{Any, TypeId},
    fmt,
    marker::PhantomData,
    num::NonZeroU64,
};
use lifetime::Lifetime;

/// Immutable data that the state refers to, such as a mesh or a table of tuning values.
pub trait Asset: Sized + Send + Sync + 'static {
    /// Names the type in saved worlds, as in `"my-game/level"`. It must never change.
    const KIND: &'static str;

    /// Whether the state stays valid with any other asset of this type in its place, as with a
    /// table of numbers. A loaded world then uses the arena's asset of the same name, and not the
    /// one that it was saved with.
    const IS_TUNING: bool = false;

    /// Whether assets of this type come and go in play, as debris does. Such an asset lasts only
    /// while the state names it: see [`Arena::drop_unused_assets`].
    const IS_TRANSIENT: bool = false;

    /// The contents, the same on every target. Their hash is the asset's id.
    fn to_bytes(&self) -> Vec<u8>;

    /// The inverse of [`to_bytes`](Self::to_bytes), for this release's bytes and all earlier ones.
    /// They come from a file or a peer, so check them.
    fn from_bytes(bytes: &[u8]) -> Result<Self, Error>;
}

/// An [`Asset`], or an `Arc` of one that several arenas share.
pub trait IntoAsset {
    /// The asset's type.
    type Asset: Asset;

    /// Shares the asset.
    fn into_shared(self) -> Arc<Self::Asset>;
}

impl<A: Asset> IntoAsset for A {
    type Asset = A;

    fn into_shared(self) -> Arc<A> {
        Arc::new(self)
    }
}

impl<A: Asset> IntoAsset for Arc<A> {
    type Asset = A;

    fn into_shared(self) -> Self {
        self
    }
}

/// Names an asset by a hash of its kind and contents. It takes 8 bytes, and so does its `Option`.
#[repr(transparent)]
pub struct AssetId<A: ?Sized> {
    hash: NonZeroU64,
    marker: Marker<A>,
}

by_field!(AssetId<A>, hash);

/// The bits of [`AssetId::DANGLING`]. Content hashes are above it, and `None` is below.
pub(crate) const DANGLING_BITS: u64 = 1;

impl<A> AssetId<A> {
    /// An id that no asset has, and the default.
    pub const DANGLING: Self = Self::from_bits(DANGLING_BITS).unwrap();

    /// The content hash, which is never 0.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        self.hash.get()
    }

    /// The inverse of [`to_bits`](Self::to_bits); `None` for 0.
    #[inline]
    pub const fn from_bits(bits: u64) -> Option<Self> {
        match NonZeroU64::new(bits) {
            Some(hash) => Some(Self { hash, marker: PhantomData }),
            None => None,
        }
    }
}

impl<A> Default for AssetId<A> {
    fn default() -> Self {
        Self::DANGLING
    }
}

impl<A> fmt::Debug for AssetId<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AssetId({:016x})", self.hash)
    }
}

pub(crate) fn content_hash(kind: &str, bytes: &[u8]) -> u64 {
    hash_words([hash_bytes(kind.as_bytes()), hash_bytes(bytes)]).max(DANGLING_BITS + 1)
}

/// The item, if there is exactly one.
pub(crate) fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

type Shared = Arc<dyn Any + Send + Sync>;

/// An asset type, for code that does not know it.
#[derive(Clone, Copy)]
pub(crate) struct AssetKind {
    pub(crate) name: &'static str,
    pub(crate) is_tuning: bool,
    lifetime: Lifetime,
    type_id: TypeId,
    to_bytes: fn(&Shared) -> Vec<u8>,
    from_bytes: fn(&[u8]) -> Result<Shared, Error>,
}

impl AssetKind {
    fn of<A: Asset>() -> Self {
        Self {
            name: A::KIND,
            is_tuning: A::IS_TUNING,
            lifetime: if A::IS_TRANSIENT { Lifetime::Transient } else { Lifetime::Permanent },
            type_id: TypeId::of::<A>(),
            to_bytes: |asset| asset.downcast_ref().map(A::to_bytes).unwrap_or_default(),
            from_bytes: |bytes| Ok(Arc::new(A::from_bytes(bytes)?)),
        }
    }

    fn store(self, hash: u64, name: &str, value: Shared) -> StoredAsset {
        StoredAsset { hash, name: name.into(), kind: self, lifetime: self.lifetime, value }
    }

    /// Reads untrusted contents. The hash is of this release's encoding, which may differ from them.
    pub(crate) fn decode(self, name: &str, bytes: &[u8]) -> Result<StoredAsset, Error> {
        let value = (self.from_bytes)(bytes)
            .map_err(|cause| Error::Invalid(format!("the asset {name:?} is invalid: {cause}")))?;
        Ok(self.store(content_hash(self.name, &(self.to_bytes)(&value)), name, value))
    }
}

pub(crate) fn unregistered(name: &str, kind: &str) -> Error {
    Error::Invalid(format!("the asset {name:?} is of the unregistered kind {kind:?}"))
}

pub(crate) type Kinds = Vec<AssetKind>;

#[derive(Clone)]
pub(crate) struct StoredAsset {
    pub(crate) hash: u64,
    pub(crate) name: String,
    pub(crate) kind: AssetKind,
    lifetime: Lifetime,
    value: Shared,
}

impl StoredAsset {
    fn is_transient(&self) -> bool {
        self.lifetime == Lifetime::Transient
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        (self.kind.to_bytes)(&self.value)
    }

    #[inline]
    pub(crate) fn downcast<A: Asset>(&self) -> Option<&A> {
        self.value.downcast_ref()
    }
}

impl Arena {
    /// Adds an asset, and registers its kind. Equal contents give the same id and are kept once.
    ///
    /// The name, of at most 255 bytes, is for error messages and
    /// [`find_asset`](crate::View::find_asset). A restore takes no asset away, and only a
    /// [transient](Asset::IS_TRANSIENT) one is ever dropped.
    pub fn add_asset<S: IntoAsset>(
        &mut self,
        name: &str,
        asset: S,
    ) -> Result<AssetId<S::Asset>, Error> {
        check_name(name)?;
        let (kind, value) = (AssetKind::of::<S::Asset>(), asset.into_shared());
        let is_taken =
            self.asset_kinds.iter().any(|it| it.name == kind.name && it.type_id != kind.type_id);
        ensure!(!is_taken, "two asset types have the kind {:?}", kind.name);
        let bytes = value.to_bytes();
        ensure!(bytes.len() <= Self::MAX_LIMIT, "the asset {name:?} passes the limit of 1 GiB");
        self.register_asset_kind::<S::Asset>();

        let hash = content_hash(kind.name, &bytes);
        if self.assets.get(hash).is_none() {
            Arc::make_mut(&mut self.assets).insert(kind.store(hash, name, value));
        }
        Ok(AssetId::from_bits(hash).unwrap_or_default())
    }

    /// Lets the arena read assets of this type from saved worlds and from peers.
    pub fn register_asset_kind<A: Asset>(&mut self) {
        if self.asset_kinds.iter().all(|kind| kind.name != A::KIND) {
            self.asset_kinds.push(AssetKind::of::<A>());
        }
    }

    pub(crate) fn asset_kind(&self, name: &str) -> Option<AssetKind> {
        self.asset_kinds.iter().find(|kind| kind.name == name).copied()
    }
}
