//! What can go wrong.

use crate::{Mismatch, StartError, testing::Divergence, wire::Fault};
use core::{fmt::Debug, ops::RangeInclusive};

/// Why a call was refused. Whatever it was called on is as it was before.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument, a setting or some bytes break a rule, which the text names.
    #[error("{0}")]
    Invalid(String),
    /// [`Game::start`](crate::Game::start) failed.
    #[error("the game could not start: {0}")]
    Start(StartError),
    /// A replay was recorded by a build that this one cannot follow.
    #[error("the replay cannot be played: {0}")]
    Incompatible(Mismatch),
    /// A replay, simulated again, does not give the hash that was recorded.
    #[error("tick {tick} was recorded with the hash {recorded:016x}, and now gives {found:016x}")]
    ReplayDiverged {
        /// The first recorded tick that differs.
        tick: u32,
        /// The hash in the file.
        recorded: u64,
        /// The hash of this simulation.
        found: u64,
    },
    /// The sync test simulated a tick twice and got two results.
    #[error("{0}")]
    NotDeterministic(Divergence),
    /// The sync test could not load its state into a new arena, so neither could a late joiner.
    #[error("a late joiner would refuse the state of tick {tick}: {cause}")]
    NotLoadable {
        /// How many ticks the state has been through.
        tick: u32,
        /// Why the arena refused it.
        cause: fp_arena::Error,
    },
    /// A simulated match did not reach its end, for the reason given.
    #[error("the match did not finish: {0}")]
    Unfinished(String),
}

pub(crate) fn check_range<T: PartialOrd + Debug>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Error> {
    if range.contains(&value) {
        return Ok(());
    }
    let (low, high) = range.into_inner();
    Err(Error::Invalid(format!("{name} is {value:?}, and must be from {low:?} to {high:?}")))
}

/// Why a session stopped before the end of its match, or an authority lost a peer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CloseReason {
    /// The handshake found another build or setup.
    #[error("{0}")]
    Mismatch(Mismatch),
    /// Nothing was heard for too long.
    #[error("the connection timed out")]
    TimedOut,
    /// The player left.
    #[error("the player left")]
    Left,
    /// The authority or the other peers went on without this player.
    #[error("the player was removed from the match")]
    Removed,
    /// The client asked for other seats than it was admitted to.
    #[error("the client was not admitted to these seats")]
    WrongSeats,
    /// The match has outgrown what can be sent to a late joiner.
    #[error("the match is too large to join late")]
    TooLate,
    /// The other side broke the protocol, as the text says.
    #[error("protocol violation: {0}")]
    Protocol(String),
}

#[doc(hidden)]
impl From<Fault> for CloseReason {
    fn from(fault: Fault) -> Self {
        Self::Protocol(fault.to_string())
    }
}
