//! What collision detection keeps of a tick, for when that is simulated again.

use super::speculative::Meeting;
use crate::{
    foundation::Memo,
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
    pub(crate) fn len(&self) -> usize {
        self.meetings.len() + self.contacts.len() + self.apart.len()
    }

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
    Option<(&'a mut Digests, &'a mut CollisionResults<D, S>)>;
