//! Puts to sleep each island, a set of bodies that touch or are joined, once all of it is at rest.
//!
//! Islands are found afresh every few ticks and never stored, which keeps them out of snapshots.

use crate::{
    foundation::{NONE, Speed},
    geometry::Dimension,
    state::{Editor, retain},
};
use alloc::vec::Vec;

/// Ticks between two searches.
const PERIOD: u64 = 8;

/// A disjoint-set forest over the slots.
#[derive(Default)]
pub(crate) struct Islands {
    parents: Vec<u32>,
    /// By root, whether any body of the island must stay awake.
    is_restless: Vec<bool>,
}

impl Islands {
    fn root(&mut self, mut slot: u32) -> u32 {
        while self.parents[slot as usize] != slot {
            let grandparent = self.parents[self.parents[slot as usize] as usize];
            self.parents[slot as usize] = grandparent;
            slot = grandparent;
        }
        slot
    }

    /// The lowest slot becomes the root. `NONE`, which is no awake body, joins nothing.
    fn join(&mut self, [a, b]: [u32; 2]) {
        if a != NONE && b != NONE {
            let (a, b) = (self.root(a), self.root(b));
            self.parents[a.max(b) as usize] = a.min(b);
            self.is_restless[a.min(b) as usize] |= self.is_restless[a.max(b) as usize];
        }
    }

    fn sleeps(&mut self, slot: u32) -> bool {
        let root = self.root(slot);
        !self.is_restless[root as usize]
    }
}

pub(crate) fn sleep_islands<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    islands: &mut Islands,
) {
    let (physics, arena) = (world.physics, &*world.arena);
    // A shape that is still marked has pairs to find, which it could not do asleep.
    let is_due =
        arena[physics.tick].is_multiple_of(PERIOD) && arena[physics.counters].first_marked == NONE;
    if is_due && arena[physics.settings].sleep && find(world, islands) {
        put_to_sleep(world, islands);
    }
}

/// Returns whether any island is to sleep.
fn find<const D: usize, S: Dimension<D>>(world: &Editor<'_, D, S>, islands: &mut Islands) -> bool {
    let (physics, store) = (world.physics, world.store());
    let counters = store.view.get(physics.counters);
    let half_a_second = store.scale.tick_rate / 2;
    islands.is_restless.clear();
    islands.is_restless.extend(
        store.view.get(physics.awake)[..counters.awake as usize].iter().map(|&index| {
            let body = store.body(index);
            u32::from(body.rest_ticks) < half_a_second || !store.body_settings(body).can_sleep
        }),
    );
    if !islands.is_restless.contains(&false) {
        return false;
    }
    islands.parents.clear();
    islands.parents.extend(0..counters.awake);
    let contacts = store.view.get(physics.contacts);
    for &index in &store.view.get(physics.active)[..counters.active as usize] {
        islands.join(contacts[index as usize].pair.shapes.map(|shape| store.owner(shape).slot));
    }
    if !store.joints.is_empty() {
        for (slot, &body) in (0..counters.awake).zip(store.view.get(physics.awake)) {
            store.tied_to(body).for_each(|other| islands.join([slot, store.body(other).slot]));
        }
    }
    (0..counters.awake).any(|slot| islands.sleeps(slot))
}

fn put_to_sleep<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    islands: &mut Islands,
) {
    let it = world.physics;
    let ((bodies, awake, contacts, active, near, counters), rest) =
        world.arena.lend((it.bodies, it.awake, it.contacts, it.active, it.near, it.counters));
    let (bodies, shapes) = (bodies.into_slots(), rest.get(it.shapes).slots());
    let owners = |pair: [u32; 2]| pair.map(|shape| shapes[shape as usize].body as usize);

    counters.active = retain(&mut active[..counters.active as usize], |&index| {
        let contact = &mut contacts[index as usize];
        let owner = owners(contact.pair.shapes).into_iter().find(|&body| bodies[body].is_awake());
        let Some(owner) = owner.filter(|&body| islands.sleeps(bodies[body].slot)) else {
            return true;
        };
        contact.next = core::mem::replace(&mut bodies[owner].first_dormant, index);
        false
    });

    // A root comes before the rest of its island, so each body joins a ring that is there.
    for slot in 0..counters.awake {
        if islands.sleeps(slot) {
            let (index, root) = (awake[slot as usize], awake[islands.root(slot) as usize]);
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
