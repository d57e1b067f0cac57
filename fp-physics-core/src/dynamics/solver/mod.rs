//! The sub-stepped solver: contacts and joints in SIMD lanes.

#[allow(unsafe_code)]
mod batches;
mod bodies;
#[allow(unsafe_code)]
mod body_indices;
mod checkpoint;
mod constraint_graph;
#[allow(unsafe_code)]
mod contacts;
mod energy_limiter;
mod impacts;
mod rolling_resistance;
mod row;
#[allow(unsafe_code)]
mod shared;
mod velocities;

pub(crate) use batches::Batches;
pub(crate) use bodies::SolverBodies;
pub(crate) use body_indices::MAX_WIDTH;
pub(crate) use constraint_graph::{ConstraintGraph, Edge, Tier};
pub(crate) use impacts::{Impact, ImpactMaterial, Impacts};
pub(crate) use rolling_resistance::RollingResistance;
pub(crate) use row::{AngularJacobian, ScalarRow};
pub(crate) use velocities::Velocities;

use super::joint_solver::{JointBatches, Joints, available_energy};
use crate::{
    foundation::{Kernel, Lanes, Portable, Quad, Workers},
    geometry::{ContactRows, Dimension},
    state::{ContactOf, Editor, Scale, Store},
};
use alloc::{boxed::Box, vec::Vec};
use checkpoint::Checkpoint;
use contacts::{ContactBatches, PLAIN_SURFACE, SOFT_SURFACE};
use core::any::Any;
use energy_limiter::EnergyLimiter;
use fp_arena::TrackedSlice;

/// The further passes that carry a hard blow through a mechanism's joints within a sub-step.
const STRUCK_PASSES: usize = 6;

/// Working memory, filled anew for each step.
#[derive(Default)]
pub(crate) struct Solver<const D: usize> {
    pub bodies: SolverBodies<D>,
    pub graph: ConstraintGraph,
    pub impacts: Impacts<D>,
    pub rolls: Vec<RollingResistance<D>>,
    /// The slots of the bodies that are deep in another. Pushes add up along a chain of those.
    pub buried: Vec<u32>,
    /// What [`ContactRows::prepare`] takes for a contact, by its edge's tag.
    surfaces: Vec<Quad>,
    /// The batches of the overflow, and those of the colours in whichever lanes were used last.
    batches: Option<Box<dyn Any + Send + Sync>>,
    limiter: EnergyLimiter,
    checkpoint: Checkpoint<D>,
    seen: Vec<bool>,
}

impl<const D: usize> Solver<D> {
    /// The tag of an edge that is soft even on the ground.
    pub(crate) const SOFT_TAG: u32 = 1;

    pub(crate) fn clear(&mut self, slots: usize) {
        self.graph.clear(slots);
        self.impacts.clear();
        self.limiter.clear();
        self.checkpoint.runaways.clear();
        self.rolls.clear();
        self.buried.clear();
        self.surfaces.clear();
        self.surfaces.extend([PLAIN_SURFACE, SOFT_SURFACE]);
    }

    /// Returns the tag for the contact's edge.
    pub(crate) fn add_surface(&mut self, surface: Quad) -> u32 {
        self.surfaces.push(surface);
        self.surfaces.len() as u32 - 1
    }

