//! Hands the solver its bodies, contacts and impacts.

use super::{
    ground::Ground,
    intake::{ElasticContacts, Intake},
    reuse::Reused,
    riders::Riders,
    solver::{Edge, Solver},
};
use crate::{
    collision::{ContactOverrides, Hook, Meeting, PendingEvents},
    foundation::NONE,
    geometry::{ContactRows, Dimension},
    state::{Editor, Pair, Store, flag, speed_bound},
};
use alloc::vec::Vec;

/// Working memory.
#[derive(Default)]
pub(crate) struct Preparation<const D: usize> {
    slots: ShapeSlots,
    pub ground: Ground<D>,
    pub riders: Riders,
    elastic: ElasticContacts,
    rammed: Vec<(Edge, ContactOverrides)>,
    /// The contacts that are not solved as such, so that their gaps go out of date.
    stale: Vec<u32>,
}

/// The way from a shape to its solver body. It spares each contact two dependent loads a side.
#[derive(Default)]
struct ShapeSlots {
    /// By shape, an end of an [`Edge`]. All bits are set unless its body is awake and to be solved.
    ends: Vec<u32>,
    filled: Vec<u32>,
    /// The end of any other shape.
    still: u32,
    /// By slot, whether it is a jointed body that is fast enough for a hard blow. Empty if none is.
    is_fast_jointed: Vec<bool>,
}

impl ShapeSlots {
    fn fill<const D: usize, S: Dimension<D>>(
        &mut self,
        store: &Store<'_, D, S>,
        awake: &[u32],
        reused: &Reused,
    ) {
        self.filled.drain(..).for_each(|shape| self.ends[shape as usize] = u32::MAX);
        self.ends.resize(store.shapes.slots().len(), u32::MAX);
        self.is_fast_jointed.clear();
        self.still = awake.len() as u32 | Edge::IMMOVABLE;
        let hard_blow = store.scale.hard_blow();
        for body in awake.iter().map(|&index| store.body(index)).filter(|it| !reused.has(it.slot)) {
            if body.first_joint != NONE && speed_bound(&body.velocity, &body.spin) > hard_blow {
                self.is_fast_jointed.resize(awake.len(), false);
                self.is_fast_jointed[body.slot as usize] = true;
            }
            let end = body.slot | if body.is_movable() { 0 } else { Edge::IMMOVABLE };
            for shape in store.shapes_of(body) {
                self.ends[shape as usize] = end;
                self.filled.push(shape);
            }
        }
    }

    #[inline(always)]
    fn edge(&self, item: u32, pair: &Pair) -> Edge {
        let [a, b] = pair.shapes;
        let ends = [self.ends[a as usize].min(self.still), self.ends[b as usize].min(self.still)];
        Edge { item, ends, tag: 0 }
    }
}

/// If some bodies are reused, `unsolved` has the active contacts of the others.
pub(crate) fn prepare_solver<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    Preparation { slots, ground, riders, elastic, rammed, stale }: &mut Preparation<D>,
    (meetings, reused, unsolved): (&[Meeting<D, S>], &Reused, Option<&[u32]>),
    solver: &mut Solver<D>,
    (pending, hook): (&mut PendingEvents, &mut Hook<'_, D>),
) {
    let (physics, store) = (world.physics, world.store());
    let (counters, contacts) = (store.view.get(physics.counters), store.view.get(physics.contacts));
    let awake = &store.view.get(physics.awake)[..counters.awake as usize];
    solver.clear(awake.len());
    solver.bodies.load(&store, (awake, reused), store.view.get(physics.forces));
    slots.fill(&store, awake, reused);
    ground.clear(&store, awake.len());

    let is_fast_jointed = &slots.is_fast_jointed;
    let mut intake =
        Intake { store, solver, pending, hook, stale, elastic, rammed, is_fast_jointed };
    for &index in unsolved.unwrap_or(world.active()) {
        let contact = &contacts[index as usize];
        let edge = slots.edge(index, &contact.pair);
        if !edge.has_immovable_end() {
            intake.add_contact(contact, edge);
        } else if riders.excludes(&store, &contact.pair) {
            intake.stale.push(index);
        } else if edge.has_movable_end() && contact.flags & flag::PASSING == 0 {
            ground.add_contact(&store, contact, edge);
        }
    }
    for (meeting, index) in meetings.iter().zip(0..) {
        match slots.edge(index, &meeting.pair) {
            edge if !edge.has_movable_end() || riders.excludes(&store, &meeting.pair) => {}
            edge if edge.has_immovable_end() => ground.add_meeting(&store, meeting, edge),
            edge => intake.add_meeting(meeting, edge),
        }
    }
    ground.hand_over(&mut intake, (contacts, meetings), awake);
    intake.add_rammed(contacts, &ground.seams);
    intake.add_elastic(contacts, &mut ground.contacts);

    for index in stale.drain(..) {
        let contact = &mut world.arena.get_mut(physics.contacts)[index as usize];
        contact.pair.slack = 0;
        contact.rows.release();
    }
    physics.forces.clear(world.arena);
}
