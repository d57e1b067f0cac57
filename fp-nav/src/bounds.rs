//! Boxes in the plane, and a static tree of them.

use crate::plane::{Xz, square};
use alloc::vec::Vec;
use fp_arena::state;
use smallvec::SmallVec;

#[state(no_padding)]
pub(crate) struct Bounds {
    pub(crate) min: Xz,
    pub(crate) max: Xz,
}

impl Bounds {
    /// The box around some points, or the origin if there are none.
    pub(crate) fn of(points: impl IntoIterator<Item = Xz>) -> Self {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes.reduce(Self::union).unwrap_or(Self { min: Xz::ZERO, max: Xz::ZERO })
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: Xz::new(self.min.x.min(other.min.x), self.min.z.min(other.min.z)),
            max: Xz::new(self.max.x.max(other.max.x), self.max.z.max(other.max.z)),
        }
    }

    pub(crate) fn grown(self, margin: i32) -> Self {
        Self { min: self.min - Xz::new(margin, margin), max: self.max + Xz::new(margin, margin) }
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.z <= other.max.z
            && other.min.z <= self.max.z
    }

    pub(crate) fn gap_squared(self, point: Xz) -> i64 {
        let gap = |low: i32, high: i32, at: i32| square((low - at).max(at - high).max(0));
        gap(self.min.x, self.max.x, point.x) + gap(self.min.z, self.max.z, point.z)
    }
}

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Bounds,
    /// A leaf's item, or the second child. The first child is the next node.
    link: u32,
    is_leaf: bool,
}

/// A balanced tree over numbered boxes.
#[derive(Clone, Debug, Default)]
pub(crate) struct BoundsTree {
    nodes: Vec<Node>,
}

impl BoundsTree {
    pub(crate) fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        let mut items: Vec<_> = boxes.zip(0..).collect();
        let mut tree = Self { nodes: Vec::with_capacity(items.len() * 2) };
        if !items.is_empty() {
            tree.add(&mut items);
        }
        tree
    }

    fn add(&mut self, items: &mut [(Bounds, u32)]) {
        let (first, link) = items[0];
        let bounds = items.iter().fold(first, |all, item| all.union(item.0));
        let index = self.nodes.len();
        self.nodes.push(Node { bounds, link, is_leaf: items.len() == 1 });
        if items.len() > 1 {
            let size = bounds.max - bounds.min;
            let half = items.len() / 2;
            // The key is total, so the halves do not depend on how the selection works.
            items.select_nth_unstable_by_key(half, |&(Bounds { min, max }, item)| {
                (if size.x > size.z { min.x + max.x } else { min.z + max.z }, item)
            });
            let (low, high) = items.split_at_mut(half);
            self.add(low);
            self.nodes[index].link = self.nodes.len() as u32;
            self.add(high);
        }
    }

    /// The box around all items.
    pub(crate) fn bounds(&self) -> Bounds {
        self.nodes.first().map_or(Bounds::of([]), |root| root.bounds)
    }

    fn start(&self) -> SmallVec<[u32; 40]> {
        self.nodes.first().map(|_| 0).into_iter().collect()
    }

    /// Visits the items whose boxes touch `bounds`.
    pub(crate) fn overlapping(&self, bounds: Bounds, visit: impl FnMut(u32)) {
        self.search(|node| node.overlaps(bounds), visit);
    }

    #[inline]
    fn search(&self, accept: impl Fn(Bounds) -> bool, mut visit: impl FnMut(u32)) {
        let mut stack = self.start();
        while let Some(index) = stack.pop() {
            let node = &self.nodes[index as usize];
            match (accept(node.bounds), node.is_leaf) {
                (false, _) => {}
                (true, true) => visit(node.link),
                (true, false) => {
                    stack.push(node.link);
                    stack.push(index + 1);
                }
            }
        }
    }

    /// Visits at least the items whose boxes are within `margin` and half a unit of a segment,
    /// and none that is more than `margin` from the segment's own box.
    #[inline]
    pub(crate) fn along(&self, a: Xz, b: Xz, margin: i32, visit: impl FnMut(u32)) {
        let (around, span) = (Bounds::of([a, b]).grown(margin), b - a);
        let is_near = |bounds: Bounds| {
            bounds.overlaps(around) && {
                let Bounds { min, max } = bounds.grown(margin + 1);
                let (low_x, high_x) = if span.z > 0 { (max.x, min.x) } else { (min.x, max.x) };
                let (low_z, high_z) = if span.x > 0 { (min.z, max.z) } else { (max.z, min.z) };
                span.cross(Xz::new(low_x, low_z) - a) <= 0
                    && span.cross(Xz::new(high_x, high_z) - a) >= 0
            }
        };
        self.search(is_near, visit);
    }

    /// Visits items, near ones first. `visit` returns the squared distance still of interest.
    pub(crate) fn nearest(&self, point: Xz, mut visit: impl FnMut(u32) -> i64) {
        let gap = |index: u32| self.nodes[index as usize].bounds.gap_squared(point);
        let (mut stack, mut limit) = (self.start(), i64::MAX);
        while let Some(index) = stack.pop() {
            let node = &self.nodes[index as usize];
            if gap(index) > limit {
                continue;
            }
            if node.is_leaf {
                limit = visit(node.link);
            } else if gap(index + 1) <= gap(node.link) {
                stack.extend([node.link, index + 1]);
            } else {
                stack.extend([index + 1, node.link]);
            }
        }
    }
}
