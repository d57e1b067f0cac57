//! Compares the shapes of each pair that has used up its slack, and turns pairs into contacts and
//! back. A contact is kept as it is while its bodies have barely moved: the solver keeps its gaps
//! up to date.

use super::{
    contact_list::{Changes, begin_contacts, end_contacts, sort_contacts},
    displacements::Displacements,
    events::PendingEvents,
    manifold::update_contact,
    reuse::{CollisionReuse, FinalContacts, Progress},
    surface::Surfaces,
};
use crate::{
    foundation::{NONE, Runs, Selection, Workers},
    geometry::Dimension,
    state::{ContactOf, Editor, Pair, Proxy, StepStats, Store, flag, mix},
};
use alloc::vec::Vec;
use fp_arena::State;

/// Pairs are compared this many at a time, which bounds the memory that they take.
const ROUND: usize = 2048;
/// The fewest pairs that are worth a thread.
const MIN_PER_THREAD: usize = 32;

/// A copy of a pair that is being compared.
struct Job<const D: usize, S: Dimension<D>> {
    contact: ContactOf<D, S>,
    /// In its list.
    place: u32,
    /// What the comparison found.
    touches: bool,
    /// Whether that is taken from an earlier run of the tick.
    is_reused: bool,
    /// Whether it is kept with its island's results. If not, it is kept under a key of its own.
    is_final: bool,
    key: u64,
}

impl<const D: usize, S: Dimension<D>> Job<D, S> {
    #[inline(always)]
    fn new(contact: ContactOf<D, S>, place: u32) -> Self {
        Self { contact, place, touches: false, is_reused: false, is_final: false, key: 0 }
    }
}

pub(crate) struct NarrowPhase<const D: usize, S: Dimension<D>> {
    due: Selection,
    jobs: Vec<Job<D, S>>,
    surfaces: Surfaces<D, S>,
    pub changes: Changes<D, S>,
}

impl<const D: usize, S: Dimension<D>> Default for NarrowPhase<D, S> {
    fn default() -> Self {
        let (due, jobs, surfaces, changes) = Default::default();
        Self { due, jobs, surfaces, changes }
    }
}

