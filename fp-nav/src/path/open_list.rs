//! The open list and the table of best costs that both searches use.

use crate::plane::NONE;
use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;

const INDEX_BITS: u32 = 24;
const INDEX_MASK: u64 = (1 << INDEX_BITS) - 1;

/// Node numbers, by lowest estimate and then latest first. One word each keeps the heap quick.
#[derive(Default)]
pub(super) struct OpenList(BinaryHeap<Reverse<u64>>);

impl OpenList {
    /// A search stops at this many nodes, which leaves room for the step in progress.
    pub(super) const MAX_NODES: usize = 1 << (INDEX_BITS - 1);

    pub(super) fn clear(&mut self) {
        self.0.clear();
        self.0.reserve(128);
    }

    #[inline]
    pub(super) fn push(&mut self, estimate: i64, node: usize) {
        if node as u64 <= INDEX_MASK {
            let estimate = (estimate as u64).min(u64::MAX >> INDEX_BITS);
            self.0.push(Reverse(estimate << INDEX_BITS | (INDEX_MASK - node as u64)));
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(i64, usize)> {
        let Reverse(word) = self.0.pop()?;
        Some(((word >> INDEX_BITS) as i64, (INDEX_MASK - (word & INDEX_MASK)) as usize))
    }
}

/// The least cost found for each key. Its size follows the search, not the mesh.
#[derive(Default)]
pub(crate) struct BestCosts {
    /// Open addressing: a key and its place in `costs`.
    slots: Vec<(u32, u32)>,
    pub(super) costs: Vec<i64>,
}

impl BestCosts {
    pub(crate) fn clear(&mut self) {
        self.costs.clear();
        self.costs.reserve(64);
        self.slots.clear();
        self.slots.resize(128, (NONE, 0));
    }

    #[inline]
    fn probe(slots: &[(u32, u32)], key: u32) -> usize {
        let mask = slots.len() - 1;
        let mut slot = (u64::from(key).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize & mask;
        // At most half of the slots are taken, so this ends.
        while slots[slot].0 != key && slots[slot].0 != NONE {
            slot = (slot + 1) & mask;
        }
        slot
    }

    /// The key's place in `costs`. A new key costs `i64::MAX`.
    #[inline(always)]
    pub(crate) fn entry(&mut self, key: u32) -> usize {
        let slot = Self::probe(&self.slots, key);
        if self.slots[slot].0 == key {
            return self.slots[slot].1 as usize;
        }
        self.slots[slot] = (key, self.costs.len() as u32);
        self.costs.push(i64::MAX);
        if self.costs.len() * 2 > self.slots.len() {
            self.grow();
        }
        self.costs.len() - 1
    }

    /// Builds the larger table behind the old one, so that a reused table does not allocate.
    #[cold]
    fn grow(&mut self) {
        let old = self.slots.len();
        self.slots.resize(old * 5, (NONE, 0));
        self.slots.rotate_left(old);
        let (table, before) = self.slots.split_at_mut(old * 4);
        for &(key, place) in before.iter().filter(|slot| slot.0 != NONE) {
            table[Self::probe(table, key)] = (key, place);
        }
        self.slots.truncate(old * 4);
    }
}
