//! Characters without mass that ride on moving bodies.
//!
//! Such a character is moved between steps, so to the solver it would be a post that stands still on a speeding truck.
//! For the length of a step it is lent the velocity of its ground, though it stays where it is. And it cannot push the
//! dynamic body that it last stood on.

use crate::{
    collision::{Path, Paths},
    foundation::Speed,
    geometry::Dimension,
    state::{BodyKind, Editor, Pair, Store},
};
use alloc::vec::Vec;

/// Working memory.
#[derive(Default)]
pub(crate) struct Riders {
    /// Each character and its dynamic carrier, in order.
    pub(super) carried: Vec<[u32; 2]>,
    /// The characters that have been lent a velocity.
    lent: Vec<u32>,
}

impl Riders {
    /// At the start of a step.
    pub(crate) fn lend_velocities<const D: usize, S: Dimension<D>>(
        &mut self,
        world: &mut Editor<'_, D, S>,
    ) {
        self.carried.clear();
        for place in 0..world.arena.get(world.physics.ground_anchors).len() {
            let (store, anchors) = (world.store(), world.arena.get(world.physics.ground_anchors));
            let (index, anchor) = (anchors.keys()[place], &anchors.values()[place]);
            let (body, Some(ground)) = (store.body(index), store.bodies.get(anchor.ground.cast()))
            else {
                continue;
            };
            if body.kind != BodyKind::Kinematic
                || !body.enabled
                || body.pose.position != anchor.position
            {
                continue;
            }
            if ground.kind == BodyKind::Dynamic {
                self.carried.push([index, anchor.ground.index()]);
            }
            if !anchor.is_airborne
                && ground.is_awake()
                && !ground.is_still()
                && body.is_still()
                && !body.frozen
                && ground.pose.is_near(&body.pose)
            {
                let velocity = store.velocity_at(ground, body.pose.position - store.centre(ground));
                let (velocity, spin) =
                    (velocity.0.map(|it| Speed::clamped(store.scale.speed_of(it))), body.spin);
                world.set_speeds(index, velocity, spin);
                self.lent.push(index);
            }
        }
        self.carried.sort_unstable();
    }

    /// Whether a pair is of a character and its carrier.
    #[inline(always)]
    pub(super) fn excludes<const D: usize, S: Dimension<D>>(
        &self,
        store: &Store<'_, D, S>,
        pair: &Pair,
    ) -> bool {
        !self.carried.is_empty() && {
            let [a, b] = pair.shapes.map(|it| store.shape(it).body);
            self.carried.binary_search(&[a, b]).is_ok()
                || self.carried.binary_search(&[b, a]).is_ok()
        }
    }

    /// Once nothing more will be made of the bodies' paths.
    pub(crate) fn stop<const D: usize, S: Dimension<D>>(
        &mut self,
        world: &Editor<'_, D, S>,
        paths: &mut Paths<D>,
    ) {
        for body in self.lent.drain(..).map(|index| world.body(index)) {
            paths.paths[body.slot as usize] =
                Path { first_shape: body.first_shape, ..Path::default() };
        }
    }
}