/// `fresh` are the pairs that the broad phase has just found. Returns whether it woke any body.
pub(crate) fn update_contacts<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    (NarrowPhase { due, jobs, surfaces, changes }, fresh): (&mut NarrowPhase<D, S>, &mut Vec<Pair>),
    (displacements, pending): (&Displacements, &mut PendingEvents),
    workers: &Workers,
    (mut reuse, mut finals): (CollisionReuse<'_, D, S>, FinalContacts<'_, D, S>),
    stats: &mut StepStats,
) -> bool {
    let physics = world.physics;
    sort_contacts(world, changes);
    let ((mut contacts, near), rest) = world.arena.lend((physics.contacts, physics.near));
    let (store, proxies) = (physics.store(rest), rest.get(physics.proxies));
    reuse.iter_mut().for_each(|(digests, _)| digests.renew(&store));
    // Most edits move nothing.
    let (between, is_still) = (displacements.measure::<D>(), displacements.is_empty());
    let is_due = move |pair: &mut Pair| {
        pair.slack -= between(pair.shapes);
        pair.slack < 0
    };

    // The fresh pairs are numbered on from the near ones.
    let near_count = near.len() as u32;
    for (pairs, start) in [(near, 0), (&mut fresh[..], near_count)] {
        for (round, first) in pairs.chunks_mut(ROUND).zip((start..).step_by(ROUND)) {
            let offsets = match is_still {
                true => due.of(round.iter(), |pair| pair.slack < 0),
                false => due.of(round.iter_mut(), is_due),
            };
            for &offset in offsets {
                let (pair, place) = (&mut round[offset as usize], first + offset);
                if D == 3 && pair.is_surface() {
                    surfaces.add(&store, pair);
                } else {
                    let contact = ContactOf::<D, S> { pair: *pair, next: NONE, ..State::ZERO };
                    jobs.push(Job::new(contact, place));
                }
            }
            for Job { contact, place, touches, .. } in
                compare((&store, proxies), jobs, true, (workers, &mut reuse), stats)
            {
                let pair = &mut round[(place - first) as usize];
                pending.change(pair, pair.is_inside(), contact.pair.is_inside());
                *pair = if *touches { Pair::FREE } else { contact.pair };
                if *touches {
                    changes.begun.push((*contact, *place));
                }
            }
            jobs.clear();
        }
    }

    let active = &rest.get(physics.active)[..rest.get(physics.counters).active as usize];
    let lists = (active, &mut contacts, proxies);
    surfaces.update(&store, lists, (changes, displacements, pending), (workers, &mut reuse), stats);
    for (round, first) in active.chunks(ROUND).zip((0..).step_by(ROUND)) {
        let offsets = if is_still && finals.contacts.is_empty() {
            let contacts = &contacts[..];
            due.of(round.iter(), move |&index| contacts[index as usize].pair.slack < 0)
        } else if finals.contacts.is_empty() {
            due.of(round.iter(), |&index| is_due(&mut contacts[index as usize].pair))
        } else {
            due.of(round.iter(), |&index| match finals.get(index) {
                Some(kept) if kept.progress != Progress::Awaited => {
                    // The statistics are those of a full run. One that has ended is a job with nothing to compute.
                    stats.collisions += u32::from(kept.progress == Progress::Renewed);
                    kept.progress == Progress::Ended
                }
                kept => {
                    let pair = &mut contacts[index as usize].pair;
                    let is_due = is_due(pair);
                    if let Some(kept) = kept.filter(|_| !is_due) {
                        (kept.contact.pair, kept.progress) = (*pair, Progress::Skipped);
                    }
                    is_due
                }
            })
        };
        jobs.extend(offsets.iter().map(|&offset| {
            let index = round[offset as usize];
            let progress = finals.get(index).map(|it| it.progress);
            let (is_final, is_reused) = (progress.is_some(), progress == Some(Progress::Ended));
            Job { is_final, is_reused, ..Job::new(contacts[index as usize], first + offset) }
        }));
        for Job { contact, place, touches, .. } in
            compare((&store, proxies), jobs, false, (workers, &mut reuse), stats)
        {
            let index = active[*place as usize];
            let old = &mut contacts[index as usize];
            let [had_events, has_events] = [&*old, contact].map(|it| it.flags & flag::EVENTS != 0);
            pending.change(&old.pair, had_events, *touches && has_events);
            // A reused contact is in place before this, so a change of that flag would go unseen.
            if let Some(kept) = finals.get(index).filter(|_| had_events == has_events) {
                let progress = if *touches { Progress::Renewed } else { Progress::Ended };
                (kept.contact, kept.progress) = (*contact, progress);
            }
            *old = *contact;
            if !touches {
                changes.ended.push(*place);
            }
        }
        jobs.clear();
    }

    changes.close_gaps(world, fresh);
    end_contacts(world, changes, fresh, pending, stats);
    begin_contacts(world, changes, pending, stats)
}

fn compare<'a, const D: usize, S: Dimension<D>>(
    world @ (store, _): (&Store<'_, D, S>, &[Proxy]),
    jobs: &'a mut [Job<D, S>],
    are_new: bool,
    (workers, reuse): (&Workers, &mut CollisionReuse<'_, D, S>),
    stats: &mut StepStats,
) -> &'a [Job<D, S>] {
    stats.collisions += jobs.len() as u32;
    // In 2D, shapes that were apart are compared sooner than they are looked up.
    let mut reuse = reuse.as_mut().filter(|_| D == 3 || !are_new);
    if let Some((digests, Runs { earlier, .. })) = &mut reuse {
        for job in jobs.iter_mut().filter(|job| !job.is_final) {
            let pair = job.contact.pair;
            let shapes = digests.pair(world, pair.shapes);
            job.key = if are_new { mix(shapes, &pair.part) } else { mix(shapes, &job.contact) };
            if let Some(apart) = earlier.apart.get_one(job.key) {
                (job.contact.pair, job.is_reused) = (*apart, true);
            } else if let Some(contact) = earlier.contacts.get_one(job.key) {
                (job.contact, job.touches, job.is_reused) = (*contact, true, true);
            }
        }
    }
    workers.split(jobs, MIN_PER_THREAD, &|_, jobs| {
        for job in jobs.iter_mut().filter(|job| !job.is_reused) {
            job.touches = update_contact(store, &mut job.contact, are_new);
        }
    });
    if let Some((_, Runs { now, .. })) = reuse {
        for Job { contact, touches, key, .. } in jobs.iter().filter(|job| !job.is_final) {
            match touches {
                true => now.contacts.insert(*key, [*contact]),
                false => now.apart.insert(*key, [contact.pair]),
            }
        }
    }
    jobs
}
