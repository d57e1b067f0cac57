//! Keeps one pair for each two boxes that overlap. Only marked shapes are looked up in the tree.
//!
//! Two [plain](Proxy::is_plain) shapes that have at most drifted have their pair already if their old boxes
//! overlapped, and keep it if their new ones do. Any other pair is found again, and looked up in a table.

use super::{
    contact_list::free_contact,
    crowding::thin_out,
    displacements::{Displacement, Displacements},
    events::PendingEvents,
    surface::is_surface,
};
use crate::{
    foundation::{Aabb, Bvh, Layer, NONE, Selection, Workers},
    geometry::{Dimension, Solid},
    state::{
        BodyKind, Editor, Mark, Pair, Proxy, StepStats, Store, arriving_aabb, creation_order, flag,
    },
};
use alloc::vec::Vec;
use fp_spatial::QuantisedAabb;

/// The search for pairs stops past this many, as if the arena were full. It bounds the time and
/// memory of one step.
const MAX_PAIRS: usize = 1 << 22;
/// The fewest marked shapes that are worth a thread.
const MIN_PER_THREAD: usize = 32;
/// The most shares that a search is divided into.
const MAX_SHARES: usize = 64;

#[derive(Default)]
pub(crate) struct BroadPhase<const D: usize> {
    /// By shape, the box that it had before it [drifted](Mark::Drifted).
    pub old_boxes: Vec<QuantisedAabb<D>>,
    marked: Vec<u32>,
    /// Every pair that a marked shape should have. Those that exist already get a slack of zero and
    /// are then removed, which leaves the fresh ones for the narrow phase.
    pub wanted: Vec<Pair>,
    /// What each share of a divided search found.
    shares: Vec<Vec<Pair>>,
    /// An open-addressed table of indices into `wanted`.
    table: Vec<u32>,
    /// The existing pairs that have a marked shape.
    doubted: Selection,
}

pub(crate) fn update_pairs<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    scratch: &mut BroadPhase<D>,
    (displacements, pending): (&mut Displacements, &mut PendingEvents),
    workers: &Workers,
    stats: &mut StepStats,
) {
    let physics = world.physics;
    let mut next = core::mem::replace(&mut world.arena[physics.counters].first_marked, NONE);
    if next == NONE {
        return;
    }
    let (store, tree, proxies) =
        (world.store(), physics.tree(world.arena.view()), &world.arena[physics.proxies]);
    scratch.marked.clear();
    while next != NONE {
        scratch.marked.push(next);
        if proxies[next as usize].mark >= Mark::Moved {
            displacements.set(next, Displacement::FAR);
        }
        next = proxies[next as usize].next_marked;
    }
    let old_boxes = core::mem::take(&mut scratch.old_boxes);
    let search = |shapes: &[u32], most: usize, found: &mut Vec<Pair>| {
        for &shape in shapes {
            if tree.contains(shape) && found.len() < most {
                let first = found.len();
                find_pairs(&store, tree, (proxies, &old_boxes), shape, found);
                thin_out(&store, proxies, shape, found, first);
            }
        }
    };
    if !scratch.search_together(workers, &search) {
        search(&scratch.marked, MAX_PAIRS, &mut scratch.wanted);
    }
    scratch.old_boxes = old_boxes;
    scratch.index();
    drop_unwanted(world, scratch, pending);

    let is_complete = scratch.wanted.len() < MAX_PAIRS;

    let ((mut proxies,), rest) = world.arena.lend((physics.proxies,));
    let (store, tree) = (physics.store(rest), physics.tree(rest));
    for &shape in &scratch.marked {
        let proxy = &mut proxies[shape as usize];
        proxy.is_plain = proxy.mark == Mark::Drifted
            || (tree.contains(shape) && store.parts(store.shape(shape)).convex().is_some());
        (proxy.mark, proxy.next_marked) = (Mark::Clean, NONE);
        proxy.room = if proxy.is_plain { proxy.room } else { 0 };
    }
    scratch.wanted.retain(|pair| {
        if pair.shapes[0] == pair.shapes[1] {
            let proxy = &mut proxies[pair.shapes[0] as usize];
            (proxy.is_plain, proxy.room) = (false, 0);
        }
        pair.slack < 0
    });
    if !is_complete {
        stats.is_arena_full = true;
        scratch.marked.iter().for_each(|&shape| world.mark(shape, Mark::Outgrown));
    }
}

