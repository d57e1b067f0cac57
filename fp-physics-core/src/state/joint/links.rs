//! Linking a joint into its bodies' lists, and taking it out again.

use super::record::{JointEdge, joint_and_side};
use crate::{
    foundation::NONE,
    geometry::Dimension,
    state::{editor::Editor, mass_update::update_inertia},
};

pub(crate) fn link_joint<const D: usize, S: Dimension<D>>(
    editor: &mut Editor<'_, D, S>,
    index: u32,
    side: usize,
) {
    let (end, body) = (2 * index + side as JointEdge, editor.joint(index).bodies[side]);
    let next = core::mem::replace(&mut editor.body_mut(body).first_joint, end);
    editor.joint_mut(index).next[side] = next;
    if next != NONE {
        let (index, side) = joint_and_side(next);
        editor.joint_mut(index).previous[side] = end;
    }
}

fn unlink_joint<const D: usize, S: Dimension<D>>(
    editor: &mut Editor<'_, D, S>,
    index: u32,
    side: usize,
) {
    let joint = editor.joint(index);
    let (body, previous, next) = (joint.bodies[side], joint.previous[side], joint.next[side]);
    if previous == NONE {
        editor.body_mut(body).first_joint = next;
    } else {
        let (index, side) = joint_and_side(previous);
        editor.joint_mut(index).next[side] = next;
    }
    if next != NONE {
        let (index, side) = joint_and_side(next);
        editor.joint_mut(index).previous[side] = previous;
    }
}

/// Removes a joint that exists.
pub(crate) fn remove_joint<const D: usize, S: Dimension<D>>(
    editor: &mut Editor<'_, D, S>,
    index: u32,
) {
    let (physics, joint, id) =
        (editor.physics, *editor.joint(index), editor.store().joint_id(index));
    joint.linked_sides().for_each(|side| unlink_joint(editor, index, side));
    physics.joints.remove(editor.arena, id.cast());
    physics.joint_options.release(editor.arena, joint.options);
    editor.refilter_pairs(joint.bodies);
    joint.bodies.into_iter().for_each(|body| update_inertia(editor, body));
}

pub(crate) fn remove_joints_of<const D: usize, S: Dimension<D>>(
    editor: &mut Editor<'_, D, S>,
    body: u32,
) {
    while editor.body(body).first_joint != NONE {
        remove_joint(editor, joint_and_side(editor.body(body).first_joint).0);
    }
}
