//! Reuses the motion of an island from an earlier run of the tick.
//!
//! What the solver makes of an island follows from its bodies, forces, contacts, meetings and joints alone.
//! The island's key is the sum of their digests, and each result is filed under that key and its own name.
//! An island's results are filed all at once, so if one is found, all are.

use super::{
    disjoint_sets::DisjointSets,
    joint_solver::{Joints, SolvedJoint},
    riders::Riders,
    solver::ConstraintGraph,
};
use crate::{
    collision::{Meeting, Path, Paths, PendingEvents},
    foundation::{Memo, NONE, Quad},
    geometry::{ContactRows, Dimension, Orientation},
    state::{BodyRecord, Digests, Editor, Store, Travel, digest, flag, mix, packed},
};
use alloc::vec::Vec;

/// What the solver left of a body.
#[derive(Clone, Copy)]
struct SolvedBody<const D: usize> {
    path: Path<D>,
    /// Those of its contacts, for the step's statistics.
    colours: u64,
    /// See [`Joints::disturbances`].
    disturbances: u8,
}

/// What it left of a contact.
#[derive(Clone, Copy)]
struct SolvedContact {
    /// The [changed quads](ContactRows::CHANGED_QUADS).
    quads: [Quad; 3],
    slack: Travel,
    rolling: [i8; 3],
}

/// What the solver keeps of a tick.
#[derive(Default)]
pub(crate) struct IslandResults<const D: usize> {
    bodies: Memo<SolvedBody<D>>,
    contacts: Memo<SolvedContact>,
    joints: Memo<SolvedJoint>,
}

impl<const D: usize> IslandResults<D> {
    pub(crate) fn len(&self) -> usize {
        self.bodies.len() + self.contacts.len() + self.joints.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bodies.bytes() + self.contacts.bytes() + self.joints.bytes()
    }

    pub(crate) fn prefetch(&self) {
        self.bodies.prefetch();
        self.contacts.prefetch();
        self.joints.prefetch();
    }

    pub(crate) fn clear(&mut self) {
        self.bodies.clear();
        self.contacts.clear();
        self.joints.clear();
    }
}

/// By slot, whether a body's motion is reused, so that the solver leaves it out. It may be empty.
#[derive(Default)]
pub(crate) struct Reused(Vec<bool>);

impl Reused {
    #[inline(always)]
    pub(crate) fn has(&self, slot: u32) -> bool {
        self.0.get(slot as usize) == Some(&true)
    }
}

/// Working memory: the islands of the movable bodies, by slot.
#[derive(Default)]
pub(crate) struct IslandKeys {
    pub reused: Reused,
    /// How many bodies were to be moved, and how many of them are reused.
    pub counts: [u32; 2],
    sets: DisjointSets,
    /// First each body's part of its island's key, and then the key.
    keys: Vec<u64>,
    /// By root, whether the island must be solved each time: it calls the hook, reports a blow or cannot move.
    is_volatile: Vec<bool>,
    /// For each active contact, a slot of its island or `NONE`, and its own digest.
    contacts: Vec<(u32, u64)>,
    /// By slot, the disturbances of the joints' bodies.
    disturbances: Vec<u8>,
    colours: u64,
}

impl IslandKeys {
    /// For a step that reuses nothing.
    pub(crate) fn clear<const D: usize, S: Dimension<D>>(&mut self, world: &Editor<'_, D, S>) {
        self.reused.0.clear();
        self.counts = [world.awake().len() as u32, 0];
    }

