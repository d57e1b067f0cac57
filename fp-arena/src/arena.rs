//! The arena: installing regions and borrowing them.

use crate::{
    Cpu, Error, Handle, Lend, List, Map, Part, Pool, Resources, State, Value, View,
    asset::{Assets, Kinds},
    despawn::Cleanups,
    handle::Internal,
    memory::{Column, Memory, bytes_of, key_of},
    migration::EngineRegions,
    region::{Kind, Region},
    reuse::Reuse,
    scratch::Scratch,
    view::read_through_view,
    wire::check_name,
};
use alloc::{sync::Arc, vec::Vec};
use core::ops::IndexMut;

/// All that changes in a simulation, in one allocation; and beside it, the assets and scratch.
///
/// A clone has the same state, layout, assets, parts, cleanups and [`Cpu`], and fresh scratch.
#[derive(Clone)]
pub struct Arena {
    pub(crate) memory: Memory,
    pub(crate) assets: Arc<Assets>,
    pub(crate) asset_kinds: Kinds,
    pub(crate) parts: Vec<Arc<dyn Part>>,
    pub(crate) engine_regions: Vec<EngineRegions>,
    pub(crate) cleanups: Cleanups,
    pub(crate) resources: Resources,
    pub(crate) scratch: Scratch,
    pub(crate) cpu: Cpu,
    pub(crate) reuse: Reuse,
    /// The key of the regions that are being installed: zero, unless they are private.
    key: u32,
}

read_through_view!(Arena);

impl Default for Arena {
    fn default() -> Self {
        Self::new()
    }
}

impl Arena {
    /// The highest limit on live bytes, and the default: 1 GiB.
    pub const MAX_LIMIT: usize = Memory::MAX_LIMIT;

    /// An arena with no regions.
    pub fn new() -> Self {
        Self::with_limit(Self::MAX_LIMIT)
    }

    /// An arena that refuses to hold more than `bytes` [live bytes](Self::live_bytes), or than
    /// [`MAX_LIMIT`](Self::MAX_LIMIT).
    pub fn with_limit(bytes: usize) -> Self {
        Self {
            memory: Memory::new(bytes),
            assets: Arc::default(),
            asset_kinds: Kinds::default(),
            parts: Vec::new(),
            engine_regions: Vec::new(),
            cleanups: Vec::new(),
            resources: Resources::new(),
            scratch: Scratch::default(),
            cpu: Cpu::default(),
            reuse: Reuse::default(),
            key: 0,
        }
    }

    fn install<H: Handle>(
        &mut self,
        name: &str,
        derived: bool,
        initial: &[u8],
    ) -> Result<H, Error> {
        let column = self.install_columns(name, H::KIND, derived, &H::columns(), initial)?;
        Ok(H::at(self.key | column, Internal))
    }

    /// Installs a region, and returns the index of its first column.
    pub(crate) fn install_columns(
        &mut self,
        name: &str,
        kind: Kind,
        derived: bool,
        columns: &[Column],
        initial: &[u8],
    ) -> Result<u32, Error> {
        check_name(name)?;
        let layout = self.memory.image().layout();
        if layout.region(name).is_some() {
            return Err(Error::DuplicateName(name.into()));
        }
        let first_column = layout.columns().len() as u32;
        let initial = initial.into();
        let region = Region { name: name.into(), kind, derived, first_column, initial };
        self.memory.install(region, columns, self.key).map(|()| first_column)
    }

