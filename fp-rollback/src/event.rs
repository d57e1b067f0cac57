//! What a session tells the presentation.

use crate::{CloseReason, Ending, Game, PeerId, SeatStatus};
use core::fmt;
use fp_arena::{Difference, SavedWorld, Snapshot};
use std::collections::VecDeque;

/// The most events that are kept from one update to the next.
const MAX_WAITING: usize = 4096;

/// Something that happened in a [`Session`](crate::Session). `E` is the game's
/// [event](Game::Event) and `O` its [outcome](Game::Outcome).
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Event<E, O> {
    /// The match is running here: for the first time, or again after `Reconnecting`.
    Started,
    /// Show this now. Exactly one `Confirmed` or `Cancelled` with the same `id` follows.
    Predicted { id: u64, tick: u32, event: E },
    /// This is certain. `id` is `None` if it came from [`emit_confirmed`](crate::Tick).
    Confirmed { id: Option<u64>, tick: u32, event: E },
    /// This was predicted, and did not happen.
    Cancelled { id: u64, tick: u32, event: E },
    /// From `tick` on, for certain, the seat has this status.
    SeatChanged { seat: usize, status: SeatStatus, tick: u32 },
    /// The authority has gone silent, and the session is trying to reach it again.
    Reconnecting,
    /// The authority's state of `tick` was loaded. Events of the ticks skipped are not delivered.
    Loaded { tick: u32 },
    /// The confirmed `hash` that [`request_hash`](crate::Session::request_hash) asked for.
    Hashed { tick: u32, hash: u64 },
    /// So many events were dropped here: more than 4,096 were still unpolled when an update began.
    /// A game that polls all events after each update never gets this.
    Lost { count: u64 },
    /// The inputs to or from `peer` need about `needed_kbit_per_s`, which is more than the sender's
    /// [`max_kbit_per_s`](crate::Settings::max_kbit_per_s), so the match falls behind. It comes
    /// once a connection and direction.
    BandwidthExceeded { peer: PeerId, needed_kbit_per_s: u32 },
    /// The handshake failed over assets, and `Closed` follows. `names` are those here that the other
    /// side lacks or has with other contents, among any number of assets. If more than 32 have
    /// changed (8 with the smallest packets), some may go unnamed.
    AssetsDiffer { names: Vec<String> },
    /// Two machines got different states from the same inputs.
    Desync(Box<Desync>),
    /// The match is over, for certain.
    Finished(Ending<O>),
    /// The session stopped before the end of the match.
    Closed(CloseReason),
}

pub(crate) type EventOf<G> = Event<<G as Game>::Event, <G as Game>::Outcome>;

/// The evidence of a desync. Write the states with [`fp_arena::SavedWorld`] for `fpsim diff`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Desync {
    /// A tick at which the states differ. They may have parted earlier.
    pub tick: u32,
    /// Who disagrees with this session.
    pub peer: PeerId,
    /// This session's state of that tick, if it is still kept.
    pub ours: Option<Snapshot>,
    /// The state of a simulating authority, which has now replaced ours.
    pub theirs: Option<Snapshot>,
    /// Kept for its labels, as the event outlives the borrow of the game.
    pub(crate) labelled: Option<SavedWorld>,
}

impl Desync {
    pub(crate) fn new(
        game: &impl Game,
        tick: u32,
        peer: PeerId,
        [ours, theirs]: [Option<Snapshot>; 2],
    ) -> Self {
        let labelled = ours.as_ref().map(|it| game.saved_world(it.view()).without_asset_contents());
        Self { tick, peer, ours, theirs, labelled }
    }

    /// The first `limit` fields that differ, with the game's [labels](Game::saved_world), if both
    /// states are known.
    pub fn differences(&self, limit: usize) -> Vec<Difference> {
        let states = self.ours.as_ref().zip(self.theirs.as_ref());
        let mut found = states.map(|(ours, theirs)| ours.diff(theirs, limit)).unwrap_or_default();
        self.labelled.iter().for_each(|labelled| add_labels(&mut found, labelled));
        found
    }
}

/// Only the labels come from `labelled`, since a game may leave regions out of what it saves.
pub(crate) fn add_labels(found: &mut [Difference], labelled: &SavedWorld) {
    found.iter_mut().for_each(|difference| difference.label = labelled.label(&difference.path));
}

impl fmt::Display for Desync {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "desync at tick {}", self.tick)?;
        self.differences(1).iter().try_for_each(|difference| write!(f, ": {difference}"))
    }
}

/// Events that wait for the caller. One update may add any number, as it simulates a bounded number
/// of ticks; only those that the caller then leaves are limited.
pub(crate) struct Queue<T> {
    waiting: VecDeque<T>,
    pub(crate) lost: u64,
    /// The part of `lost` that the caller has been told of.
    reported: u64,
}

impl<T> Queue<T> {
    pub(crate) fn new() -> Self {
        Self { waiting: VecDeque::new(), lost: 0, reported: 0 }
    }

    pub(crate) fn push(&mut self, event: T) {
        self.waiting.push_back(event);
    }

    /// Drops the oldest events past the limit. Call it before the work that adds more.
    pub(crate) fn trim(&mut self) {
        let excess = self.waiting.len().saturating_sub(MAX_WAITING);
        self.waiting.drain(..excess);
        self.lost += excess as u64;
    }

    /// How many events were dropped since the last call, if any were.
    pub(crate) fn take_lost(&mut self) -> Option<u64> {
        let count = self.lost - core::mem::replace(&mut self.reported, self.lost);
        (count > 0).then_some(count)
    }

    pub(crate) fn pop(&mut self) -> Option<T> {
        self.waiting.pop_front()
    }
}
