//! Adding contacts to the arena, and taking them out.

use super::{StepStats, report::News, retain};
use crate::{
    Space,
    edit::Editor,
    ids::NONE,
    physics::ContactOf,
    records::{Census, Contact, Mark, Pair, flag},
};
use alloc::vec::Vec;
use fp_arena::State;

/// What the narrow phase found.
pub(super) struct Changes<const D: usize, S: Space<D>> {
    /// New contacts, each with the place that its pair had in the near list, if it is within that.
    pub begun: Vec<(ContactOf<D, S>, u32)>,
    /// Places in the list of active contacts.
    pub ended: Vec<u32>,
    order: Vec<([u32; 3], u32)>,
}

impl<const D: usize, S: Space<D>> Default for Changes<D, S> {
    fn default() -> Self {
        Self { begun: Vec::new(), ended: Vec::new(), order: Vec::new() }
    }
}

impl<const D: usize, S: Space<D>> Changes<D, S> {
    /// Takes the pairs that have become contacts out of their lists.
    pub(super) fn close_gaps(&self, world: &mut Editor<'_, D, S>, fresh: &mut Vec<Pair>) {
        let (near, count) = (world.physics.near, world.arena[world.physics.near].len());
        for &(_, place) in self.begun.iter().rev().filter(|(_, place)| (*place as usize) < count) {
            near.swap_remove(world.arena, place as usize);
        }
        fresh.retain(|pair| *pair != Pair::FREE);
    }
}

pub(super) fn free_contact<R: State>(contact: &mut Contact<R>, index: u32, census: &mut Census) {
    let next = core::mem::replace(&mut census.first_free_contact, index);
    *contact = Contact { pair: Pair::FREE, next, ..State::ZERO };
}

/// Has the broad phase find a pair again, which the arena has no room for now.
#[cold]
fn put_off<const D: usize, S: Space<D>>(
    world: &mut Editor<'_, D, S>,
    pair: &Pair,
    stats: &mut StepStats,
) {
    stats.is_arena_full = true;
    if let Some(shape) =
        pair.shapes.into_iter().find(|&shape| world.store().owner(shape).is_awake())
    {
        world.mark(shape, Mark::Outgrown);
    }
}

/// Their pairs join the near ones, and so do those of `apart`.
pub(super) fn end_contacts<const D: usize, S: Space<D>>(
    world: &mut Editor<'_, D, S>,
    changes: &mut Changes<D, S>,
    apart: &mut Vec<Pair>,
    news: &mut News,
    stats: &mut StepStats,
) {
    let physics = world.physics;
    if let Some(&first) = changes.ended.first() {
        let ((contacts, active, census), _) =
            world.arena.lend((physics.contacts, physics.active, physics.census));
        for place in changes.ended.drain(..) {
            let index = core::mem::replace(&mut active[place as usize], NONE);
            apart.push(contacts[index as usize].pair);
            free_contact(&mut contacts[index as usize], index, census);
        }
        census.active = first
            + retain(&mut active[first as usize..census.active as usize], |&index| index != NONE);
    }
    if !apart.is_empty() && physics.near.extend_from_slice(world.arena, apart).is_err() {
        for pair in &*apart {
            news.change(pair, pair.is_inside(), false);
            put_off(world, pair, stats);
        }
    }
    apart.clear();
}

/// They are added in the order of their shapes, which does not depend on the shape of the tree.
/// Returns whether any woke a body.
pub(super) fn begin_contacts<const D: usize, S: Space<D>>(
    world: &mut Editor<'_, D, S>,
    changes: &mut Changes<D, S>,
    news: &mut News,
    stats: &mut StepStats,
) -> bool {
    let physics = world.physics;
    let awake_before = world.arena[physics.census].awake;
    changes.order.extend(
        changes.begun.iter().zip(0..).map(|((contact, _), index)| (contact.pair.key(), index)),
    );
    changes.order.sort_unstable();
    for (_, index) in changes.order.drain(..) {
        let (contact, _) = &changes.begun[index as usize];
        if add_contact(world, contact).is_err() {
            put_off(world, &contact.pair, stats);
            continue;
        }
        news.change(&contact.pair, false, contact.flags & flag::EVENTS != 0);
        for shape in contact.pair.shapes {
            let body = world.arena.get(physics.shapes).slots()[shape as usize].body;
            if world.body(body).is_asleep() {
                world.wake(body);
            }
        }
    }
    changes.begun.clear();
    world.arena[physics.census].awake > awake_before
}

fn add_contact<const D: usize, S: Space<D>>(
    world: &mut Editor<'_, D, S>,
    contact: &ContactOf<D, S>,
) -> Result<(), fp_arena::Error> {
    let physics = world.physics;
    if world.arena[physics.census].first_free_contact == NONE {
        world.arena.ensure_room(size_of_val(contact) + size_of::<u32>())?;
        physics.active.reserve(world.arena, 1)?;
        physics.contacts.push(world.arena, Contact { next: NONE, ..State::ZERO })?;
        physics.active.push(world.arena, NONE)?;
        world.arena[physics.census].first_free_contact =
            world.arena[physics.contacts].len() as u32 - 1;
    }
    let ((contacts, active, census), _) =
        world.arena.lend((physics.contacts, physics.active, physics.census));
    let index = census.first_free_contact;
    census.first_free_contact = core::mem::replace(&mut contacts[index as usize], *contact).next;
    active[census.active as usize] = index;
    census.active += 1;
    Ok(())
}
