//! Solves the joints of the awake bodies inside the contact solver's sub-steps: the common ones in
//! lanes, as [`pins`], and the others one at a time in 64 bits. Both solve the same equations and
//! store the same impulses, so a joint can pass from one to the other between ticks.
//!
//! The rows are made again for each sub-step. Kept for a whole tick, a taut chain would shake
//! itself apart under a sixteenth of the load.

mod block;
mod constraint;
mod drive;
mod fixed;
mod layout;
mod limb;
mod load;
mod pins;
mod place;
mod row;
mod setup;

pub(crate) use load::Load;
pub(crate) use pins::PinBatches;

use super::solver::{SolverBodies, Velocities};
use crate::{
    foundation::NONE,
    geometry::Dimension,
    state::{
        Editor, EventKind, EventRecord, JointKind, MAX_ANGLE, Scale, StepStats, Store, remove_joint,
    },
};
use alloc::vec::Vec;
use constraint::Constraint;
use drive::Drive;
use limb::Limb;
use pins::Pins;
use row::Row;

struct Scratch<const D: usize, O> {
    limbs: Vec<Limb<D, O>>,
    constraints: Vec<Constraint<D, O>>,
    rows: Vec<Row<D>>,
    drives: Vec<Drive>,
}

impl<const D: usize, O> Default for Scratch<D, O> {
    fn default() -> Self {
        Self { limbs: Vec::new(), constraints: Vec::new(), rows: Vec::new(), drives: Vec::new() }
    }
}

/// Working memory, filled anew for each step.
pub(crate) struct Joints<const D: usize, S: Dimension<D>> {
    pub pins: Pins<D, S::Orientation>,
    scratch: Scratch<D, S::Orientation>,
    /// By slot, the body's limb, or `NONE`.
    limb_of: Vec<u32>,
}

impl<const D: usize, S: Dimension<D>> Default for Joints<D, S> {
    fn default() -> Self {
        Self { pins: Pins::default(), scratch: Scratch::default(), limb_of: Vec::new() }
    }
}

impl<const D: usize, S: Dimension<D>> Joints<D, S> {
    /// Takes the joints that can move an awake body.
    pub(crate) fn prepare(&mut self, world: &Editor<'_, D, S>) {
        let Scratch { limbs, constraints, rows, drives } = &mut self.scratch;
        limbs.clear();
        constraints.clear();
        rows.clear();
        drives.clear();
        self.pins.clear();
        let (physics, store) = (world.physics, world.store());
        if store.joints.is_empty() {
            return;
        }
        let awake =
            &store.view.get(physics.awake)[..store.view.get(physics.counters).awake as usize];
        self.limb_of.clear();
        self.limb_of.resize(awake.len(), NONE);
        self.pins.open(awake.len());
        for body in awake.iter().map(|&index| store.body(index)).filter(|it| it.is_movable()) {
            for (index, side) in store.joints_of(body) {
                let joint = store.joint(index);
                let (kind, other) = (store.options(joint).kind, store.body(joint.bodies[1 - side]));
                // Of two movable bodies, the second brings the joint.
                let is_ours = side == 1 || !other.is_movable();
                let acts = kind != JointKind::Ignore && other.enabled && !other.is_asleep();
                if is_ours && acts && !self.pins.takes(&store, index) {
                    let mut limbs = joint.bodies.map(|body| self.limb(&store, body));
                    if kind == JointKind::Target {
                        let target = Limb::fixed(joint.frames[0].position, awake.len() as u32);
                        limbs[0] = self.scratch.limbs.len() as u32;
                        self.scratch.limbs.push(target);
                    }
                    self.scratch.add(&store, index, limbs);
                }
            }
        }
        self.pins.close();
    }

