//! Compares the shapes of each pair that has used up its slack, and turns pairs into contacts and
//! back. A contact is kept as it is while its bodies have barely moved: the solver keeps its gaps
//! up to date.

use super::{StepStats, advance::Travels, report::News, retain, touch::update};
use crate::{
    Space,
    edit::Editor,
    ids::NONE,
    physics::ContactOf,
    records::{Census, Contact, Mark, Pair, flag},
};
use alloc::vec::Vec;
use fp_arena::State;

pub(super) struct Scratch<const D: usize, S: Space<D>> {
    /// New contacts, each with its place in the list of near pairs.
    begun: Vec<(ContactOf<D, S>, u32)>,
    /// Places in the list of active contacts.
    ended: Vec<u32>,
    order: Vec<([u32; 3], u32)>,
}

impl<const D: usize, S: Space<D>> Default for Scratch<D, S> {
    fn default() -> Self {
        Self { begun: Vec::new(), ended: Vec::new(), order: Vec::new() }
    }
}

/// Returns whether it woke any body.
pub(super) fn run<const D: usize, S: Space<D>>(
    world: &mut Editor<'_, D, S>,
    scratch: &mut Scratch<D, S>,
    travels: &Travels,
    news: &mut News,
    stats: &mut StepStats,
) -> bool {
    let physics = world.physics;
    let ((contacts, near), rest) = world.arena.lend((physics.contacts, physics.near));
    let store = physics.store(rest);
    let mut is_due = |pair: &mut Pair| {
        pair.slack -= travels.of(pair.shapes);
        stats.collisions += u32::from(pair.slack < 0);
        pair.slack < 0
    };

    let active = &rest.get(physics.active)[..rest.get(physics.census).active as usize];
    for (&index, place) in active.iter().zip(0..) {
        let contact = &mut contacts[index as usize];
        if is_due(&mut contact.pair) {
            let had_events = contact.flags & flag::EVENTS != 0;
            if !update(&store, contact, false) {
                contact.flags = 0;
                scratch.ended.push(place);
            }
            news.change(&contact.pair, had_events, contact.flags & flag::EVENTS != 0);
        }
    }
    for (pair, place) in near.iter_mut().zip(0..) {
        if is_due(pair) {
            let mut contact = ContactOf::<D, S> { pair: *pair, next: NONE, ..State::ZERO };
            if update(&store, &mut contact, true) {
                pair.slack = 0;
                scratch.begun.push((contact, place));
            } else {
                news.change(pair, pair.is_inside(), contact.pair.is_inside());
                *pair = contact.pair;
            }
        }
    }
    end_contacts(world, scratch, stats);
    begin_contacts(world, scratch, news, stats)
}

pub(super) fn free_contact<R: State>(contact: &mut Contact<R>, index: u32, census: &mut Census) {
    let next = core::mem::replace(&mut census.first_free_contact, index);
    *contact = Contact { pair: Pair::FREE, next, ..State::ZERO };
}

fn end_contacts<const D: usize, S: Space<D>>(
    world: &mut Editor<'_, D, S>,
    scratch: &mut Scratch<D, S>,
    stats: &mut StepStats,
) {
    let physics = world.physics;
    let Some(&first) = scratch.ended.first() else { return };
    for place in scratch.ended.drain(..) {
        let ((contacts, active, census), _) =
            world.arena.lend((physics.contacts, physics.active, physics.census));
        let index = core::mem::replace(&mut active[place as usize], NONE);
        let pair = contacts[index as usize].pair;
        free_contact(&mut contacts[index as usize], index, census);
        if physics.near.push(world.arena, pair).is_err() {
            stats.is_arena_full = true;
            let awake = pair.shapes[usize::from(!world.store().owner(pair.shapes[0]).is_awake())];
            world.mark(awake, Mark::Outgrown);
        }
    }
    let ((active, census), _) = world.arena.lend((physics.active, physics.census));
    census.active =
        first + retain(&mut active[first as usize..census.active as usize], |&index| index != NONE);
}

/// They are added in the order of their shapes, which does not depend on the shape of the tree.
fn begin_contacts<const D: usize, S: Space<D>>(
    world: &mut Editor<'_, D, S>,
    scratch: &mut Scratch<D, S>,
    news: &mut News,
    stats: &mut StepStats,
) -> bool {
    let physics = world.physics;
    if scratch.begun.is_empty() {
        return false;
    }
    let awake_before = world.arena[physics.census].awake;
    scratch.order.extend(
        scratch.begun.iter().zip(0..).map(|((contact, _), index)| (contact.pair.key(), index)),
    );
    scratch.order.sort_unstable();
    for (_, index) in scratch.order.drain(..) {
        let (contact, place) = &scratch.begun[index as usize];
        if add_contact(world, contact).is_err() {
            stats.is_arena_full = true;
            continue;
        }
        let old = core::mem::replace(&mut world.arena[physics.near][*place as usize], Pair::FREE);
        news.change(&old, old.is_inside(), contact.flags & flag::EVENTS != 0);
        for shape in contact.pair.shapes {
            let body = world.arena.get(physics.shapes).slots()[shape as usize].body;
            if world.body(body).is_asleep() {
                world.wake(body);
            }
        }
    }
    for (_, place) in scratch.begun.drain(..).rev() {
        if world.arena[physics.near][place as usize] == Pair::FREE {
            physics.near.swap_remove(world.arena, place as usize);
        }
    }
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