    /// Leaves the new velocities and the distances moved in [`bodies`](Self::bodies).
    pub(crate) fn run<S: Dimension<D>>(
        &mut self,
        world: &mut Editor<'_, D, S>,
        joints: &mut Joints<D>,
        workers: &Workers,
    ) {
        let physics = world.physics;
        self.graph.close();
        assert!(
            workers.is_single_threaded()
                || [&self.graph, &joints.graph].iter().all(|it| it.is_race_free(&mut self.seen)),
            "the physics regions of the arena were overwritten"
        );
        if !joints.violent.is_empty() || !self.buried.is_empty() {
            self.set_energy_budgets(&world.store(), &world.arena[physics.awake], joints);
        }
        let ((contacts,), rest) = world.arena.lend((physics.contacts,));
        let scale = rest.get(physics.scale);
        self.bodies.damp_limbs(&joints.limbs, scale);
        self.impacts.drop_impact_warm_starts::<S>(&self.graph, contacts, scale);
        if joints.movable_slots().next().is_some() {
            self.checkpoint.save(&self.bodies, &self.impacts, &self.rolls);
        }

        if !self.run_sub_steps(world, joints, workers) {
            self.checkpoint.restore(&mut self.bodies, &mut self.impacts, &mut self.rolls);
            self.set_energy_budgets(&world.store(), &world.arena[physics.awake], joints);
            self.run_sub_steps(world, joints, workers);
        }
        let scale = &world.arena[physics.scale];
        self.impacts.finish(&mut self.bodies.velocities, scale);
        self.limiter.limit(&mut self.bodies.velocities);
    }

    /// Returns `false`, and keeps no impulse, if this is the tick's first run and a mechanism has run away.
    fn run_sub_steps<S: Dimension<D>>(
        &mut self,
        world: &mut Editor<'_, D, S>,
        joints: &mut Joints<D>,
        workers: &Workers,
    ) -> bool {
        let physics = world.physics;
        let ((contacts,), rest) = world.arena.lend((physics.contacts,));
        let scale = rest.get(physics.scale);
        physics.simd.run(SubSteps::<D, S> { solver: self, joints, contacts, scale, workers })
    }

    fn set_energy_budgets<S: Dimension<D>>(
        &mut self,
        store: &Store<'_, D, S>,
        awake: &[u32],
        joints: &Joints<D>,
    ) {
        let is_conveyor = |edge: &Edge| self.surfaces[edge.tag as usize][..3] != [0; 3];
        let contacts = self.graph.edges().map(|edge| (*edge, is_conveyor(edge)));
        let mut edges = (contacts.chain(self.impacts.edges()))
            .chain(joints.graph.edges().map(|edge| (*edge, false)));
        let mass_of = |slot: u32| store.mass_properties(store.body(awake[slot as usize])).mass;
        let watched = [&joints.violent[..], &self.buried, &self.checkpoint.runaways];
        self.limiter.start(watched, &mut edges, &mass_of, &self.bodies);
        for (joint, counts_spring) in joints.suppliers().map(|it| (store.joint(it.0), it.1)) {
            let mut bodies = joint.bodies.iter().map(|&body| store.body(body));
            if let Some(body) = bodies.find(|it| it.is_movable() && it.is_awake()) {
                self.limiter.supply(body.slot, || available_energy(store, joint, counts_spring));
            }
        }
    }
}

/// The contacts and the joints of one [`Tier`].
type Constraints<const D: usize, S, L> = (ContactBatches<D, S, L>, JointBatches<D, L>);

struct SubSteps<'a, const D: usize, S: Dimension<D>> {
    solver: &'a mut Solver<D>,
    joints: &'a mut Joints<D>,
    contacts: TrackedSlice<'a, ContactOf<D, S>>,
    scale: &'a Scale,
    workers: &'a Workers,
}

