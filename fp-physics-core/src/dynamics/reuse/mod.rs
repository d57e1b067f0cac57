//! Reuses the motion of an island from the last run of the tick.
//!
//! What the solver makes of an island follows from its bodies, forces, contacts, meetings and joints alone. Each
//! body has a digest of those that it takes part in. If all the bodies of an earlier island have their earlier
//! digests, they are that island again, so it need not even be found.
//!
//! Results have left the cache by the time that their tick comes again. So they are only ever read in order.

mod inputs;
mod results;

pub(crate) use results::{Advance, Advances, IslandResults};

use super::{
    disjoint_sets::DisjointSets, joint_solver::Joints, riders::Riders, solver::ConstraintGraph,
};
use crate::{
    collision::{FinalContacts, Hook, KeptContact, Meeting, Path, Paths, PendingEvents, Progress},
    foundation::{NONE, Runs, make_room},
    geometry::Dimension,
    state::{Digests, Editor, mix},
};
use alloc::vec::Vec;
use inputs::{Inputs, Link, STATIC, movable_slot};
use results::SolvedBody;

/// By slot, whether a body's motion is reused, so that the solver leaves it out. It may be empty.
#[derive(Default)]
pub(crate) struct Reused(Vec<bool>);

impl Reused {
    #[inline(always)]
    pub(crate) fn has(&self, slot: u32) -> bool {
        self.0.get(slot as usize) == Some(&true)
    }
}

/// Working memory: which of the movable bodies are reused, and the islands of the others.
#[derive(Default)]
pub(crate) struct IslandReuse {
    pub reused: Reused,
    /// How many bodies were to be moved, and how many of them are reused.
    pub counts: [u32; 2],
    /// The active contacts that are not reused, in order.
    pub unsolved: Vec<u32>,
    inputs: Inputs,
    /// By earlier island, a slot of it, or `NONE` if it has changed.
    survivors: Vec<u32>,
    sets: DisjointSets,
    /// By slot, whether its island must be solved each time: it calls the hook, reports a blow or cannot move.
    is_volatile: Vec<bool>,
    /// By slot, the disturbances of the joints' bodies.
    disturbances: Vec<u8>,
    /// By slot, the place of its result if [its path is final](SolvedBody::is_final), and otherwise `NONE`.
    final_bodies: Vec<u32>,
    /// See [`FinalContacts::places`].
    contact_places: Vec<u32>,
    colours: u64,
}

impl IslandReuse {
    /// For a step that reuses nothing.
    pub(crate) fn clear<const D: usize, S: Dimension<D>>(&mut self, world: &Editor<'_, D, S>) {
        self.reused.0.clear();
        self.counts = [world.awake().len() as u32, 0];
    }

