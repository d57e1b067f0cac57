//! The contacts and meetings that have an immovable end. They reach the solver last, once all are known:
//! some hide others, and their number decides how firm they are.

use super::{
    intake::Intake,
    seams::Seams,
    solver::{Edge, Solver},
};
use crate::{
    collision::Meeting,
    geometry::{ContactRows, Dimension},
    state::{BodyKind, ContactOf, Store, flag},
};
use alloc::vec::Vec;

/// The most contacts with the ground that a body may have firm. The springs of more add up, while the
/// passes that damp them do not, and a load on the body would rock for ever.
const MAX_FIRM: u32 = 2;

/// Working memory.
#[derive(Default)]
pub(crate) struct Ground<const D: usize> {
    /// After the hand-over, only those that are solved in the lanes.
    pub contacts: Vec<Edge>,
    meetings: Vec<Edge>,
    /// By slot, how many of the contacts are its own.
    counts: Vec<u32>,
    /// An entry for each contact, and then for each meeting.
    pub(super) seams: Seams<D>,
    /// The slots of the bodies that have sunk deep into something immovable.
    pub sunk: Vec<u32>,
    /// Those that count as bullets in this tick: they touch a kinematic body that turns too far for
    /// the contact to follow.
    pub as_bullets: Vec<u32>,
    /// Those at a kinematic chain, mesh or height field, which has no inside to push them back out of, and those
    /// that are about to hit any kinematic shape.
    pub on_kinematic: Vec<u32>,
}

impl<const D: usize> Ground<D> {
    pub(super) fn clear<S: Dimension<D>>(&mut self, store: &Store<'_, D, S>, slots: usize) {
        self.contacts.clear();
        self.counts.clear();
        self.counts.resize(slots, 0);
        self.seams.clear(store.shapes.slots().len());
        self.sunk.clear();
        self.as_bullets.clear();
        self.on_kinematic.clear();
    }

    #[inline(always)]
    pub(super) fn add_contact<S: Dimension<D>>(
        &mut self,
        store: &Store<'_, D, S>,
        contact: &ContactOf<D, S>,
        edge: Edge,
    ) {
        self.seams.add(store, contact.pair, &edge, contact.rows.normal());
        let first = contact.pair.shapes[0];
        if store.owner(first).kind == BodyKind::Kinematic
            && store.parts(store.shape(first)).convex().is_none()
        {
            self.on_kinematic.push(edge.movable_slots()[0]);
        }
        self.counts[edge.movable_slots()[0] as usize] += 1;
        self.contacts.push(edge);
    }

    /// After all contacts.
    pub(super) fn add_meeting<S: Dimension<D>>(
        &mut self,
        store: &Store<'_, D, S>,
        meeting: &Meeting<D, S>,
        edge: Edge,
    ) {
        self.seams.add(store, meeting.pair, &edge, meeting.manifold.normal);
        if store.owners(meeting.pair.shapes).iter().any(|it| it.kind == BodyKind::Kinematic) {
            self.on_kinematic.push(edge.movable_slots()[0]);
        }
        self.meetings.push(edge);
    }

    /// Gives the solver those that no seam hides.
    #[inline(always)]
    pub(super) fn hand_over<S: Dimension<D>>(
        &mut self,
        intake: &mut Intake<'_, '_, '_, D, S>,
        (contacts, meetings): (&[ContactOf<D, S>], &[Meeting<D, S>]),
        awake: &[u32],
    ) {
        for (entry, edge) in (self.contacts.len()..).zip(self.meetings.drain(..)) {
            if !self.seams.is_hidden(entry) {
                intake.add_meeting(&meetings[edge.item as usize], edge);
            }
        }
        let mut solved = 0;
        for entry in 0..self.contacts.len() {
            let (mut edge, store) = (self.contacts[entry], &intake.store);
            let (contact, slot) = (&contacts[edge.item as usize], edge.movable_slots()[0]);
            if self.counts[slot as usize] > MAX_FIRM || is_strained(store, awake[slot as usize]) {
                edge.tag = Solver::<D>::SOFT_TAG;
            }
            if contact.flags & flag::SUNK != 0 {
                self.sunk.push(slot);
            }
            if let Some(&kinematic) = awake.get(edge.immovable_slot() as usize)
                && let kinematic = store.body(kinematic)
                && store.turning_ahead(kinematic) * 8 > store.mass_properties(kinematic).core_reach
            {
                self.as_bullets.push(slot);
            }
            if self.seams.is_hidden(entry) {
                intake.stale.push(edge.item);
            } else if intake.add_contact(contact, edge) {
                self.contacts[solved] = edge;
                solved += 1;
            }
        }
        self.contacts.truncate(solved);
    }
}

/// Whether a body's joints put a heavy load on it. On a firm contact that could hop for ever.
#[inline(always)]
fn is_strained<const D: usize, S: Dimension<D>>(store: &Store<'_, D, S>, body: u32) -> bool {
    !store.joints.is_empty()
        && store.joints_of(store.body(body)).any(|it| store.joint(it.0).strained_ticks > 0)
}
