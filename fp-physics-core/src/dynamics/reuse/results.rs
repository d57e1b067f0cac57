//! What is kept of the islands of one tick.

use crate::{
    collision::{Displacement, KeptContact, Path},
    dynamics::joint_solver::SolvedJoint,
    foundation::Memo,
    geometry::{Dimension, PlacementOf},
    state::Refit,
};
use alloc::vec::Vec;

/// What the solver left of a body.
#[derive(Clone, Copy)]
pub(super) struct SolvedBody<const D: usize, S: Dimension<D>> {
    /// See [`Inputs::digests`](super::inputs::Inputs::digests).
    pub digest: u64,
    pub index: u32,
    /// The slot of one body of its island.
    pub island: u32,
    pub path: Path<D>,
    /// Those of its contacts, for the step's statistics.
    pub colours: u64,
    /// See [`Joints::disturbances`](crate::dynamics::Joints::disturbances).
    pub disturbances: u8,
    /// Whether nothing can bend its path, as it is slow and has no joint. Then the island decides its advance
    /// too, and what becomes of its contacts.
    pub is_final: bool,
    pub advance: Option<Advance<D, S>>,
}

/// What integration makes of a body with one shape.
#[derive(Clone, Copy)]
pub(crate) struct Advance<const D: usize, S: Dimension<D>> {
    pub pose: PlacementOf<D, S>,
    pub displacement: Displacement,
    pub refit: Refit<D>,
}

/// The results of the bodies whose paths are final. The default has none.
#[derive(Default)]
pub(crate) struct Advances<'a, const D: usize, S: Dimension<D>> {
    /// By slot, a place in `bodies` or `NONE`.
    pub(super) places: &'a [u32],
    pub(super) bodies: &'a mut [SolvedBody<D, S>],
}

impl<const D: usize, S: Dimension<D>> Advances<'_, D, S> {
    #[inline(always)]
    pub(crate) fn get(&self, slot: usize) -> Option<&Advance<D, S>> {
        self.bodies.get(*self.places.get(slot)? as usize)?.advance.as_ref()
    }

    /// Where a body's is kept, if it may be.
    #[inline(always)]
    pub(crate) fn entry(&mut self, slot: usize) -> Option<&mut Option<Advance<D, S>>> {
        Some(&mut self.bodies.get_mut(*self.places.get(slot)? as usize)?.advance)
    }
}

/// An island has all of its results here, or none.
#[derive(Default)]
pub(crate) struct IslandResults<const D: usize, S: Dimension<D>> {
    /// How many bodies were awake.
    pub(super) slots: usize,
    /// Whether the step had a contact hook. That may look at any contact after the solver, so none is kept beyond there.
    pub(super) is_hooked: bool,
    pub(super) bodies: Vec<SolvedBody<D, S>>,
    /// In solving order.
    pub(super) contacts: Vec<KeptContact<D, S>>,
    pub(super) joints: Memo<SolvedJoint>,
}

impl<const D: usize, S: Dimension<D>> IslandResults<D, S> {
    pub(crate) fn bytes(&self) -> usize {
        self.bodies.capacity() * size_of::<SolvedBody<D, S>>()
            + self.contacts.capacity() * size_of::<KeptContact<D, S>>()
            + self.joints.bytes()
    }

    pub(crate) fn clear(&mut self) {
        self.bodies.clear();
        self.contacts.clear();
        self.joints.clear();
    }
}
