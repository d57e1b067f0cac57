//! Adding and removing joints, and keeping them in step with their bodies.

use super::{
    Joint, JointKind, JointOf, OptionsOf,
    frames::offset,
    record::{End, split},
};
use crate::{
    Error, JointId, Physics, Space,
    edit::Editor,
    error::require,
    ids::NONE,
    number::Length,
    records::{Interner, Mark},
};
use fp_arena::{Pool, State, View};

impl<const D: usize, S: Space<D>> Physics<D, S> {
    /// The index of a joint that exists.
    pub(crate) fn find_joint(&self, view: View<'_>, id: JointId) -> Result<u32, Error> {
        match view.get(self.joints).contains(id.cast()) {
            true => Ok(id.index()),
            false => Err(Error::StaleJoint(id)),
        }
    }
}

impl<const D: usize, S: Space<D>> Editor<'_, D, S> {
    pub(super) fn joint(&self, index: u32) -> &JointOf<D, S> {
        &self.arena.get(self.physics.joints).slots()[index as usize]
    }

    pub(super) fn joint_mut(&mut self, index: u32) -> &mut JointOf<D, S> {
        &mut self.arena.get_mut(self.physics.joints).into_slots()[index as usize]
    }

    pub(crate) fn add_joint(&mut self, joint: &Joint<D, S>) -> Result<JointId, Error> {
        let (physics, store, mut options) = (self.physics, self.store(), joint.options);
        joint.fault.clone().map_or(Ok(()), Err)?;
        let [a, b] = joint.bodies.map(|id| physics.find_body(store.view, id));
        let bodies = [a?, b?];
        let has_two = bodies[0] != bodies[1] || options.kind == JointKind::Target;
        require(has_two, "a joint cannot join a body to itself")?;
        let poses = bodies.map(|body| store.body(body).pose);
        let frames = joint.frames(poses)?;
        let [from, to] = [0, 1].map(|side| poses[side].apply(frames[side].position));
        options.rest = joint.rest.unwrap_or_else(|| match options.kind {
            JointKind::Distance => offset(from, to).length().to_fp(),
            _ => options.rest,
        });
        options.check(store.scale.speed_limit())?;
        let bytes = Pool::<JointOf<D, S>>::SLOT_BYTES + Interner::<OptionsOf<D, S>>::BYTES;
        self.arena.ensure_room(bytes)?;

        let record = JointOf::<D, S> {
            frames,
            impulses: State::ZERO,
            angle: Length::ZERO,
            user_data: joint.user_data,
            bodies,
            next: [NONE; 2],
            previous: [NONE; 2],
            options: physics.joint_options.acquire(self.arena, options)?,
            spare: 0,
        };
        let id = physics.joints.insert(self.arena, record)?;
        record.linked_sides().for_each(|side| self.link(id.index(), side));
        self.review_pairs(bodies);
        Ok(id.cast())
    }

    fn link(&mut self, index: u32, side: usize) {
        let (end, body) = (2 * index + side as End, self.joint(index).bodies[side]);
        let next = core::mem::replace(&mut self.body_mut(body).first_joint, end);
        self.joint_mut(index).next[side] = next;
        if next != NONE {
            let (index, side) = split(next);
            self.joint_mut(index).previous[side] = end;
        }
    }

    fn unlink(&mut self, index: u32, side: usize) {
        let joint = self.joint(index);
        let (body, previous, next) = (joint.bodies[side], joint.previous[side], joint.next[side]);
        if previous == NONE {
            self.body_mut(body).first_joint = next;
        } else {
            let (index, side) = split(previous);
            self.joint_mut(index).next[side] = next;
        }
        if next != NONE {
            let (index, side) = split(next);
            self.joint_mut(index).previous[side] = previous;
        }
    }

    /// Wakes two bodies, and has the broad phase ask again whether they may collide.
    pub(super) fn review_pairs(&mut self, bodies: [u32; 2]) {
        for body in bodies {
            if self.body(body).is_simulated() {
                self.wake(body);
                self.each_shape(body, |editor, shape| editor.mark(shape, Mark::Outgrown));
            }
        }
    }

    /// Removes a joint that exists.
    pub(crate) fn remove_joint(&mut self, index: u32) {
        let (physics, joint, id) = (self.physics, *self.joint(index), self.store().joint_id(index));
        joint.linked_sides().for_each(|side| self.unlink(index, side));
        physics.joints.remove(self.arena, id.cast());
        physics.joint_options.release(self.arena, joint.options);
        self.review_pairs(joint.bodies);
    }

    pub(crate) fn remove_joints_of(&mut self, body: u32) {
        while self.body(body).first_joint != NONE {
            self.remove_joint(split(self.body(body).first_joint).0);
        }
    }

    /// Wakes what a body is joined to.
    pub(crate) fn wake_joined(&mut self, body: u32) {
        self.each_joint(body, |editor, index, side| {
            editor.wake(editor.joint(index).bodies[1 - side]);
        });
    }

    /// Forgets the impulses of a body's joints, which are in terms of its mass.
    pub(crate) fn refresh_joints(&mut self, body: u32) {
        self.each_joint(body, |editor, index, _| editor.joint_mut(index).impulses = State::ZERO);
        self.wake_joined(body);
    }

    fn each_joint(&mut self, body: u32, mut change: impl FnMut(&mut Self, u32, usize)) {
        let mut next = self.body(body).first_joint;
        while next != NONE {
            let (index, side) = split(next);
            next = self.joint(index).next[side];
            change(self, index, side);
        }
    }
}
