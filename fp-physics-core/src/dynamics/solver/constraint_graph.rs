//! Graph colouring: sorting contacts, or joints, into sets in which no movable body appears twice. A
//! set can be solved in lanes of any width, on any number of threads, with the same result.
//!
//! It starts afresh in each step, which costs less than copying colours into every snapshot. An edge's
//! colour depends only on the earlier edges of its own island.

use crate::foundation::NONE;
use alloc::vec::Vec;

/// The edges of a body that has more than this go to the overflow.
const COLOURS: usize = 64;

/// A contact or a joint that is to be solved.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Edge {
    /// Its index among its kind.
    pub item: u32,
    /// The two bodies' slots, each perhaps with [`IMMOVABLE`](Self::IMMOVABLE).
    pub ends: [u32; 2],
    /// For a contact, an index of the surfaces, where 0 is the plain one. For a joint, its layout.
    pub tag: u32,
}

impl Edge {
    /// What a lane that is left over holds.
    pub(super) const EMPTY: Self = Self { item: NONE, ends: [u32::MAX; 2], tag: 0 };
    /// Set beside the slot of a body that nothing can push.
    pub(crate) const IMMOVABLE: u32 = 1 << 31;

    #[inline(always)]
    pub(crate) fn slots(&self) -> [u32; 2] {
        [self.ends[0] & !Self::IMMOVABLE, self.ends[1] & !Self::IMMOVABLE]
    }

    #[inline(always)]
    pub(crate) fn has_immovable_end(&self) -> bool {
        (self.ends[0] | self.ends[1]) & Self::IMMOVABLE != 0
    }

    #[inline(always)]
    pub(crate) fn has_movable_end(&self) -> bool {
        self.ends[0] & self.ends[1] & Self::IMMOVABLE == 0
    }

    /// The slot of its immovable body, if it [has one](Self::has_immovable_end).
    #[inline(always)]
    pub(crate) fn immovable_slot(&self) -> u32 {
        self.ends[0].max(self.ends[1]) & !Self::IMMOVABLE
    }

    /// The slots of its movable bodies. If it has only one, that is given twice.
    #[inline(always)]
    pub(crate) fn movable_slots(&self) -> [u32; 2] {
        if self.has_immovable_end() { [self.ends[0].min(self.ends[1]); 2] } else { self.ends }
    }
}

/// Which of a graph's sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tier {
    /// Those of the crowded bodies. There may be as many sets as edges, so they are solved in the
    /// portable lanes, where an edge takes the same memory on every CPU.
    Overflow,
    Colours,
}

pub(crate) struct ConstraintGraph {
    /// The last is the overflow, before it is divided into sets.
    colours: [Vec<Edge>; COLOURS + 1],
    /// Those with few rows, which join their colours last: a batch of them skips the other rows.
    shorts: [Vec<Edge>; COLOURS + 1],
    /// Where each set of the overflow ends.
    overflow_ends: Vec<usize>,
    /// Each edge of the overflow, after its set.
    levelled: Vec<(u64, Edge)>,
    /// By slot, a bit for each colour that has the body.
    taken: Vec<u64>,
    /// No colour from this one on has an edge, once the graph is closed.
    used: usize,
}

impl Default for ConstraintGraph {
    fn default() -> Self {
        Self {
            colours: [const { Vec::new() }; COLOURS + 1],
            shorts: [const { Vec::new() }; COLOURS + 1],
            overflow_ends: Vec::new(),
            levelled: Vec::new(),
            taken: Vec::new(),
            used: 0,
        }
    }
}

impl ConstraintGraph {
    pub(crate) fn clear(&mut self, slots: usize) {
        self.colours[..self.used].iter_mut().for_each(Vec::clear);
        self.overflow_ends.clear();
        self.taken.clear();
        self.taken.resize(slots, 0);
    }

    /// Gives an edge, which has a movable end, the lowest colour that neither body has. Colour 0 is
    /// kept for edges to immovable bodies and is solved last, so the ground has the last word.
    #[inline(always)]
    pub(crate) fn add(&mut self, edge: Edge, is_short: bool) {
        let [a, b] = edge.movable_slots();
        let used =
            self.taken[a as usize] | self.taken[b as usize] | u64::from(!edge.has_immovable_end());
        let bit = !used & used.wrapping_add(1);
        self.taken[a as usize] |= bit;
        self.taken[b as usize] |= bit;
        let lists = if is_short { &mut self.shorts } else { &mut self.colours };
        lists[used.trailing_ones() as usize].push(edge);
    }

    /// Finishes the sets, once every edge has been added.
    pub(crate) fn close(&mut self) {
        // An edge takes a colour only if those below it, but for colour 0, are in use.
        let is_unused = |&it: &usize| self.colours[it].is_empty() && self.shorts[it].is_empty();
        self.used = (1..=COLOURS).find(is_unused).unwrap_or(COLOURS + 1);
        let lists = self.colours[..self.used].iter_mut().zip(&mut self.shorts);
        lists.for_each(|(all, shorts)| all.append(shorts));
        if !self.colours[COLOURS].is_empty() {
            self.divide_overflow();
        }
    }

