//! A tree's node, and the searches that both kinds of tree share.

use super::{Cells, Sweep};
use crate::ids::NONE;
use fp_arena::state;
use smallvec::SmallVec;

/// Set in a child that is an item and not a node.
pub(super) const LEAF: u32 = 1 << 31;

/// A node holds its children's boxes and not its own, so leaves need no nodes, and a search reads
/// one node to test two boxes.
#[state]
pub(crate) struct Node<const D: usize> {
    pub boxes: [Cells<D>; 2],
    /// Each a node's index, an item with [`LEAF`] set, or `NONE` with an empty box.
    pub children: [u32; 2],
    /// Twice the parent's index, plus which of its children this is. In a free node, the next.
    pub parent: u32,
}

impl<const D: usize> Node<D> {
    pub(crate) const EMPTY: Self =
        Self { boxes: [Cells::EMPTY; 2], children: [NONE; 2], parent: NONE };

    #[inline(always)]
    pub(super) fn bounds(&self) -> Cells<D> {
        self.boxes[0].union(&self.boxes[1])
    }
}

/// Visits the items below `top` whose boxes overlap `cells`.
#[inline]
pub(super) fn search<const D: usize>(
    nodes: &[Node<D>],
    top: u32,
    cells: &Cells<D>,
    mut visit: impl FnMut(u32),
) {
    let mut later = SmallVec::<[u32; 64]>::new();
    let mut next = top;
    loop {
        if next & LEAF == 0 {
            let node = &nodes[next as usize];
            let [first, second] = [node.boxes[0].overlaps(cells), node.boxes[1].overlaps(cells)];
            if first & second {
                later.push(node.children[1]);
            }
            if first | second {
                next = node.children[usize::from(!first)];
                continue;
            }
        } else if next != NONE {
            visit(next & !LEAF);
        }
        let Some(popped) = later.pop() else { return };
        next = popped;
    }
}

/// Visits the items below node 0 whose boxes the sweep may meet, roughly the nearest first.
#[inline]
pub(super) fn search_along<const D: usize>(
    nodes: &[Node<D>],
    sweep: &mut Sweep<D>,
    mut visit: impl FnMut(u32, &mut Sweep<D>),
) {
    let mut later = SmallVec::<[(u32, &Cells<D>); 64]>::new();
    let mut next = 0;
    loop {
        if next & LEAF == 0 {
            let Node { boxes, children, .. } = &nodes[next as usize];
            match [sweep.meets(&boxes[0]), sweep.meets(&boxes[1])] {
                [None, None] => {}
                [Some(first), Some(second)] => {
                    let near = usize::from(second < first);
                    later.push((children[1 - near], &boxes[1 - near]));
                    next = children[near];
                    continue;
                }
                [first, _] => {
                    next = children[usize::from(first.is_none())];
                    continue;
                }
            }
        } else {
            visit(next & !LEAF, sweep);
        }
        // The sweep may have been shortened since these were put off.
        let mut waiting = core::iter::from_fn(|| later.pop());
        let Some((child, _)) = waiting.find(|(_, cells)| sweep.meets(cells).is_some()) else {
            return;
        };
        next = child;
    }
}
