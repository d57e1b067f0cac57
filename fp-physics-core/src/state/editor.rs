//! The changes that every edit of a world is made of: waking bodies and updating the broad phase.

use super::{
    body::BodyKind,
    joint::{JointOf, joint_and_side},
    proxy::{fat_aabb, proxy_layer, swept_aabb, tight_aabb},
    regions::{BodyOf, Physics},
    shape::{Mark, Proxy, ShapeRecord},
    store::{Store, shape_list},
};
use crate::{
    foundation::{Aabb, BvhMut, Error, Layer, NONE},
    geometry::Dimension,
};
use alloc::vec::Vec;
use fp_arena::{Arena, Pool, State};
use fp_spatial::BvhNode;

/// A world, borrowed for writing. Only [`cover_shape_slots`](Self::cover_shape_slots) can fail or
/// grow the arena.
pub(crate) struct Editor<'a, const D: usize, S: Dimension<D>> {
    pub physics: &'a Physics<D, S>,
    pub arena: &'a mut Arena,
}

/// Scratch for [`Editor::wake_sleepers`].
#[derive(Default)]
struct Sleepers(Vec<u32>);

/// The record in one slot. Only it counts as changed.
#[inline(always)]
fn slot_mut<T: State>(arena: &mut Arena, pool: Pool<T>, index: u32) -> &mut T {
    arena.get_mut(pool).into_tracked_slots().into_mut(index as usize).expect("the slot exists")
}

