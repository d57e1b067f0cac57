//! Pins: the joints that chains and ragdolls are made of, solved in 32-bit lanes.
//!
//! A pin is a hinge, with or without limits and a motor, or a free spherical joint. In a tick in
//! which its [numbers](seed) would not fit, it is solved in 64 bits like any other joint.

mod anchors;
mod batches;
mod drive;
mod rows;
mod seed;

pub(crate) use batches::PinBatches;

use super::constraint::Constraint;
use crate::{
    dynamics::solver::{ConstraintGraph, Edge},
    foundation::{Length, NONE, Quad, Speed, spin_axes},
    geometry::{Dimension, Orientation},
    state::{Editor, JointKind, MAX_ANGLE, MotorMode, Store, UNBREAKABLE},
};
use alloc::vec::Vec;
use seed::{Member, Seed};

/// The fractional bits of a direction, and of a sub-step's turn in radians. Both are held to 2.
const TURN_BITS: u32 = 28;
/// The fractional bits of a hinge's angle since the tick began.
const ANGLE_BITS: u32 = 25;
/// The fractional bits of the speed that makes a radian in a sub-step.
const GAIN_BITS: u32 = 14;
/// No impulse passes this.
const MAX_IMPULSE: i32 = 256 << Speed::BITS;

/// How many rows a hinge locks. Its drive is the one after them.
const fn hinge_locks(dimensions: usize) -> usize {
    dimensions + spin_axes(dimensions) - 1
}

/// A pin, and what becomes of it.
struct Pin {
    joint: u32,
    angle: Length,
    is_hinge: bool,
    has_motor: bool,
    has_limits: bool,
    /// The impulses of the five locks, the motor and the limits, and then the angle turned by.
    outcome: [Quad; 2],
    is_running: bool,
}

/// Working memory, filled anew for each step.
pub(crate) struct Pins<const D: usize, O> {
    members: Vec<Member<D, O>>,
    /// By slot, the body's member, or `NONE`.
    member_of: Vec<u32>,
    pins: Vec<Pin>,
    /// One for each pin, and then old ones.
    seeds: Vec<Seed<D>>,
    graph: ConstraintGraph,
}

impl<const D: usize, O> Default for Pins<D, O> {
    fn default() -> Self {
        Self {
            members: Vec::new(),
            member_of: Vec::new(),
            pins: Vec::new(),
            seeds: Vec::new(),
            graph: ConstraintGraph::default(),
        }
    }
}

impl<const D: usize, O: Orientation<D>> Pins<D, O> {
    pub(super) fn clear(&mut self) {
        self.pins.clear();
    }

    pub(super) fn len(&self) -> usize {
        self.pins.len()
    }

    /// Makes ready to take joints among so many awake bodies.
    pub(super) fn open(&mut self, slots: usize) {
        self.members.clear();
        self.member_of.clear();
        self.member_of.resize(slots, NONE);
        self.graph.clear(slots);
    }

    /// Takes a joint if it is a pin. One of its bodies must be movable.
    #[inline]
    pub(super) fn takes<S: Dimension<D, Orientation = O>>(
        &mut self,
        store: &Store<'_, D, S>,
        index: u32,
    ) -> bool {
        let joint = store.joint(index);
        let options = store.options(joint);
        let is_hinge = options.kind == JointKind::Revolute;
        let is_pin = match options.kind {
            JointKind::Revolute => !options.has_spring() && options.motor != MotorMode::Servo,
            _ => options.is_free_socket(),
        };
        if !is_pin || options.breaking != [UNBREAKABLE; 2] {
            return false;
        }
        let members = [self.member(store, joint.bodies[0]), self.member(store, joint.bodies[1])];
        let [a, b] = [&self.members[members[0]], &self.members[members[1]]];
        if !(a.fits && b.fits) {
            return false;
        }
        let constraint = Constraint::new(store, index, [&a.stance, &b.stance]);
        let index = self.pins.len();
        if index == self.seeds.len() {
            self.seeds.push(Seed::BLANK);
        }
        if self.seeds[index].fill::<S>(&constraint, [a, b], joint, options, store.scale).is_none() {
            return false;
        }
        let link = Edge { item: index as u32, ends: [a.end, b.end], surface: 0 };
        self.graph.add(link, !is_hinge);
        self.pins.push(Pin {
            joint: constraint.joint,
            angle: constraint.angle,
            is_hinge,
            has_motor: options.has_motor(),
            has_limits: options.has_limits,
            outcome: [[0; 4]; 2],
            is_running: false,
        });
        true
    }

    /// An awake body is one member of all its pins.
    #[inline(always)]
    fn member<S: Dimension<D, Orientation = O>>(
        &mut self,
        store: &Store<'_, D, S>,
        body: u32,
    ) -> usize {
        let (body, still_slot) = (store.body(body), self.member_of.len() as u32);
        match self.member_of.get_mut(body.slot as usize) {
            Some(known) if *known != NONE => return *known as usize,
            Some(known) => *known = self.members.len() as u32,
            None => {}
        }
        self.members.push(Member::new(store, body, body.slot.min(still_slot)));
        self.members.len() - 1
    }

    /// BodyIndices the taking.
    pub(super) fn close(&mut self) {
        self.graph.close();
    }

    /// Keeps the impulses for the next tick, in the order of the joints' rows.
    pub(super) fn finish<S: Dimension<D, Orientation = O>>(&self, world: &mut Editor<'_, D, S>) {
        let joints = world.arena.get_mut(world.physics.joints).into_slots();
        for pin in &self.pins {
            let joint = &mut joints[pin.joint as usize];
            let outcome = pin.outcome.as_flattened();
            let widened = |word: usize| i64::from(outcome[word]) << (32 - Speed::BITS);
            let mut count = if pin.is_hinge { hinge_locks(D) } else { D };
            (0..count).for_each(|row| joint.impulses[row] = widened(row));
            for (word, is_used) in [(5, pin.has_motor), (6, pin.has_limits)] {
                if is_used {
                    joint.impulses[count] = widened(word);
                    count += 1;
                }
            }
            if pin.is_hinge {
                let turned = Length(i64::from(outcome[7]) << (Length::BITS - ANGLE_BITS));
                joint.angle = (pin.angle + turned).clamp(-MAX_ANGLE, MAX_ANGLE);
            }
        }
        // A motor may run too slowly to count as motion.
        for pin in self.pins.iter().filter(|pin| pin.is_running) {
            world.joint(pin.joint).bodies.into_iter().for_each(|body| world.wake(body));
        }
    }
}
