//! Lines for drawing joints.

use super::JointKind;
use crate::{DebugLine, LineKind, Space, space::Components, store::Store};

impl<const D: usize, S: Space<D>> Store<'_, D, S> {
    /// A line between each joint's anchors, and one from each anchor to its body's centre unless
    /// the body is static.
    pub(crate) fn joint_lines(&self, mut draw: impl FnMut(DebugLine<S::Vector>)) {
        for (_, joint) in self.joints.iter() {
            let is_enabled = joint.bodies.iter().all(|&body| self.body(body).enabled);
            if !is_enabled || self.options(joint).kind == JointKind::Ignore {
                continue;
            }
            let mut line = |start, end| {
                let [start, end] = [start, end].map(Components::from_vector);
                let body = self.body_id(joint.bodies[1]);
                draw(DebugLine { start, end, kind: LineKind::Joint, body });
            };
            let anchors = self.joint_frames(joint).map(|frame| frame.position);
            line(anchors[0], anchors[1]);
            for side in joint.linked_sides() {
                let body = self.body(joint.bodies[side]);
                if body.is_simulated() {
                    line(anchors[side], self.centre(body));
                }
            }
        }
    }
}
