//! Graph colouring: sorting contacts into sets in which no movable body appears twice, so that a
//! set can be solved in lanes of any width with the same result.
//!
//! It starts afresh in each step, which costs less than copying colours into every snapshot.

use crate::{ids::NONE, lanes::Quad};
use alloc::vec::Vec;

/// A body with more contacts than this has the rest solved one at a time.
const COLOURS: usize = 64;

/// A contact that is to be solved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub contact: u32,
    pub slots: [u32; 2],
    /// An index into the surfaces; 0 is the plain one.
    pub surface: u32,
}

/// Links in the order of solving, with each colour padded to whole batches.
#[derive(Clone, Copy)]
pub(super) struct Arranged<'a> {
    /// Padding has `NONE` for its contact.
    pub links: &'a [Link],
    pub surfaces: &'a [Quad],
}

#[derive(Default)]
pub(crate) struct Schedule {
    /// Against immovable bodies, each with the slot of the other.
    anchored: Vec<(Link, u32)>,
    free: Vec<Link>,
    surfaces: Vec<Quad>,
    /// By slot, a bit for each colour that has the body.
    taken: Vec<u64>,
    /// Of the anchored links, and then the free ones.
    colours: Vec<u8>,
    sizes: Vec<u32>,
    arranged: Vec<Link>,
}

impl Schedule {
    pub(super) fn clear(&mut self) {
        self.anchored.clear();
        self.free.clear();
        self.surfaces.clear();
        self.surfaces.push([0, 0, 0, -1]);
    }

    /// At least one of the two bodies must be movable.
    #[inline(always)]
    pub(crate) fn add(&mut self, link: Link, is_movable: [bool; 2]) {
        match is_movable {
            [true, true] => self.free.push(link),
            [_, second] => self.anchored.push((link, link.slots[usize::from(second)])),
        }
    }

    pub(crate) fn add_surface(&mut self, surface: Quad) -> u32 {
        self.surfaces.push(surface);
        self.surfaces.len() as u32 - 1
    }

    /// Gives each link the lowest colour that neither body has, and returns how many were used.
    /// Anchored links choose first and low colours are solved last, so the ground has the last word.
    pub(super) fn colour(&mut self, slots: usize) -> u32 {
        self.taken.clear();
        self.taken.resize(slots, 0);
        let (taken, mut sizes) = (&mut self.taken[..], [0; COLOURS + 1]);
        let mut choose = |a: u32, b: u32| {
            let used = taken[a as usize] | taken[b as usize];
            let bit = !used & used.wrapping_add(1);
            taken[a as usize] |= bit;
            taken[b as usize] |= bit;
            sizes[used.trailing_ones() as usize] += 1;
            used.trailing_ones() as u8
        };
        self.colours.clear();
        self.colours.extend(self.anchored.iter().map(|&(_, slot)| choose(slot, slot)));
        self.colours.extend(self.free.iter().map(|link| choose(link.slots[0], link.slots[1])));
        self.sizes.clear();
        self.sizes.extend(sizes.into_iter().take_while(|&size| size > 0));
        self.sizes.len() as u32
    }

    pub(super) fn arrange(&mut self, width: usize, still_slot: u32) -> Arranged<'_> {
        let (mut next, mut end) = ([0; COLOURS + 1], 0);
        for (colour, &size) in self.sizes.iter().enumerate().rev() {
            next[colour] = end;
            end += if colour == COLOURS {
                size as usize * width
            } else {
                (size as usize).next_multiple_of(width)
            };
        }
        self.arranged.clear();
        self.arranged.resize(end, Link { contact: NONE, slots: [still_slot; 2], surface: 0 });
        let links = self.anchored.iter().map(|(link, _)| link).chain(&self.free);
        let mut colours = self.colours.iter();
        links.for_each(|link| {
            let colour = colours.next().map_or(0, |&it| usize::from(it));
            self.arranged[next[colour]] = *link;
            next[colour] += if colour == COLOURS { width } else { 1 };
        });
        self.arranged()
    }

    pub(super) fn arranged(&self) -> Arranged<'_> {
        Arranged { links: &self.arranged, surfaces: &self.surfaces }
    }
}
