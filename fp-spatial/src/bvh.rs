//! A bounding volume hierarchy (BVH) that is built once, by median splits.

use crate::{BvhNode, LEAF, QuantisedAabb, search};
use alloc::{vec, vec::Vec};
use smallvec::SmallVec;

/// Finds the items, of up to 2^31, whose boxes pass a test.
#[derive(Clone, Debug)]
pub struct StaticBvh<const D: usize> {
    /// The first has the root as its only child.
    nodes: Vec<BvhNode<D>>,
}

impl<const D: usize> StaticBvh<D> {
    /// Builds a balanced tree over boxes. An item is the index of its box.
    pub fn new(boxes: impl IntoIterator<Item = QuantisedAabb<D>>) -> Self {
        let mut items: Vec<_> = boxes.into_iter().zip(0..).collect();
        let mut tree = Self { nodes: vec![BvhNode::EMPTY] };
        if !items.is_empty() {
            (tree.nodes[0].boxes[0], tree.nodes[0].children[0]) = tree.build(&mut items);
        }
        tree
    }

    /// Splits at the median of the axis on which the middles spread most.
    fn build(&mut self, items: &mut [(QuantisedAabb<D>, u32)]) -> (QuantisedAabb<D>, u32) {
        if let [(cells, item)] = *items {
            return (cells, item | LEAF);
        }
        let middle =
            |it: &QuantisedAabb<D>, axis: usize| i64::from(it.min[axis]) + i64::from(it.max[axis]);
        let spread = |&axis: &usize| {
            let middles = items.iter().map(|(cells, _)| middle(cells, axis));
            middles.clone().max().unwrap_or(0) - middles.min().unwrap_or(0)
        };
        let (axis, half) = ((0..D).max_by_key(spread).unwrap_or(0), items.len() / 2);
        // The key is total, so each half gets the same items on every target.
        items.select_nth_unstable_by_key(half, |(cells, item)| (middle(cells, axis), *item));

        let index = self.nodes.len();
        self.nodes.push(BvhNode::EMPTY);
        let (low, high) = items.split_at_mut(half);
        for (side, items) in [low, high].into_iter().enumerate() {
            (self.nodes[index].boxes[side], self.nodes[index].children[side]) = self.build(items);
        }
        (self.nodes[index].bounds(), index as u32)
    }

    /// The nodes. The first has the root as its only child.
    #[inline]
    pub fn nodes(&self) -> &[BvhNode<D>] {
        &self.nodes
    }

    /// The box around all items, unless there are none.
    pub fn bounds(&self) -> Option<QuantisedAabb<D>> {
        Some(self.nodes[0].boxes[0]).filter(|&it| it != QuantisedAabb::EMPTY)
    }

    /// Visits the items whose boxes `accepts` takes. It must take any box around one that it takes.
    #[inline]
    pub fn search(&self, accepts: impl Fn(&QuantisedAabb<D>) -> bool, visit: impl FnMut(u32)) {
        let BvhNode { boxes: [bounds, _], children: [root, _], .. } = &self.nodes[0];
        if *bounds != QuantisedAabb::EMPTY && accepts(bounds) {
            search(&self.nodes, *root, accepts, visit);
        }
    }

    /// Visits the items whose boxes overlap `bounds`.
    #[inline]
    pub fn overlapping(&self, bounds: QuantisedAabb<D>, visit: impl FnMut(u32)) {
        self.search(|it| it.overlaps(&bounds), visit);
    }

    /// Visits items, near ones first by the `distance` of their boxes. `visit` returns the greatest
    /// distance that is still of interest.
    pub fn nearest(
        &self,
        distance: impl Fn(&QuantisedAabb<D>) -> i64,
        mut visit: impl FnMut(u32) -> i64,
    ) {
        let mut later = SmallVec::<[(i64, u32); 32]>::new();
        later.extend(self.bounds().map(|_| (0, self.nodes[0].children[0])));
        let mut limit = i64::MAX;
        while let Some((mut least, mut next)) = later.pop() {
            while least <= limit {
                if next & LEAF != 0 {
                    limit = visit(next & !LEAF);
                    break;
                }
                let BvhNode { boxes, children, .. } = &self.nodes[next as usize];
                let [first, second] = [0, 1].map(|side| (distance(&boxes[side]), children[side]));
                let (near, far) =
                    if first.0 <= second.0 { (first, second) } else { (second, first) };
                later.push(far);
                (least, next) = near;
            }
        }
    }
}

impl<const D: usize> Default for StaticBvh<D> {
    fn default() -> Self {
        Self::new([])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fp_math::Rng;

    #[test]
    fn searches_agree_with_a_scan() {
        let mut rng = Rng::new(1);
        let mut random_box = || {
            let min = [0; 3].map(|_| (rng.next_u64() % 1000) as i32);
            QuantisedAabb { min, max: min.map(|it| it + (rng.next_u64() % 300) as i32) }
        };
        for count in (0..80).chain([5000]) {
            let boxes: Vec<_> = (0..count).map(|_| random_box()).collect();
            let (tree, query) = (StaticBvh::new(boxes.iter().copied()), random_box());
            let mut found = Vec::new();
            tree.overlapping(query, |item| found.push(item as usize));
            found.sort_unstable();
            let mut batched = Vec::new();
            crate::search_in_batches(tree.nodes(), &query, |items| {
                batched.extend_from_slice(items)
            });
            batched.sort_unstable();
            assert!(batched.iter().map(|&it| it as usize).eq(found.iter().copied()));
            assert!(found.into_iter().eq((0..count).filter(|&it| boxes[it].overlaps(&query))));

            let (distance, mut least) = (|it: &QuantisedAabb<3>| i64::from(it.min[0]), i64::MAX);
            tree.nearest(distance, |item| {
                least = least.min(distance(&boxes[item as usize]));
                least
            });
            assert_eq!(least, boxes.iter().map(distance).min().unwrap_or(i64::MAX));
        }
    }
}
