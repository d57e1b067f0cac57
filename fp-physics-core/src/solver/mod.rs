//! The sub-stepped solver: contacts and the common joints in SIMD lanes, and the rest one at a time.

#[allow(unsafe_code)]
mod batches;
mod bodies;
mod bounce;
#[allow(unsafe_code)]
mod contacts;
#[allow(unsafe_code)]
mod ends;
mod motions;
mod roll;
mod row;
mod schedule;
#[allow(unsafe_code)]
mod shared;

pub(crate) use batches::Batches;
pub(crate) use bodies::Bodies;
pub(crate) use bounce::Bounce;
pub(crate) use ends::MAX_WIDTH;
pub(crate) use motions::Motions;
pub(crate) use roll::Roll;
pub(crate) use row::ScalarRow;
pub(crate) use schedule::{Link, Schedule};

use crate::{
    Space, StepStats,
    crew::Crew,
    edit::Editor,
    joint::{Joints, PinBatches},
    lanes::{Kernel, Lanes},
    physics::ContactOf,
    scale::Scale,
};
use alloc::{boxed::Box, vec::Vec};
use contacts::ContactBatches;
use core::any::Any;

/// Working memory, filled anew for each step.
#[derive(Default)]
pub(crate) struct Solver<const D: usize> {
    pub bodies: Bodies<D>,
    pub schedule: Schedule,
    pub bounces: Vec<Bounce>,
    pub rolls: Vec<Roll<D>>,
    /// The batches of contacts and of joints, in whichever lanes were used last.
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
        stats.colours = physics.simd.run(sub_steps) as u32;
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
        let mut batches: Box<(ContactBatches<D, S, L>, PinBatches<D, L>)> =
            kept.unwrap_or_default();
        let (touches, pins) = &mut *batches;

        let colours = touches.prepare(schedule, bodies, contacts, &scale.context, crew);
        pins.prepare(&joints.pins, bodies, crew);
        for sub_step in 0..scale.sub_steps {
            let goes_on = sub_step + 1 < scale.sub_steps && colours > 0;
            bodies.accelerate::<L>(crew);
            match sub_step {
                0 => bodies
                    .noting::<L>(goes_on, crew, |motions, _| touches.warm_start(motions, crew)),
                _ => bodies.carry::<L>(crew),
            }
            rolls.iter().for_each(|roll| roll.warm_start(&mut bodies.motions));
            pins.warm_start(&mut bodies.motions, crew);
            joints.warm_start(&mut bodies.motions, sub_step == 0);
            pins.solve(&mut bodies.motions, crew);
            joints.solve(&mut bodies.motions);
            bodies.noting::<L>(goes_on, crew, |motions, _| {
                touches.solve(motions, &scale.context, crew)
            });
            rolls.iter_mut().for_each(|roll| roll.solve(&mut bodies.motions));
            bodies.integrate::<L>(crew);
            pins.relax(bodies, crew);
            joints.relax(bodies, scale);
            bodies.noting::<L>(goes_on, crew, |motions, moved| touches.relax(motions, moved, crew));
        }
        touches.store(contacts, crew);
        pins.store(&mut joints.pins);
        solver.batches = Some(batches);
        colours
    }
}
