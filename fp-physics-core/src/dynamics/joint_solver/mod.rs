//! The joint solver: one kernel in 32-bit lanes for every kind of joint, limit, motor and spring. It
//! runs inside the contact solver's sub-steps.

#![expect(clippy::needless_range_loop, reason = "one index serves several small arrays")]

mod batch;
mod block;
mod body;
mod bounce;
mod drives;
mod energy;
mod jacobians;
mod kinematics;
mod lane_math;
mod layout;
mod mechanisms;
mod passes;
mod projection;
mod reaction;
mod rotation;
mod setup;
mod strain;
mod tethers;

pub(crate) use energy::available_energy;
pub(crate) use passes::JointBatches;
pub(crate) use reaction::Reaction;
pub(crate) use setup::SetupInputs;
pub(super) use strain::JAMMED;

use super::{
    islands::PERIOD,
    reuse::Reused,
    solver::{ConstraintGraph, Edge, Solver},
};
use crate::{
    foundation::{Length, NONE, Unit},
    geometry::Dimension,
    state::{
        Editor, EventKind, EventRecord, JointKind, JointOf, MAX_ANGLE, StepStats, Store,
        remove_joint,
    },
};
use alloc::vec::Vec;
use batch::Outcome;
use body::{JointBody, still_end};
use lane_math::ANGLE_BITS;
use layout::part;
use mechanisms::Mechanisms;
use projection::Pin;
use setup::{JointSetup, STORED_IMPULSE_SHIFT};
use strain::{BUDGETED, MAX_LOOP_JOINTS, OVERLOADED, STRAINED};
use tethers::Tethers;

/// What the solver leaves of a joint.
#[derive(Clone, Copy, Default)]
pub(crate) struct SolvedJoint {
    outcome: Outcome<i32>,
    is_struck: bool,
    /// Those of its mechanism, as the tick began.
    loop_strain: u8,
    is_overloaded: bool,
    /// Whether both of its bodies were slow.
    is_calm: bool,
    /// Whether they were at rest.
    is_resting: bool,
    /// Whether it keeps count of its angle.
    has_angle: bool,
}

/// Working memory.
#[derive(Default)]
pub(crate) struct Joints<const D: usize> {
    /// The serial number and the index of each joint that is solved, in order.
    order: Vec<(u32, u32)>,
    /// One for each of those, and then old ones.
    setups: Vec<JointSetup>,
    solved: Vec<SolvedJoint>,
    bodies: Vec<JointBody<D>>,
    /// By slot, the index in `bodies`, or `NONE`.
    body_of_slot: Vec<u32>,
    pub graph: ConstraintGraph,
    /// By slot, whether its mechanism is hit hard, strained or settling. Empty if none is.
    pub is_struck: Vec<bool>,
    /// The slots of the jointed bodies that may bounce, each with the part of the tick that has gone by then.
    bouncing: Vec<(u32, Unit)>,
    /// The slots of the jointed bodies that have an impact, move very fast, or have a joint that is
    /// [`BUDGETED`] or stiffened, or was struck.
    pub violent: Vec<u32>,
    /// Those of the jointed bodies that are hit hard.
    hard_hit: Vec<u32>,
    /// The slots of the bodies that have a joint that is stiffened before it sleeps.
    settling: Vec<u32>,
    /// Those of the bodies whose joint is [`BUDGETED`], or was struck. Its impulses may then
    /// oppose an impact that is gone, and would throw the bodies apart.
    budgeted: Vec<u32>,
    /// Those of the bodies that have a [`STRAINED`] joint, each with its index.
    strained: Vec<(u32, u32)>,
    /// Those of the bodies that are damped as limbs, each with the length of its arm.
    pub limbs: Vec<(u32, Length)>,
    mechanisms: Mechanisms,
    pins: Vec<Pin<D>>,
    tethers: Tethers<D>,
}