fn find_pairs<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    tree: Bvh<'_, D>,
    (proxies, old_boxes): (&[Proxy], &[QuantisedAabb<D>]),
    shape: u32,
    wanted: &mut Vec<Pair>,
) {
    let layer = (store.owner(shape).kind == BodyKind::Static).then_some(Layer::Moving);
    let old_box = |shape: u32| match proxies[shape as usize] {
        Proxy { is_plain: true, mark: Mark::Clean, .. } => Some(tree.aabb(shape)),
        Proxy { mark: Mark::Drifted, .. } => old_boxes.get(shape as usize),
        _ => None,
    };
    let own_old_box = old_box(shape);
    tree.near_in_batches(layer, tree.aabb(shape), |others| {
        for &other in others {
            if own_old_box.is_some_and(|own| old_box(other).is_some_and(|it| it.overlaps(own))) {
                continue;
            }
            // Of two marked shapes, the older finds the pair.
            let is_older = creation_order(proxies, shape) < creation_order(proxies, other);
            if is_older || proxies[other as usize].mark == Mark::Clean {
                add_pairs(
                    store,
                    tree,
                    if is_older { [shape, other] } else { [other, shape] },
                    wanted,
                );
            }
        }
    });
}

/// Adds the pairs of two shapes whose boxes overlap. The older comes first.
fn add_pairs<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    tree: Bvh<'_, D>,
    shapes: [u32; 2],
    wanted: &mut Vec<Pair>,
) {
    let [older, newer] = [store.shape(shapes[0]), store.shape(shapes[1])];
    let materials = [store.material(older), store.material(newer)];
    let is_sensed = materials.iter().any(|it| it.sensor) && older.body != newer.body;
    if !is_sensed && !store.may_collide(older.body, newer.body) {
        return;
    }
    let parts = [store.parts(older), store.parts(newer)];
    let side = match [parts[0].convex().is_some(), parts[1].convex().is_some()] {
        [true, true] => {
            let meets = materials[0].filter.meets(materials[1].filter);
            return wanted.extend(meets.then_some(Pair { shapes, part: 0, slack: -1 }));
        }
        [false, false] => return,
        [is_first_convex, _] => usize::from(is_first_convex),
    };
    let (a, b, parts_a) = (shapes[side], shapes[1 - side], parts[side]);
    let (material_a, material_b) = (materials[side], materials[1 - side]);
    // The parts have no margin of their own.
    let bounds = Aabb::from_quantised(tree.aabb(b)).grown(store.scale.margin() / 2);
    let bounds = arriving_aabb(store, store.owner(a), bounds);
    let mut has_surface = false;
    parts_a.solids_near(&store.owner(a).pose, bounds, |solid, bounds| {
        let material_a = solid.material.unwrap_or(material_a);
        let is_surface = is_surface::<D, S>(solid.parts, [material_a, material_b]);
        if !material_a.filter.meets(material_b.filter) {
            return;
        }
        if is_surface {
            has_surface = has_surface || solid.parts.has_part_near(bounds);
        } else {
            solid.parts.parts_near(bounds, &mut |part| {
                wanted.push(Pair { shapes: [a, b], part: solid.first + part, slack: -1 });
            });
        }
    });
    wanted.extend(has_surface.then_some(Pair { shapes: [a, b], part: Pair::SURFACE, slack: -1 }));
}

impl<const D: usize> BroadPhase<D> {
    /// Finds the pairs that one thread would, in its order, and returns whether it did. It gives up
    /// if a share nears the limit, since only one search in order knows where to stop.
    fn search_together(
        &mut self,
        workers: &Workers,
        search: &(impl Fn(&[u32], usize, &mut Vec<Pair>) + Sync),
    ) -> bool {
        let Self { marked, wanted, shares, .. } = self;
        let count = (marked.len() / MIN_PER_THREAD).min(MAX_SHARES);
        if workers.is_single_threaded() || count < 2 {
            return false;
        }
        let (size, most) = (marked.len().div_ceil(count), MAX_PAIRS / count);
        shares.resize_with(MAX_SHARES, Default::default);
        let shares = &mut shares[..count];
        workers.split(shares, 1, &|first, shares| {
            for (found, shapes) in shares.iter_mut().zip(marked.chunks(size).skip(first)) {
                search(shapes, most, found);
            }
        });
        let is_whole = shares.iter().all(|found| found.len() < most);
        for found in shares {
            if is_whole {
                wanted.extend_from_slice(found);
            }
            found.clear();
        }
        is_whole
    }

