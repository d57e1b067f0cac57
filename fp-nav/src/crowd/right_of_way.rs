//! Who goes first where agents cannot all go: one strict order, with priority inheritance.
//!
//! Each walker has a [`Rank`]. An agent that [retreats](super::retreat) or
//! [makes way](super::make_way) does so for one walker, its *leader*, and asks the same of those in
//! its own way with the leader's rank (as in Okumura, Machida, Défago and Tamura, *Priority
//! Inheritance with Backtracking*, 2019).
//!
//! So the highest in a jam backs off for nobody, and all in its way back off for it. Its rank does
//! not fall while it is in a passage, so it gets out, and then the next does. If those in its way
//! have nowhere to go, one of them is promoted over it, and the same holds in the other direction.

use super::{record::AgentRecord, surroundings::Activity};
use crate::{
    Navigation,
    plane::{EIGHTH_TURN, Xz},
    polygon::Location,
    surface::Surface,
};
use core::cmp::Reverse;
use fp_arena::state;

/// Where an agent is that has met others head on. A later variant goes first.
#[state]
#[derive(PartialOrd, Ord)]
pub(super) enum Passage {
    /// There is room for two abreast, or it has met nobody.
    Outside,
    /// In a passage for one, with its goal in one too, so it may come to rest in the way.
    Staying,
    Leaving,
}

/// The highest goes first. The fields count in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    /// False for one at rest, even as it walks back to its place.
    pub(super) has_order: bool,
    pub(super) promotions: u8,
    pub(super) passage: Passage,
    pub(super) priority: u8,
    /// Any fixed order would do. In this one, a file with goals near each other wins as one.
    pub(super) goal: Xz,
    /// The way that it has left and its slot, if it has stalled.
    pub(super) stalled: Reverse<Option<(u32, u32)>>,
}

/// The level of a walker itself. It is one less with each agent that passes its rank on, so that a
/// ring of them cannot keep each other going.
pub(super) const LEADER: u8 = u8::MAX;

/// Whom an agent gives way to, and how. Packed, to keep an agent within 256 bytes. From the lowest
/// bit: a count (6), its level (8), whether it backs off (1) and its leader's slot (17).
///
/// The count is a walker's promotions, or the [pushes](Self::pushes) of one at rest.
#[state]
pub(super) struct BorrowedClaim(u32);

const _: () = assert!(Navigation::MAX_AGENTS <= 1 << (u32::BITS - BorrowedClaim::LEADER_SHIFT));

impl BorrowedClaim {
    /// The most agents that pass on the push of an overlap. It is also a mask.
    const MAX_PUSHES: u32 = 15;
    const COUNT: u32 = (1 << Self::LEVEL_SHIFT) - 1;
    const LEVEL_SHIFT: u32 = 6;
    const BACKS_OFF: u32 = 1 << 14;
    const LEADER_SHIFT: u32 = 15;

    /// Less than [`LEADER`], or 0 if it gives way to nobody.
    pub(super) fn level(self) -> u8 {
        (self.0 >> Self::LEVEL_SHIFT) as u8
    }

    pub(super) fn leader(self) -> Option<u32> {
        (self.level() > 0).then_some(self.0 >> Self::LEADER_SHIFT)
    }

    /// Whether it goes against its route. If not, it only passes its leader's rank on.
    pub(super) fn backs_off(self) -> bool {
        self.0 & Self::BACKS_OFF != 0
    }

    pub(super) fn back_off(&mut self) {
        self.0 |= Self::BACKS_OFF;
    }

    /// 1 as one at rest gets out of an overlap, one more with each that passes the push on, or 0.
    pub(super) fn pushes(self) -> u32 {
        self.0 & Self::COUNT
    }

    /// Notes the lowest claim of those that push one at rest, which is 0 for an overlap.
    pub(super) fn pass_push_on(&mut self, claim: u32) {
        self.set_count(if claim < Self::MAX_PUSHES { claim + 1 } else { 0 });
    }

