//! Digests all that the solver is about to read, body by body.

use crate::{
    collision::Meeting,
    dynamics::riders::Riders,
    foundation::NONE,
    geometry::{Dimension, Orientation},
    state::{BodyKind, BodyRecord, Digests, Editor, Proxy, Store, absorb, finish, flag, mix},
};
use alloc::vec::Vec;

/// The end of a [`Link`] that is a static body.
pub(super) const STATIC: u32 = NONE - 1;

/// The bodies of a contact, a meeting or a joint.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// Of a movable one, or `NONE` if neither is.
    pub slot: u32,
    /// The other's slot if that is movable too, and otherwise [`STATIC`] or `NONE`.
    pub other: u32,
}

/// Working memory.
#[derive(Default)]
pub(super) struct Inputs {
    /// By slot, a digest of the body with its shapes, boxes, forces, joints, contacts and meetings, and of the
    /// immovable bodies at their other ends.
    pub digests: Vec<u64>,
    /// One for each active contact.
    pub contacts: Vec<Link>,
    /// Those of the meetings and the joints.
    pub others: Vec<Link>,
    /// The slots of the bodies that nothing can push.
    pub immovable: Vec<u32>,
    /// Those of the bodies whose contacts call the hook, or whose meetings do or may be reported.
    pub reporting: Vec<u32>,
}

impl Inputs {
    pub(super) fn read<const D: usize, S: Dimension<D>>(
        &mut self,
        world: &Editor<'_, D, S>,
        meetings: &[Meeting<D, S>],
        riders: &Riders,
        digests: &mut Digests,
    ) {
        let (physics, store) = (world.physics, &world.store());
        let shapes = (store, store.view.get(physics.proxies));
        self.others.clear();
        self.immovable.clear();
        self.reporting.clear();
        self.add_bodies(world, digests);
        for force in store.view.get(physics.forces) {
            if let Some(slot) = store.bodies.get(force.body.cast()).and_then(movable_slot) {
                self.digests[slot as usize] = mix(self.digests[slot as usize], force);
            }
        }
        for [character, carrier] in &riders.carried {
            if let Some(slot) = movable_slot(store.body(*carrier)) {
                self.digests[slot as usize] = mix(self.digests[slot as usize], character);
            }
        }

        let (contacts, mut links) =
            (store.view.get(physics.contacts), core::mem::take(&mut self.contacts));
        links.clear();
        links.extend(world.active().iter().map(|&index| {
            let contact = &contacts[index as usize];
            let is_hooked = contact.flags & flag::HOOK != 0;
            self.add((shapes, digests), contact.pair.shapes, mix(0, contact), is_hooked)
        }));
        self.contacts = links;
        for Meeting { pair, fraction, manifold, poses } in meetings {
            let mut own = mix(0, &[pair.shapes, [pair.part, fraction.0 as u32]]);
            own = mix(mix(own, poses), &manifold.normal);
            for point in manifold.points() {
                own = mix(mix(own, &point.position), &point.gap);
            }
            let reports = store.materials_of(pair).iter().any(|it| it.hook || it.events);
            let link = self.add((shapes, digests), pair.shapes, own, reports);
            self.others.push(link);
        }
    }

    /// With their shapes and joints.
    fn add_bodies<const D: usize, S: Dimension<D>>(
        &mut self,
        world: &Editor<'_, D, S>,
        digests: &mut Digests,
    ) {
        let (physics, store) = (world.physics, &world.store());
        let (proxies, tree) = (store.view.get(physics.proxies), physics.tree(store.view));
        self.digests.clear();
        self.digests.extend(world.awake().iter().map(|&index| {
            let body = store.body(index);
            if !body.is_movable() {
                self.immovable.push(body.slot);
                return 0;
            }
            let mut digest = digests.absorb_body(store, index);
            for shape in store.shapes_of(body) {
                let Proxy { room, serial, is_plain, .. } = proxies[shape as usize];
                let words = [shape, serial, room as u32, is_plain.into()];
                digest = absorb(digest ^ store.shape_definition(store.shape(shape)), &words);
                digest = absorb(digest, tree.aabb(shape));
            }
            for (joint, side) in store.joints_of(body) {
                let (name, joint) = ([joint, side as u32], store.joint(joint));
                let other = joint.bodies[1 - side];
                digest = absorb(digest ^ store.joint_definition(joint), joint);
                digest = absorb(digest, &name);
                match movable_slot(store.body(other)) {
                    Some(other) => self.others.push(Link { slot: body.slot, other }),
                    None => digest = absorb(digest, &digests.body(store, other)),
                }
            }
            finish(digest)
        }));
    }

    /// Adds a contact's or a meeting's digest to those of its movable bodies.
    #[inline(always)]
    fn add<const D: usize, S: Dimension<D>>(
        &mut self,
        (world @ (store, _), digests): ((&Store<'_, D, S>, &[Proxy]), &mut Digests),
        shapes: [u32; 2],
        mut digest: u64,
        reports: bool,
    ) -> Link {
        let [a, b] = store.owners(shapes);
        let mut end = |body: &BodyRecord<D, S::Orientation>, shape: u32| {
            digest = mix(digest, &digests.shape(world, shape));
            if body.kind == BodyKind::Static { STATIC } else { NONE }
        };
        let link = match (movable_slot(a), movable_slot(b)) {
            (Some(slot), Some(other)) => Link { slot, other },
            (Some(slot), None) => Link { slot, other: end(b, shapes[1]) },
            (None, Some(slot)) => Link { slot, other: end(a, shapes[0]) },
            (None, None) => return Link { slot: NONE, other: NONE },
        };
        for slot in [link.slot, link.other] {
            if let Some(sum) = self.digests.get_mut(slot as usize) {
                *sum = sum.wrapping_add(digest);
            }
        }
        if reports {
            self.reporting.push(link.slot);
        }
        link
    }
}

#[inline(always)]
pub(super) fn movable_slot<const D: usize, O: Orientation<D>>(
    body: &BodyRecord<D, O>,
) -> Option<u32> {
    (body.is_movable() && body.is_awake()).then_some(body.slot)
}
