//! The broad phase's tree, which lives in the arena and changes a leaf at a time.
//!
//! Node 0 has the roots of the two layers as its children, and its `parent` heads the free nodes.
//! A *place* is twice a node's index plus which child: where a leaf or a node hangs.

use super::{
    quantised_aabb::is_valid_aabb,
    sweep::{Sweep, search_along},
};
use crate::foundation::ids::NONE;
use alloc::vec;
use fp_arena::TrackedSlice;
use fp_spatial::{BvhNode, LEAF, QuantisedAabb, search, search_in_batches};

/// Static shapes are kept apart, so that moving ones never disturb their half of the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Static = 0,
    Moving = 1,
}

#[inline(always)]
fn split(place: u32) -> (usize, usize) {
    ((place / 2) as usize, (place % 2) as usize)
}

#[derive(Clone, Copy)]
pub(crate) struct Bvh<'a, const D: usize> {
    pub nodes: &'a [BvhNode<D>],
    /// The place of each item, or `NONE`.
    pub places: &'a [u32],
}

impl<'a, const D: usize> Bvh<'a, D> {
    /// The box of an item that is in the tree.
    #[inline(always)]
    pub(crate) fn aabb(self, item: u32) -> &'a QuantisedAabb<D> {
        let (node, side) = split(self.places[item as usize]);
        &self.nodes[node].boxes[side]
    }

    #[inline]
    pub(crate) fn contains(self, item: u32) -> bool {
        self.places[item as usize] != NONE
    }

    /// Visits the items whose boxes overlap `cells`, in one layer or both.
    #[inline]
    pub(crate) fn near(
        self,
        layer: Option<Layer>,
        cells: &QuantisedAabb<D>,
        visit: impl FnMut(u32),
    ) {
        let head = &self.nodes[0];
        match layer {
            Some(layer) if !head.boxes[layer as usize].overlaps(cells) => {}
            _ => {
                let top = layer.map_or(0, |it| head.children[it as usize]);
                search(self.nodes, top, |it| it.overlaps(cells), visit)
            }
        }
    }

    /// The same in another order, and faster where there are many.
    #[inline]
    pub(crate) fn near_in_batches(
        self,
        layer: Option<Layer>,
        cells: &QuantisedAabb<D>,
        mut visit: impl FnMut(&[u32]),
    ) {
        match layer {
            Some(_) => self.near(layer, cells, |item| visit(&[item])),
            None => search_in_batches(self.nodes, cells, visit),
        }
    }

    #[inline]
    pub(crate) fn along(self, sweep: &mut Sweep<D>, visit: impl FnMut(u32, &mut Sweep<D>)) {
        search_along(self.nodes, sweep, visit);
    }

    /// Whether untrusted nodes form a tree of exactly the placed items, each in its `layer`, with
    /// all the other nodes free and one node for each item.
    pub(crate) fn is_valid(self, layer: impl Fn(u32) -> Option<Layer>) -> bool {
        if self.nodes.len() != self.places.len() + 1 {
            return false;
        }
        let mut seen = vec![false; self.nodes.len()];
        seen[0] = true;
        let mut first_visit =
            |node: u32| seen.get_mut(node as usize).is_some_and(|it| !core::mem::replace(it, true));
        let (mut later, mut leaves) = (vec![(0, Layer::Static), (1, Layer::Moving)], 0);
        while let Some((place, in_layer)) = later.pop() {
            let (node, side) = split(place);
            let (child, cells) = (self.nodes[node].children[side], &self.nodes[node].boxes[side]);
            let is_valid = if child == NONE {
                node == 0 && *cells == QuantisedAabb::EMPTY
            } else if child & LEAF != 0 {
                leaves += 1;
                let is_placed = self.places.get((child & !LEAF) as usize) == Some(&place);
                is_valid_aabb(cells) && is_placed && layer(child & !LEAF) == Some(in_layer)
            } else {
                later.extend([(2 * child, in_layer), (2 * child + 1, in_layer)]);
                first_visit(child)
                    && is_valid_aabb(cells)
                    && self.nodes[child as usize].parent == place
            };
            if !is_valid {
                return false;
            }
        }
        let mut free = self.nodes[0].parent;
        while free != NONE && first_visit(free) {
            free = self.nodes[free as usize].parent;
        }
        let placed = self.places.iter().filter(|&&place| place != NONE).count();
        free == NONE && leaves == placed && !seen.contains(&false)
    }
}

