//! Hands the solver its bodies, contacts and impacts.

use super::{
    intake::{ElasticContacts, Intake},
    seams::Seams,
    solver::{Edge, Solver},
};
use crate::{
    collision::{Hook, Meeting, PendingEvents},
    foundation::NONE,
    geometry::{ContactRows, Dimension},
    state::{BodyKind, Editor, Pair, flag, speed_bound},
};
use alloc::vec::Vec;

/// The most contacts with the ground that a body may have firm. The springs of more add up, while the
/// passes that damp them do not, and a load on the body would rock for ever.
const MAX_FIRM: u32 = 2;

/// Working memory.
#[derive(Default)]
pub(crate) struct Preparation<const D: usize> {
    /// By shape, its body's slot; all bits are set unless the body is awake. It spares each contact
    /// two dependent loads a side.
    slots: Vec<u32>,
    filled: Vec<u32>,
    /// The contacts that have an immovable end, and then the meetings. They wait for the seams.
    pub grounded: Vec<Edge>,
    /// By slot, how many of those contacts are its own.
    ground_counts: Vec<u32>,
    is_fast_jointed: Vec<bool>,
    seams: Seams<D>,
    elastic: ElasticContacts,
    /// The contacts that are not solved as such, so that their gaps go out of date.
    stale: Vec<u32>,
    /// The slots of the bodies that have sunk deep into something immovable.
    pub sunk: Vec<u32>,
    /// Those that count as bullets in this tick: they touch a kinematic body that turns too far for
    /// the contact to follow.
    pub as_bullets: Vec<u32>,
    /// Those at a kinematic chain, mesh or height field, which has no inside to push them back out of.
    pub on_kinematic: Vec<u32>,
}

pub(crate) fn prepare_solver<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    Preparation {
        slots,
        filled,
        grounded,
        ground_counts,
        is_fast_jointed,
        seams,
        elastic,
        stale,
        sunk,
        as_bullets,
        on_kinematic,
    }: &mut Preparation<D>,
    meetings: &[Meeting<D, S>],
    solver: &mut Solver<D>,
    (pending, hook): (&mut PendingEvents, &mut Hook<'_, D>),
) {
    let (physics, store) = (world.physics, world.store());
    let counters = store.view.get(physics.counters);
    let awake = &store.view.get(physics.awake)[..counters.awake as usize];
    solver.clear(awake.len());
    solver.bodies.load(&store, awake, store.view.get(physics.forces));
    grounded.clear();
    ground_counts.clear();
    ground_counts.resize(awake.len(), 0);
    is_fast_jointed.clear();
    sunk.clear();
    as_bullets.clear();
    on_kinematic.clear();
    seams.clear(store.shapes.slots().len());

    slots.resize(store.shapes.slots().len(), u32::MAX);
    let hard_blow = store.scale.hard_blow();
    for &index in awake {
        let body = store.body(index);
        let slot = body.slot | if body.is_movable() { 0 } else { Edge::IMMOVABLE };
        if body.first_joint != NONE && speed_bound(&body.velocity, &body.spin) > hard_blow {
            is_fast_jointed.resize(awake.len(), false);
            is_fast_jointed[body.slot as usize] = true;
        }
        for shape in store.shapes_of(body) {
            slots[shape as usize] = slot;
            filled.push(shape);
        }
    }
    let (contacts, still) = (store.view.get(physics.contacts), counters.awake | Edge::IMMOVABLE);
    let edge_of = |item: u32, &Pair { shapes: [a, b], .. }: &Pair| Edge {
        item,
        ends: [slots[a as usize].min(still), slots[b as usize].min(still)],
        tag: 0,
    };
    let mut intake = Intake { store, solver, pending, hook, stale, elastic, is_fast_jointed };

    for &index in &store.view.get(physics.active)[..counters.active as usize] {
        let contact = &contacts[index as usize];
        let edge = edge_of(index, &contact.pair);
        if !edge.has_immovable_end() {
            intake.add_contact(contact, edge);
        } else if edge.has_movable_end() && contact.flags & flag::PASSING == 0 {
            seams.add(&store, contact.pair, &edge, contact.rows.normal());
            ground_counts[edge.movable_slots()[0] as usize] += 1;
            grounded.push(edge);
        }
    }
    let first_meeting = grounded.len();
    for (meeting, index) in meetings.iter().zip(0..) {
        let edge = edge_of(index, &meeting.pair);
        if edge.has_immovable_end() {
            seams.add(&store, meeting.pair, &edge, meeting.manifold.normal);
            grounded.push(edge);
        } else {
            intake.add_meeting(meeting, edge);
        }
    }
    for (entry, edge) in grounded.iter().enumerate() {
        let item = edge.item as usize;
        let pair = if entry < first_meeting { &contacts[item].pair } else { &meetings[item].pair };
        if store.owner(pair.shapes[0]).kind == BodyKind::Kinematic
            && store.parts(store.shape(pair.shapes[0])).convex().is_none()
        {
            on_kinematic.push(edge.movable_slots()[0]);
        }
    }
    for (entry, edge) in (first_meeting..).zip(grounded.drain(first_meeting..)) {
        if !seams.is_hidden(entry) {
            intake.add_meeting(&meetings[edge.item as usize], edge);
        }
    }
    let mut solved = 0;
    for entry in 0..grounded.len() {
        let mut edge = grounded[entry];
        if ground_counts[edge.movable_slots()[0] as usize] > MAX_FIRM {
            edge.tag = Solver::<D>::SOFT_TAG;
        }
        let contact = &contacts[edge.item as usize];
        if contact.flags & flag::SUNK != 0 {
            sunk.push(edge.movable_slots()[0]);
        }
        if let Some(&kinematic) = awake.get(edge.immovable_slot() as usize)
            && let kinematic = store.body(kinematic)
            && store.turning_ahead(kinematic) * 8 > store.mass_properties(kinematic).core_reach
        {
            as_bullets.push(edge.movable_slots()[0]);
        }
        if seams.is_hidden(entry) {
            intake.stale.push(edge.item);
        } else if intake.add_contact(contact, edge) {
            grounded[solved] = edge;
            solved += 1;
        }
    }
    grounded.truncate(solved);
    intake.add_elastic(contacts, grounded);
    filled.drain(..).for_each(|shape| slots[shape as usize] = u32::MAX);
    for index in stale.drain(..) {
        let contact = &mut world.arena.get_mut(physics.contacts)[index as usize];
        contact.pair.slack = 0;
        contact.rows.release();
    }
    physics.forces.clear(world.arena);
}