impl<const D: usize> Joints<D> {
    /// Takes the joints that can move an awake body. `inputs` go with the setups, and outlast the step.
    pub(crate) fn prepare<S: Dimension<D>>(
        &mut self,
        world: &Editor<'_, D, S>,
        (Solver { impacts, bodies: solver_bodies, .. }, reused): (&mut Solver<D>, &Reused),
        inputs: &mut Vec<SetupInputs<D, S>>,
    ) {
        if world.arena.get(world.physics.joints).is_empty() && self.order.is_empty() {
            return;
        }
        let (physics, store) = (world.physics, world.store());
        let awake =
            &store.view.get(physics.awake)[..store.view.get(physics.counters).awake as usize];
        let is_jointed = |slot: &u32| store.body(awake[*slot as usize]).first_joint != NONE;
        self.hard_hit.clear();
        self.hard_hit.extend(impacts.hard_hit_slots().filter(is_jointed));
        self.bouncing.clear();
        self.bouncing.extend(impacts.bouncy_slots().filter(|it| is_jointed(&it.0)));
        self.find(&store, awake, reused);
        self.find_conditions(&store, awake.len());
        self.violent.append(&mut self.budgeted);
        self.violent.append(&mut self.settling);
        self.violent.extend(impacts.edges().flat_map(|it| it.0.movable_slots()).filter(is_jointed));
        self.graph.clear(awake.len());
        self.bodies.clear();
        self.body_of_slot.clear();
        self.body_of_slot.resize(awake.len(), NONE);
        self.setups.resize(self.order.len().max(self.setups.len()), JointSetup::BLANK);
        inputs.resize(self.setups.len(), SetupInputs::default());
        self.solved.resize(self.order.len(), SolvedJoint::default());

        for item in 0..self.order.len() {
            let joint = store.joint(self.order[item].1);
            if joint.bodies.iter().any(|&body| reused.has(store.body(body).slot)) {
                continue;
            }
            let indices = [self.body(&store, joint, 0), self.body(&store, joint, 1)];
            let (bodies, setup) = (
                [&self.bodies[indices[0] as usize], &self.bodies[indices[1] as usize]],
                &mut self.setups[item],
            );
            setup.update(&store, joint, bodies, &mut inputs[item]);
            setup.bodies = indices;
            let is_calm = bodies[0].is_calm() && bodies[1].is_calm();
            if !is_calm && is_whipping(&store, joint) {
                // Both, since which has the lower slot depends on other islands.
                self.violent.extend(bodies.iter().filter_map(|it| it.movable_slot()));
            }
            let slot = bodies[0].end.min(bodies[1].end);
            if self.is_struck.get(slot as usize) == Some(&true) {
                setup.parts |= part::STRUCK;
            }
            let is_struck = setup.parts & part::STRUCK != 0;
            let solved = &mut self.solved[item];
            (solved.is_struck, solved.is_calm) = (is_struck, is_calm);
            solved.loop_strain = if is_struck { self.mechanisms.of(slot).loop_strain } else { 0 };
            solved.is_overloaded = is_struck && self.mechanisms.of(slot).is_overloaded;
            solved.is_resting = is_struck && is_resting(&store, joint);
            solved.has_angle = matches!(setup.kind, JointKind::Revolute | JointKind::Wheel);
            let tag = (setup.kind as u32) << 8 | u32::from(setup.parts);
            let edge = Edge { item: item as u32, ends: [bodies[0].end, bodies[1].end], tag };
            self.graph.add(edge, false);
            // One that may break must feel the blow in the lanes.
            if !self.bouncing.is_empty()
                && let Some(fraction) = self.mechanisms.of(slot).bounce
                && setup.parts & part::BREAKING == 0
                && setup.kind != JointKind::Target
            {
                impacts.add(bounce::impact_of(
                    &store,
                    (joint, setup),
                    edge,
                    fraction,
                    solver_bodies,
                ));
            }
        }
        self.graph.close();
        self.graph.group_by_tag();
    }

    /// The index of each joint that is solved, by age.
    pub(crate) fn indices(&self) -> impl Iterator<Item = u32> {
        self.order.iter().map(|it| it.1)
    }

