//! A convex shape against a mesh or a height field. One [surface pair](Pair::SURFACE) stands for all
//! the triangles near the shape. When it is due they are looked up afresh, and only those that
//! [bear the shape](super::reduction) get contacts. So the state does not grow with their number.

use super::{
    contact_list::Changes,
    displacements::Displacements,
    events::PendingEvents,
    manifold::{inner_radius, reach_ahead, set_manifold},
    reduction::{Reduction, Touch},
    reuse::CollisionReuse,
};
use crate::{
    foundation::{Aabb, Length, Memo, NONE, Vector, Workers},
    geometry::{
        ContactRows, Convex, ConvexOf, Dimension, Manifold, Material, Orientation, Placement,
        Solid, SolidOf,
    },
    state::{BodyOf, ContactOf, FAR, Pair, Physics, Proxy, StepStats, Store, flag, mix},
};
use alloc::vec::Vec;
use core::ops::Range;
use fp_arena::{State, TrackedSlice};

/// The fewest pairs that are worth a thread.
const MIN_PER_THREAD: usize = 8;
/// The most shares that the pairs are divided into.
const MAX_SHARES: usize = 64;

/// Whether a solid and a shape with these materials have a surface pair. What decides about each
/// triangle, or only senses it, needs a pair for each.
#[inline(always)]
pub(super) fn is_surface<const D: usize, S: Dimension<D>>(
    solid: SolidOf<'_, D, S>,
    materials: [&Material; 2],
) -> bool {
    solid.has_triangles() && materials.iter().all(|it| it.is_always_solid())
}

/// Visits the triangles of a surface pair that reach into a box of the world.
#[inline(always)]
pub(super) fn each_triangle<'a, const D: usize, S: Dimension<D>>(
    store: &Store<'a, D, S>,
    [surface, shape]: [u32; 2],
    bounds: Aabb<D>,
    mut visit: impl FnMut(u32, ConvexOf<'a, D, S>),
) {
    let (record, other) = (store.shape(surface), store.material(store.shape(shape)));
    store.parts(record).solids_near(&store.owner(surface).pose, bounds, |solid, bounds| {
        let material = solid.material.unwrap_or(store.material(record));
        if is_surface::<D, S>(solid.parts, [material, other]) && material.filter.meets(other.filter)
        {
            solid.parts.parts_near(bounds, &mut |it| visit(solid.first + it, solid.parts.part(it)));
        }
    });
}

/// The active contacts, all in [solving order](Pair::order).
#[derive(Clone, Copy)]
pub(super) struct SortedContacts<'a, const D: usize, S: Dimension<D>> {
    pub active: &'a [u32],
    pub contacts: &'a [ContactOf<D, S>],
    pub proxies: &'a [Proxy],
}

impl<'a, const D: usize, S: Dimension<D>> SortedContacts<'a, D, S> {
    pub(super) fn of(physics: &Physics<D, S>, store: &Store<'a, D, S>) -> Self {
        let view = store.view;
        let active = &view.get(physics.active)[..view.get(physics.counters).active as usize];
        Self { active, contacts: view.get(physics.contacts), proxies: view.get(physics.proxies) }
    }

    /// Those between a surface pair's shapes.
    pub(super) fn between(&self, pair: &Pair) -> impl Iterator<Item = &'a ContactOf<D, S>> {
        self.places_of(pair).map(|place| self.at(place))
    }

    fn at(&self, place: usize) -> &'a ContactOf<D, S> {
        &self.contacts[self.active[place] as usize]
    }

    /// The places of those between a surface pair's shapes.
    pub(super) fn places_of(&self, pair: &Pair) -> Range<usize> {
        let order = pair.order(self.proxies);
        let is_before = |&it: &u32| self.contacts[it as usize].pair.order(self.proxies) < order;
        let first = self.active.partition_point(is_before);
        let is_between = |&place: &usize| self.at(place).pair.shapes == pair.shapes;
        first..first + (first..self.active.len()).take_while(is_between).count()
    }

    /// Which of those is with a part.
    pub(super) fn find(&self, mut places: Range<usize>, part: u32) -> Option<usize> {
        places.find(|&place| self.at(place).pair.part() == part)
    }
}