    /// Runs `install`, whose regions can be written only through the handles that it gets.
    /// `Owner` is a type that is private to the caller's crate.
    #[doc(hidden)]
    pub fn with_private_regions<Owner: 'static, R>(
        &mut self,
        install: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let outer = core::mem::replace(&mut self.key, key_of::<Owner>());
        let installed = install(self);
        self.key = outer;
        installed
    }

    fn install_value<T: State>(
        &mut self,
        name: &str,
        derived: bool,
        value: T,
    ) -> Result<Value<T>, Error> {
        let handle: Value<T> = self.install(name, derived, bytes_of(&value))?;
        self.memory.push(handle.column, value).map(|()| handle)
    }

    /// Installs a single value. Names are unique, and at most 255 bytes long.
    pub fn add_value<T: State>(&mut self, name: &str, value: T) -> Result<Value<T>, Error> {
        self.install_value(name, false, value)
    }

    /// Installs an empty list.
    pub fn add_list<T: State>(&mut self, name: &str) -> Result<List<T>, Error> {
        self.install(name, false, &[])
    }

    /// Installs an empty pool.
    pub fn add_pool<T: State>(&mut self, name: &str) -> Result<Pool<T>, Error> {
        self.install(name, false, &[])
    }

    /// Installs an empty map.
    pub fn add_map<K: State, V: State>(&mut self, name: &str) -> Result<Map<K, V>, Error> {
        self.install(name, false, &[])
    }

    /// Installs a value that a [`Part`] can rebuild from the durable regions. It is reset to
    /// `value` before that.
    pub fn add_derived_value<T: State>(&mut self, name: &str, value: T) -> Result<Value<T>, Error> {
        self.install_value(name, true, value)
    }

    /// Installs a list that a [`Part`] can rebuild from the durable regions.
    pub fn add_derived_list<T: State>(&mut self, name: &str) -> Result<List<T>, Error> {
        self.install(name, true, &[])
    }

    /// Installs a pool that a [`Part`] can rebuild from the durable regions.
    pub fn add_derived_pool<T: State>(&mut self, name: &str) -> Result<Pool<T>, Error> {
        self.install(name, true, &[])
    }

    /// Installs a map that a [`Part`] can rebuild from the durable regions.
    pub fn add_derived_map<K: State, V: State>(&mut self, name: &str) -> Result<Map<K, V>, Error> {
        self.install(name, true, &[])
    }

    /// Borrows the state for reading.
    #[inline]
    pub fn view(&self) -> View<'_> {
        View::of(self.memory.image(), &self.assets)
    }

    /// Borrows a region to change its elements. Adding and removing are methods of the handle.
    #[inline]
    pub fn get_mut<H: Handle>(&mut self, handle: H) -> H::Mut<'_> {
        let (elements, others) = self.memory.split(handle.column());
        H::write(elements, others)
    }

    /// Borrows several regions for writing, and all the others and the assets for reading.
    ///
    /// ```
    /// # let mut arena = fp_arena::Arena::new();
    /// let (gained, lost) = (arena.add_value("gained", 0)?, arena.add_value("lost", 0)?);
    /// let stake = arena.add_value("stake", 5)?;
    ///
    /// let ((gained, lost), rest) = arena.lend((gained, lost));
    /// *gained += rest[stake];
    /// *lost -= rest[stake];
    /// # assert_eq!((*gained, *lost), (5, -5));
    /// # Ok::<(), fp_arena::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If a region is named twice. The view panics when it is asked for a lent region.
    #[inline]
    pub fn lend<L: Lend>(&mut self, handles: L) -> (L::Mut<'_>, View<'_>) {
        handles.lend(self)
    }

    /// The most [live bytes](Self::live_bytes) that the arena accepts.
    pub fn limit(&self) -> usize {
        self.memory.limit()
    }

    /// The size of all elements, with [`Pool::SLOT_BYTES`] for each slot of a pool, free or not,
    /// and [`Map::ENTRY_BYTES`] for each entry of a map. Spare capacity does not count.
    pub fn live_bytes(&self) -> usize {
        self.memory.image().live_bytes()
    }

    /// Whether `bytes` more live bytes fit. An edit of several regions asks once, and then cannot
    /// meet the limit half-way.
    #[inline]
    pub fn ensure_room(&self, bytes: usize) -> Result<(), Error> {
        self.memory.ensure_room(1, bytes)
    }

    /// Gives up all spare capacity, which makes snapshots smaller. No id, order or hash changes.
    pub fn shrink_to_fit(&mut self) {
        self.memory.shrink_to_fit();
    }
}

impl<T: State> IndexMut<Value<T>> for Arena {
    #[inline]
    fn index_mut(&mut self, value: Value<T>) -> &mut T {
        self.get_mut(value)
    }
}

impl<T: State> IndexMut<List<T>> for Arena {
    #[inline]
    fn index_mut(&mut self, list: List<T>) -> &mut [T] {
        self.get_mut(list)
    }
}
