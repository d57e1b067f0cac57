//! Adding contacts to the arena, and taking them out.

use super::events::PendingEvents;
use crate::{
    foundation::NONE,
    geometry::Dimension,
    state::{Contact, ContactOf, Editor, Mark, Pair, PairOrder, StepStats, flag},
};
use alloc::vec::Vec;
use fp_arena::State;

/// What the narrow phase found.
pub(crate) struct Changes<const D: usize, S: Dimension<D>> {
    /// New contacts, each with the place that its pair had in the near list, if it is within that.
    pub begun: Vec<(ContactOf<D, S>, u32)>,
    /// Places in the list of active contacts.
    pub ended: Vec<u32>,
    order: Vec<(PairOrder, u32)>,
}

impl<const D: usize, S: Dimension<D>> Default for Changes<D, S> {
    fn default() -> Self {
        Self { begun: Vec::new(), ended: Vec::new(), order: Vec::new() }
    }
}

impl<const D: usize, S: Dimension<D>> Changes<D, S> {
    /// Takes the pairs that have become contacts out of their lists.
    pub(crate) fn close_gaps(&self, world: &mut Editor<'_, D, S>, fresh: &mut Vec<Pair>) {
        let (near, count) = (world.physics.near, world.arena[world.physics.near].len());
        for &(_, place) in self.begun.iter().rev().filter(|(_, place)| (*place as usize) < count) {
            near.swap_remove(world.arena, place as usize);
        }
        fresh.retain(|pair| *pair != Pair::FREE);
    }
}

pub(crate) fn free_contact<R: State>(contact: &mut Contact<R>, index: u32, first_free: &mut u32) {
    let next = core::mem::replace(first_free, index);
    *contact = Contact { pair: Pair::FREE, next, ..State::ZERO };
}

/// Has the broad phase find a pair again, which the arena has no room for now.
#[cold]
fn defer_pair<const D: usize, S: Dimension<D>>(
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

/// Their pairs join the near ones unless a surface pair stands for them, and so do those of `apart`.
pub(crate) fn end_contacts<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    changes: &mut Changes<D, S>,
    apart: &mut Vec<Pair>,
    pending: &mut PendingEvents,
    stats: &mut StepStats,
) {
    let physics = world.physics;
    if !changes.ended.is_empty() {
        let ((mut contacts, mut active, counters), _) =
            world.arena.lend((physics.contacts, physics.active, physics.counters));
        for place in changes.ended.drain(..) {
            let index = core::mem::replace(&mut active[place as usize], NONE);
            // A loaded state may hold a surface pair twice, and then both end its contacts.
            let Some(contact) = contacts.reborrow().into_mut(index as usize) else { continue };
            apart.extend(Some(contact.pair).filter(|it| !it.is_selected()));
            free_contact(contact, index, &mut counters.first_free_contact);
        }
        counters.retain_active(active, |index| index != NONE);
    }
    if !apart.is_empty() && physics.near.extend_from_slice(world.arena, apart).is_err() {
        for pair in &*apart {
            pending.change(pair, pair.is_inside(), false);
            defer_pair(world, pair, stats);
        }
    }
    apart.clear();
}

/// Returns whether any woke a body.
pub(crate) fn begin_contacts<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    changes: &mut Changes<D, S>,
    pending: &mut PendingEvents,
    stats: &mut StepStats,
) -> bool {
    let physics = world.physics;
    let awake_before = world.arena[physics.counters].awake;
    for (contact, _) in &changes.begun {
        if add_contact(world, contact).is_err() {
            defer_pair(world, &contact.pair, stats);
            continue;
        }
        pending.change(&contact.pair, false, contact.flags & flag::EVENTS != 0);
        for shape in contact.pair.shapes {
            let body = world.arena.get(physics.shapes).slots()[shape as usize].body;
            if world.body(body).is_asleep() {
                world.wake_if_dynamic(body);
            }
        }
    }
    changes.begun.clear();
    world.arena[physics.counters].awake > awake_before
}

fn add_contact<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    contact: &ContactOf<D, S>,
) -> Result<(), fp_arena::Error> {
    let physics = world.physics;
    if world.arena[physics.counters].first_free_contact == NONE {
        world.arena.ensure_room(size_of_val(contact) + size_of::<u32>())?;
        physics.active.reserve(world.arena, 1)?;
        physics.contacts.push(world.arena, Contact { next: NONE, ..State::ZERO })?;
        physics.active.push(world.arena, NONE)?;
        world.arena[physics.counters].first_free_contact =
            world.arena[physics.contacts].len() as u32 - 1;
    }
    let ((mut contacts, mut active, counters), _) =
        world.arena.lend((physics.contacts, physics.active, physics.counters));
    let index = counters.first_free_contact;
    counters.first_free_contact = core::mem::replace(&mut contacts[index as usize], *contact).next;
    active[counters.active as usize] = index;
    counters.active += 1;
    Ok(())
}

/// Merges the contacts that began or woke into the [solving order](Pair::order).
pub(crate) fn sort_contacts<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    Changes { order, .. }: &mut Changes<D, S>,
) {
    let physics = world.physics;
    let ((mut active, counters), rest) = world.arena.lend((physics.active, physics.counters));
    let (contacts, proxies) = (rest.get(physics.contacts), rest.get(physics.proxies));
    let key = |index: u32| contacts[index as usize].pair.order(proxies);
    let mut end = core::mem::replace(&mut counters.sorted, counters.active) as usize;
    order.extend(active[end..counters.active as usize].iter().map(|&index| (key(index), index)));
    order.sort_unstable();
    while let Some((new, index)) = order.pop() {
        let place = active[..end].partition_point(|&old| key(old) < new);
        active[place..end + order.len() + 1].copy_within(..end - place, order.len() + 1);
        active[place + order.len()] = index;
        end = place;
    }
}
