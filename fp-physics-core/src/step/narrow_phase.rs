//! Compares the shapes of each pair that has used up its slack, and turns pairs into contacts and
//! back. A contact is kept as it is while its bodies have barely moved: the solver keeps its gaps
//! up to date.

use super::{
    StepStats,
    contact_list::{Changes, begin_contacts, end_contacts},
    report::News,
    touch::update,
    travels::Travels,
};
use crate::{
    Space,
    crew::Crew,
    edit::Editor,
    ids::NONE,
    physics::ContactOf,
    records::{Pair, flag},
    store::Store,
};
use alloc::vec::Vec;
use fp_arena::State;

/// Pairs are compared this many at a time, which bounds the memory that they take.
const ROUND: usize = 2048;
/// The fewest pairs that are worth a thread.
const LEAST: usize = 32;

/// A copy of a pair that is being compared.
struct Job<const D: usize, S: Space<D>> {
    contact: ContactOf<D, S>,
    /// In its list.
    place: u32,
    /// What the comparison found.
    touches: bool,
}

pub(super) struct Scratch<const D: usize, S: Space<D>> {
    jobs: Vec<Job<D, S>>,
    changes: Changes<D, S>,
}

impl<const D: usize, S: Space<D>> Default for Scratch<D, S> {
    fn default() -> Self {
        Self { jobs: Vec::new(), changes: Changes::default() }
    }
}

/// `fresh` are the pairs that the broad phase has just found. Returns whether it woke any body.
pub(super) fn run<const D: usize, S: Space<D>>(
    world: &mut Editor<'_, D, S>,
    (Scratch { jobs, changes }, fresh): (&mut Scratch<D, S>, &mut Vec<Pair>),
    (travels, news): (&Travels, &mut News),
    crew: &Crew,
    stats: &mut StepStats,
) -> bool {
    let physics = world.physics;
    let ((contacts, near), rest) = world.arena.lend((physics.contacts, physics.near));
    let store = physics.store(rest);
    let is_due = |pair: &mut Pair| {
        pair.slack -= travels.between::<D>(pair.shapes);
        pair.slack < 0
    };

    let active = &rest.get(physics.active)[..rest.get(physics.census).active as usize];
    for (round, first) in active.chunks(ROUND).zip((0..).step_by(ROUND)) {
        for (&index, place) in round.iter().zip(first..) {
            let contact = &mut contacts[index as usize];
            if is_due(&mut contact.pair) {
                jobs.push(Job { contact: *contact, place, touches: false });
            }
        }
        for Job { contact, place, touches } in compare(&store, jobs, false, crew, stats) {
            let old = &mut contacts[active[*place as usize] as usize];
            news.change(
                &old.pair,
                old.flags & flag::EVENTS != 0,
                *touches && contact.flags & flag::EVENTS != 0,
            );
            *old = *contact;
            if !touches {
                changes.ended.push(*place);
            }
        }
        jobs.clear();
    }

    // The fresh pairs are numbered on from the near ones.
    let near_count = near.len() as u32;
    for (pairs, start) in [(near, 0), (&mut fresh[..], near_count)] {
        for (round, first) in pairs.chunks_mut(ROUND).zip((start..).step_by(ROUND)) {
            for (pair, place) in round.iter_mut().zip(first..) {
                if is_due(pair) {
                    let contact = ContactOf::<D, S> { pair: *pair, next: NONE, ..State::ZERO };
                    jobs.push(Job { contact, place, touches: false });
                }
            }
            for Job { contact, place, touches } in compare(&store, jobs, true, crew, stats) {
                let pair = &mut round[(place - first) as usize];
                news.change(pair, pair.is_inside(), contact.pair.is_inside());
                *pair = if *touches { Pair::FREE } else { contact.pair };
                if *touches {
                    changes.begun.push((*contact, *place));
                }
            }
            jobs.clear();
        }
    }
    changes.close_gaps(world, fresh);
    end_contacts(world, changes, fresh, news, stats);
    begin_contacts(world, changes, news, stats)
}

fn compare<'a, const D: usize, S: Space<D>>(
    store: &Store<'_, D, S>,
    jobs: &'a mut [Job<D, S>],
    are_new: bool,
    crew: &Crew,
    stats: &mut StepStats,
) -> &'a [Job<D, S>] {
    stats.collisions += jobs.len() as u32;
    crew.split(jobs, LEAST, &|_, jobs| {
        jobs.iter_mut().for_each(|job| job.touches = update(store, &mut job.contact, are_new));
    });
    jobs
}
