//! The records of shapes that are near each other.

use super::{
    retain::retain,
    scale::Travel,
    shape::{Proxy, creation_order},
};
use crate::foundation::{BodyId, NONE, ShapeId};
use fp_arena::{State, TrackedSlice, state};

/// A part of the first shape and the whole of the second, whose boxes overlap.
#[state(no_padding)]
pub(crate) struct Pair {
    pub shapes: [u32; 2],
    /// The part's index, and the flags that follow.
    pub part: u32,
    /// How far the two can move before they must be compared again.
    pub slack: Travel,
}

/// See [`Pair::order`].
pub(crate) type PairOrder = (u64, u64, u32);

impl Pair {
    /// Set while one is a sensor and they overlap.
    pub(crate) const INSIDE: u32 = 1 << 31;
    /// Set in a near pair that stands for all the triangles of the first shape. It is never a contact.
    pub(crate) const SURFACE: u32 = 1 << 30;
    /// Set in a contact that such a pair has made, and will end.
    pub(crate) const SELECTED: u32 = 1 << 29;
    /// In a contact that is not in use.
    pub(crate) const FREE: Self = Self { shapes: [NONE; 2], part: 0, slack: 0 };

    #[inline(always)]
    pub(crate) fn part(&self) -> u32 {
        self.part & (Self::SELECTED - 1)
    }

    #[inline(always)]
    pub(crate) fn is_surface(&self) -> bool {
        self.part & Self::SURFACE != 0
    }

    #[inline(always)]
    pub(crate) fn is_selected(&self) -> bool {
        self.part & Self::SELECTED != 0
    }

    #[inline(always)]
    pub(crate) fn is_inside(&self) -> bool {
        self.part & Self::INSIDE != 0
    }

    /// The order in which contacts are solved. Between two pairs it depends on them alone.
    #[inline(always)]
    pub(crate) fn order(&self, proxies: &[Proxy]) -> PairOrder {
        (
            creation_order(proxies, self.shapes[0]),
            creation_order(proxies, self.shapes[1]),
            self.part(),
        )
    }

    /// Whether both are of the same two parts.
    #[inline(always)]
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.shapes == other.shapes && self.part() == other.part()
    }

    /// Tells apart the pairs that the broad phase finds. A selected contact has its surface pair's.
    #[inline(always)]
    pub(crate) fn key(&self) -> [u32; 3] {
        let part = if self.is_selected() { Self::SURFACE } else { self.part & !Self::INSIDE };
        [self.shapes[0], self.shapes[1], part]
    }
}

/// The bits of [`Contact::flags`]. A contact with none needs only the solver's lanes.
pub(crate) mod flag {
    pub(crate) const BOUNCY: u8 = 1;
    /// A material has rolling resistance or a surface velocity.
    pub(crate) const SURFACE: u8 = 2;
    pub(crate) const HOOK: u8 = 4;
    /// It counts toward a [`ReportedPair`](super::ReportedPair).
    pub(crate) const EVENTS: u8 = 8;
    /// A body is on its way through a one-way shape.
    pub(crate) const PASSING: u8 = 16;
    /// The overlap is so deep that a slow body could work its way through.
    pub(crate) const SUNK: u8 = 32;
    /// Deeper still, as between bodies that were spawned in each other.
    pub(crate) const BURIED: u8 = 64;
    /// One body has over twice the other's mass.
    pub(crate) const UNEQUAL: u8 = 128;
}

/// A pair that touches. Each is active, dormant on a sleeping body's chain, or free.
#[state]
pub(crate) struct Contact<R> {
    pub pair: Pair,
    pub rows: R,
    /// In a chain of dormant or of free contacts.
    pub next: u32,
    pub flags: u8,
    /// The warm start of rolling resistance about each of the world's axes, in 127ths of its limit.
    pub rolling: [i8; 3],
}

/// Two shapes whose meeting and parting are reported.
#[state]
pub(crate) struct ReportedPair {
    /// As last reported.
    pub shapes: [ShapeId; 2],
    pub bodies: [BodyId; 2],
    /// How many pairs of parts touch now.
    pub parts: u32,
    pub is_reported: bool,
    /// Which of the two were sensors then.
    pub are_sensors: [bool; 2],
}

/// The counts and chain heads of the derived lists. The lists of awake bodies and active contacts
/// are as long as they could ever need to be, so that waking cannot meet the arena's limit.
#[state]
pub(crate) struct Counters {
    /// The serial number of the next shape or joint.
    pub next_serial: u64,
    pub awake: u32,
    pub active: u32,
    /// How many of the active contacts, from the first, are in [solving order](Pair::order).
    pub sorted: u32,
    pub first_free_contact: u32,
    pub first_marked: u32,
    /// Set when a count may be wrong: after a rebuild, or when the arena was too full for one.
    pub recount_touches: bool,
}

impl Counters {
    pub(crate) const EMPTY: Self =
        Self { first_free_contact: NONE, first_marked: NONE, ..Self::ZERO };

    pub(crate) fn take_serial(&mut self) -> u32 {
        let next = self.next_serial.wrapping_add(1);
        core::mem::replace(&mut self.next_serial, next) as u32
    }

    /// Keeps the active contacts that `keep` accepts, in their order. It is given each one's index.
    #[inline(always)]
    pub(crate) fn retain_active(
        &mut self,
        mut active: TrackedSlice<'_, u32>,
        mut keep: impl FnMut(u32) -> bool,
    ) {
        let (sorted, all) = (self.sorted as usize, self.active as usize);
        let active = &mut active[..all];
        self.sorted = retain(&mut active[..sorted], |&index| keep(index));
        let unsorted = retain(&mut active[sorted..all], |&index| keep(index));
        active.copy_within(sorted..sorted + unsorted as usize, self.sorted as usize);
        self.active = self.sorted + unsorted;
    }
}
