//! Telling the ids of one navigation from those of another in the same arena.

use fp_arena::{Id, state};

/// A navigation's number in its arena. The ids that it hands out carry this in the top byte of
/// their generation. The first is 0, whose ids are those of its pools.
#[state]
pub(crate) struct IdTag {
    pub(crate) number: u8,
}

impl IdTag {
    /// Turns a pool's id into a public one, and back.
    #[inline]
    pub(crate) fn flip<T>(self, id: Id<T>) -> Id<T> {
        Id::from_bits(id.to_bits() ^ u64::from(self.number) << 24).unwrap_or(Id::DANGLING)
    }
}
