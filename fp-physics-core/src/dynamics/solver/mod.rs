//! The sub-stepped solver: contacts and the common joints in SIMD lanes, and the rest one at a time.

#[allow(unsafe_code)]
mod batches;
mod bodies;
#[allow(unsafe_code)]
mod body_indices;
mod constraint_graph;
#[allow(unsafe_code)]
mod contacts;
mod restitution;
mod rolling_resistance;
mod row;
#[allow(unsafe_code)]
mod shared;
mod velocities;

pub(crate) use batches::Batches;
pub(crate) use bodies::SolverBodies;
pub(crate) use body_indices::MAX_WIDTH;
pub(crate) use constraint_graph::{ConstraintGraph, Edge};
pub(crate) use restitution::Bounce;
pub(crate) use rolling_resistance::RollingResistance;
pub(crate) use row::ScalarRow;
pub(crate) use velocities::Velocities;

use super::joint_solver::{Joints, PinBatches};
use crate::{
    foundation::{Kernel, Lanes, Workers},
    geometry::Dimension,
    state::{ContactOf, Editor, Scale, StepStats},
};
use alloc::{boxed::Box, vec::Vec};
use contacts::ContactBatches;
use core::any::Any;
use restitution::apply_restitution;

/// Working memory, filled anew for each step.
#[derive(Default)]
pub(crate) struct Solver<const D: usize> {
    pub bodies: SolverBodies<D>,
    pub graph: ConstraintGraph,
    pub bounces: Vec<Bounce>,
    pub rolls: Vec<RollingResistance<D>>,
    /// The batches of contacts and of joints, in whichever lanes were used last.
    batches: Option<Box<dyn Any + Send + Sync>>,
}

impl<const D: usize> Solver<D> {
    pub(crate) fn clear(&mut self, slots: usize) {
        self.graph.clear(slots);
        self.bounces.clear();
        self.rolls.clear();
    }

    /// Leaves the new velocities and the distances moved in [`bodies`](Self::bodies).
    pub(crate) fn run<S: Dimension<D>>(
        &mut self,
        world: &mut Editor<'_, D, S>,
        joints: &mut Joints<D, S>,
        workers: &Workers,
        stats: &mut StepStats,
    ) {
        let physics = world.physics;
        self.graph.close();
        let ((contacts,), rest) = world.arena.lend((physics.contacts,));
        let scale = rest.get(physics.scale);
        let sub_steps = SubSteps::<D, S> { solver: self, joints, contacts, scale, workers };
        stats.colours = physics.simd.run(sub_steps) as u32;
        apply_restitution::<D, S>(&self.bounces, contacts, &mut self.bodies.velocities, scale);
    }
}

struct SubSteps<'a, const D: usize, S: Dimension<D>> {
    solver: &'a mut Solver<D>,
    joints: &'a mut Joints<D, S>,
    contacts: &'a mut [ContactOf<D, S>],
    scale: &'a Scale,
    workers: &'a Workers,
}

impl<const D: usize, S: Dimension<D>> Kernel for SubSteps<'_, D, S> {
    /// The number of colours.
    type Output = usize;

    fn run<L: Lanes>(self) -> usize {
        let Self { solver, joints, contacts, scale, workers } = self;
        let Solver { bodies, graph, rolls, .. } = solver;
        let kept = solver.batches.take().and_then(|batches| batches.downcast().ok());
        let mut batches: Box<(ContactBatches<D, S, L>, PinBatches<D, L>)> =
            kept.unwrap_or_default();
        let (touches, pins) = &mut *batches;

        let colours = touches.prepare(graph, bodies, contacts, &scale.context, workers);
        pins.prepare(&joints.pins, bodies, workers);
        for sub_step in 0..scale.sub_steps {
            let goes_on = sub_step + 1 < scale.sub_steps && colours > 0;
            bodies.accelerate::<L>(workers);
            match sub_step {
                0 => bodies.recording_changes::<L>(goes_on, workers, |velocities, _| {
                    touches.warm_start(velocities, workers)
                }),
                _ => bodies.warm_start_contacts::<L>(workers),
            }
            rolls.iter().for_each(|roll| roll.warm_start(&mut bodies.velocities));
            pins.warm_start(&mut bodies.velocities, workers);
            joints.warm_start(&mut bodies.velocities, sub_step == 0);
            pins.solve(&mut bodies.velocities, workers);
            joints.solve(&mut bodies.velocities);
            bodies.recording_changes::<L>(goes_on, workers, |velocities, _| {
                touches.solve(velocities, &scale.context, workers)
            });
            rolls.iter_mut().for_each(|roll| roll.solve(&mut bodies.velocities));
            bodies.integrate::<L>(workers);
            pins.relax(bodies, workers);
            joints.relax(bodies, scale);
            bodies.recording_changes::<L>(goes_on, workers, |velocities, moved| {
                touches.relax(velocities, moved, workers)
            });
        }
        touches.store(contacts, workers);
        pins.store(&mut joints.pins);
        solver.batches = Some(batches);
        colours
    }
}
