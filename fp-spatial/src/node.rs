//! A node of a bounding volume hierarchy (BVH), and the search that static and dynamic ones share.

use crate::QuantisedAabb;
use fp_arena::state;
use smallvec::SmallVec;

/// Set in a child that is an item and not a node.
pub const LEAF: u32 = 1 << 31;
/// In place of a child or a parent.
pub const NO_CHILD: u32 = u32::MAX;

/// A node holds its children's boxes and not its own, so leaves need no nodes, and a search reads
/// one node to test two boxes.
#[state]
pub struct BvhNode<const D: usize> {
    /// The box around each child.
    pub boxes: [QuantisedAabb<D>; 2],
    /// Each a node's index, an item with [`LEAF`] set, or `NO_CHILD` with an empty box.
    pub children: [u32; 2],
    /// Twice the parent's index, plus which of its children this is. In a free node, the next.
    pub parent: u32,
}

impl<const D: usize> BvhNode<D> {
    /// With no children.
    pub const EMPTY: Self =
        Self { boxes: [QuantisedAabb::EMPTY; 2], children: [NO_CHILD; 2], parent: NO_CHILD };

    /// The box around both children.
    #[inline(always)]
    pub fn bounds(&self) -> QuantisedAabb<D> {
        self.boxes[0].union(&self.boxes[1])
    }
}

/// Visits the items below `top` whose boxes `accepts` takes, as it must those of their ancestors.
#[inline]
pub fn search<const D: usize>(
    nodes: &[BvhNode<D>],
    top: u32,
    accepts: impl Fn(&QuantisedAabb<D>) -> bool,
    mut visit: impl FnMut(u32),
) {
    let mut later = SmallVec::<[u32; 64]>::new();
    let mut next = top;
    loop {
        if next & LEAF == 0 {
            let node = &nodes[next as usize];
            let [first, second] = [accepts(&node.boxes[0]), accepts(&node.boxes[1])];
            if first & second {
                later.push(node.children[1]);
            }
            if first | second {
                next = node.children[usize::from(!first)];
                continue;
            }
        } else if next != NO_CHILD {
            visit(next & !LEAF);
        }
        let Some(popped) = later.pop() else { return };
        next = popped;
    }
}

/// Visits the items below node 0 whose boxes overlap `bounds`, and the first many of them at once. It goes
/// breadth first and writes every child down, moving on only past those that overlap. So it has no branch that
/// is hard to predict, and its cache misses overlap.
#[inline]
pub fn search_in_batches<const D: usize>(
    nodes: &[BvhNode<D>],
    bounds: &QuantisedAabb<D>,
    mut visit: impl FnMut(&[u32]),
) {
    const ROOM: usize = 128;
    let (mut queue, mut items) = ([0; ROOM], [0; ROOM]);
    let (mut read, mut queued, mut found) = (0, 1, 0);
    while read < queued && queued < ROOM - 2 && found < ROOM - 2 {
        let BvhNode { boxes, children, .. } = &nodes[queue[read] as usize];
        for (&child, cells) in children.iter().zip(boxes) {
            (queue[queued], items[found]) = (child, child & !LEAF);
            let overlaps = usize::from(cells.overlaps(bounds) & (child != NO_CHILD));
            let is_item = overlaps & usize::from(child & LEAF != 0);
            (queued, found) = (queued + overlaps - is_item, found + is_item);
        }
        read += 1;
    }
    visit(&items[..found]);
    for &node in &queue[read..queued] {
        search(nodes, node, |it| it.overlaps(bounds), |item| visit(&[item]));
    }
}