impl<const D: usize, S: Dimension<D>> Kernel for SubSteps<'_, D, S> {
    type Output = bool;

    fn run<L: Lanes>(self) -> bool {
        let Self { solver, joints, mut contacts, scale, workers } = self;
        let Solver { bodies, graph, impacts, rolls, surfaces, limiter, checkpoint, .. } = solver;
        let kept = solver.batches.take().and_then(|batches| batches.downcast().ok());
        let mut batches: Box<(Constraints<D, S, Portable>, Constraints<D, S, L>)> =
            kept.unwrap_or_default();
        let ((spilled_contacts, spilled_joints), (coloured_contacts, coloured_joints)) =
            &mut *batches;
        let context = &scale.context;
        let tiers_of =
            |graph: &ConstraintGraph| [graph.has(Tier::Overflow), graph.has(Tier::Colours)];
        let (contact_tiers, joint_tiers) = (tiers_of(graph), tiers_of(&joints.graph));
        // The two tiers have lanes of different types. Most worlds have no overflow, and many no joints.
        macro_rules! each_tier {
            ($tiers:ident, $spilled:ident, $coloured:ident, |$it:ident, $tier:pat_param| $pass:expr) => {{
                if $tiers[0] {
                    let ($it, $tier) = (&mut *$spilled, Tier::Overflow);
                    $pass;
                }
                if $tiers[1] {
                    let ($it, $tier) = (&mut *$coloured, Tier::Colours);
                    $pass;
                }
            }};
        }
        macro_rules! contacts {
            ($($pass:tt)+) => { each_tier!(contact_tiers, spilled_contacts, coloured_contacts, $($pass)+) };
        }
        macro_rules! joints {
            ($($pass:tt)+) => { each_tier!(joint_tiers, spilled_joints, coloured_joints, $($pass)+) };
        }

        contacts!(|it, tier| it.prepare(
            (graph, tier),
            surfaces,
            bodies,
            &contacts,
            context,
            workers
        ));
        joints!(|it, tier| it.prepare(joints, tier, bodies, workers));
        // With no batch prepared, nothing else has sized the bodies' arrays.
        bodies.add_sinks(0);
        for sub_step in 0..scale.sub_steps {
            let goes_on = sub_step + 1 < scale.sub_steps && contact_tiers != [false; 2];
            bodies.accelerate::<L>(workers);
            match sub_step {
                0 => bodies.recording_changes::<L>(goes_on, workers, |velocities, _| {
                    contacts!(|it, _| it.warm_start(velocities, workers));
                }),
                _ => bodies.warm_start_contacts::<L>(workers),
            }
            rolls.iter().for_each(|roll| roll.warm_start(&mut bodies.velocities));
            limiter.before_warm_start(&bodies.velocities);
            joints!(|it, _| it.warm_start(&mut bodies.velocities, workers));
            if limiter.is_active() && limiter.cut_warm_start(bodies) {
                joints!(|it, _| it.cut_impulses(bodies, workers));
            }

            impacts.solve(&mut bodies.velocities);
            joints!(|it, _| it.solve(&mut bodies.velocities, workers));
            for _ in 0..if joints.is_struck.is_empty() { 0 } else { STRUCK_PASSES } {
                impacts.solve_struck(&mut bodies.velocities, &joints.is_struck);
                joints!(|it, _| it.solve_struck(&mut bodies.velocities, workers));
            }
            bodies.recording_changes::<L>(goes_on, workers, |velocities, _| {
                contacts!(|it, _| it.solve(velocities, context, workers));
            });

            if limiter.is_active() {
                limiter.limit_move(&mut bodies.velocities);
            }
            bodies.integrate::<L>(workers);
            impacts.follow(&bodies.moved);
            limiter.follow(bodies);

            // It opposes the move just made. The spin after a warm start can be far from that, and drive it.
            rolls.iter_mut().for_each(|roll| roll.solve(&mut bodies.velocities));
            joints!(|it, _| it.relax(bodies, workers));
            bodies.recording_changes::<L>(goes_on, workers, |velocities, moved| {
                contacts!(|it, _| it.relax(velocities, moved, workers));
            });
            if limiter.is_active() {
                limiter.limit(&mut bodies.velocities);
            }
        }
        let is_done = !checkpoint.runaways.is_empty()
            || !checkpoint.find_runaways(
                joints.movable_slots(),
                &bodies.velocities,
                limiter,
                scale,
            );
        if is_done {
            contacts!(|it, _| it.store(contacts.reborrow(), workers));
            joints!(|it, _| it.store(joints));
            for roll in rolls {
                let contact = &mut contacts[roll.contact as usize];
                roll.make_up(
                    contact.rows.load() * i64::from(scale.sub_steps),
                    &mut bodies.velocities,
                );
                contact.rolling = roll.stored();
            }
        }
        solver.batches = Some(batches);
        is_done
    }
}