    /// Puts each edge in the set after the last that has one of its bodies.
    fn divide_overflow(&mut self) {
        let (overflow, levels) = (&mut self.colours[COLOURS], &mut self.taken);
        levels.fill(0);
        self.levelled.extend(overflow.drain(..).map(|edge| {
            let [a, b] = edge.movable_slots().map(|slot| slot as usize);
            let level = levels[a].max(levels[b]) + 1;
            (levels[a], levels[b]) = (level, level);
            (level, edge)
        }));
        self.levelled.sort_unstable_by_key(|(level, edge)| (*level, edge.tag, edge.item));
        for set in self.levelled.chunk_by(|a, b| a.0 == b.0) {
            overflow.extend(set.iter().map(|(_, edge)| edge));
            self.overflow_ends.push(overflow.len());
        }
        self.levelled.clear();
    }

    /// Brings the edges of each colour that have the same tag together.
    pub(crate) fn group_by_tag(&mut self) {
        for edges in
            self.colours[..self.used.min(COLOURS)].iter_mut().filter(|edges| edges.len() > 1)
        {
            edges.sort_unstable_by_key(|edge| edge.tag);
        }
    }

    /// The sets of a tier, in the order of solving. None is empty, and none has a movable slot twice.
    pub(crate) fn sets(&self, tier: Tier) -> impl Iterator<Item = &[Edge]> {
        let (colours, ends) = match tier {
            Tier::Overflow => (&[][..], &self.overflow_ends[..]),
            Tier::Colours => (&self.colours[..self.used.min(COLOURS)], &[][..]),
        };
        let starts = core::iter::once(&0).chain(ends);
        let overflow = starts.zip(ends).map(|(&start, &end)| &self.colours[COLOURS][start..end]);
        overflow.chain(colours.iter().rev().filter(|it| !it.is_empty()).map(Vec::as_slice))
    }

    /// A bit for each colour that has a body, unless there is an overflow, whose sets take that memory.
    #[inline]
    pub(crate) fn colours_of(&self, slot: usize) -> Option<u64> {
        (!self.has(Tier::Overflow)).then(|| self.taken[slot])
    }

    /// How many sets there are, had it also these colours of edges that were left out.
    pub(crate) fn count_sets(&self, colours: u64) -> u32 {
        let used = self.colours[..self.used.min(COLOURS)].iter().zip(0..);
        let colours =
            used.fold(colours, |all, (edges, bit)| all | u64::from(!edges.is_empty()) << bit);
        self.overflow_ends.len() as u32 + colours.count_ones()
    }

    /// Whether a tier has any edge.
    #[inline]
    pub(crate) fn has(&self, tier: Tier) -> bool {
        match tier {
            Tier::Overflow => !self.overflow_ends.is_empty(),
            Tier::Colours => self.used > 1 || !self.colours[0].is_empty(),
        }
    }

    /// Every edge, once the graph is closed.
    pub(super) fn edges(&self) -> impl Iterator<Item = &Edge> {
        self.colours[..self.used].iter().flatten()
    }

    /// Whether threads can share its sets: no item is there twice, and no slot is movable in one edge
    /// and immovable in another. Game code that writes to the engine's regions could break either.
    pub(super) fn is_race_free(&self, seen: &mut Vec<bool>) -> bool {
        let edges = || self.edges();
        let slots = self.taken.len();
        seen.clear();
        seen.resize(slots + edges().map(|edge| edge.item as usize + 1).max().unwrap_or(0), false);
        let (is_movable, is_listed) = seen.split_at_mut(slots);
        edges().flat_map(Edge::movable_slots).for_each(|slot| is_movable[slot as usize] = true);
        edges().all(|edge| {
            let mut ends = edge.ends.into_iter().zip(edge.slots());
            !core::mem::replace(&mut is_listed[edge.item as usize], true)
                && ends
                    .all(|(end, slot)| end == slot || is_movable.get(slot as usize) != Some(&true))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn graph_of(slots: usize, edges: impl IntoIterator<Item = (u32, [u32; 2])>) -> ConstraintGraph {
        let mut graph = ConstraintGraph::default();
        graph.clear(slots);
        edges
            .into_iter()
            .for_each(|(item, ends)| graph.add(Edge { item, ends, tag: 0 }, item % 3 == 0));
        graph.close();
        graph
    }

    #[test]
    fn no_set_has_a_body_twice_however_crowded() {
        let graph = graph_of(100, (0..).zip((0..100).flat_map(|a| (0..a).map(move |b| [a, b]))));
        let sets: Vec<_> = graph.sets(Tier::Overflow).chain(graph.sets(Tier::Colours)).collect();
        assert_eq!(sets.iter().map(|set| set.len()).sum::<usize>(), 4950);
        for set in sets {
            let mut slots: Vec<_> = set.iter().flat_map(Edge::slots).collect();
            slots.sort_unstable();
            assert!(slots.windows(2).all(|pair| pair[0] != pair[1]));
        }
        assert!(graph.is_race_free(&mut Vec::new()));
    }

    #[test]
    fn a_repeated_item_and_a_slot_of_two_bodies_are_races() {
        let is_race_free = |edges: [_; 2]| graph_of(3, edges).is_race_free(&mut Vec::new());
        assert!(is_race_free([(0, [0, 1]), (1, [2, 3 | Edge::IMMOVABLE])]));
        assert!(!is_race_free([(0, [0, 1]), (0, [2, 3 | Edge::IMMOVABLE])]));
        assert!(!is_race_free([(0, [0, 1]), (1, [2, 1 | Edge::IMMOVABLE])]));
    }
}
