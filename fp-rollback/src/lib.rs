//! Rollback netcode with no sockets and no clock: bytes and time go in, bytes and events come out.
//!
//! A game implements [`Game`] and never sees the network. Each machine runs a [`Session`], alone,
//! in a mesh of peers, or as the client of an [`Authority`]. [`testing`] plays whole matches over
//! simulated links, and [`Replay`] plays them again.

#![forbid(unsafe_code)]

/// Builder methods that each set the public field of their argument's name.
macro_rules! setters {
    ($($method:ident($field:ident: $type:ty);)+) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $method(mut self, $field: $type) -> Self {
            self.$field = $field;
            self
        }
    )+};
}

mod asset_digests;
mod authority;
mod clock;
mod declaration;
mod error;
mod event;
mod game;
mod identity;
pub mod lag;
mod link;
mod replay;
mod seat_input;
mod session;
mod set_sketch;
mod settings;
mod setup;
mod stats;
pub mod testing;
pub mod view;
mod wire;
mod world;

pub use authority::{Authority, AuthorityEvent};
#[doc(hidden)]
pub use declaration::{Declaration, Types};
pub use error::{CloseReason, Error};
pub use event::{Desync, Event};
pub use game::{Ending, Game, Prompt, SeatStatus, StartError, Tick};
pub use identity::Mismatch;
pub use link::{LinkStats, Packet, PeerId};
pub use replay::{Playback, Replay};
pub use session::{Phase, Session};
pub use settings::{Resimulate, Settings};
pub use setup::Setup;
pub use stats::{AuthorityStats, DroppedPackets, Stats};

/// The most seats in a match.
pub const MAX_PLAYERS: usize = 64;

/// The most ticks in a match: 207 days at 60 a second.
pub const MAX_TICKS: u32 = 1 << 30;

/// The most bytes in a packet.
pub const MAX_PACKET_BYTES: usize = 1200;

/// Peers compare the hash of every confirmed tick that is a multiple of this.
const HASH_INTERVAL: u32 = 30;

/// How far past the confirmed tick a peer's inputs are accepted.
const HORIZON: u32 = 1024;

/// The most commands that wait for a seat's ticks.
const MAX_WAITING_COMMANDS: usize = 64;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../../docs/rollback-guide.md")]
#[doc = include_str!("../../docs/your-own-ci.md")]
struct Guide;