    fn promotions(self) -> u8 {
        (self.0 & Self::COUNT) as u8
    }

    /// Raises a walker above a rank for the rest of its journey.
    pub(super) fn promote_over(&mut self, rank: Rank) {
        self.set_count((u32::from(rank.promotions) + 1).min(Self::COUNT));
    }

    fn set_count(&mut self, count: u32) {
        self.0 = self.0 & !Self::COUNT | count;
    }
}

impl Activity {
    /// The walker that it gives way to, or else itself.
    pub(super) fn leader<'a>(&'a self, activities: &'a [Self]) -> &'a Self {
        activities.get(self.leader as usize).unwrap_or(self)
    }

    /// Its leader's rank, and its own level. It gives way only to a higher precedence.
    pub(super) fn precedence(&self, activities: &[Self]) -> (Rank, u8) {
        (self.leader(activities).rank, self.level())
    }

    pub(super) fn level(&self) -> u8 {
        match self.retreat.max(self.yielding) {
            0 => LEADER,
            level => level,
        }
    }
}

impl AgentRecord {
    pub(super) fn rank(&self, slot: u32, is_stalled: bool) -> Rank {
        Rank {
            has_order: !self.is_resting(),
            promotions: if self.is_resting() { 0 } else { self.borrowed_claim.promotions() },
            passage: self.passage,
            priority: self.agent.priority,
            goal: self.goal.at,
            stalled: Reverse(is_stalled.then(|| (self.rank_by_way(), slot))),
        }
    }

    /// Gives way as one does that it is in the way of, or with `None` to nobody.
    pub(super) fn inherit(&mut self, from: Option<&Activity>) {
        let pack = |it: &Activity| {
            it.leader << BorrowedClaim::LEADER_SHIFT
                | u32::from(it.level() - 1) << BorrowedClaim::LEVEL_SHIFT
        };
        self.borrowed_claim.0 = self.borrowed_claim.0 & BorrowedClaim::COUNT | from.map_or(0, pack);
    }

    /// When all routes are dropped, no walker has a rank to lend, and only pushes are still passed on.
    ///
    /// This also migrates a claim of simulation version 1, which counted its pushes in the same
    /// bits, and above them ranked its lender by the length of its route.
    pub(super) fn return_rank(&mut self) {
        self.borrowed_claim.0 &= if self.is_resting() { BorrowedClaim::MAX_PUSHES } else { 0 };
    }

    /// It takes more room to end a passage than to begin one, or each bend would cost it its rank.
    pub(super) fn find_passage(&self, surface: &Surface<'_>) -> Passage {
        let (diameter, margin) = (2 * self.agent.radius, 2 * self.agent.clearance(surface.mesh));
        let is_narrow = |spot| surface.is_narrower(spot, diameter + diameter / 8 + margin);
        match self.passage {
            Passage::Outside if !is_narrow(self.spot) => Passage::Outside,
            Passage::Outside if surface.nearest(self.goal()).is_some_and(is_narrow) => {
                Passage::Staying
            }
            Passage::Outside => Passage::Leaving,
            passage if surface.is_narrower(self.spot, 2 * diameter + margin) => passage,
            _ => Passage::Outside,
        }
    }
}

impl Surface<'_> {
    /// Whether walls are less than `width` apart on a line through a location. It tries four lines,
    /// so it may take them to be a twelfth farther apart than they are.
    fn is_narrower(&self, location: Location, width: i32) -> bool {
        let along = Xz::new(width, 0);
        let diagonal = along.turned_right(EIGHTH_TURN);
        [along, along.left(), diagonal, diagonal.left()].into_iter().any(|way| {
            let [a, b] = [way, -way].map(|it| self.walk_by(location, it).at());
            a.distance(b) < i64::from(width - width / 64)
        })
    }
}
