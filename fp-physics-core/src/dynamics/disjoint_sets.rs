//! A union-find forest, which groups bodies by what connects them.

use alloc::vec::Vec;

#[derive(Default)]
pub(crate) struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    /// Puts each of so many items in a set of its own.
    pub(crate) fn reset(&mut self, count: u32) {
        self.parents.clear();
        self.parents.extend(0..count);
    }

    /// The lowest item of an item's set.
    #[inline]
    pub(crate) fn root(&mut self, mut item: u32) -> u32 {
        while self.parents[item as usize] != item {
            let grandparent = self.parents[self.parents[item as usize] as usize];
            self.parents[item as usize] = grandparent;
            item = grandparent;
        }
        item
    }

    /// Merges two items' sets, and returns their roots: the one that stays a root first.
    #[inline]
    pub(crate) fn join(&mut self, a: u32, b: u32) -> [u32; 2] {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
        [a.min(b), a.max(b)]
    }
}
