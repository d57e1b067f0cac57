//! The obstacles that a carving must show, found by place.

use super::obstacle::{Footprint, Obstacle};
use crate::{
    NavMesh,
    bounds::{Bounds, BoundsTree},
    plane::Xz,
    polygon::Outline,
};
use alloc::vec::Vec;
use fp_arena::{PoolRef, state};

/// The box of a slot with no carved obstacle. It overlaps nothing.
pub(super) const NOWHERE: Bounds =
    Bounds { min: Xz::new(i32::MAX, i32::MAX), max: Xz::new(i32::MIN, i32::MIN) };

/// A slot of the pool whose change waits for the carving budget.
#[state]
pub(crate) struct PendingObstacle {
    /// What the surface still shows, if `is_carved`.
    pub(super) carved: Obstacle,
    pub(crate) slot: u32,
    pub(super) is_carved: bool,
}

impl PendingObstacle {
    pub(crate) fn is_valid(&self) -> bool {
        !self.is_carved || self.carved.check().is_ok()
    }
}

/// The obstacles that are carved now, less `removed`, plus `added`.
#[derive(Clone, Copy)]
pub(super) struct ObstacleSet<'a> {
    pub(super) mesh: &'a NavMesh,
    pub(super) pool: PoolRef<'a, Obstacle>,
    /// In order of slot.
    pub(super) pending: &'a [PendingObstacle],
    /// For each slot, a box around what is carved. Scanning these is quicker than keeping a tree.
    pub(super) bounds: &'a [Bounds],
    /// Slots, in order.
    pub(super) removed: &'a [u32],
    pub(super) added: &'a [Obstacle],
}

impl<'a> ObstacleSet<'a> {
    /// What the surface shows for a slot before the change.
    pub(super) fn carved(&self, slot: u32) -> Option<&'a Obstacle> {
        match self.pending.binary_search_by_key(&slot, |it| it.slot) {
            Ok(index) => Some(&self.pending[index]).filter(|it| it.is_carved).map(|it| &it.carved),
            Err(_) => self.pool.get(self.pool.id_at(slot)?),
        }
    }

    /// The obstacles whose loose boxes `accept` takes.
    pub(super) fn select(
        &self,
        accept: impl Fn(Bounds) -> bool + Copy,
    ) -> impl Iterator<Item = &'a Obstacle> {
        let slots = (0..).zip(self.bounds).filter(move |it| accept(*it.1)).map(|it| it.0);
        let kept = slots.filter(|slot| self.removed.binary_search(slot).is_err());
        let added = self.added.iter().filter(move |it| accept(it.loose_bounds(self.mesh)));
        kept.filter_map(|slot| self.carved(slot)).chain(added)
    }

    /// The footprints of at least the obstacles that overlap any of some boxes.
    pub(super) fn overlapping(&self, boxes: impl Iterator<Item = Bounds>) -> Vec<Footprint> {
        let tree = BoundsTree::new(boxes);
        let around = tree.bounds();
        let is_hit = |bounds: Bounds| {
            let mut found = false;
            if bounds.overlaps(around) {
                tree.overlapping(bounds, |_| found = true);
            }
            found
        };
        self.select(is_hit).map(|it| it.footprint(self.mesh)).collect()
    }

    pub(super) fn any_cuts(&self, polygon: Outline<'_>) -> bool {
        let around = Bounds::of(polygon.points());
        self.select(|it| it.overlaps(around)).any(|it| it.footprint(self.mesh).cuts(polygon))
    }
}