    /// Finds the islands that have results, and gives their bodies those paths.
    pub(crate) fn look_up<const D: usize, S: Dimension<D>>(
        &mut self,
        world: &Editor<'_, D, S>,
        (meetings, riders): (&[Meeting<D, S>], &Riders),
        (digests, results): (&mut Digests, &IslandResults<D>),
        Paths { paths, .. }: &mut Paths<D>,
    ) {
        let (store, awake) = (world.store(), world.awake());
        self.add_bodies(world, digests);
        self.add_contacts(world, meetings, digests);
        for &[character, carrier] in &riders.carried {
            if let Some(slot) = movable_slot(store.body(carrier)) {
                self.keys[slot as usize] = mix(self.keys[slot as usize], character.into());
            }
        }
        self.sum_up();

        paths.resize(awake.len(), Path::default());
        self.reused.0.clear();
        self.disturbances.clear();
        self.disturbances.resize(awake.len(), 0);
        self.colours = 0;
        let mut counts = [0; 2];
        for (slot, &index) in awake.iter().enumerate() {
            let solved = results.bodies.get_one(mix(self.keys[slot], index.into()));
            self.reused.0.push(solved.is_some());
            if let Some(solved) = solved {
                (paths[slot], self.disturbances[slot]) = (solved.path, solved.disturbances);
                self.colours |= solved.colours;
                counts[1] += 1;
            }
            counts[0] += u32::from(store.body(index).is_movable());
        }
        self.counts = counts;
    }

    /// With their forces and joints.
    fn add_bodies<const D: usize, S: Dimension<D>>(
        &mut self,
        world: &Editor<'_, D, S>,
        digests: &mut Digests,
    ) {
        let (store, awake) = (world.store(), world.awake());
        self.sets.reset(awake.len() as u32);
        self.keys.clear();
        self.is_volatile.clear();
        for &index in awake {
            let (body, mut key) = (store.body(index), digests.body(&store, index));
            for (joint, side) in store.joints_of(body).filter(|_| body.is_movable()) {
                let (name, joint) = (packed([joint, side as u32]), store.joint(joint));
                let other = joint.bodies[1 - side];
                key = mix(key ^ digests.body(&store, other).rotate_left(21), name);
                key = digest(key ^ store.joint_definition(joint), joint);
                if let Some(other) = movable_slot(store.body(other)) {
                    self.sets.join(body.slot, other);
                }
            }
            self.keys.push(key);
            self.is_volatile.push(!body.is_movable());
        }
        for force in store.view.get(world.physics.forces) {
            if let Some(slot) = store.bodies.get(force.body.cast()).and_then(movable_slot) {
                self.keys[slot as usize] = digest(self.keys[slot as usize], force);
            }
        }
    }

    fn add_contacts<const D: usize, S: Dimension<D>>(
        &mut self,
        world: &Editor<'_, D, S>,
        meetings: &[Meeting<D, S>],
        digests: &mut Digests,
    ) {
        let (physics, store) = (world.physics, &world.store());
        let (contacts, shapes) =
            (store.view.get(physics.contacts), (store, store.view.get(physics.proxies)));
        self.contacts.clear();
        for contact in world.active().iter().map(|&index| &contacts[index as usize]) {
            let own = digest(digests.pair(shapes, contact.pair.shapes), contact);
            let slot = self.add(store, contact.pair.shapes, own, contact.flags & flag::HOOK != 0);
            self.contacts.push((slot, own));
        }
        for Meeting { pair, fraction, manifold, poses } in meetings {
            let mut own =
                mix(digests.pair(shapes, pair.shapes), packed([pair.part, fraction.0 as u32]));
            own = digest(digest(own, poses), &manifold.normal);
            for point in manifold.points() {
                own = digest(digest(own, &point.position), &point.gap);
            }
            self.add(
                store,
                pair.shapes,
                own,
                store.materials_of(pair).iter().any(|it| it.hook || it.events),
            );
        }
    }

    /// Adds a constraint to the island of its movable bodies. Returns the slot of one, or `NONE`.
    #[inline(always)]
    fn add<const D: usize, S: Dimension<D>>(
        &mut self,
        store: &Store<'_, D, S>,
        shapes: [u32; 2],
        digest: u64,
        is_volatile: bool,
    ) -> u32 {
        let [a, b] = store.owners(shapes);
        let slot = match (movable_slot(a), movable_slot(b)) {
            (Some(a), Some(b)) => self.sets.join(a, b)[0],
            (Some(slot), None) | (None, Some(slot)) => slot,
            (None, None) => return NONE,
        };
        self.keys[slot as usize] = self.keys[slot as usize].wrapping_add(digest);
        self.is_volatile[slot as usize] |= is_volatile;
        slot
    }

