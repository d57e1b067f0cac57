//! The sub-stepped solver: contacts in SIMD lanes, and the rarer rows one at a time.

mod batches;
mod bodies;
mod bounce;
mod motions;
mod roll;
mod row;
mod schedule;

pub(crate) use bodies::Bodies;
pub(crate) use bounce::Bounce;
pub(crate) use motions::Motions;
pub(crate) use roll::Roll;
pub(crate) use row::ScalarRow;
pub(crate) use schedule::Link;

use crate::{
    Space, StepStats,
    edit::Editor,
    joint::Joints,
    lanes::{Kernel, Lanes},
    physics::ContactOf,
    scale::Scale,
};
use alloc::{boxed::Box, vec::Vec};
use batches::Batches;
use core::any::Any;

/// Working memory, filled anew for each step.
#[derive(Default)]
pub(crate) struct Solver<const D: usize> {
    pub bodies: Bodies<D>,
    pub schedule: schedule::Schedule,
    pub bounces: Vec<Bounce>,
    pub rolls: Vec<Roll<D>>,
    /// The [`Batches`] of whichever lanes were used last.
    batches: Option<Box<dyn Any + Send + Sync>>,
}

impl<const D: usize> Solver<D> {
    pub(crate) fn clear(&mut self) {
        self.schedule.clear();
        self.bounces.clear();
        self.rolls.clear();
    }

    /// Leaves the new velocities and the distances moved in [`bodies`](Self::bodies).
    pub(crate) fn run<S: Space<D>>(
        &mut self,
        world: &mut Editor<'_, D, S>,
        joints: &mut Joints<D, S>,
        stats: &mut StepStats,
    ) {
        let physics = world.physics;
        stats.colours = self.schedule.colour(self.bodies.len());
        let ((contacts,), rest) = world.arena.lend((physics.contacts,));
        let scale = rest.get(physics.scale);
        physics.simd.run(SubSteps::<D, S> { solver: self, joints, contacts, scale });
        bounce::run::<D, S>(&self.bounces, contacts, &mut self.bodies.motions, scale);
    }
}

struct SubSteps<'a, const D: usize, S: Space<D>> {
    solver: &'a mut Solver<D>,
    joints: &'a mut Joints<D, S>,
    contacts: &'a mut [ContactOf<D, S>],
    scale: &'a Scale,
}

impl<const D: usize, S: Space<D>> Kernel for SubSteps<'_, D, S> {
    type Output = ();

    fn run<L: Lanes>(self) {
        let Self { solver, joints, contacts, scale } = self;
        let Solver { bodies, schedule, rolls, .. } = solver;
        let kept = solver.batches.take().and_then(|batches| batches.downcast().ok());
        let mut batches: Box<Batches<D, S, L>> = kept.unwrap_or_default();

        batches.prepare(schedule.arrange(L::WIDTH, bodies.still_slot()), contacts, &scale.context);
        for sub_step in 0..scale.sub_steps {
            bodies.accelerate::<L>();
            batches.warm_start(&mut bodies.motions);
            rolls.iter().for_each(|roll| roll.warm_start(&mut bodies.motions));
            joints.warm_start(&mut bodies.motions, sub_step == 0);
            joints.solve(&mut bodies.motions);
            batches.solve(&mut bodies.motions, &scale.context);
            rolls.iter_mut().for_each(|roll| roll.solve(&mut bodies.motions));
            bodies.integrate::<L>();
            joints.relax(bodies, scale);
            batches.relax(&mut bodies.motions, &bodies.moved);
        }
        batches.store(schedule.arranged(), contacts);
        solver.batches = Some(batches);
    }
}