/// Working memory.
pub(crate) struct Surfaces<const D: usize, S: Dimension<D>> {
    /// The surface pairs that have used up their slack, each with a digest if results are reused.
    due: Vec<(Pair, u64)>,
    shares: Vec<Share<D, S>>,
}

impl<const D: usize, S: Dimension<D>> Default for Surfaces<D, S> {
    fn default() -> Self {
        Self { due: Vec::new(), shares: Vec::new() }
    }
}

/// What one thread works with, and what it finds.
struct Share<const D: usize, S: Dimension<D>> {
    touches: Vec<Touch<D>>,
    reduction: Reduction,
    /// Each with its place among the active contacts, or `NONE` if it is new.
    selected: Vec<(ContactOf<D, S>, u32)>,
    /// The places of the contacts that are no longer selected.
    ended: Vec<u32>,
    /// The key of each pair whose result is to be kept, and its run of `selected`.
    kept: Vec<(u64, Range<usize>)>,
}

impl<const D: usize, S: Dimension<D>> Default for Share<D, S> {
    fn default() -> Self {
        let (touches, reduction, selected, ended, kept) = Default::default();
        Self { touches, reduction, selected, ended, kept }
    }
}

/// How far a pair may move between two looks: too little to cross the margin unseen.
fn slack<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    bodies: [&BodyOf<D, S>; 2],
) -> Length {
    (store.scale.margin() * 3 / 4).min(inner_radius(store, bodies) / 16)
}

impl<const D: usize, S: Dimension<D>> Surfaces<D, S> {
    /// Takes a pair that has used up its slack, and gives it more.
    pub(super) fn add(&mut self, store: &Store<'_, D, S>, pair: &mut Pair) {
        let bodies @ [a, b] = store.owners(pair.shapes);
        // The contacts of a sleeper are not among the active ones, and must not be made again.
        if (a.is_awake() || b.is_awake()) && a.pose.is_near(&b.pose) {
            pair.slack = store.scale.slack(slack(store, bodies));
            self.due.push((*pair, 0));
        } else {
            pair.slack = -1;
        }
    }