    /// A root comes before the rest of its island.
    fn sum_up(&mut self) {
        for slot in 0..self.keys.len() {
            let root = self.sets.root(slot as u32) as usize;
            if root != slot {
                self.keys[root] = self.keys[root].wrapping_add(self.keys[slot]);
                self.is_volatile[root] |= self.is_volatile[slot];
            }
        }
        for slot in 0..self.keys.len() {
            self.keys[slot] = self.keys[self.sets.root(slot as u32) as usize];
        }
    }

    /// Once the other islands are solved and have their paths: files their results, and gives the reused
    /// ones' contacts and joints theirs. Returns the colours of the reused contacts.
    pub(crate) fn exchange<const D: usize, S: Dimension<D>>(
        &mut self,
        world: &mut Editor<'_, D, S>,
        (graph, joints): (&ConstraintGraph, &mut Joints<D>),
        (Paths { paths, .. }, pending): (&Paths<D>, &PendingEvents),
        results: &mut IslandResults<D>,
    ) -> u64 {
        let store = world.store();
        let struck = pending
            .events
            .iter()
            .flat_map(|it| it.bodies)
            .filter_map(|it| store.bodies.get(it.cast()));
        for slot in struck.filter_map(movable_slot) {
            self.is_volatile[self.sets.root(slot) as usize] = true;
        }
        for slot in 0..self.keys.len() {
            let root = self.sets.root(slot as u32) as usize;
            self.is_volatile[slot] = self.is_volatile[root] || graph.colours_of(slot).is_none();
        }

        joints.disturbances(&mut self.disturbances, &self.reused);
        for (slot, &index) in world.awake().iter().enumerate() {
            if self.is_filed(slot as u32) {
                let (path, disturbances) = (paths[slot], self.disturbances[slot]);
                let solved =
                    SolvedBody { path, colours: graph.colours_of(slot).unwrap_or(0), disturbances };
                results.bodies.insert(mix(self.keys[slot], index.into()), [solved]);
            }
        }
        for (index, solved) in joints.solved_mut() {
            let mut bodies = store.joint(index).bodies.into_iter();
            let Some(slot) = bodies.find_map(|it| movable_slot(store.body(it))) else { continue };
            let key = mix(self.keys[slot as usize], index.into());
            if self.is_filed(slot) {
                results.joints.insert(key, [*solved]);
            } else if let Some(found) = results.joints.get_one(key) {
                *solved = *found;
            }
        }
        self.exchange_contacts(world, &mut results.contacts);
        self.colours
    }

    fn exchange_contacts<const D: usize, S: Dimension<D>>(
        &self,
        world: &mut Editor<'_, D, S>,
        results: &mut Memo<SolvedContact>,
    ) {
        let ((mut contacts,), rest) = world.arena.lend((world.physics.contacts,));
        let active = rest.get(world.physics.active).iter().zip(&self.contacts);
        for (&index, &(slot, own)) in active.filter(|it| it.1.0 != NONE) {
            let (contact, key) =
                (&mut contacts[index as usize], mix(self.keys[slot as usize], own));
            let (quads, changed) = (contact.rows.quads_mut(), S::Rows::CHANGED_QUADS);
            if self.is_filed(slot) {
                let (slack, rolling) = (contact.pair.slack, contact.rolling);
                let mut solved = SolvedContact { quads: [[0; 4]; 3], slack, rolling };
                solved.quads.iter_mut().zip(changed).for_each(|(kept, &quad)| *kept = quads[quad]);
                results.insert(key, [solved]);
            } else if let Some(solved) = results.get_one(key) {
                solved.quads.iter().zip(changed).for_each(|(&kept, &quad)| quads[quad] = kept);
                (contact.pair.slack, contact.rolling) = (solved.slack, solved.rolling);
            }
        }
    }

    /// Whether a body's results are new, and may be kept.
    #[inline(always)]
    fn is_filed(&self, slot: u32) -> bool {
        !self.reused.has(slot) && !self.is_volatile[slot as usize]
    }
}

#[inline(always)]
fn movable_slot<const D: usize, O: Orientation<D>>(body: &BodyRecord<D, O>) -> Option<u32> {
    (body.is_movable() && body.is_awake()).then_some(body.slot)
}
