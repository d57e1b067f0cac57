//! Connected components of the open surface, kept current as it changes.
//!
//! Polygons with different labels are not connected on foot, so an unreachable goal needs no
//! search. A polygon's label is its baked island unless the list says otherwise, so only parts that
//! are cut off take room. Giving two components one label is safe: it costs a search.

use super::store::update_sorted;
use crate::{Navigation, path::BestCosts, plane::NONE, polygon::EdgeRef, surface::Surface};
use alloc::{collections::BTreeMap, vec::Vec};
use fp_arena::{Arena, state};

/// Set in the labels of parts that are cut off. The other bits are the id of some member.
const CUT_OFF: u32 = 1 << 31;

/// The list is in order of polygon.
#[state(no_padding)]
pub(crate) struct ComponentLabel {
    pub(crate) polygon: u32,
    pub(crate) label: u32,
}

/// An open polygon in or beside a change.
#[derive(Clone, Copy)]
pub(super) struct Seed {
    pub(super) polygon: u32,
    /// Whether it just became part of the open surface, and so has no label.
    pub(super) is_new: bool,
}

impl Surface<'_> {
    pub(crate) fn component(&self, polygon: u32) -> u32 {
        match self.components.binary_search_by_key(&polygon, |it| it.polygon) {
            Ok(index) => self.components[index].label,
            Err(_) => self.island(polygon),
        }
    }

    /// The component of the baked mesh that a polygon lies in.
    pub(crate) fn island(&self, polygon: u32) -> u32 {
        self.mesh.dead_ends.island(self.polygon(polygon).base)
    }
}

impl Navigation {
    /// Labels the surface after a change that took away the polygons `gone`.
    pub(super) fn update_components(&self, arena: &mut Arena, gone: &[u32], mut seeds: Vec<Seed>) {
        let surface = self.surface(arena.view());
        seeds.retain(|seed| surface.is_open(seed.polygon));
        seeds.sort_unstable_by_key(|it| (surface.island(it.polygon), it.polygon, !it.is_new));
        seeds.dedup_by_key(|it| it.polygon);
        let is_listed =
            |id: &u32| surface.components.binary_search_by_key(id, |it| it.polygon).is_ok();
        let was_in_island = surface.components.is_empty() || !gone.iter().all(is_listed);
        let (mut labels, mut merged) = (Vec::new(), BTreeMap::new());
        for seeds in seeds.chunk_by(|a, b| surface.island(a.polygon) == surface.island(b.polygon)) {
            Flood::run(&surface, seeds).label(
                &surface,
                seeds,
                was_in_island,
                &mut labels,
                &mut merged,
            );
        }

        let mut updates: Vec<_> = gone.iter().map(|&polygon| (polygon, None)).collect();
        let is_live = |id: u32| surface.is_live(id);
        let renamed = surface.components.iter().filter(|_| !merged.is_empty()).filter_map(|it| {
            merged.get(&it.label).filter(|_| is_live(it.polygon)).map(|&label| (it.polygon, label))
        });
        updates.extend(renamed.chain(labels).map(|(polygon, label)| {
            (
                polygon,
                (label != surface.island(polygon)).then_some(ComponentLabel { polygon, label }),
            )
        }));
        if update_sorted(arena, self.components, |it| it.polygon, updates).is_err() {
            // The arena is full. The baked islands are right, only coarser.
            self.components.clear(arena);
        }
    }
}

/// A breadth-first flood from all seeds at once, whose sets unite as they meet. It stops when at
/// most one set still grows, so it visits little more than the parts that were cut off.
struct Flood {
    /// Each polygon reached, and the seed that it was reached from.
    reached: Vec<(u32, usize)>,
    /// The union-find forest over the seeds.
    parents: Vec<usize>,
    /// For each root, the polygons of its set that are not expanded yet.
    waiting: Vec<u32>,
}

impl Flood {
    fn root(&mut self, mut seed: usize) -> usize {
        while self.parents[seed] != seed {
            self.parents[seed] = self.parents[self.parents[seed]];
            seed = self.parents[seed];
        }
        seed
    }

    fn run(surface: &Surface<'_>, seeds: &[Seed]) -> Self {
        let mut flood = Self {
            reached: seeds.iter().map(|it| it.polygon).zip(0..).collect(),
            parents: (0..seeds.len()).collect(),
            waiting: alloc::vec![1; seeds.len()],
        };
        // Entries are numbered as they are made, so each is the polygon's place in `reached`.
        let mut places = BestCosts::default();
        places.clear();
        seeds.iter().for_each(|seed| _ = places.entry(seed.polygon));
        let (mut growing, mut next) = (seeds.len(), 0);
        // A lone new seed may be a component of its own, which only expanding it shows.
        while next < flood.reached.len() && (growing > 1 || next < seeds.len()) {
            let (polygon, seed) = flood.reached[next];
            let own = flood.root(seed);
            next += 1;
            for (index, edge) in surface.outline(polygon).0.iter().enumerate() {
                let Some(twin) = surface.cross_edge(EdgeRef::new(polygon, index), edge) else {
                    continue;
                };
                let Some(&(_, seed)) = flood.reached.get(places.entry(twin.polygon)) else {
                    flood.reached.push((twin.polygon, own));
                    flood.waiting[own] += 1;
                    continue;
                };
                let other = flood.root(seed);
                if other != own {
                    flood.parents[other] = own;
                    flood.waiting[own] += core::mem::take(&mut flood.waiting[other]);
                    growing -= 1;
                }
            }
            flood.waiting[own] -= 1;
            growing -= usize::from(flood.waiting[own] == 0);
        }
        flood
    }

    /// One set, which is the unfinished one or else the largest, keeps the lowest of its old
    /// labels, and `merged` maps its others to that. The rest get new labels.
    fn label(
        mut self,
        surface: &Surface<'_>,
        seeds: &[Seed],
        was_in_island: bool,
        labels: &mut Vec<(u32, u32)>,
        merged: &mut BTreeMap<u32, u32>,
    ) {
        let roots: Vec<_> = (0..seeds.len()).map(|seed| self.root(seed)).collect();
        let mut sizes = alloc::vec![0_u32; seeds.len()];
        self.reached.iter().for_each(|it| sizes[roots[it.1]] += 1);
        let keeper = (0..seeds.len()).max_by_key(|&it| (self.waiting[it] > 0, sizes[it]));
        let members = seeds.iter().zip(&roots).filter(|it| Some(*it.1) == keeper && !it.0.is_new);
        let old = members.map(|it| surface.component(it.0.polygon));
        // A set of new polygons alone takes the place of those that went.
        let island = was_in_island.then(|| surface.island(seeds[0].polygon));
        let kept = old.clone().min().or(island).unwrap_or(NONE);
        merged.extend(old.filter(|&label| label != kept).map(|label| (label, kept)));
        labels.extend(self.reached.iter().map(|&(polygon, seed)| {
            let keeps = Some(roots[seed]) == keeper && kept != NONE;
            (polygon, if keeps { kept } else { CUT_OFF | seeds[roots[seed]].polygon })
        }));
    }
}