    /// Renews, begins and ends the contacts of the pairs that are due.
    pub(super) fn update(
        &mut self,
        store: &Store<'_, D, S>,
        (active, contacts, proxies): (&[u32], &mut TrackedSlice<'_, ContactOf<D, S>>, &[Proxy]),
        (changes, displacements, pending): (&mut Changes<D, S>, &Displacements, &mut PendingEvents),
        (workers, reuse): (&Workers, &mut CollisionReuse<'_, D, S>),
        stats: &mut StepStats,
    ) {
        let Self { due, shares } = self;
        if due.is_empty() {
            return;
        }
        if let Some((digests, _)) = reuse {
            for (pair, key) in due.iter_mut() {
                *key = mix(digests.pair((store, proxies), pair.shapes), &pair.part);
            }
        }
        let known = reuse.as_ref().map(|it| &it.1.earlier.contacts);
        let most = if workers.is_single_threaded() { 1 } else { MAX_SHARES };
        let count = (due.len() / MIN_PER_THREAD).clamp(1, most);
        shares.resize_with(count.max(shares.len()), Share::default);
        let (size, sorted) =
            (due.len().div_ceil(count), SortedContacts { active, contacts, proxies });
        workers.split(&mut shares[..count], 1, &|first, shares| {
            for (share, pairs) in shares.iter_mut().zip(due.chunks(size).skip(first)) {
                pairs.iter().for_each(|due| share.update(store, &sorted, due, known));
            }
        });
        stats.collisions += due.drain(..).len() as u32;

        // This tick's move is still to be taken off, and only the surface pair decides on the next look.
        let ample = |pair: &Pair| FAR - 1 + displacements.between::<D>(pair.shapes);
        let has_events = |contact: &ContactOf<D, S>| contact.flags & flag::EVENTS != 0;
        for share in shares {
            if let Some((_, runs)) = reuse {
                for (key, run) in share.kept.drain(..) {
                    runs.now.contacts.insert(key, share.selected[run].iter().map(|it| it.0));
                }
            }
            for (new, place) in share.selected.drain(..) {
                let Some(&index) = active.get(place as usize) else {
                    changes.begun.push((new, NONE));
                    continue;
                };
                let old = &mut contacts[index as usize];
                pending.change(&old.pair, has_events(old), has_events(&new));
                *old = new;
                old.pair.slack = ample(&old.pair);
            }
            for place in share.ended.drain(..) {
                let old = &mut contacts[active[place as usize] as usize];
                pending.change(&old.pair, has_events(old), false);
                old.pair.slack = ample(&old.pair);
                changes.ended.push(place);
            }
        }
    }
}

impl<const D: usize, S: Dimension<D>> Share<D, S> {
    #[inline(never)]
    fn update(
        &mut self,
        store: &Store<'_, D, S>,
        sorted: &SortedContacts<'_, D, S>,
        (pair, key): &(Pair, u64),
        known: Option<&Memo<ContactOf<D, S>>>,
    ) {
        let (places, first) = (sorted.places_of(pair), self.selected.len());
        let key = known.map(|_| places.clone().fold(*key, |key, place| mix(key, sorted.at(place))));
        if let Some(contacts) = known.zip(key).and_then(|(known, key)| known.get(key)) {
            let place = |it: &ContactOf<D, S>| sorted.find(places.clone(), it.pair.part());
            self.selected
                .extend(contacts.iter().map(|it| (*it, place(it).map_or(NONE, |it| it as u32))));
        } else {
            self.select(store, (sorted, places.clone()), pair);
        }
        self.kept.extend(key.map(|key| (key, first..self.selected.len())));
        let is_ended = |&place: &usize| {
            sorted.at(place).pair.is_selected()
                && self.selected[first..].iter().all(|it| it.1 != place as u32)
        };
        self.ended.extend(places.filter(is_ended).map(|place| place as u32));
    }

    /// Makes the contacts of the triangles that bear the shape. `places` are those of its old ones.
    fn select(
        &mut self,
        store: &Store<'_, D, S>,
        (sorted, places): (&SortedContacts<'_, D, S>, Range<usize>),
        pair: &Pair,
    ) {
        let bodies @ [a, _] = store.owners(pair.shapes);
        self.find_touches(store, pair);
        for touch in &mut self.touches {
            touch.old = sorted.find(places.clone(), touch.part);
            // A new contact takes up a body's own weight at once, but would give way under a load.
            touch.is_kept =
                touch.old.is_some_and(|it| sorted.at(it).rows.load() > store.scale.weight());
        }
        let parts = store.parts(store.shape(pair.shapes[0]));
        let are_one_solid = |pair: [u32; 2]| parts.are_one_solid(pair);
        let rises = [slack(store, bodies) / 4, store.scale.margin() * 3];
        self.reduction.reduce(&mut self.touches, rises, &are_one_solid);

        for Touch { part, manifold, old, .. } in &mut self.touches {
            let blank = ContactOf::<D, S> { next: NONE, ..State::ZERO };
            let mut contact = old.map_or(blank, |place| *sorted.at(place));
            contact.pair = Pair { part: *part | Pair::SELECTED, ..*pair };
            if a.pose.rotation != Orientation::IDENTITY {
                manifold.place(&Placement { position: Vector::ZERO, ..a.pose });
            }
            let materials = store.materials_of(&contact.pair);
            set_manifold(store, &mut contact, (materials, manifold), old.is_none());
            self.selected.push((contact, old.map_or(NONE, |place| place as u32)));
        }
    }

    /// Collides the shape with each triangle near it, in the frame of their body.
    #[inline(always)]
    fn find_touches(&mut self, store: &Store<'_, D, S>, pair: &Pair) {
        let (bodies @ [a, b], convex) =
            (store.owners(pair.shapes), store.part(pair.shapes[1], 0).convex);
        let mut tolerance = store.scale.tolerance(inner_radius(store, bodies));
        tolerance.reach = reach_ahead(store, bodies);
        let bounds = convex.bounds(&b.pose).grown(tolerance.margin);
        let mut collide = convex.triangle_collider(a.pose.locate(&b.pose), tolerance);
        let mut manifold = Manifold::default();
        self.touches.clear();
        each_triangle(store, pair.shapes, bounds, |part, triangle| {
            collide(triangle, &mut manifold);
            if !manifold.points().is_empty() {
                self.touches.push(Touch::new(part, manifold));
                manifold.clear();
            }
        });
    }
}