    /// The same, each with whether its spring may add to an energy budget. In a hanging chain that is stiffened under
    /// its load, it would pass on the energy that the stiffening gives.
    pub(crate) fn suppliers(&self) -> impl Iterator<Item = (u32, bool)> {
        self.indices().zip(self.solved.iter().map(|it| !it.is_overloaded))
    }

    /// The slots of their movable bodies.
    pub(crate) fn movable_slots(&self) -> impl Iterator<Item = u32> {
        self.bodies.iter().filter_map(JointBody::movable_slot)
    }

    /// Each joint's index, with what the solver has left of it.
    pub(crate) fn solved_mut(&mut self) -> impl Iterator<Item = (u32, &mut SolvedJoint)> {
        self.order.iter().map(|it| it.1).zip(&mut self.solved)
    }

    /// The reasons that each body gives for a [projection](Self::project), as bits by slot. It takes those of
    /// the reused bodies from there, and sets those of the others.
    pub(crate) fn disturbances(&mut self, bits: &mut [u8], reused: &Reused) {
        if self.order.is_empty() {
            return;
        }
        for (slots, bit) in [(&mut self.violent, 1), (&mut self.hard_hit, 2)] {
            slots.iter().for_each(|&slot| bits[slot as usize] |= bit);
            slots.extend(
                (0..bits.len() as u32)
                    .filter(|&slot| reused.has(slot) && bits[slot as usize] & bit != 0),
            );
        }
    }

    /// Lists the joints by age, an order that no other island can change, and the strained ones' bodies.
    fn find<S: Dimension<D>>(&mut self, store: &Store<'_, D, S>, awake: &[u32], reused: &Reused) {
        self.order.clear();
        self.violent.clear();
        self.settling.clear();
        self.limbs.clear();
        for body in awake.iter().map(|&index| store.body(index)).filter(|it| it.is_movable()) {
            let first = self.order.len();
            for (index, side) in store.joints_of(body) {
                let joint = store.joint(index);
                let (kind, other) = (store.options(joint).kind, store.body(joint.bodies[1 - side]));
                // Of two movable bodies, the second brings the joint.
                if (side == 1 || !other.is_movable()) && kind != JointKind::Ignore && other.enabled
                {
                    self.order.push((joint.serial, index));
                    if reused.has(body.slot) {
                        continue;
                    }
                    if joint.strain >= STRAINED || joint.strained_ticks > 0 {
                        self.strained.push((body.slot, index));
                    }
                    if joint.settling > 1 {
                        self.settling.push(body.slot);
                    } else if joint.was_struck || joint.strain >= BUDGETED {
                        self.budgeted.push(body.slot);
                    }
                }
            }
            // The newest came first. Most lists are then in order already, which sorts fastest.
            self.order[first..].reverse();
        }
        self.order.sort_unstable();
    }

    /// Finds the mechanisms that are struck or may bounce.
    fn find_conditions<S: Dimension<D>>(&mut self, store: &Store<'_, D, S>, slots: usize) {
        let Self { violent, hard_hit, settling, bouncing, strained, mechanisms, .. } = self;
        if strained.len() + hard_hit.len() + settling.len() + bouncing.len() > 0 {
            mechanisms.find(store, &self.order, slots);
        }
        for (slot, index) in strained.drain(..) {
            let (mechanism, joint) = (mechanisms.of(slot), store.joint(index));
            let is_net = mechanism.joints > MAX_LOOP_JOINTS;
            if (mechanism.has_loop && !is_net)
                || !mechanism.is_anchored
                || joint.strain >= OVERLOADED
            {
                violent.push(slot);
            }
            mechanism.is_overloaded |=
                mechanism.is_anchored && !mechanism.has_loop && joint.strain >= OVERLOADED;
            if mechanism.has_loop && joint.was_struck {
                mechanism.loop_strain = mechanism.loop_strain.max(joint.strain);
            }
        }
        mechanisms.spread(hard_hit.iter().chain(&*violent).chain(&*settling), &mut self.is_struck);
        for &(slot, fraction) in &*bouncing {
            let mechanism = mechanisms.of(slot);
            if mechanism.joints <= bounce::MAX_JOINTS {
                mechanism.bounce = Some(mechanism.bounce.map_or(fraction, |it| it.min(fraction)));
            }
        }
    }

