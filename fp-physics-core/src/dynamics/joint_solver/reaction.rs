//! What a joint bears, from its stored impulses.

use super::{
    batch::JointBatch,
    body::still_end,
    setup::{JointSetup, JointUnits, SetupInputs},
};
use crate::{
    dynamics::solver::MAX_WIDTH,
    foundation::{Lanes, Portable, SoftFloat},
    geometry::Dimension,
    state::Store,
};

/// On the second body, in the game's units and the world's axes.
pub(crate) struct Reaction<const D: usize> {
    pub force: [SoftFloat; D],
    pub torque: [SoftFloat; D],
    /// The motor's part, along or about its axis.
    pub motor: SoftFloat,
}

impl<const D: usize> Reaction<D> {
    /// It makes the joint's rows as a step would, in the portable lanes.
    pub(crate) fn of<S: Dimension<D>>(store: &Store<'_, D, S>, index: u32) -> Self {
        let (joint, mut setup) = (store.joint(index), JointSetup::BLANK);
        let bodies = [0, 1].map(|side| still_end(store, joint, side, 0));
        setup.update(store, joint, bodies.each_ref(), &mut SetupInputs::default());
        let mut batch = JointBatch::<D, Portable>::blank();
        super::passes::fill(&mut batch, &[(&setup, bodies.each_ref()); MAX_WIDTH]);

        let (layout, units) = (&batch.layout, JointUnits::new(store, joint));
        let load = |impulse: Portable, is_linear: bool| {
            let mut raw = 0;
            Portable::scatter([impulse; 4], |_, quad| raw = quad[0]);
            SoftFloat::from_int(raw.into()) * units.load_per_impulse(!is_linear, store.scale)
        };
        let resultant = |is_linear: bool| {
            batch
                .block
                .resultant(layout, &batch.block.impulses(), is_linear)
                .map(|it| load(it, is_linear))
        };
        let motor = batch.drives.motor_impulse(layout);
        Self {
            force: resultant(true),
            torque: resultant(false),
            motor: motor
                .map_or(SoftFloat::ZERO, |(it, row)| load(it, layout.rows[row].0.is_linear())),
        }
    }
}
