//! Saving and restoring: one copy for a small state, and only what differs for a large one.

use crate::{Arena, Error, View, asset::Assets, memory::Image, view::read_through_view};
use alloc::{sync::Arc, vec::Vec};

/// A copy of an arena's state. It shares the layout and assets, so it can be read like the arena.
///
/// The default snapshot has no regions, and is there to be [saved](Arena::save) into.
#[derive(Default)]
pub struct Snapshot {
    image: Image,
    assets: Arc<Assets>,
    copied_bytes: usize,
}

read_through_view!(Snapshot);

impl Clone for Snapshot {
    fn clone(&self) -> Self {
        Self::new(&self.image, &self.assets)
    }

    /// Like a [save](Arena::save), this copies only what differs.
    fn clone_from(&mut self, source: &Self) {
        self.copy_from(&source.image, &source.assets);
    }
}

impl Snapshot {
    fn new(image: &Image, assets: &Arc<Assets>) -> Self {
        Self { image: image.clone(), assets: assets.clone(), copied_bytes: image.bytes().len() }
    }

    #[inline]
    fn copy_from(&mut self, image: &Image, assets: &Arc<Assets>) {
        self.copied_bytes = self.image.copy_from(image);
        if !Arc::ptr_eq(&self.assets, assets) {
            self.assets = assets.clone();
        }
    }

    /// Borrows the state for reading.
    #[inline]
    pub fn view(&self) -> View<'_> {
        View::of(&self.image, &self.assets)
    }

    /// The state as [`Arena::state_bytes`] gave it.
    pub fn bytes(&self) -> &[u8] {
        self.image.bytes()
    }

    /// How many of its [`bytes`](Self::bytes) the last save into it had to copy.
    pub fn copied_bytes(&self) -> usize {
        self.copied_bytes
    }
}

impl Arena {
    /// Copies the state into a new snapshot.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::new(self.memory.image(), &self.assets)
    }

    /// Copies the state over a snapshot. This allocates only if the state has outgrown it.
    ///
    /// If the state is large and the snapshot is of this arena, only what differs is copied.
    #[inline]
    pub fn save(&self, snapshot: &mut Snapshot) {
        snapshot.copy_from(self.memory.image(), &self.assets);
    }

    /// Copies a snapshot over the state. It may come from any arena with the same layout, if this
    /// one has all of its assets. It brings the [transient](crate::Asset::IS_TRANSIENT) ones along.
    ///
    /// If the state is large and the snapshot is of this arena, only what differs is copied.
    #[inline]
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        let assets = self.assets.covering(&snapshot.assets)?;
        // Its regions were not private where ours are, so anything may have been written to them.
        if self.memory.image().layout().is_imitated_by(snapshot.image.layout()) {
            let image = self.memory.parse(snapshot.bytes())?;
            return self.restore_untrusted(&image, assets.unwrap_or_else(|| self.assets.clone()));
        }
        self.memory.restore(&snapshot.image)?;
        if let Some(assets) = assets {
            self.assets = assets;
        }
        Ok(())
    }

    /// The bytes of a snapshot, for [`restore_bytes`](Self::restore_bytes) on any target.
    /// Spare capacity is in them as zeros, so compare states by [`hash`](Self::hash).
    pub fn state_bytes(&self) -> &[u8] {
        self.memory.image().bytes()
    }
}

/// The snapshots of the latest ticks. Tick `t` takes the place of tick `t - capacity`.
#[derive(Clone, Debug)]
pub struct SnapshotRing {
    slots: Vec<(Option<u64>, Snapshot)>,
}

impl SnapshotRing {
    /// A ring for `capacity` consecutive ticks, and at least one.
    pub fn new(capacity: usize) -> Self {
        Self { slots: alloc::vec![Default::default(); capacity.max(1)] }
    }

    /// How many consecutive ticks it holds.
    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    fn position(&self, tick: u64) -> usize {
        (tick % self.slots.len() as u64) as usize
    }

    /// Saves the arena as the state of `tick`.
    pub fn save(&mut self, tick: u64, arena: &Arena) {
        let position = self.position(tick);
        let (kept, snapshot) = &mut self.slots[position];
        arena.save(snapshot);
        *kept = Some(tick);
    }

    /// The state of `tick`, if it is still kept.
    pub fn get(&self, tick: u64) -> Option<&Snapshot> {
        let (kept, snapshot) = &self.slots[self.position(tick)];
        (*kept == Some(tick)).then_some(snapshot)
    }

    /// Restores the state of `tick`. Later ticks stay until they are saved over or discarded.
    pub fn restore(&self, tick: u64, arena: &mut Arena) -> Result<(), Error> {
        arena.restore(self.get(tick).ok_or(Error::NoSuchTick(tick))?)
    }

    /// The latest tick that is kept.
    pub fn latest_tick(&self) -> Option<u64> {
        self.slots.iter().filter_map(|(tick, _)| *tick).max()
    }

    /// Forgets the ticks after `tick`, and keeps their memory.
    pub fn discard_after(&mut self, tick: u64) {
        for (kept, _) in &mut self.slots {
            kept.take_if(|kept| *kept > tick);
        }
    }

    /// Forgets every tick, and keeps the memory.
    pub fn clear(&mut self) {
        self.slots.iter_mut().for_each(|(kept, _)| *kept = None);
    }
}
