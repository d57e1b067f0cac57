//! The changes that every edit of a world is made of: waking bodies and updating the broad phase.

use crate::{
    BodyKind, Physics, Space,
    ids::NONE,
    number::{Bounds, Vector},
    physics::BodyOf,
    proxy,
    records::Mark,
    store::{Store, chain},
    tree::{Cells, Layer, Tree, TreeMut},
};
use alloc::vec::Vec;
use fp_arena::{Arena, View};

/// A world, borrowed for writing. Nothing in this file can fail or grow the arena.
pub(crate) struct Editor<'a, const D: usize, S: Space<D>> {
    pub physics: &'a Physics<D, S>,
    pub arena: &'a mut Arena,
}

/// Scratch for [`Editor::wake_around`].
#[derive(Default)]
struct Sleepers(Vec<u32>);

impl<const D: usize, S: Space<D>> Physics<D, S> {
    #[inline]
    pub(crate) fn tree<'a>(&self, view: View<'a>) -> Tree<'a, D> {
        Tree { nodes: view.get(self.nodes), places: view.get(self.places) }
    }
}

impl<const D: usize, S: Space<D>> Editor<'_, D, S> {
    #[inline]
    pub(crate) fn store(&self) -> Store<'_, D, S> {
        self.physics.store(self.arena.view())
    }

    #[inline]
    pub(crate) fn body(&self, body: u32) -> &BodyOf<D, S> {
        &self.arena.get(self.physics.bodies).slots()[body as usize]
    }

    #[inline]
    pub(crate) fn body_mut(&mut self, body: u32) -> &mut BodyOf<D, S> {
        &mut self.arena.get_mut(self.physics.bodies).into_slots()[body as usize]
    }

    pub(crate) fn tree_mut(&mut self) -> TreeMut<'_, D> {
        let ((nodes, places), _) = self.arena.lend((self.physics.nodes, self.physics.places));
        TreeMut { nodes, places }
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
        let ((proxies, census), _) = self.arena.lend((self.physics.proxies, self.physics.census));
        proxies[shape as usize].raise(shape, mark, &mut census.first_marked);
    }

    /// Wakes a body's island, and starts the body's wait for sleep again.
    #[inline]
    pub(crate) fn wake(&mut self, body: u32) {
        let record = self.body_mut(body);
        record.rest_ticks = 0;
        if record.is_asleep() {
            self.wake_island(body);
        }
    }

    fn wake_island(&mut self, first: u32) {
        let it = self.physics;
        let ((bodies, awake, contacts, active, proxies, census), rest) =
            self.arena.lend((it.bodies, it.awake, it.contacts, it.active, it.proxies, it.census));
        let (bodies, mut index) = (bodies.into_slots(), first);
        while bodies[index as usize].is_asleep() {
            let body = &mut bodies[index as usize];
            (body.slot, body.rest_ticks) = (census.awake, 0);
            awake[census.awake as usize] = index;
            census.awake += 1;
            while body.first_dormant != NONE {
                active[census.active as usize] = body.first_dormant;
                census.active += 1;
                let link = &mut contacts[body.first_dormant as usize].next;
                body.first_dormant = core::mem::replace(link, NONE);
            }
            // Pairs that do not touch were dropped when it fell asleep.
            for shape in chain(rest.get(it.shapes).slots(), body.first_shape) {
                proxies[shape as usize].raise(shape, Mark::Outgrown, &mut census.first_marked);
            }
            index = core::mem::replace(&mut body.next_asleep, NONE);
        }
    }

    /// Wakes whatever may rest on a shape that is about to change, or has just.
    pub(crate) fn wake_around(&mut self, shape: u32) {
        self.wake_within(shape, None);
    }

    /// [`wake_around`](Self::wake_around) for a change to one `region` of a static shape.
    pub(crate) fn wake_within(&mut self, shape: u32, region: Option<Bounds<D>>) {
        let store = self.store();
        let (body, tree) = (store.shape(shape).body, self.physics.tree(store.view));
        if store.body(body).kind != BodyKind::Static {
            // Whatever touches it is in its island.
            return self.wake(body);
        }
        if !tree.contains(shape) {
            return;
        }
        let mut sleepers = self.arena.take_scratch::<Sleepers>();
        let (store, tree) = (self.store(), self.physics.tree(self.arena.view()));
        let cells = region.map_or(*tree.cells(shape), Cells::around);
        tree.near(Some(Layer::Moving), &cells, |other| {
            if store.owner(other).is_asleep() {
                sleepers.0.push(store.shape(other).body);
            }
        });
        sleepers.0.sort_unstable();
        sleepers.0.drain(..).for_each(|body| self.wake(body));
        self.arena.put_scratch(sleepers);
    }

    /// Gives a shape a box where it now is, unless its body is disabled.
    pub(crate) fn place(&mut self, shape: u32, mark: Mark) {
        if self.fit(shape, mark) {
            self.wake_around(shape);
        }
    }

    /// [`place`](Self::place) without waking anything. Returns whether the shape got a box.
    pub(crate) fn fit(&mut self, shape: u32, mark: Mark) -> bool {
        let store = self.store();
        let body = store.owner(shape);
        if !body.enabled {
            return false;
        }
        let layer = proxy::layer(body.kind);
        let needed = proxy::needed(store.parts(store.shape(shape)), &body.pose, store.scale);
        let cells = proxy::cells(needed, layer, Vector::ZERO, store.scale);
        let mut tree = self.tree_mut();
        match tree.as_ref().contains(shape) {
            true => tree.relocate(shape, cells),
            false => tree.insert(layer, shape, cells),
        }
        self.arena[self.physics.proxies][shape as usize].room = 0;
        self.mark(shape, mark);
        true
    }

    /// Takes a shape out of the broad phase, and voids its contacts.
    pub(crate) fn lift(&mut self, shape: u32) {
        self.wake_around(shape);
        self.mark(shape, Mark::Reset);
        let mut tree = self.tree_mut();
        if tree.as_ref().contains(shape) {
            tree.remove(shape);
        }
    }

    /// Takes a body out of the simulation. Its contacts end at the next step.
    pub(crate) fn withdraw(&mut self, body: u32) {
        self.wake(body);
        self.refresh_joints(body);
        self.each_shape(body, Self::lift);
        let slot = core::mem::replace(&mut self.body_mut(body).slot, NONE);
        if slot != NONE {
            let ((awake, census), _) = self.arena.lend((self.physics.awake, self.physics.census));
            census.awake -= 1;
            let last = awake[census.awake as usize];
            awake[slot as usize] = last;
            if last != body {
                self.body_mut(last).slot = slot;
            }
        }
    }

    /// The inverse of [`withdraw`](Self::withdraw), as far as the body's kind and state allow.
    pub(crate) fn enlist(&mut self, body: u32) {
        if self.body(body).is_simulated() {
            let ((awake, census), _) = self.arena.lend((self.physics.awake, self.physics.census));
            let slot = census.awake;
            awake[slot as usize] = body;
            census.awake += 1;
            self.body_mut(body).slot = slot;
        }
        self.each_shape(body, |editor, shape| editor.place(shape, Mark::Reset));
    }
}