    /// An awake body is set up once for all its joints.
    #[inline(always)]
    fn body<S: Dimension<D>>(
        &mut self,
        store: &Store<'_, D, S>,
        joint: &JointOf<D, S>,
        side: usize,
    ) -> u32 {
        let (body, new) = (store.body(joint.bodies[side]), self.bodies.len() as u32);
        let still_slot = self.body_of_slot.len() as u32;
        match self
            .body_of_slot
            .get_mut(body.slot as usize)
            .filter(|_| joint.linked_sides().contains(&side))
        {
            Some(known) if *known != NONE => return *known,
            Some(known) => {
                *known = new;
                if joint.limbs >> side & 1 != 0 {
                    let arm = joint.frames[side].position - store.mass_properties(body).centre;
                    self.limbs.push((body.slot, arm.max_abs()));
                }
                self.bodies.push(JointBody::awake(store, body));
                if !self.bodies[new as usize].is_calm() && store.is_whirling(body) {
                    self.violent.push(body.slot);
                }
            }
            None => self.bodies.push(still_end(store, joint, side, still_slot)),
        }
        new
    }

    /// Keeps the impulses for the next tick, and removes the joints that broke. That may change a
    /// body's inertia, so the bodies must have been moved.
    pub(crate) fn finish<S: Dimension<D>>(
        &self,
        world: &mut Editor<'_, D, S>,
        stats: &mut StepStats,
    ) {
        stats.joints = self.order.len() as u32;
        if self.order.is_empty() {
            return;
        }
        let is_search_due = world.arena[world.physics.tick] % PERIOD == PERIOD - 1;
        let tick_rate = world.arena[world.physics.scale].tick_rate;
        let results = || self.indices().zip(&self.solved);
        let mut joints = world.arena.get_mut(world.physics.joints).into_tracked_slots();
        for (index, solved) in results() {
            let &SolvedJoint { ref outcome, has_angle, .. } = solved;
            let joint = &mut joints[index as usize];
            for row in 0..D * D + 2 {
                joint.impulses[row] =
                    i64::from(outcome.as_flattened()[row]) << STORED_IMPULSE_SHIFT;
            }
            if is_search_due {
                joint.limbs = 0;
            }
            solved.remember(joint, tick_rate);
            if has_angle {
                let turned = Length(i64::from(outcome[3][0]) << (Length::BITS - ANGLE_BITS));
                joint.angle = (joint.angle + turned).clamp(-MAX_ANGLE, MAX_ANGLE);
            }
        }
        for (index, &SolvedJoint { outcome: [.., [_, running, broken, _]], .. }) in results() {
            if broken != 0 {
                break_joint(world, index, stats);
            } else if running != 0 {
                // A motor may run too slowly to count as motion.
                world.joint(index).bodies.into_iter().for_each(|body| world.wake_if_dynamic(body));
            }
        }
    }
}

fn is_resting<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    joint: &JointOf<D, S>,
) -> bool {
    joint.bodies.iter().map(|&it| store.body(it)).all(|it| it.rest_ticks > 0 || !it.is_movable())
}

/// Whether a joint's bodies pass each other at over 6 m/s, so that meeting a limit would be a blow.
#[inline]
fn is_whipping<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    joint: &JointOf<D, S>,
) -> bool {
    let ([a, b], most) = (joint.bodies.map(|it| store.body(it)), store.scale.context.max_push.0);
    (0..D).any(|axis| a.velocity[axis].0.abs_diff(b.velocity[axis].0) > 2 * most as u32)
}

#[cold]
fn break_joint<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    index: u32,
    stats: &mut StepStats,
) {
    let store = world.store();
    let joint = store.joint(index);
    let event = EventRecord {
        kind: EventKind::JointBroken,
        joint: store.joint_id(index),
        bodies: joint.bodies.map(|body| store.body_id(body)),
        user_data: joint.user_data,
        ..Default::default()
    };
    remove_joint(world, index);
    stats.is_arena_full |= world.physics.events.push(world.arena, event).is_err();
}
