//! Puts to sleep each island, a set of dynamic bodies that touch or are joined, once all of it is at
//! rest. A kinematic body is an island of its own.
//!
//! Islands are found afresh every few ticks and never stored, which keeps them out of snapshots.

use super::{
    disjoint_sets::DisjointSets,
    settling::Settling,
    tremor::{follow_tremors, only_trembles},
};
use crate::{
    foundation::{NONE, Speed},
    geometry::Dimension,
    state::{BodyKind, BodyRecord, Editor, Scale, retain},
};
use alloc::vec::Vec;

/// Ticks between two searches.
pub(super) const PERIOD: u64 = 8;

/// The islands of the awake bodies, by slot.
#[derive(Default)]
pub(super) struct Islands {
    sets: DisjointSets,
    /// By root, whether any body of the island must stay awake.
    is_restless: Vec<bool>,
    /// By slot, whether it has a joint and a contact.
    is_touching: Vec<bool>,
}

/// Working memory.
#[derive(Default)]
pub(crate) struct Sleep {
    islands: Islands,
    settling: Settling,
}

impl Islands {
    /// Notes a contact, a joint or a wheel. Only dynamic bodies share an island.
    #[inline]
    fn connect<const D: usize, O>(&mut self, bodies: [&BodyRecord<D, O>; 2]) {
        let [a, b] = bodies.map(|body| body.slot);
        let [root, other] = match bodies.map(|body| body.kind == BodyKind::Dynamic) {
            _ if a == NONE || b == NONE => return,
            [true, true] => self.sets.join(a, b),
            // A kinematic body that moves keeps its riders awake, but they do not keep it so.
            [true, false] => [self.sets.root(a), b],
            [false, true] => [self.sets.root(b), a],
            [false, false] => return,
        };
        self.is_restless[root as usize] |= self.is_restless[other as usize];
    }

    pub(super) fn root(&mut self, slot: u32) -> usize {
        self.sets.root(slot) as usize
    }

    pub(super) fn sleeps(&mut self, slot: u32) -> bool {
        !self.is_restless[self.sets.root(slot) as usize]
    }

    pub(super) fn keep_awake(&mut self, root: usize) {
        self.is_restless[root] = true;
    }

    pub(super) fn is_touching(&self, slot: usize) -> bool {
        self.is_touching[slot]
    }
}

pub(crate) fn sleep_islands<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    Sleep { islands, settling }: &mut Sleep,
) {
    let (physics, arena) = (world.physics, &*world.arena);
    // A shape that is still marked has pairs to find, which it could not do asleep.
    let is_due =
        arena[physics.tick].is_multiple_of(PERIOD) && arena[physics.counters].first_marked == NONE;
    if !is_due || !arena[physics.settings].sleep {
        return;
    }
    follow_tremors(world);
    if find(world, islands) {
        settling.run(world, islands);
        if (0..islands.is_restless.len()).any(|slot| islands.sleeps(slot as u32)) {
            put_to_sleep(world, islands);
        }
    }
}

/// Whether a body has been slow, or in one place, for long enough to sleep.
pub(super) fn is_at_rest<const D: usize, O>(body: &BodyRecord<D, O>, scale: &Scale) -> bool {
    scale.has_rested(body.rest_ticks) || only_trembles(&body.tremor, scale)
}

/// Returns whether any body has rested. If none has, the islands are not found.
fn find<const D: usize, S: Dimension<D>>(world: &Editor<'_, D, S>, islands: &mut Islands) -> bool {
    let (physics, store) = (world.physics, world.store());
    let counters = store.view.get(physics.counters);
    islands.is_restless.clear();
    islands.is_restless.extend(
        store.view.get(physics.awake)[..counters.awake as usize].iter().map(|&index| {
            let body = store.body(index);
            !is_at_rest(body, store.scale) || !store.body_settings(body).can_sleep
        }),
    );
    if !islands.is_restless.contains(&false) {
        return false;
    }
    islands.sets.reset(counters.awake);
    islands.is_touching.clear();
    islands.is_touching.resize(counters.awake as usize, false);
    let contacts = store.view.get(physics.contacts);
    for &index in &store.view.get(physics.active)[..counters.active as usize] {
        let bodies = store.owners(contacts[index as usize].pair.shapes);
        islands.connect(bodies);
        for body in bodies.into_iter().filter(|it| it.first_joint != NONE && it.is_awake()) {
            islands.is_touching[body.slot as usize] = true;
        }
    }
    for (&[chassis, _], wheel) in store.view.get(physics.wheels).iter() {
        if let Some(ground) = store.shapes.get(wheel.ground.cast()) {
            islands.connect([store.body(chassis), store.body(ground.body)]);
        }
    }
    if !store.joints.is_empty() {
        for &body in &store.view.get(physics.awake)[..counters.awake as usize] {
            store
                .tied_to(body)
                .for_each(|other| islands.connect([store.body(body), store.body(other)]));
        }
    }
    true
}

fn put_to_sleep<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    islands: &mut Islands,
) {
    let it = world.physics;
    let ((bodies, mut awake, mut contacts, active, near, counters), rest) =
        world.arena.lend((it.bodies, it.awake, it.contacts, it.active, it.near, it.counters));
    let (mut bodies, shapes) = (bodies.into_tracked_slots(), rest.get(it.shapes).slots());
    let owners = |pair: [u32; 2]| pair.map(|shape| shapes[shape as usize].body as usize);

    counters.retain_active(active, |index| {
        let contact = &mut contacts[index as usize];
        let owner = owners(contact.pair.shapes)
            .into_iter()
            .find(|&body| bodies[body].kind == BodyKind::Dynamic && bodies[body].is_awake());
        let Some(owner) = owner.filter(|&body| islands.sleeps(bodies[body].slot)) else {
            return true;
        };
        contact.next = core::mem::replace(&mut bodies[owner].first_dormant, index);
        false
    });

    // A root comes before the rest of its island, so each body joins a ring that is there.
    for slot in 0..counters.awake {
        if islands.sleeps(slot) {
            let (index, root) = (awake[slot as usize], awake[islands.sets.root(slot) as usize]);
            let next = core::mem::replace(&mut bodies[root as usize].next_asleep, index);
            let body = &mut bodies[index as usize];
            (body.slot, body.next_asleep) = (NONE, if index == root { index } else { next });
            if !body.frozen {
                (body.velocity, body.spin) = ([Speed::ZERO; D], [Speed::ZERO; D]);
            }
        }
    }
    counters.awake =
        retain(&mut awake[..counters.awake as usize], |&index| bodies[index as usize].is_awake());
    (0..counters.awake).for_each(|slot| bodies[awake[slot as usize] as usize].slot = slot);

    // A visitor that sleeps in a sensor keeps its pair, so that its exit is noticed.
    let kept = retain(near, |pair| {
        pair.is_inside() || owners(pair.shapes).iter().any(|&body| bodies[body].is_awake())
    });
    it.near.truncate(world.arena, kept as usize);
}
