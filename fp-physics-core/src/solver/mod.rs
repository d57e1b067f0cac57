//! The sub-stepped solver: contacts in SIMD lanes, and the rarer rows one at a time.

#[allow(unsafe_code)]
mod batch;
#[allow(unsafe_code)]
mod batches;
mod bodies;
mod bounce;
mod motions;
mod roll;
mod row;
mod schedule;
#[allow(unsafe_code)]
mod shared;

pub(crate) use bodies::Bodies;
pub(crate) use bounce::Bounce;
pub(crate) use motions::Motions;
pub(crate) use roll::Roll;
pub(crate) use row::ScalarRow;
pub(crate) use schedule::Link;

use crate::{
    Space, StepStats,
    crew::Crew,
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
    pub(crate) fn clear(&mut self, slots: usize) {
        self.schedule.clear(slots);
        self.bounces.clear();
        self.rolls.clear();
    }

    /// Leaves the new velocities and the distances moved in [`bodies`](Self::bodies).
    pub(crate) fn run<S: Space<D>>(
        &mut self,
        world: &mut Editor<'_, D, S>,
        joints: &mut Joints<D, S>,
        crew: &Crew,
        stats: &mut StepStats,
    ) {
        let physics = world.physics;
        self.schedule.close();
        let ((contacts,), rest) = world.arena.lend((physics.contacts,));
        let scale = rest.get(physics.scale);
        let sub_steps = SubSteps::<D, S> { solver: self, joints, contacts, scale, crew };
        stats.colours = crew.enter(|| physics.simd.run(sub_steps)) as u32;
        bounce::run::<D, S>(&self.bounces, contacts, &mut self.bodies.motions, scale);
    }
}

struct SubSteps<'a, const D: usize, S: Space<D>> {
    solver: &'a mut Solver<D>,
    joints: &'a mut Joints<D, S>,
    contacts: &'a mut [ContactOf<D, S>],
    scale: &'a Scale,
    crew: &'a Crew,
}

impl<const D: usize, S: Space<D>> Kernel for SubSteps<'_, D, S> {
    /// The number of colours.
    type Output = usize;

    fn run<L: Lanes>(self) -> usize {
        let Self { solver, joints, contacts, scale, crew } = self;
        let Solver { bodies, schedule, rolls, .. } = solver;
        let kept = solver.batches.take().and_then(|batches| batches.downcast().ok());
        let mut batches: Box<Batches<D, S, L>> = kept.unwrap_or_default();

        let colours = batches.prepare(schedule, bodies, contacts, &scale.context, crew);
        for sub_step in 0..scale.sub_steps {
            let goes_on = sub_step + 1 < scale.sub_steps && colours > 0;
            bodies.accelerate::<L>();
            match sub_step {
                0 => bodies.noting::<L>(goes_on, |motions, _| batches.warm_start(motions, crew)),
                _ => bodies.carry::<L>(),
            }
            rolls.iter().for_each(|roll| roll.warm_start(&mut bodies.motions));
            joints.warm_start(&mut bodies.motions, sub_step == 0);
            joints.solve(&mut bodies.motions);
            bodies.noting::<L>(goes_on, |motions, _| batches.solve(motions, &scale.context, crew));
            rolls.iter_mut().for_each(|roll| roll.solve(&mut bodies.motions));
            bodies.integrate::<L>();
            joints.relax(bodies, scale);
            bodies.noting::<L>(goes_on, |motions, moved| batches.relax(motions, moved, crew));
        }
        batches.store(contacts, crew);
        solver.batches = Some(batches);
        colours
    }
}
