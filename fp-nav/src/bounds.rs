//! Boxes in the plane, and a static tree of them.

use crate::plane::{Xz, square};
use alloc::vec::Vec;
use fp_arena::state;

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
    /// The nodes that it heads, itself included. They lie together.
    size: u32,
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
        self.nodes.push(Node { bounds, link, size: items.len() as u32 * 2 - 1 });
        if items.len() > 1 {
            let size = bounds.max - bounds.min;
            let half = items.len() / 2;
            // The key is total, so the halves do not depend on how the selection works.
            items.select_nth_unstable_by_key(half, |&(Bounds { min, max }, item)| {
                let middle = if size.x > size.z { min.x + max.x } else { min.z + max.z };
                i64::from(middle) << 32 | i64::from(item)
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

    /// Visits the items whose boxes touch `bounds`.
    pub(crate) fn overlapping(&self, bounds: Bounds, visit: impl FnMut(u32)) {
        self.search(|node| node.overlaps(bounds), visit);
    }

    #[inline]
    fn search(&self, accept: impl Fn(Bounds) -> bool, mut visit: impl FnMut(u32)) {
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            if !accept(node.bounds) {
                index += node.size as usize;
                continue;
            }
            if node.size == 1 {
                visit(node.link);
            }
            index += 1;
        }
    }

    /// Visits at least the items whose boxes are within `margin` and half a unit of a segment,
    /// and none that is more than `margin` from the segment's own box.
    #[inline]
    pub(crate) fn along(&self, a: Xz, b: Xz, margin: i32, visit: impl FnMut(u32)) {
        let (around, span) = (Bounds::of([a, b]).grown(margin), b - a);
        // Along an axis, the segment's box is the segment.
        if span.x == 0 || span.z == 0 {
            return self.overlapping(around, visit);
        }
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
        let gap = |index: u32| (self.nodes[index as usize].bounds.gap_squared(point), index);
        // One entry for each level of a balanced tree.
        let (mut stack, mut limit) = ([(0, 0); 32], i64::MAX);
        let mut depth = usize::from(!self.nodes.is_empty());
        while depth > 0 {
            depth -= 1;
            let (mut least, mut index) = stack[depth];
            while least <= limit {
                let node = &self.nodes[index as usize];
                if node.size == 1 {
                    limit = visit(node.link);
                    break;
                }
                let (first, second) = (gap(index + 1), gap(node.link));
                ((least, index), stack[depth]) =
                    if first.0 <= second.0 { (first, second) } else { (second, first) };
                depth += 1;
            }
        }
    }
}
