//! What a joint bears, from its stored impulses.

use super::{Scratch, constraint::resultants, limb::Limb};
use crate::{
    foundation::SoftFloat,
    geometry::Dimension,
    state::{JointKind, Store},
};

/// On the second body, in the game's units and the world's axes.
pub(crate) struct Load<const D: usize> {
    pub force: [SoftFloat; D],
    pub torque: [SoftFloat; D],
    /// The motor's part, along or about its axis.
    pub motor: SoftFloat,
}

impl<const D: usize> Load<D> {
    pub(crate) fn of<S: Dimension<D>>(store: &Store<'_, D, S>, index: u32) -> Self {
        let joint = store.joint(index);
        let mut scratch = Scratch::default();
        scratch.limbs.extend(joint.bodies.map(|body| Limb::new(store, store.body(body), 0)));
        if store.options(joint).kind == JointKind::Target {
            scratch.limbs[0] = Limb::fixed(joint.frames[0].position, 0);
        }
        scratch.add(store, index, [0, 1]);
        let Scratch { limbs, constraints, rows, drives } = &mut scratch;
        let constraint = &mut constraints[0];
        constraint.place(limbs, rows, drives);

        let load = |impulse: i64, is_angular: bool| {
            SoftFloat::from_int(impulse) * constraint.load_per_impulse(is_angular)
        };
        let [linear, angular] = resultants(rows);
        let mut driven = drives.iter().zip(&rows[constraint.block.locks..]);
        let motor =
            driven.find_map(|(drive, row)| Some(load(drive.motor?.impulse, row.is_angular)));
        Self {
            force: linear.0.map(|it| load(it.0, false)),
            torque: angular.0.map(|it| load(it.0, true)),
            motor: motor.unwrap_or(SoftFloat::ZERO),
        }
    }
}
