//! The passes over the joints.

use super::{Joints, batch::JointBatch, body::JointBody, layout::part, setup::JointSetup};
use crate::{
    dynamics::solver::{Batches, MAX_WIDTH, SolverBodies, Tier, Velocities},
    foundation::{Lanes, Workers},
    geometry::LaneVelocity,
};

pub(crate) struct JointBatches<const D: usize, L>(Batches<D, JointBatch<D, L>, L>);

impl<const D: usize, L> Default for JointBatches<D, L> {
    fn default() -> Self {
        Self(Batches::default())
    }
}

/// Runs a part of a pass out of line. The passes share these parts, which are large.
macro_rules! shared {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $body:block)+) => {$(
        #[inline(never)]
        pub(super) fn $name<const D: usize, L: Lanes>($($argument: $type),*) {
            L::vectorized(
                #[inline(always)]
                || $body,
            );
        }
    )+};
}

shared! {
    fn fill(batch: &mut JointBatch<D, L>, joints: &[(&JointSetup, [&JointBody<D>; 2]); MAX_WIDTH]) {
        batch.fill(joints);
    }

    fn factorise(batch: &mut JointBatch<D, L>, mobilities: [[L; D]; 2]) {
        batch.factorise(&mobilities);
    }

    fn solve(batch: &mut JointBatch<D, L>, bodies: &mut [LaneVelocity<L>; 2], is_biased: bool) {
        batch.layout.specialised::<D>(
            #[inline(always)]
            |layout| batch.block.solve(layout, &mut batch.drives, bodies, is_biased),
        );
    }
}

impl<const D: usize, L: Lanes> JointBatches<D, L> {
    pub(crate) fn prepare(
        &mut self,
        joints: &Joints<D>,
        tier: Tier,
        bodies: &mut SolverBodies<D>,
        workers: &Workers,
    ) {
        let sets = joints.graph.sets(tier).flat_map(|set| set.chunk_by(|a, b| a.tag == b.tag));
        self.0.prepare(
            sets,
            bodies,
            workers,
            || L::vectorized(JointBatch::blank),
            #[inline(always)]
            |batch, edges| {
                let mut lanes = [(&JointSetup::BLANK, [&JointBody::BLANK; 2]); MAX_WIDTH];
                for (lane, edge) in lanes.iter_mut().zip(edges) {
                    if let Some(setup) = joints.setups.get(edge.item as usize) {
                        let [a, b] = setup.bodies;
                        *lane = (setup, [&joints.bodies[a as usize], &joints.bodies[b as usize]]);
                    }
                }
                fill(batch, &lanes);
                factorise(batch, batch.undamped());
            },
        );
    }

    pub(crate) fn warm_start(&mut self, velocities: &mut Velocities<D>, workers: &Workers) {
        self.0.pass(
            velocities,
            workers,
            #[inline(always)]
            |batch, bodies| batch.warm_start(bodies),
        );
    }

    /// Takes from each joint's impulses the part that its bodies have in the first word of `moved`.
    pub(crate) fn cut_impulses(
        &mut self,
        SolverBodies { velocities, moved, .. }: &mut SolverBodies<D>,
        workers: &Workers,
    ) {
        self.0.pass_after_move(
            velocities,
            moved,
            workers,
            #[inline(always)]
            |batch, _, cuts| batch.cut_impulses(cuts[0][0].max(cuts[1][0])),
        );
    }

    /// One pass that pushes errors back softly.
    pub(crate) fn solve(&mut self, velocities: &mut Velocities<D>, workers: &Workers) {
        self.0.pass(
            velocities,
            workers,
            #[inline(always)]
            |batch, bodies| {
                batch.aim();
                if let Some(mobilities) = batch.damp(bodies) {
                    factorise(batch, mobilities);
                }
                solve(batch, bodies, true);
            },
        );
    }

    /// One more such pass, for the mechanisms that take a hard blow.
    pub(crate) fn solve_struck(&mut self, velocities: &mut Velocities<D>, workers: &Workers) {
        self.0.pass(
            velocities,
            workers,
            #[inline(always)]
            |batch, bodies| {
                if batch.layout.has(part::STRUCK) {
                    solve(batch, bodies, true);
                }
            },
        );
    }

    /// Follows the bodies' move, and takes the push back out of their velocities.
    pub(crate) fn relax(
        &mut self,
        SolverBodies { velocities, moved, .. }: &mut SolverBodies<D>,
        workers: &Workers,
    ) {
        self.0.pass_after_move(
            velocities,
            moved,
            workers,
            #[inline(always)]
            |batch, bodies, moved| {
                batch.kinematics.advance(moved);
                let layout = batch.layout;
                layout.specialised::<D>(
                    #[inline(always)]
                    |layout| _ = batch.linearise(layout, true),
                );
                factorise(batch, batch.undamped());
                solve(batch, bodies, false);
                if batch.layout.has(part::BREAKING) {
                    batch.break_overloaded();
                }
            },
        );
    }

    pub(crate) fn store(&self, joints: &mut Joints<D>) {
        L::vectorized(
            #[inline(always)]
            || {
                for (batch, items) in self.0.iter() {
                    for (index, vectors) in batch.outcome().into_iter().enumerate() {
                        L::scatter(
                            vectors,
                            #[inline(always)]
                            |lane, quad| {
                                if let Some(solved) = joints.solved.get_mut(items[lane] as usize) {
                                    solved.outcome[index] = quad;
                                }
                            },
                        );
                    }
                }
            },
        );
    }
}
