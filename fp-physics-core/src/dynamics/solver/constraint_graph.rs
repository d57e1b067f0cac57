//! Graph colouring: sorting contacts, or joints, into sets in which no movable body appears twice, so that a
//! set can be solved in lanes of any width, on any number of threads, with the same result.
//!
//! It starts afresh in each step, which costs less than copying colours into every snapshot.

use crate::foundation::{NONE, Quad};
use alloc::vec::Vec;

/// A body with more links than this has the rest solved one at a time.
const COLOURS: usize = 64;

/// A contact or a joint that is to be solved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    /// Its index among its kind.
    pub item: u32,
    /// The two bodies' slots, each perhaps with [`IMMOVABLE`](Self::IMMOVABLE).
    pub ends: [u32; 2],
    /// An index into the surfaces; 0 is the plain one.
    pub surface: u32,
}

impl Edge {
    /// What a lane that is left over holds.
    pub(super) const EMPTY: Self = Self { item: NONE, ends: [u32::MAX; 2], surface: 0 };
    /// Set beside the slot of a body that nothing can push.
    pub(crate) const IMMOVABLE: u32 = 1 << 31;

    #[inline(always)]
    pub(crate) fn slots(&self) -> [u32; 2] {
        [self.ends[0] & !Self::IMMOVABLE, self.ends[1] & !Self::IMMOVABLE]
    }
}

pub(crate) struct ConstraintGraph {
    /// The last holds what fits no colour.
    colours: [Vec<Edge>; COLOURS + 1],
    /// Those with few rows, which join their colours last: a batch of them skips the other rows.
    shorts: [Vec<Edge>; COLOURS + 1],
    pub(super) surfaces: Vec<Quad>,
    /// By slot, a bit for each colour that has the body.
    taken: Vec<u64>,
}

impl Default for ConstraintGraph {
    fn default() -> Self {
        Self {
            colours: [const { Vec::new() }; COLOURS + 1],
            shorts: [const { Vec::new() }; COLOURS + 1],
            surfaces: Vec::new(),
            taken: Vec::new(),
        }
    }
}

impl ConstraintGraph {
    pub(crate) fn clear(&mut self, slots: usize) {
        self.colours.iter_mut().for_each(Vec::clear);
        self.surfaces.clear();
        self.surfaces.push([0, 0, 0, -1]);
        self.taken.clear();
        self.taken.resize(slots, 0);
    }

    /// Gives a link, which has a movable end, the lowest colour that neither body has. Colour 0 is
    /// kept for links to immovable bodies and is solved last, so the ground has the last word.
    #[inline(always)]
    pub(crate) fn add(&mut self, link: Edge, is_short: bool) {
        let [a, b] = link.ends;
        let is_anchored = (a | b) & Edge::IMMOVABLE != 0;
        let (a, b) = if is_anchored { (a.min(b), a.min(b)) } else { (a, b) };
        let used = self.taken[a as usize] | self.taken[b as usize] | u64::from(!is_anchored);
        let bit = !used & used.wrapping_add(1);
        self.taken[a as usize] |= bit;
        self.taken[b as usize] |= bit;
        let lists = if is_short { &mut self.shorts } else { &mut self.colours };
        lists[used.trailing_ones() as usize].push(link);
    }

    /// BodyIndices the adding.
    pub(crate) fn close(&mut self) {
        let lists = self.colours.iter_mut().zip(&mut self.shorts);
        lists.filter(|(_, shorts)| !shorts.is_empty()).for_each(|(all, shorts)| all.append(shorts));
    }

    pub(crate) fn add_surface(&mut self, surface: Quad) -> u32 {
        self.surfaces.push(surface);
        self.surfaces.len() as u32 - 1
    }

    /// The sets, in the order of solving. None is empty, and none has a movable slot twice.
    pub(super) fn sets(&self) -> impl Iterator<Item = &[Edge]> {
        let coloured = self.colours[..COLOURS].iter().rev().filter(|links| !links.is_empty());
        self.colours[COLOURS].chunks(1).chain(coloured.map(Vec::as_slice))
    }
}
