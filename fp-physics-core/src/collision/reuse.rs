//! What collision detection keeps of a tick, for when that is simulated again.

use super::speculative::Meeting;
use crate::{
    foundation::{Memo, Runs},
    geometry::Dimension,
    state::{ContactOf, Digests, Pair},
};

/// Each key is a digest of the two shapes and their bodies, and of any contacts that they had.
#[derive(Default)]
pub(crate) struct CollisionResults<const D: usize, S: Dimension<D>> {
    /// What a sweep found.
    pub(super) meetings: Memo<Meeting<D, S>>,
    /// The contact of a pair, or the contacts of a surface pair.
    pub(super) contacts: Memo<ContactOf<D, S>>,
    /// A pair that did not touch, with its new slack.
    pub(super) apart: Memo<Pair>,
}

impl<const D: usize, S: Dimension<D>> CollisionResults<D, S> {
    pub(crate) fn bytes(&self) -> usize {
        self.meetings.bytes() + self.contacts.bytes() + self.apart.bytes()
    }

    pub(crate) fn prefetch(&self) {
        self.meetings.prefetch();
        self.contacts.prefetch();
        self.apart.prefetch();
    }

    pub(crate) fn clear(&mut self) {
        self.meetings.clear();
        self.contacts.clear();
        self.apart.clear();
    }
}

/// `None` in a step that keeps and reuses nothing.
pub(crate) type CollisionReuse<'a, const D: usize, S> =
    Option<(&'a mut Digests, Runs<'a, CollisionResults<D, S>>)>;

/// A contact among the results of its island.
#[derive(Clone, Copy)]
pub(crate) struct KeptContact<const D: usize, S: Dimension<D>> {
    pub contact: ContactOf<D, S>,
    /// Its place in the arena.
    pub index: u32,
    pub progress: Progress,
}

/// How far through the step a [`KeptContact`] is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Progress {
    /// As the solver left it. What the narrow phase makes of it may depend on more than its island.
    Solved,
    /// The same, but the island alone decides that. The narrow phase replaces this with one of the following.
    Awaited,
    /// It had slack left.
    Skipped,
    /// Its shapes were compared, and still touch.
    Renewed,
    /// They touch no more.
    Ended,
}

/// The contacts that the narrow phase after the solver is to keep, or need not look at. The default has none.
#[derive(Default)]
pub(crate) struct FinalContacts<'a, const D: usize, S: Dimension<D>> {
    /// By index, a place in `contacts`. It is left over from an earlier step unless that one has the index.
    pub places: &'a [u32],
    pub contacts: &'a mut [KeptContact<D, S>],
}

impl<const D: usize, S: Dimension<D>> FinalContacts<'_, D, S> {
    #[inline(always)]
    pub(super) fn get(&mut self, index: u32) -> Option<&mut KeptContact<D, S>> {
        let kept = self.contacts.get_mut(*self.places.get(index as usize)? as usize)?;
        (kept.index == index && kept.progress != Progress::Solved).then_some(kept)
    }
}
