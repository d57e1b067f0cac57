//! Lines for drawing joints.

use crate::{
    geometry::Components,
    interface::{
        debug::{DebugLine, LineKind},
        space::Space,
    },
    state::{JointKind, Store},
};

/// A line between each joint's anchors, and one from each anchor to its body's centre unless
/// the body is static.
pub(crate) fn joint_lines<const D: usize, S: Space<D>>(
    store: &Store<'_, D, S>,
    mut draw: impl FnMut(DebugLine<S::Vector>),
) {
    for (_, joint) in store.joints.iter() {
        let is_enabled = joint.bodies.iter().all(|&body| store.body(body).enabled);
        if !is_enabled || store.options(joint).kind == JointKind::Ignore {
            continue;
        }
        let mut line = |start, end| {
            let [start, end] = [start, end].map(Components::from_vector);
            let body = store.body_id(joint.bodies[1]);
            draw(DebugLine { start, end, kind: LineKind::Joint, body });
        };
        let anchors = store.joint_frames(joint).map(|frame| frame.position);
        line(anchors[0], anchors[1]);
        for side in joint.linked_sides() {
            let body = store.body(joint.bodies[side]);
            if body.is_simulated() {
                line(anchors[side], store.centre(body));
            }
        }
    }
}
