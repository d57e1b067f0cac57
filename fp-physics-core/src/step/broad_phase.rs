//! Keeps one pair for each two boxes that overlap. Only marked shapes are looked up in the tree.

use super::{
    StepStats,
    contact_list::free_contact,
    report::News,
    retain,
    travels::{Move, Travels},
};
use crate::{
    BodyKind, Space,
    edit::Editor,
    ids::NONE,
    records::{Mark, Pair, Proxy, flag},
    store::Store,
    tree::{Layer, Tree},
};
use alloc::vec::Vec;

/// The search for pairs stops past this many, as if the arena were full. It bounds the time and
/// memory that thousands of bodies on one spot can take.
const MAX_PAIRS: usize = 1 << 22;

#[derive(Default)]
pub(super) struct Scratch {
    marked: Vec<u32>,
    /// Every pair that a marked shape should have. Those that exist already get a slack of zero and
    /// are then removed, which leaves the fresh ones for the narrow phase.
    pub wanted: Vec<Pair>,
    /// An open-addressed table of indices into `wanted`.
    table: Vec<u32>,
}

pub(super) fn run<const D: usize, S: Space<D>>(
    world: &mut Editor<'_, D, S>,
    scratch: &mut Scratch,
    travels: &mut Travels,
    news: &mut News,
    stats: &mut StepStats,
) {
    let physics = world.physics;
    let mut next = core::mem::replace(&mut world.arena[physics.census].first_marked, NONE);
    if next == NONE {
        return;
    }
    let (store, tree, proxies) =
        (world.store(), physics.tree(world.arena.view()), &world.arena[physics.proxies]);
    scratch.marked.clear();
    while next != NONE {
        scratch.marked.push(next);
        if proxies[next as usize].mark >= Mark::Moved {
            travels.set(next, Move::FAR);
        }
        if tree.contains(next) && scratch.wanted.len() < MAX_PAIRS {
            find_pairs(&store, tree, proxies, next, &mut scratch.wanted);
        }
        next = proxies[next as usize].next_marked;
    }
    scratch.index();
    drop_unwanted(world, scratch, news);

    let is_complete = scratch.wanted.len() < MAX_PAIRS;
    scratch.wanted.retain(|pair| pair.slack < 0);

    for &shape in &scratch.marked {
        let proxy = &mut world.arena[physics.proxies][shape as usize];
        *proxy = Proxy { room: proxy.room, ..Proxy::CLEAN };
    }
    if !is_complete {
        stats.is_arena_full = true;
        scratch.marked.iter().for_each(|&shape| world.mark(shape, Mark::Outgrown));
    }
}

fn find_pairs<const D: usize, S: Space<D>>(
    store: &Store<'_, D, S>,
    tree: Tree<'_, D>,
    proxies: &[Proxy],
    shape: u32,
    wanted: &mut Vec<Pair>,
) {
    let record = store.shape(shape);
    let (parts, material) = (store.parts(record), store.material(record));
    let is_convex = parts.convex().is_some();
    let layer = (store.body(record.body).kind == BodyKind::Static).then_some(Layer::Moving);
    tree.near(layer, tree.cells(shape), |other| {
        // Of two marked shapes, the lower finds the pair.
        if other <= shape && proxies[other as usize].mark != Mark::Clean {
            return;
        }
        let other_record = store.shape(other);
        let (other_parts, other_material) =
            (store.parts(other_record), store.material(other_record));
        let is_sensed =
            (material.sensor || other_material.sensor) && record.body != other_record.body;
        if !is_sensed && !store.may_collide(record.body, other_record.body) {
            return;
        }
        let (own, theirs) = ((shape, parts, material), (other, other_parts, other_material));
        let ((a, parts_a, material_a), (b, _, material_b)) =
            match (is_convex, other_parts.convex().is_some()) {
                (true, true) => {
                    if material.filter.meets(other_material.filter) {
                        wanted.push(Pair {
                            shapes: [shape.min(other), shape.max(other)],
                            part: 0,
                            slack: -1,
                        });
                    }
                    return;
                }
                (false, true) => (own, theirs),
                (true, false) => (theirs, own),
                (false, false) => return,
            };
        // The parts have no margin of their own.
        let bounds = tree.cells(b).bounds().grown(store.scale.margin() / 2);
        parts_a.near(&store.owner(a).pose, bounds, |part| {
            if parts_a.material(part, material_a).filter.meets(material_b.filter) {
                wanted.push(Pair { shapes: [a, b], part, slack: -1 });
            }
        });
    });
}

impl Scratch {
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
    fn keeps(&mut self, pair: &Pair, proxies: &[Proxy]) -> bool {
        match proxies[pair.shapes[0] as usize].mark.max(proxies[pair.shapes[1] as usize].mark) {
            Mark::Clean => true,
            Mark::Reset => false,
            Mark::Outgrown | Mark::Moved => self.claim(pair.key()),
        }
    }

    fn claim(&mut self, key: [u32; 3]) -> bool {
        let mut place = self.home(key);
        while let Some(wanted) = self.wanted.get_mut(self.table[place] as usize) {
            if wanted.key() == key {
                return core::mem::replace(&mut wanted.slack, 0) < 0;
            }
            place = (place + 1) & (self.table.len() - 1);
        }
        false
    }
}

fn drop_unwanted<const D: usize, S: Space<D>>(
    world: &mut Editor<'_, D, S>,
    scratch: &mut Scratch,
    news: &mut News,
) {
    let physics = world.physics;
    let ((contacts, active, near, census), rest) =
        world.arena.lend((physics.contacts, physics.active, physics.near, physics.census));
    let proxies = rest.get(physics.proxies);

    census.active = retain(&mut active[..census.active as usize], |&index| {
        let contact = &mut contacts[index as usize];
        let is_kept = scratch.keeps(&contact.pair, proxies);
        if !is_kept {
            news.change(&contact.pair, contact.flags & flag::EVENTS != 0, false);
            free_contact(contact, index, census);
        }
        is_kept
    });
    let kept = retain(near, |pair| {
        let is_kept = scratch.keeps(pair, proxies);
        news.change(pair, pair.is_inside() && !is_kept, false);
        is_kept
    });
    physics.near.truncate(world.arena, kept as usize);
}