pub(crate) struct BvhMut<'a, const D: usize> {
    pub nodes: TrackedSlice<'a, BvhNode<D>>,
    pub places: TrackedSlice<'a, u32>,
}

impl<const D: usize> BvhMut<'_, D> {
    #[inline(always)]
    pub(crate) fn as_ref(&self) -> Bvh<'_, D> {
        Bvh { nodes: &self.nodes, places: &self.places }
    }

    /// Makes a node available. There must be one for each item, so that no insertion can fail.
    pub(crate) fn free(&mut self, node: u32) {
        self.nodes[node as usize] = BvhNode { parent: self.nodes[0].parent, ..BvhNode::EMPTY };
        self.nodes[0].parent = node;
    }

    #[inline(always)]
    fn hang(&mut self, place: u32, child: u32, cells: QuantisedAabb<D>) {
        let (node, side) = split(place);
        self.nodes[node].children[side] = child;
        self.nodes[node].boxes[side] = cells;
        match child & LEAF {
            0 => self.nodes[child as usize].parent = place,
            _ => self.places[(child & !LEAF) as usize] = place,
        }
    }

    #[inline(always)]
    fn at(&self, place: u32) -> (u32, QuantisedAabb<D>) {
        let (node, side) = split(place);
        (self.nodes[node].children[side], self.nodes[node].boxes[side])
    }

    pub(crate) fn insert(&mut self, layer: Layer, item: u32, cells: QuantisedAabb<D>) {
        if self.nodes[0].children[layer as usize] == NONE {
            return self.hang(layer as u32, item | LEAF, cells);
        }
        self.insert_below(layer as u32, item, cells);
    }

    fn insert_below(&mut self, top: u32, item: u32, cells: QuantisedAabb<D>) {
        let place = self.best_sibling(top, &cells);
        let (sibling, sibling_cells) = self.at(place);
        let node = self.nodes[0].parent;
        self.nodes[0].parent = self.nodes[node as usize].parent;
        self.hang(2 * node, sibling, sibling_cells);
        self.hang(2 * node + 1, item | LEAF, cells);
        self.hang(place, node, sibling_cells.union(&cells));
        self.refit(place / 2);
    }

    /// Walks down toward the child that grows least, and stops where pairing up costs less than
    /// going deeper could.
    fn best_sibling(&self, mut place: u32, cells: &QuantisedAabb<D>) -> u32 {
        loop {
            let (child, here) = self.at(place);
            if child & LEAF != 0 {
                return place;
            }
            let node = &self.nodes[child as usize];
            let cost = |side: usize| {
                let (joined, own) =
                    (node.boxes[side].union(cells).perimeter(), node.boxes[side].perimeter());
                let is_leaf = node.children[side] & LEAF != 0;
                (if is_leaf { joined } else { joined - own + cells.perimeter() }, joined)
            };
            let costs = [cost(0), cost(1)];
            // Among equals, such as bodies spawned on one spot, a hash keeps the tree from
            // becoming a list.
            let coin = (self.nodes[0].parent ^ child << 16).wrapping_mul(0x9e37_79b9) >> 31;
            let side = if costs[0] == costs[1] { coin } else { u32::from(costs[1] < costs[0]) };
            if here.perimeter() < costs[side as usize].0 {
                return place;
            }
            place = 2 * child + side;
        }
    }

    pub(crate) fn remove(&mut self, item: u32) {
        let place = core::mem::replace(&mut self.places[item as usize], NONE);
        let (node, side) = split(place);
        if node == 0 {
            (self.nodes[0].children[side], self.nodes[0].boxes[side]) =
                (NONE, QuantisedAabb::EMPTY);
            return;
        }
        let above = self.lift_sibling(place);
        self.refit(above / 2);
    }

    /// Puts a leaf's sibling in their parent's place, frees the parent, and returns that place.
    fn lift_sibling(&mut self, place: u32) -> u32 {
        let (sibling, cells) = self.at(place ^ 1);
        let above = self.nodes[place as usize / 2].parent;
        self.hang(above, sibling, cells);
        self.free(place / 2);
        above
    }

    /// Gives an item a new box. It is inserted again below the nearest node that holds the box
    /// already, so a small move touches few nodes.
    pub(crate) fn relocate(&mut self, item: u32, cells: QuantisedAabb<D>) {
        let place = self.places[item as usize];
        if place < 2 {
            return self.hang(place, item | LEAF, cells);
        }
        let mut top = self.lift_sibling(place);
        let mut is_held = self.at(top).1.contains(&cells);
        while top >= 2 && !is_held {
            let BvhNode { parent, .. } = self.nodes[top as usize / 2];
            let (fitted, (node, side)) = (self.nodes[top as usize / 2].bounds(), split(parent));
            is_held =
                core::mem::replace(&mut self.nodes[node].boxes[side], fitted).contains(&cells);
            top = parent;
        }
        self.insert_below(top, item, cells);
    }

    /// Makes the boxes fit from a node upward, until one is unchanged.
    fn refit(&mut self, mut node: u32) {
        while node != 0 {
            self.rotate(node);
            let (bounds, place) =
                (self.nodes[node as usize].bounds(), self.nodes[node as usize].parent);
            let (parent, side) = split(place);
            if core::mem::replace(&mut self.nodes[parent].boxes[side], bounds) == bounds {
                return;
            }
            node = parent as u32;
        }
    }

    /// Swaps a child with one of its sibling's children, if that makes the sibling's box smaller.
    #[inline]
    fn rotate(&mut self, index: u32) {
        let node = &self.nodes[index as usize];
        let mut best = (0, 0, 0);
        for side in 0..2 {
            let Some(sibling) = self.nodes.get(node.children[1 - side] as usize) else { continue };
            for kept in 0..2 {
                let perimeter = node.boxes[side].union(&sibling.boxes[kept]).perimeter();
                let gain = node.boxes[1 - side].perimeter() - perimeter;
                if gain > best.0 {
                    best = (
                        gain,
                        2 * index + side as u32,
                        2 * node.children[1 - side] + 1 - kept as u32,
                    );
                }
            }
        }
        if let (1.., upper, lower) = best {
            let (rising, sinking) = (self.at(lower), self.at(upper));
            self.hang(upper, rising.0, rising.1);
            self.hang(lower, sinking.0, sinking.1);
            self.nodes[index as usize].boxes[split(upper ^ 1).1] =
                self.nodes[lower as usize / 2].bounds();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::vec::Vec;
    use fp_math::Rng;

    #[test]
    fn searches_agree_with_a_scan_through_random_edits() {
        const ITEMS: usize = 200;
        let (mut nodes, mut places) = ([BvhNode::<2>::EMPTY; ITEMS + 1], [NONE; ITEMS]);
        let (nodes, places) =
            (TrackedSlice::detached(&mut nodes), TrackedSlice::detached(&mut places));
        let mut tree = BvhMut { nodes, places };
        (1..=ITEMS as u32).for_each(|node| tree.free(node));
        let layer = |item: u32| if item.is_multiple_of(4) { Layer::Static } else { Layer::Moving };
        let (mut rng, mut boxes) = (Rng::new(5), [None; ITEMS]);
        let mut random = |limit: u64| (rng.next_u64() % limit) as i32;
        for _ in 0..5000 {
            let (item, min) = (random(ITEMS as u64) as u32, [random(1000), random(1000)]);
            let cells = QuantisedAabb { min, max: min.map(|it| it + random(90)) };
            let before = boxes[item as usize].replace(cells);
            match (before, random(4)) {
                (None, _) => tree.insert(layer(item), item, cells),
                (Some(_), 1..) => tree.relocate(item, cells),
                (Some(_), _) => (tree.remove(item), boxes[item as usize] = None).0,
            }
            let mut found = Vec::new();
            tree.as_ref().near(None, &cells, |item| found.push(item as usize));
            found.sort_unstable();
            let overlaps = |&item: &usize| boxes[item].is_some_and(|it| it.overlaps(&cells));
            assert_eq!(found, (0..ITEMS).filter(overlaps).collect::<Vec<_>>());
            let mut collected = Vec::new();
            tree.as_ref().near_in_batches(None, &cells, |items| collected.extend_from_slice(items));
            collected.sort_unstable();
            assert!(collected.iter().map(|&it| it as usize).eq(found));
            assert!(tree.as_ref().is_valid(|item| Some(layer(item))));
        }
    }
}