impl<const D: usize, S: Dimension<D>> Editor<'_, D, S> {
    #[inline(always)]
    pub(crate) fn store(&self) -> Store<'_, D, S> {
        self.physics.store(self.arena.view())
    }

    /// The awake bodies, by slot.
    #[inline]
    pub(crate) fn awake(&self) -> &[u32] {
        &self.arena[self.physics.awake][..self.arena[self.physics.counters].awake as usize]
    }

    /// The contacts of the awake bodies.
    #[inline]
    pub(crate) fn active(&self) -> &[u32] {
        &self.arena[self.physics.active][..self.arena[self.physics.counters].active as usize]
    }

    #[inline]
    pub(crate) fn body(&self, body: u32) -> &BodyOf<D, S> {
        &self.arena.get(self.physics.bodies).slots()[body as usize]
    }

    #[inline]
    pub(crate) fn body_mut(&mut self, body: u32) -> &mut BodyOf<D, S> {
        slot_mut(self.arena, self.physics.bodies, body)
    }

    pub(crate) fn shape_mut(&mut self, shape: u32) -> &mut ShapeRecord {
        slot_mut(self.arena, self.physics.shapes, shape)
    }

    pub(crate) fn joint(&self, index: u32) -> &JointOf<D, S> {
        &self.arena.get(self.physics.joints).slots()[index as usize]
    }

    pub(crate) fn joint_mut(&mut self, index: u32) -> &mut JointOf<D, S> {
        slot_mut(self.arena, self.physics.joints, index)
    }

    /// Marks as a whole the regions of which this step will write a quarter or more. That is cheaper
    /// than marking each record, and as right: it only makes the next save copy more.
    pub(crate) fn mark_busy_regions(&mut self) {
        let (physics, arena) = (self.physics, &mut *self.arena);
        let counters = arena[physics.counters];
        let is_busy = |count: u32, len: usize| count as usize > len / 4;
        if is_busy(counters.awake, arena.get(physics.bodies).slots().len()) {
            arena.get_mut(physics.bodies).into_slots();
        }
        if is_busy(counters.awake, arena[physics.proxies].len()) {
            arena.get_mut(physics.proxies).into_slice();
        }
        if is_busy(counters.active, arena[physics.contacts].len()) {
            arena.get_mut(physics.contacts).into_slice();
        }
    }

    pub(crate) fn tree_mut(&mut self) -> BvhMut<'_, D> {
        let ((nodes, places), _) = self.arena.lend((self.physics.nodes, self.physics.places));
        BvhMut { nodes, places }
    }

    /// Calls `change` on each of a body's shapes, which it may remove.
    pub(crate) fn each_shape(&mut self, body: u32, mut change: impl FnMut(&mut Self, u32)) {
        let mut next = self.body(body).first_shape;
        while next != NONE {
            let shape = next;
            next = self.arena.get(self.physics.shapes).slots()[shape as usize].next;
            change(self, shape);
        }
    }

    pub(crate) fn mark(&mut self, shape: u32, mark: Mark) {
        let ((mut proxies, counters), _) =
            self.arena.lend((self.physics.proxies, self.physics.counters));
        proxies[shape as usize].raise(shape, mark, &mut counters.first_marked);
    }

    /// Wakes a body's island, and starts the body's wait for sleep again.
    #[inline]
    pub(crate) fn wake(&mut self, body: u32) {
        let record = self.body_mut(body);
        let (rest_ticks, kind) = (record.rest_ticks, record.kind);
        record.restart_rest();
        if record.is_asleep() {
            self.wake_island(body);
        }
        if kind == BodyKind::Kinematic && self.arena[self.physics.scale].has_rested(rest_ticks) {
            self.wake_riders(body);
        }
    }

    /// For a change to a contact or a joint. It cannot move a kinematic body, and waking one would
    /// disturb the other islands that rest on it.
    #[inline]
    pub(crate) fn wake_if_dynamic(&mut self, body: u32) {
        if self.body(body).kind == BodyKind::Dynamic {
            self.wake(body);
        }
    }

    /// Wakes the islands that touch a kinematic body, or are joined to it.
    fn wake_riders(&mut self, body: u32) {
        self.wake_joined(body);
        self.each_shape(body, |editor, shape| editor.wake_sleepers(shape, None, true));
    }

    fn wake_island(&mut self, first: u32) {
        let it = self.physics;
        let ((bodies, mut awake, mut contacts, mut active, mut proxies, counters), rest) =
            self.arena.lend((it.bodies, it.awake, it.contacts, it.active, it.proxies, it.counters));
        let (mut bodies, mut index) = (bodies.into_tracked_slots(), first);
        while bodies[index as usize].is_asleep() {
            let body = &mut bodies[index as usize];
            body.slot = counters.awake;
            body.restart_rest();
            awake[counters.awake as usize] = index;
            counters.awake += 1;
            while body.first_dormant != NONE {
                active[counters.active as usize] = body.first_dormant;
                counters.active += 1;
                let link = &mut contacts[body.first_dormant as usize].next;
                body.first_dormant = core::mem::replace(link, NONE);
            }
            // Pairs that do not touch were dropped when it fell asleep.
            for shape in shape_list(rest.get(it.shapes).slots(), body.first_shape) {
                proxies[shape as usize].raise(shape, Mark::Outgrown, &mut counters.first_marked);
            }
            index = core::mem::replace(&mut body.next_asleep, NONE);
        }
    }

    /// Wakes whatever may rest on a shape that is about to change, or has just.
    pub(crate) fn wake_around(&mut self, shape: u32) {
        self.wake_within(shape, None);
    }

    /// [`wake_around`](Self::wake_around) for a change to one `region` of a static shape.
    pub(crate) fn wake_within(&mut self, shape: u32, region: Option<Aabb<D>>) {
        let body = self.arena.get(self.physics.shapes).slots()[shape as usize].body;
        match self.body(body).kind {
            BodyKind::Static => self.wake_sleepers(shape, region, false),
            _ => self.wake(body),
        }
    }

    /// Wakes the dynamic bodies whose boxes reach into a shape's box, or into a `region` of it.
    fn wake_sleepers(&mut self, shape: u32, region: Option<Aabb<D>>, only_touching: bool) {
        if !self.physics.tree(self.arena.view()).contains(shape) {
            return;
        }
        let mut sleepers = self.arena.take_scratch::<Sleepers>();
        let (store, tree) = (self.store(), self.physics.tree(self.arena.view()));
        let contacts = store.view.get(self.physics.contacts);
        let touches = |body: &BodyOf<D, S>| {
            let contact = |index: u32| contacts.get(index as usize);
            let mut dormant =
                core::iter::successors(contact(body.first_dormant), |it| contact(it.next));
            dormant.any(|it| it.pair.shapes.contains(&shape))
        };
        tree.near(
            Some(Layer::Moving),
            &region.map_or(*tree.aabb(shape), Aabb::quantised),
            |other| {
                let body = store.owner(other);
                if body.is_asleep() && (!only_touching || touches(body)) {
                    sleepers.0.push(store.shape(other).body);
                }
            },
        );
        sleepers.0.drain(..).for_each(|body| self.wake_if_dynamic(body));
        self.arena.put_scratch(sleepers);
    }

    /// Gives a shape a box where it now is, unless its body is disabled.
    pub(crate) fn update_proxy(&mut self, shape: u32, mark: Mark) {
        if self.fit_proxy(shape, mark) {
            self.wake_around(shape);
        }
    }

    /// [`update_proxy`](Self::update_proxy) without waking anything. Returns whether the shape got
    /// a box.
    pub(crate) fn fit_proxy(&mut self, shape: u32, mark: Mark) -> bool {
        let store = self.store();
        let body = store.owner(shape);
        if !body.enabled {
            return false;
        }
        let layer = proxy_layer(body.kind);
        let needed = tight_aabb(store.parts(store.shape(shape)), &body.pose, store.scale);
        let (needed, shift) = swept_aabb(&store, body, needed);
        let quantised = fat_aabb(needed, layer, shift, store.scale);
        let mut tree = self.tree_mut();
        match tree.as_ref().contains(shape) {
            true => tree.relocate(shape, quantised),
            false => tree.insert(layer, shape, quantised),
        }
        self.arena.get_mut(self.physics.proxies)[shape as usize].room = 0;
        self.mark(shape, mark);
        true
    }

    /// Takes a shape out of the broad phase, and voids its contacts.
    pub(crate) fn destroy_proxy(&mut self, shape: u32) {
        self.wake_around(shape);
        self.mark(shape, Mark::Reset);
        let mut tree = self.tree_mut();
        if tree.as_ref().contains(shape) {
            tree.remove(shape);
        }
    }

    /// Takes a body out of the simulation. Its contacts end at the next step.
    pub(crate) fn remove_from_simulation(&mut self, body: u32) {
        self.wake(body);
        self.refresh_joints(body);
        self.each_shape(body, Self::destroy_proxy);
        let slot = core::mem::replace(&mut self.body_mut(body).slot, NONE);
        if slot != NONE {
            let ((mut awake, counters), _) =
                self.arena.lend((self.physics.awake, self.physics.counters));
            counters.awake -= 1;
            let last = awake[counters.awake as usize];
            awake[slot as usize] = last;
            if last != body {
                self.body_mut(last).slot = slot;
            }
        }
    }

    /// The inverse of [`remove_from_simulation`](Self::remove_from_simulation), as far as the
    /// body's kind and state allow.
    pub(crate) fn add_to_simulation(&mut self, body: u32) {
        if self.body(body).is_simulated() {
            let ((mut awake, counters), _) =
                self.arena.lend((self.physics.awake, self.physics.counters));
            let slot = counters.awake;
            awake[slot as usize] = body;
            counters.awake += 1;
            self.body_mut(body).slot = slot;
        }
        self.each_shape(body, |editor, shape| editor.update_proxy(shape, Mark::Reset));
    }

    /// Gives each slot of the shape pool a proxy and a node.
    pub(crate) fn cover_shape_slots(&mut self) -> Result<(), Error> {
        let physics = self.physics;
        for slot in self.arena[physics.proxies].len()..self.arena.get(physics.shapes).slots().len()
        {
            physics.proxies.push(self.arena, Proxy::CLEAN)?;
            physics.places.push(self.arena, NONE)?;
            physics.nodes.push(self.arena, BvhNode::EMPTY)?;
            self.tree_mut().free(slot as u32 + 1);
        }
        Ok(())
    }

    /// Wakes two bodies, and has the broad phase ask again whether they may collide.
    pub(crate) fn refilter_pairs(&mut self, bodies: [u32; 2]) {
        for body in bodies {
            if self.body(body).kind == BodyKind::Dynamic && self.body(body).enabled {
                self.wake(body);
                self.each_shape(body, |editor, shape| editor.mark(shape, Mark::Outgrown));
            }
        }
    }

    /// Wakes what a body is joined to.
    pub(crate) fn wake_joined(&mut self, body: u32) {
        self.each_joint(body, |editor, index, side| {
            editor.wake_if_dynamic(editor.joint(index).bodies[1 - side]);
        });
    }

    /// Forgets the impulses of a body's joints, which are in terms of its mass.
    pub(crate) fn refresh_joints(&mut self, body: u32) {
        self.each_joint(body, |editor, index, _| editor.joint_mut(index).impulses = State::ZERO);
        self.wake_joined(body);
    }

    pub(crate) fn each_joint(&mut self, body: u32, mut change: impl FnMut(&mut Self, u32, usize)) {
        let mut next = self.body(body).first_joint;
        while next != NONE {
            let (index, side) = joint_and_side(next);
            next = self.joint(index).next[side];
            change(self, index, side);
        }
    }
}
