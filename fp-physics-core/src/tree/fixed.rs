//! A tree that is built once, over the parts of an asset.

use super::{
    Cells, Node, Sweep,
    node::{LEAF, search, search_along},
};
use crate::number::Bounds;
use alloc::{vec, vec::Vec};

/// Finds the items, of up to 2^31, that a box or a sweep may meet.
#[derive(Clone, Debug)]
pub struct StaticTree<const D: usize> {
    /// The first has the root as its only child.
    nodes: Vec<Node<D>>,
}

impl<const D: usize> StaticTree<D> {
    /// Builds a balanced tree over boxes. An item is the index of its box.
    pub fn new(boxes: impl IntoIterator<Item = Bounds<D>>) -> Self {
        let mut items: Vec<_> = boxes.into_iter().map(Cells::around).zip(0..).collect();
        let mut tree = Self { nodes: vec![Node::EMPTY] };
        if !items.is_empty() {
            (tree.nodes[0].boxes[0], tree.nodes[0].children[0]) = tree.build(&mut items);
        }
        tree
    }

    /// Splits at the median of the axis on which the middles spread most.
    fn build(&mut self, items: &mut [(Cells<D>, u32)]) -> (Cells<D>, u32) {
        if let [(cells, item)] = *items {
            return (cells, item | LEAF);
        }
        let middle = |it: &Cells<D>, axis: usize| i64::from(it.min[axis]) + i64::from(it.max[axis]);
        let spread = |&axis: &usize| {
            let middles = items.iter().map(|(cells, _)| middle(cells, axis));
            middles.clone().max().unwrap_or(0) - middles.min().unwrap_or(0)
        };
        let (axis, half) = ((0..D).max_by_key(spread).unwrap_or(0), items.len() / 2);
        // The key is total, so each half gets the same items on every target.
        items.select_nth_unstable_by_key(half, |(cells, item)| (middle(cells, axis), *item));

        let index = self.nodes.len();
        self.nodes.push(Node::EMPTY);
        let (low, high) = items.split_at_mut(half);
        for (side, items) in [low, high].into_iter().enumerate() {
            (self.nodes[index].boxes[side], self.nodes[index].children[side]) = self.build(items);
        }
        (self.nodes[index].bounds(), index as u32)
    }

    /// Visits at least the items whose boxes overlap `bounds`.
    #[inline]
    pub fn near(&self, bounds: Bounds<D>, visit: impl FnMut(u32)) {
        search(&self.nodes, 0, &Cells::around(bounds), visit);
    }

    /// Visits at least the items whose boxes the sweep meets. `visit` may shorten it.
    #[inline]
    pub fn along(&self, sweep: &mut Sweep<D>, visit: impl FnMut(u32, &mut Sweep<D>)) {
        search_along(&self.nodes, sweep, visit);
    }
}
