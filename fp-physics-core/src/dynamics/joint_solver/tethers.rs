//! Keeps a mechanism that hangs from something together under a load that its joints cannot bear.
//!
//! Once a light link is torn far from its neighbours it tumbles, and can pull on nothing. So, from the anchor
//! outward, each body is drawn back to within a gap of the one before it and stops moving away. The gap is
//! wider than any stretch that the solver holds by itself.

use super::{Joints, projection::Allowed};
use crate::{
    collision::{Path, Paths},
    foundation::{Length, Speed, Unit, Vector},
    geometry::{Dimension, Orientation},
    state::{BodyRecord, Editor, JointOf, Store, clamped_offset, raw_vector, raw_velocity},
};
use alloc::vec::Vec;

/// The gap is what so many times the fastest push covers in a sub-step: 20 cm with the default settings.
const GAP_PUSHES: i32 = 16;

/// Working memory.
#[derive(Default)]
pub(super) struct Tethers<const D: usize> {
    /// By slot.
    is_reached: Vec<bool>,
    /// The bodies that have been reached, each with the gap and the raw velocity of its anchor.
    reached: Vec<(u32, (Length, Vector<D>))>,
}

impl<const D: usize> Joints<D> {
    /// Bends the paths of the bodies that are torn away. They join the ones to guard.
    pub(crate) fn tether<S: Dimension<D>>(
        &mut self,
        world: &Editor<'_, D, S>,
        paths: &mut Paths<D>,
    ) {
        let Self { order, solved, mechanisms, tethers, .. } = self;
        let most = GAP_PUSHES * world.arena[world.physics.scale].context.max_push.0;
        let mut torn = order.iter().zip(&*solved).filter(|it| it.1.gap() > most).peekable();
        if torn.peek().is_none() {
            return;
        }
        let (store, slots) = (&world.store(), paths.paths.len());
        let movable_slot = |joint: &JointOf<D, S>| {
            joint.bodies.iter().map(|&it| store.body(it)).find(|it| is_pulled(it)).map(|it| it.slot)
        };
        mechanisms.find(store, order, slots);
        tethers.reset(slots);
        for slot in torn.filter_map(|it| movable_slot(store.joint(it.0.1))) {
            mechanisms.of(slot).is_marked = true;
        }

        let gap = Length(store.scale.length_per_speed.scale(most.into()));
        for joint in order.iter().map(|it| store.joint(it.1)) {
            let anchor = (0..2).find(|&side| !store.body(joint.bodies[side]).is_movable());
            if let Some((side, slot)) = anchor.zip(movable_slot(joint))
                && mechanisms.of(slot).is_marked
            {
                let velocity = raw_velocity(store.body(joint.bodies[side]));
                tethers.pull(store, (joint, 1 - side), (gap, velocity), paths);
            }
        }
        let mut next = 0;
        while let Some(&(body, tether)) = tethers.reached.get(next) {
            for (joint, side) in store.joints_of(store.body(body)) {
                tethers.pull(store, (store.joint(joint), 1 - side), tether, paths);
            }
            next += 1;
        }
        paths.guarded.sort_unstable();
        paths.guarded.dedup();
    }
}

impl<const D: usize> Tethers<D> {
    fn reset(&mut self, slots: usize) {
        self.is_reached.clear();
        self.is_reached.resize(slots, false);
        self.reached.clear();
    }

    /// Draws the body on one side of a joint to within the `gap` of the other, unless it has been reached already.
    fn pull<S: Dimension<D>>(
        &mut self,
        store: &Store<'_, D, S>,
        (joint, side): (&JointOf<D, S>, usize),
        (gap, anchor_velocity): (Length, Vector<D>),
        Paths { paths, guarded, .. }: &mut Paths<D>,
    ) {
        let bodies = joint.bodies.map(|it| store.body(it));
        let (body, slot) = (bodies[side], bodies[side].slot as usize);
        if !is_pulled(body) || self.is_reached[slot] {
            return;
        }
        let ends = bodies.map(|body| {
            let at_end =
                |it: &Path<D>| it.at::<S>(&body.pose, store.mass_properties(body), Unit::ONE);
            paths.get(body.slot as usize).map_or(body.pose, at_end)
        });
        let frame = ends[0].rotation.compose(joint.frames[0].rotation);
        let Some(allowed) = Allowed::of(store.options(joint), frame) else { return };
        self.is_reached[slot] = true;
        self.reached.push((joint.bodies[side], (gap, anchor_velocity)));

        let [first, second] = [0, 1].map(|it| ends[it].apply(joint.frames[it].position));
        let error = allowed.error(clamped_offset(first, second));
        let (outward, excess) = (if side == 1 { error } else { -error }, error.length() - gap);
        let locks = store.body_settings(body).locks;
        let free = |it: Vector<D>| {
            Vector::from_fn(|axis| if locks.holds_axis(axis) { Length::ZERO } else { it[axis] })
        };
        if let Some(outward) = free(outward).direction().filter(|_| excess > Length::ZERO) {
            let path = &mut paths[slot];
            let velocity = raw_vector(path.speeds.velocity);
            let leaving = (velocity - anchor_velocity).along(outward).max(Length::ZERO);
            path.speeds.velocity = (velocity - outward * leaving).0.map(|it| Speed::clamped(it.0));
            // No further than the fastest body goes in a tick, as after a teleport.
            let most = store.scale.speed_limit() / store.scale.tick_rate.into();
            path.bend(path.shift - outward * excess.min(most), path.turn);
            guarded.push(body.slot);
        }
    }
}

fn is_pulled<const D: usize, O: Orientation<D>>(body: &BodyRecord<D, O>) -> bool {
    body.is_movable() && body.is_awake()
}
