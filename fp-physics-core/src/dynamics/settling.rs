//! Brings a free mechanism that lies on the ground, such as a ragdoll, to a good rest. One that is tied
//! to a body that is not dynamic is left alone: a pendulum must swing on, and a bridge keep its sag.

use super::{
    islands::{Islands, is_at_rest},
    joint_solver::JAMMED,
};
use crate::{
    foundation::NONE,
    geometry::Dimension,
    state::{BodyKind, BodyOf, Editor, JointKind, JointOf, MotorMode, Store},
};
use alloc::vec::Vec;
use fp_math::Fp;

/// The strain from which a joint is stiffened before it sleeps: 1 mm with the default settings.
const LOADED: u8 = 3;
/// The longest that it stays so.
const STIFFENED_SECONDS: u32 = 4;
/// The strain from which a stiffened joint is given half of that time to close further: 1.3 mm.
const STILL_OPEN: u8 = 6;
/// The strain from which one pass converges so slowly that it may keep a mechanism swaying: 2 mm.
const SWAYING: u8 = 4;

/// What an island's jointed bodies say about it.
#[derive(Clone, Copy, Default)]
struct Mechanism {
    /// A joint would go to sleep open, and has not been stiffened since the last blow.
    is_loaded: bool,
    /// A joint is so far open that it may never come to rest unless it is stiffened.
    may_sway: bool,
    /// A joint has been stiffened, and is still closing.
    is_closing: bool,
    /// A joint is as far open after it was stiffened. The mechanism could keep itself rocking on one foot.
    may_rock: bool,
    /// How many bodies are at rest against something. One alone may be the stand of a swing.
    resting_bodies: u32,
    is_anchored: bool,
}

/// Working memory.
#[derive(Default)]
pub(super) struct Settling {
    /// By the root of its island.
    mechanisms: Vec<Mechanism>,
}

impl Settling {
    pub(super) fn run<const D: usize, S: Dimension<D>>(
        &mut self,
        world: &mut Editor<'_, D, S>,
        islands: &mut Islands,
    ) {
        if world.store().joints.is_empty() {
            return;
        }
        self.survey(world, islands);
        let tick_rate = world.store().scale.tick_rate;
        for slot in 0..self.mechanisms.len() {
            let (root, index) = (islands.root(slot as u32), world.arena[world.physics.awake][slot]);
            let Mechanism {
                is_loaded,
                may_sway,
                is_closing,
                may_rock,
                resting_bodies,
                is_anchored,
            } = self.mechanisms[root];
            if is_anchored {
                continue;
            }
            if is_closing {
                islands.keep_awake(root);
            }
            if is_loaded || (may_sway && resting_bodies > 0) {
                // As under a ragdoll that lies on its arm.
                let ticks = (tick_rate * STIFFENED_SECONDS) as u16;
                islands.keep_awake(root);
                world.body_mut(index).restart_rest();
                world.each_joint(index, |world, joint, _| world.joint_mut(joint).settling = ticks);
            } else if resting_bodies > u32::from(!may_rock)
                && is_limb(&world.store(), world.body(index), islands.is_touching(slot))
            {
                world.each_joint(index, |world, joint, side| {
                    world.joint_mut(joint).limbs |= 1 << side
                });
            }
        }
    }

    fn survey<const D: usize, S: Dimension<D>>(
        &mut self,
        world: &Editor<'_, D, S>,
        islands: &mut Islands,
    ) {
        let (physics, store) = (world.physics, world.store());
        let awake = &world.arena[physics.awake][..world.arena[physics.counters].awake as usize];
        self.mechanisms.clear();
        self.mechanisms.resize(awake.len(), Mechanism::default());
        let bodies = awake.iter().map(|&index| store.body(index));
        for body in bodies.filter(|it| it.kind == BodyKind::Dynamic) {
            let sleeps = islands.sleeps(body.slot);
            let is_resting =
                is_at_rest(body, store.scale) && islands.is_touching(body.slot as usize);
            let mechanism = &mut self.mechanisms[islands.root(body.slot)];
            mechanism.resting_bodies += u32::from(is_resting && body.first_joint != NONE);
            for (joint, side) in holding_joints(&store, body) {
                let other = store.body(joint.bodies[1 - side]);
                mechanism.is_anchored |= other.kind != BodyKind::Dynamic || other.slot == body.slot;
                mechanism.is_loaded |= sleeps && joint.strain >= LOADED && joint.settling == 0;
                mechanism.may_rock |= joint.strain >= SWAYING && joint.settling == 1;
                mechanism.may_sway |= joint.strain >= SWAYING && joint.settling == 0;
                mechanism.is_closing |=
                    joint.yielding > 0 && joint.settling > 1 && joint.strain >= JAMMED;
                mechanism.is_closing |= joint.strain >= STILL_OPEN
                    && u32::from(joint.settling) * 2 > store.scale.tick_rate * STIFFENED_SECONDS;
            }
        }
    }
}

/// A body's joints and its side of each, without those that only keep two bodies from colliding.
fn holding_joints<'a, const D: usize, S: Dimension<D>>(
    store: &'a Store<'_, D, S>,
    body: &BodyOf<D, S>,
) -> impl Iterator<Item = (&'a JointOf<D, S>, usize)> {
    let joints = store.joints_of(body).map(|(index, side)| (store.joint(index), side));
    joints.filter(|it| store.options(it.0).kind != JointKind::Ignore)
}

/// Whether it is on joints that nothing drives, and can only swing or rock. Without friction it would
/// do so for ever. A wheel or a pendulum that turns freely in the air is no limb.
fn is_limb<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    body: &BodyOf<D, S>,
    is_touching: bool,
) -> bool {
    let mut joints = holding_joints(store, body).map(|it| store.options(it.0)).peekable();
    body.is_movable()
        && joints.peek().is_some()
        && joints.all(|it| {
            let is_hindered = it.has_limits
                || it.has_swing_limit
                || it.max_force > Fp::ZERO
                || it.kind == JointKind::Weld;
            let is_driven =
                it.has_spring() || it.motor == MotorMode::Servo || it.motor_speed != Fp::ZERO;
            !is_driven && (is_hindered || is_touching)
        })
}