    /// Finds the earlier islands that are unchanged, and gives their bodies those paths.
    pub(crate) fn look_up<const D: usize, S: Dimension<D>>(
        &mut self,
        world: &Editor<'_, D, S>,
        (meetings, riders, hook): (&[Meeting<D, S>], &Riders, &Hook<'_, D>),
        (digests, Runs { earlier, now }): (&mut Digests, Runs<'_, IslandResults<D, S>>),
        Paths { paths, .. }: &mut Paths<D>,
    ) {
        self.inputs.read(world, meetings, riders, digests);
        let (bodies, slots) = (world.store().bodies.slots(), world.awake().len());
        (now.slots, now.is_hooked) = (slots, hook.0.is_some());
        if earlier.is_hooked == now.is_hooked && !earlier.bodies.is_empty() {
            // Those that stay are mostly the first, and then are not even moved.
            core::mem::swap(&mut earlier.bodies, &mut now.bodies);
        }
        refill(&mut self.survivors, earlier.slots, 0);
        for solved in &now.bodies {
            let slot = bodies.get(solved.index as usize).map_or(NONE, |it| it.slot);
            let is_same = self.inputs.digests.get(slot as usize) == Some(&solved.digest);
            let survivor = &mut self.survivors[solved.island as usize];
            *survivor = if is_same && *survivor != NONE { slot } else { NONE };
        }

        paths.resize(slots, Path::default());
        refill(&mut self.reused.0, slots, false);
        refill(&mut self.disturbances, slots, 0);
        refill(&mut self.final_bodies, slots, NONE);
        let (reused, disturbances) = (&mut self.reused.0[..slots], &mut self.disturbances[..slots]);
        let (paths, final_bodies) = (&mut paths[..slots], &mut self.final_bodies[..slots]);
        let (survivors, mut colours, mut place) = (&self.survivors[..], 0, 0);
        now.bodies.retain_mut(|solved| {
            solved.island = survivors[solved.island as usize];
            if solved.island != NONE {
                let slot = bodies[solved.index as usize].slot as usize;
                (paths[slot], disturbances[slot]) = (solved.path, solved.disturbances);
                (reused[slot], final_bodies[slot]) =
                    (true, if solved.is_final { place } else { NONE });
                (colours, place) = (colours | solved.colours, place + 1);
            }
            solved.island != NONE
        });
        make_room(&mut now.bodies, slots);
        self.colours = colours;
        self.counts = [(slots - self.inputs.immovable.len()) as u32, now.bodies.len() as u32];
        self.find_changed_islands(world.active());
    }

    fn find_changed_islands(&mut self, active: &[u32]) {
        let Self { inputs, reused, sets, unsolved, .. } = self;
        sets.reset(inputs.digests.len() as u32);
        let changed = |link: &&Link| !reused.has(link.slot);
        let mut join = |link: &Link| {
            if link.other < STATIC {
                sets.join(link.slot, link.other);
            }
        };
        unsolved.clear();
        for (link, &index) in inputs.contacts.iter().zip(active).filter(|it| changed(&it.0)) {
            join(link);
            unsolved.push(index);
        }
        inputs.others.iter().filter(changed).for_each(join);
    }

    /// Once the other islands are solved and have their paths: keeps their results, and gives the reused
    /// ones' contacts and joints theirs. Returns the colours of the reused contacts.
    pub(crate) fn exchange<const D: usize, S: Dimension<D>>(
        &mut self,
        world: &mut Editor<'_, D, S>,
        (graph, joints): (&ConstraintGraph, &mut Joints<D>),
        (Paths { paths, .. }, pending): (&Paths<D>, &PendingEvents),
        Runs { earlier, now }: Runs<'_, IslandResults<D, S>>,
    ) -> u64 {
        let store = world.store();
        self.find_volatile_islands(world, pending);
        joints.disturbances(&mut self.disturbances, &self.reused);
        for (slot, &index) in world.awake().iter().enumerate() {
            if self.reused.0[slot] {
                continue;
            }
            let island = self.sets.root(slot as u32);
            let colours = graph.colours_of(slot).filter(|_| !self.is_volatile[island as usize]);
            self.is_volatile[slot] = colours.is_none();
            let Some(colours) = colours else { continue };
            let path = paths[slot];
            let is_final =
                !path.is_fast && !path.is_bullet && store.body(index).first_joint == NONE;
            self.final_bodies[slot] = if is_final { now.bodies.len() as u32 } else { NONE };
            let (digest, disturbances) = (self.inputs.digests[slot], self.disturbances[slot]);
            now.bodies.push(SolvedBody {
                digest,
                index,
                island,
                path,
                colours,
                disturbances,
                is_final,
                advance: None,
            });
        }
        for (index, solved) in joints.solved_mut() {
            let mut bodies = store.joint(index).bodies.into_iter();
            let Some(slot) = bodies.find_map(|it| movable_slot(store.body(it))) else { continue };
            let key = mix(0, &index);
            if self.reused.has(slot) {
                *solved = *earlier.joints.get_one(key).unwrap_or(solved);
            }
            if !self.is_volatile[slot as usize] {
                now.joints.insert(key, [*solved]);
            }
        }
        self.exchange_contacts(world, &earlier.contacts, now);
        self.colours
    }

    /// Marks their roots, which come before the rest of them.
    fn find_volatile_islands<const D: usize, S: Dimension<D>>(
        &mut self,
        world: &Editor<'_, D, S>,
        pending: &PendingEvents,
    ) {
        let Self { inputs, sets, is_volatile, .. } = self;
        let bodies = world.store().bodies;
        let struck = pending.events.iter().flat_map(|it| it.bodies);
        let struck = struck.filter_map(|it| movable_slot(bodies.get(it.cast())?));
        refill(is_volatile, inputs.digests.len(), false);
        for slot in struck.chain(inputs.immovable.iter().chain(&inputs.reporting).copied()) {
            is_volatile[sets.root(slot) as usize] = true;
        }
    }

    fn exchange_contacts<const D: usize, S: Dimension<D>>(
        &mut self,
        world: &mut Editor<'_, D, S>,
        mut earlier: &[KeptContact<D, S>],
        IslandResults { contacts: now, is_hooked, .. }: &mut IslandResults<D, S>,
    ) {
        let ((mut contacts,), rest) = world.arena.lend((world.physics.contacts,));
        let is_final = |end: u32| {
            end == STATIC || self.final_bodies.get(end as usize).is_some_and(|&it| it != NONE)
        };
        self.contact_places.resize(contacts.len(), NONE);
        make_room(now, self.inputs.contacts.len());
        for (&index, link) in rest.get(world.physics.active).iter().zip(&self.inputs.contacts) {
            let place = now.len();
            if self.reused.has(link.slot) {
                // Both runs have their contacts in solving order.
                let contact = &mut contacts[index as usize];
                let is_own = |it: &KeptContact<D, S>| it.contact.pair.is_same(&contact.pair);
                let Some(skipped) = earlier.iter().position(is_own) else { continue };
                *contact = earlier[skipped].contact;
                now.push(KeptContact { index, ..earlier[skipped] });
                earlier = &earlier[skipped + 1..];
            } else if self.is_volatile.get(link.slot as usize) == Some(&false) {
                let contact = contacts[index as usize];
                let is_awaited = !*is_hooked
                    && is_final(link.slot)
                    && is_final(link.other)
                    && !contact.pair.is_selected();
                let progress = if is_awaited { Progress::Awaited } else { Progress::Solved };
                now.push(KeptContact { contact, index, progress });
            }
            self.contact_places[index as usize] = place as u32;
        }
    }

    /// After the [exchange](Self::exchange), what integration reuses and keeps.
    pub(crate) fn advances<'a, const D: usize, S: Dimension<D>>(
        &'a self,
        now: &'a mut IslandResults<D, S>,
    ) -> Advances<'a, D, S> {
        Advances { places: &self.final_bodies, bodies: &mut now.bodies }
    }

    /// The same for the narrow phase that follows it.
    pub(crate) fn final_contacts<'a, const D: usize, S: Dimension<D>>(
        &'a self,
        now: &'a mut IslandResults<D, S>,
    ) -> FinalContacts<'a, D, S> {
        FinalContacts { places: &self.contact_places, contacts: &mut now.contacts }
    }
}

fn refill<T: Clone>(list: &mut Vec<T>, len: usize, value: T) {
    list.clear();
    list.resize(len, value);
}
