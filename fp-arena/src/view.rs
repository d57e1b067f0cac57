//! Reading an arena or a snapshot.

use crate::{
    Asset, AssetId, Error, Handle,
    asset::Assets,
    handle::Internal,
    memory::{Image, Reader, Stamps, hash_state},
};
use core::fmt;

/// Shared access to the regions and assets of an [`Arena`](crate::Arena) or a
/// [`Snapshot`](crate::Snapshot).
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) reader: Reader<'a>,
    pub(crate) assets: &'a Assets,
    /// `None` during a loan, which borrows them.
    pub(crate) stamps: Option<&'a Stamps>,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn of(image: &'a Image, assets: &'a Assets) -> Self {
        Self { reader: image.reader(), assets, stamps: Some(image.stamps()) }
    }

    /// Reads a region.
    ///
    /// # Panics
    ///
    /// If the region is [lent out](crate::Arena::lend), or the handle is of another layout.
    #[inline]
    pub fn get<H: Handle>(self, handle: H) -> H::Ref<'a> {
        handle.read(self)
    }

    /// The handle of an installed region, as in `view.find::<Pool<Player>>("players")`.
    ///
    /// The physics engine's regions can only be read through it: writing panics.
    pub fn find<H: Handle>(self, name: &str) -> Result<H, Error> {
        let layout = self.reader.layout();
        let columns = H::columns();
        let region = layout.region(name).filter(|region| {
            let installed = &layout.columns()[region.first_column as usize..];
            let same_types =
                installed.iter().zip(&columns).all(|(a, b)| a.type_id() == b.type_id());
            region.kind == H::KIND && same_types
        });
        region
            .map(|it| H::at(it.first_column, Internal))
            .ok_or_else(|| Error::NoSuchRegion(name.into()))
    }

    /// The names of the regions, in the order they were installed.
    pub fn region_names(self) -> impl Iterator<Item = &'a str> {
        self.reader.layout().regions().iter().map(|region| region.name.as_str())
    }

    /// The asset with this id.
    #[inline]
    pub fn asset<A: Asset>(self, id: AssetId<A>) -> Option<&'a A> {
        self.assets.get(id.to_bits())?.downcast()
    }

    /// The id of an asset of this name and type.
    pub fn find_asset<A: Asset>(self, name: &str) -> Option<AssetId<A>> {
        let mut named = self.assets.iter().filter(|asset| asset.name == name);
        AssetId::from_bits(named.find(|asset| asset.downcast::<A>().is_some())?.hash)
    }

    /// Each asset's name and content hash, in rising order of hash.
    pub fn asset_hashes(self) -> impl Iterator<Item = (&'a str, u64)> {
        self.assets.iter().map(|asset| (asset.name.as_str(), asset.hash))
    }

    /// A hash of every region's live elements, the same on every target. Capacities and offsets
    /// have no part in it. It detects accidents, not forgery.
    ///
    /// A large state reads only what differs from the one that was hashed last, among an arena and
    /// its snapshots.
    ///
    /// # Panics
    ///
    /// If a region is lent out.
    pub fn hash(self) -> u64 {
        hash_state(self.reader, self.stamps)
    }

    /// A hash of the regions' names, kinds, schemas and order. Peers must agree on it.
    pub fn layout_hash(self) -> u64 {
        self.reader.layout().hash()
    }

    /// A hash of the assets' contents, whatever their names and order. Peers must agree on it.
    pub fn assets_hash(self) -> u64 {
        self.assets.hash()
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.region_names()).finish()
    }
}

/// Whatever can be read through a [`View`].
pub trait AsView {
    /// Borrows the state for reading.
    fn view(&self) -> View<'_>;
}

impl AsView for View<'_> {
    #[inline]
    fn view(&self) -> View<'_> {
        *self
    }
}

impl<T: AsView + ?Sized> AsView for &T {
    #[inline]
    fn view(&self) -> View<'_> {
        T::view(self)
    }
}

impl<T: AsView + ?Sized> AsView for &mut T {
    #[inline]
    fn view(&self) -> View<'_> {
        T::view(self)
    }
}

/// Gives a type with an inherent `view` the reading methods of [`View`].
macro_rules! read_through_view {
    ($name:ident) => {
        impl $name {
            /// See [`View::get`].
            #[inline]
            pub fn get<H: $crate::Handle>(&self, handle: H) -> H::Ref<'_> {
                self.view().get(handle)
            }

            /// See [`View::find`].
            pub fn find<H: $crate::Handle>(&self, name: &str) -> Result<H, $crate::Error> {
                self.view().find(name)
            }

            /// See [`View::asset`].
            #[inline]
            pub fn asset<A: $crate::Asset>(&self, id: $crate::AssetId<A>) -> Option<&A> {
                self.view().asset(id)
            }

            /// See [`View::hash`].
            pub fn hash(&self) -> u64 {
                self.view().hash()
            }

            /// See [`View::diff`].
            pub fn diff(
                &self,
                other: impl $crate::AsView,
                limit: usize,
            ) -> alloc::vec::Vec<$crate::Difference> {
                self.view().diff(other, limit)
            }

            /// See [`View::layout_hash`].
            pub fn layout_hash(&self) -> u64 {
                self.view().layout_hash()
            }

            /// See [`View::assets_hash`].
            pub fn assets_hash(&self) -> u64 {
                self.view().assets_hash()
            }
        }

        impl $crate::AsView for $name {
            #[inline]
            fn view(&self) -> View<'_> {
                self.view()
            }
        }

        impl core::fmt::Debug for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.view()).finish()
            }
        }

        $crate::view::index_by_handle!($name);
    };
}

macro_rules! index_by_handle {
    ($ty:ty) => {
        impl<T: $crate::State> core::ops::Index<$crate::Value<T>> for $ty {
            type Output = T;

            #[inline]
            fn index(&self, value: $crate::Value<T>) -> &T {
                self.get(value)
            }
        }

        impl<T: $crate::State> core::ops::Index<$crate::List<T>> for $ty {
            type Output = [T];

            #[inline]
            fn index(&self, list: $crate::List<T>) -> &[T] {
                self.get(list)
            }
        }

        impl<T: $crate::State> core::ops::Index<$crate::TrackedList<T>> for $ty {
            type Output = [T];

            #[inline]
            fn index(&self, list: $crate::TrackedList<T>) -> &[T] {
                self.get(list)
            }
        }
    };
}

index_by_handle!(View<'_>);
pub(crate) use {index_by_handle, read_through_view};
