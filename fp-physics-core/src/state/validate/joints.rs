//! Checking joints that come from a peer or a file.

use crate::{
    foundation::{Error, NONE, require},
    geometry::Dimension,
    state::{
        joint::{JointKind, MAX_ANGLE, MAX_IMPULSE, are_frames_valid, joint_and_side},
        regions::Physics,
        scale::Scale,
    },
};
use fp_arena::View;

impl<const D: usize, S: Dimension<D>> Physics<D, S> {
    /// Whether the joints, and each body's chain of them, are safe to step. It reads only durable
    /// regions, and the settings must have passed their check.
    pub(crate) fn check_joints(&self, view: View<'_>) -> Result<(), Error> {
        let (joints, bodies) = (view.get(self.joints), view.get(self.bodies));
        let uses = joints.iter().map(|(_, joint)| joint.options);
        require(self.joint_options.is_valid(view, uses), "the joints' options are miscounted")?;
        let speed_limit = Scale::new(view.get(self.settings)).speed_limit();

        let mut ends = 0;
        for (_, joint) in joints.iter() {
            let options = self.joint_options.get(view, joint.options);
            options.check(speed_limit)?;
            let has_bodies = joint.bodies.iter().all(|&body| bodies.id_at(body).is_some())
                && (joint.bodies[0] == joint.bodies[1]) == (options.kind == JointKind::Target);
            require(has_bodies, "a joint's bodies are wrong")?;
            let is_valid = are_frames_valid::<D, S>(options.kind, &joint.frames)
                && joint.angle.is_within(MAX_ANGLE)
                && joint.impulses.iter().all(|it| (-MAX_IMPULSE..=MAX_IMPULSE).contains(&it));
            require(is_valid, "a joint is damaged")?;
            ends += joint.linked_sides().len();
        }

        // Each end names its body and the end before it, so none can be met twice.
        let broken = "a body's chain of joints is broken";
        for (id, body) in bodies.iter() {
            let (mut previous, mut end) = (NONE, body.first_joint);
            while end != NONE {
                let (index, side) = joint_and_side(end);
                let joint = joints.id_at(index).and_then(|id| joints.get(id)).filter(|joint| {
                    joint.linked_sides().contains(&side)
                        && (joint.bodies[side], joint.previous[side]) == (id.index(), previous)
                });
                (previous, end) = (end, joint.ok_or_else(|| Error::invalid(broken))?.next[side]);
                ends -= 1;
            }
        }
        require(ends == 0, broken)
    }
}
