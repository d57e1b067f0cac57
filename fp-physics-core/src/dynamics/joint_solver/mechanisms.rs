//! Finds the mechanisms: the sets of movable bodies that joints tie together.

use crate::{
    dynamics::disjoint_sets::DisjointSets,
    foundation::Unit,
    geometry::Dimension,
    state::{JointKind, Store},
};
use alloc::vec::Vec;

#[derive(Clone, Copy, Default)]
pub(super) struct Mechanism {
    /// Whether a joint ties it to something immovable.
    pub is_anchored: bool,
    /// Whether its joints close a loop, which may run through its anchors.
    pub has_loop: bool,
    pub joints: u32,
    /// Whether it is a hanging chain that its load has stretched so far that it is stiffened.
    pub is_overloaded: bool,
    /// The greatest strain of a joint that was struck, if that is high and it has a loop.
    pub loop_strain: u8,
    /// The part of the tick after which a body of it may first bounce.
    pub bounce: Option<Unit>,
    /// For the stage that found it to set. It starts as `false`.
    pub is_marked: bool,
}

/// Working memory.
#[derive(Default)]
pub(super) struct Mechanisms {
    sets: DisjointSets,
    /// By root.
    mechanisms: Vec<Mechanism>,
}

impl Mechanisms {
    /// `order` has the index of each joint second.
    pub(super) fn find<const D: usize, S: Dimension<D>>(
        &mut self,
        store: &Store<'_, D, S>,
        order: &[(u32, u32)],
        slots: usize,
    ) {
        let Self { sets, mechanisms } = self;
        sets.reset(slots as u32);
        mechanisms.clear();
        mechanisms.resize(slots, Mechanism::default());
        for joint in order.iter().map(|it| store.joint(it.1)) {
            let bodies = joint.bodies.iter().map(|&it| store.body(it));
            let mut slots = bodies.filter(|it| it.is_movable() && it.is_awake()).map(|it| it.slot);
            let (root, joined) = match (slots.next(), slots.next()) {
                // It is a spring, and holds nothing in place.
                _ if store.options(joint).kind == JointKind::Target => continue,
                (Some(a), Some(b)) => match sets.join(a, b) {
                    [root, other] if root == other => {
                        (root, Mechanism { has_loop: true, ..Mechanism::default() })
                    }
                    [root, other] => (root, mechanisms[other as usize]),
                },
                (Some(slot), None) => {
                    (sets.root(slot), Mechanism { is_anchored: true, ..Mechanism::default() })
                }
                (None, _) => continue,
            };
            let it = &mut mechanisms[root as usize];
            it.has_loop |= joined.has_loop || (it.is_anchored && joined.is_anchored);
            it.is_anchored |= joined.is_anchored;
            it.joints += joined.joints + 1;
        }
    }

    /// Sets `marks` to whether each slot shares a mechanism with one of these, or empties it if there are none.
    pub(super) fn spread<'a>(
        &mut self,
        slots: impl Iterator<Item = &'a u32>,
        marks: &mut Vec<bool>,
    ) {
        marks.clear();
        for &slot in slots {
            marks.resize(self.mechanisms.len(), false);
            marks[self.sets.root(slot) as usize] = true;
        }
        for slot in 0..marks.len() {
            marks[slot] = marks[self.sets.root(slot as u32) as usize];
        }
    }

    pub(super) fn of(&mut self, slot: u32) -> &mut Mechanism {
        &mut self.mechanisms[self.sets.root(slot) as usize]
    }
}