    /// An awake body has one limb for all its joints.
    fn limb(&mut self, store: &Store<'_, D, S>, body: u32) -> u32 {
        let (body, limbs) = (store.body(body), &mut self.scratch.limbs);
        let (still_slot, new) = (self.limb_of.len() as u32, limbs.len() as u32);
        match self.limb_of.get_mut(body.slot as usize) {
            Some(known) if *known != NONE => return *known,
            Some(known) => *known = new,
            None => {}
        }
        limbs.push(Limb::new(store, body, body.slot.min(still_slot)));
        new
    }

    /// Makes the rows for a sub-step, and applies the impulses of the one before.
    pub(crate) fn warm_start(&mut self, velocities: &mut Velocities<D>, is_first: bool) {
        let Scratch { limbs, constraints, rows, drives } = &mut self.scratch;
        limbs.iter_mut().for_each(Limb::rotate);
        for it in constraints.iter_mut().filter(|it| !it.is_broken) {
            let rows = &mut rows[it.rows.clone()];
            it.warm_start(limbs, rows, &mut drives[it.drives.clone()], velocities, is_first);
        }
    }

    /// One pass that pushes errors back softly.
    pub(crate) fn solve(&mut self, velocities: &mut Velocities<D>) {
        let Scratch { constraints, rows, drives, .. } = &mut self.scratch;
        for it in constraints.iter().filter(|it| !it.is_broken) {
            it.solve(&mut rows[it.rows.clone()], &mut drives[it.drives.clone()], velocities, true);
        }
    }

    /// Follows the bodies' move, and takes the push back out of their velocities.
    pub(crate) fn relax(&mut self, bodies: &mut SolverBodies<D>, scale: &Scale) {
        let Scratch { limbs, constraints, rows, drives } = &mut self.scratch;
        limbs.iter_mut().for_each(|limb| limb.follow(bodies.sums(limb.start.slot), scale));
        for it in constraints.iter_mut().filter(|it| !it.is_broken) {
            let rows = &mut rows[it.rows.clone()];
            it.follow(limbs);
            it.solve(rows, &mut drives[it.drives.clone()], &mut bodies.velocities, false);
            it.is_broken = it.is_overloaded(rows);
        }
    }

    /// Keeps the impulses for the next tick, and removes the joints that broke.
    pub(crate) fn finish(&mut self, world: &mut Editor<'_, D, S>, stats: &mut StepStats) {
        let Scratch { constraints, rows, drives, .. } = &mut self.scratch;
        stats.joints = (constraints.len() + self.pins.len()) as u32;
        self.pins.finish(world);
        let joints = world.arena.get_mut(world.physics.joints).into_slots();
        for it in constraints.iter() {
            let joint = &mut joints[it.joint as usize];
            if matches!(it.kind, JointKind::Revolute | JointKind::Wheel) {
                joint.angle = it.angle.clamp(-MAX_ANGLE, MAX_ANGLE);
            }
            let mut stored = joint.impulses.iter_mut();
            let mut keep = |impulse: i64| stored.next().into_iter().for_each(|it| *it = impulse);
            rows[it.rows.clone()][..it.block.locks].iter().for_each(|row| keep(row.impulse));
            for drive in &mut drives[it.drives.clone()] {
                drive.impulses_mut().for_each(|impulse| keep(*impulse));
            }
        }
        // A motor may run too slowly to count as motion.
        for it in
            constraints.iter().filter(|it| drives[it.drives.clone()].iter().any(Drive::is_running))
        {
            world.joint(it.joint).bodies.into_iter().for_each(|body| world.wake(body));
        }
        for it in constraints.iter().filter(|it| it.is_broken) {
            let store = world.store();
            let joint = store.joint(it.joint);
            let event = EventRecord {
                kind: EventKind::JointBroken,
                joint: store.joint_id(it.joint),
                bodies: joint.bodies.map(|body| store.body_id(body)),
                user_data: joint.user_data,
                ..Default::default()
            };
            remove_joint(world, it.joint);
            stats.is_arena_full |= world.physics.events.push(world.arena, event).is_err();
        }
    }
}
