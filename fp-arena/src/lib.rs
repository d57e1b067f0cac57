//! A simulation's whole state in one allocation, so that saving and restoring are plain copies.
//!
//! Engines and the game install regions ([`Value`], [`List`], [`Pool`], [`Map`]) into one
//! [`Arena`] and keep the handles. Records are plain structs marked [`#[state]`](state).
//!
//! ```
//! use fp_arena::{Arena, state};
//!
//! #[state]
//! struct Player {
//!     health: u32,
//!     stunned: bool,
//! }
//!
//! let mut arena = Arena::new();
//! let players = arena.add_pool::<Player>("players")?;
//! let id = players.insert(&mut arena, Player { health: 100, ..Default::default() })?;
//!
//! let before = arena.snapshot();
//! arena.get_mut(players)[id].health -= 30;
//! arena.restore(&before)?;
//! assert_eq!(arena.get(players)[id].health, 100);
//! # Ok::<(), fp_arena::Error>(())
//! ```

#![no_std]
#![cfg_attr(not(test), deny(clippy::disallowed_types, clippy::float_arithmetic))]

#[cfg(target_endian = "big")]
compile_error!("fp-arena needs a little-endian target: peers exchange its memory as it is");

extern crate alloc;
extern crate self as fp_arena;
#[cfg(feature = "std")]
extern crate std;

mod arena;
mod asset;
#[doc(hidden)]
pub mod bytes;
mod contents;
mod cpu;
mod deferred;
mod despawn;
mod diff;
#[doc(hidden)]
pub mod dynamic;
mod error;
mod handle;
mod id;
mod list;
mod lists;
mod map;
#[allow(unsafe_code)]
mod memory;
#[doc(hidden)]
pub mod migration;
mod padding;
mod pool;
mod region;
mod resources;
mod reuse;
mod saved;
mod schema;
mod scratch;
mod short_string;
mod snapshot;
#[cfg(feature = "tuning")]
mod table;
pub mod text;
mod timer;
mod tracked_list;
mod validate;
mod view;
mod visit;
mod wire;

pub use arena::Arena;
pub use asset::{Asset, AssetId, IntoAsset};
pub use cpu::Cpu;
pub use deferred::Deferred;
pub use diff::{Difference, FieldValue};
pub use error::Error;
/// Makes a struct or a fieldless enum [`State`], and implements `Clone`, `Copy`, `Debug`,
/// `Default`, `PartialEq` and `Eq` for it. An enum with data gets the same traits, and is stored
/// in a [`Packed`].
///
/// Padding becomes hidden fields, so end a struct literal with `..Default::default()`.
///
/// | Option | Meaning |
/// |---|---|
/// | `fraction_bits = N` | The integers are fixed point. Also on a single field |
/// | `axes` | Arrays of 2 to 4 elements have the fields `x`, `y`, `z` and `w` in the schema |
/// | `no_padding` | Adds no hidden field, and refuses to compile if one is needed |
/// | `no_default`, `no_debug` | Leaves that trait to you |
///
/// What differs between targets does not compile:
///
/// ```compile_fail
/// #[fp_arena::state]
/// struct Speed(f32);
/// ```
///
/// ```compile_fail
/// #[fp_arena::state]
/// struct Count(usize);
/// ```
///
/// ```compile_fail
/// #[fp_arena::state(no_padding)]
/// struct Gappy { small: u8, wide: u32 }
/// ```
///
/// ```compile_fail
/// #[fp_arena::state(fraction_bits = return <u8 as fp_arena::State>::schema())]
/// struct Flag(bool);
/// ```
pub use fp_arena_derive::state;
pub use handle::{Handle, Lend, List, Map, Pool, Value};
pub use id::Id;
pub use lists::Lists;
pub use map::{MapMut, MapRef};
pub use memory::{Pack, Packed, State, TrackedSlice, bytes_of, from_bytes};
pub use pool::{PoolMut, PoolRef};
pub use resources::Resources;
pub use reuse::ReuseStats;
#[cfg(feature = "std")]
#[doc(hidden)]
pub use saved::write_atomically;
pub use saved::{Loaded, SavedWorld};
pub use schema::Schema;
pub use short_string::ShortString;
pub use snapshot::{Snapshot, SnapshotRing};
#[cfg(feature = "tuning")]
pub use table::{Table, Tuning};
pub use timer::Timer;
pub use tracked_list::TrackedList;
pub use validate::Part;
pub use view::{AsView, View};

/// Rises whenever the same inputs would give other bits than in the release before. Snapshots and
/// peers must agree on it. Saved worlds need not, and a replay of another version is approximate.
pub const SIMULATION_VERSION: u32 = 2;

/// For the code that [`state`] generates.
#[doc(hidden)]
pub mod __private {
    pub use crate::memory::packed::{describe_field, is_unused, put_field, put_zero, take_field};
    pub use crate::padding::{Padding, checked_align, gap, largest};
}

/// XXH3, which gives the same bits on every target and instruction set.
#[inline]
fn hash_bytes(bytes: &[u8]) -> u64 {
    twox_hash::XxHash3_64::oneshot(bytes)
}

/// Hashes a few words in order.
fn hash_words<const N: usize>(words: [u64; N]) -> u64 {
    hash_bytes(memory::bytes_of(&words))
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../../fp-arena-derive/README.md")]
#[doc = include_str!("../../docs/state.md")]
#[doc = include_str!("../../docs/saved-worlds.md")]
struct Guide;