    #[inline(always)]
    fn home(&self, [a, b, part]: [u32; 3]) -> usize {
        let mixed = (u64::from(a) << 32 | u64::from(b ^ part.rotate_left(20)))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed >> (64 - self.table.len().ilog2())) as usize
    }

    fn index(&mut self) {
        self.table.clear();
        self.table.resize((2 * self.wanted.len() + 2).next_power_of_two(), NONE);
        for (pair, index) in self.wanted.iter().zip(0..) {
            let mut place = self.home(pair.key());
            while self.table[place] != NONE {
                place = (place + 1) & (self.table.len() - 1);
            }
            self.table[place] = index;
        }
    }

    /// Whether an existing pair is to stay. If so, it need not be added.
    #[inline(always)]
    fn keeps(&mut self, pair: &Pair, proxies: &[Proxy], tree: Bvh<'_, D>) -> bool {
        let [a, b] = pair.shapes;
        let (first, second) = (&proxies[a as usize], &proxies[b as usize]);
        match first.mark.max(second.mark) {
            Mark::Clean => true,
            Mark::Reset => false,
            Mark::Drifted if first.is_plain && second.is_plain => {
                tree.aabb(a).overlaps(tree.aabb(b))
            }
            Mark::Drifted | Mark::Outgrown | Mark::Moved => self.claim(pair),
        }
    }

    #[inline(never)]
    fn claim(&mut self, pair: &Pair) -> bool {
        let key = pair.key();
        let mut place = self.home(key);
        while let Some(wanted) = self.wanted.get_mut(self.table[place] as usize) {
            if wanted.key() == key {
                return pair.is_selected() || core::mem::replace(&mut wanted.slack, 0) < 0;
            }
            place = (place + 1) & (self.table.len() - 1);
        }
        false
    }
}

fn drop_unwanted<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    scratch: &mut BroadPhase<D>,
    pending: &mut PendingEvents,
) {
    let physics = world.physics;
    let ((mut contacts, mut active, near, counters), rest) =
        world.arena.lend((physics.contacts, physics.active, physics.near, physics.counters));
    let (proxies, tree) = (rest.get(physics.proxies), physics.tree(rest));
    let is_marked = move |&Pair { shapes: [a, b], .. }: &Pair| {
        (proxies[a as usize].mark != Mark::Clean) | (proxies[b as usize].mark != Mark::Clean)
    };
    let (mut doubted, count) = (core::mem::take(&mut scratch.doubted), counters.active as usize);

    let mut is_any_freed = false;
    let all = &contacts[..];
    for &place in doubted.of(active[..count].iter(), move |&it| is_marked(&all[it as usize].pair)) {
        let index = active[place as usize];
        let contact = &contacts[index as usize];
        if !scratch.keeps(&contact.pair, proxies, tree) {
            pending.change(&contact.pair, contact.flags & flag::EVENTS != 0, false);
            free_contact(&mut contacts[index as usize], index, &mut counters.first_free_contact);
            (active[place as usize], is_any_freed) = (NONE, true);
        }
    }
    if is_any_freed {
        counters.retain_active(active, |index| index != NONE);
    }

    let mut kept = near.len();
    for &place in doubted.of(near.iter(), is_marked).iter().rev() {
        let pair = &near[place as usize];
        if !scratch.keeps(pair, proxies, tree) {
            pending.change(pair, pair.is_inside(), false);
            kept -= 1;
            near[place as usize] = near[kept];
        }
    }
    physics.near.truncate(world.arena, kept);
    scratch.doubted = doubted;
}

#[cfg(all(test, feature = "rayon"))]
mod tests {
    use super::*;
    use crate::foundation::TaskPool;

    fn pair(shape: u32) -> Pair {
        Pair { shapes: [shape, shape + 1], part: 0, slack: -1 }
    }

    #[test]
    fn a_divided_search_keeps_the_order_or_leaves_nothing() {
        let (mut reserve, mut scratch) = (TaskPool::default(), BroadPhase::<2>::default());
        let workers = reserve.activate(3, 1000);
        for count in [64, 65, 1000, 2049, 5000] {
            scratch.marked = (0..count).rev().collect();
            let one_is_crowded = |shapes: &[u32], most: usize, found: &mut Vec<Pair>| {
                found.resize(if shapes.contains(&7) { most } else { 1 }, pair(0));
            };
            assert!(!scratch.search_together(&workers, &one_is_crowded));
            let one_each = |shapes: &[u32], _: usize, found: &mut Vec<Pair>| {
                found.extend(shapes.iter().copied().map(pair));
            };
            assert!(scratch.search_together(&workers, &one_each));
            assert!(scratch.wanted.drain(..).eq((0..count).rev().map(pair)));
        }
    }
}
