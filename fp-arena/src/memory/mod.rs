//! The one allocation, and all of the crate's `unsafe`.
//!
//! An [`Image`] is a header, a table with an entry for each column, and the columns back to back.
//! A column is an array of one type; the containers are safe code on top of columns.
//!
//! Every function here keeps these invariants, and the unsafe blocks cite them by name:
//!
//! - **Table**: the table has an entry for each column of the layout. Columns start on block
//!   boundaries, follow the table and each other without overlap, and end inside the allocation.
//!   A column's elements fit its capacity.
//! - **Values**: a column's first `len` elements are valid values of the type whose `TypeId` the
//!   layout records for it.
//! - **Stamps**: every write to a column is marked, so that a copy may skip what is not. Elements
//!   are written through a [`TrackedSlice`], or by `growth`, which marks what it adds and drops.
//!
//! A *column number*, as handles hold it, is the column's index in its low 14 bits and its owner's
//! key above them. Reading ignores the key. Writing needs the one that the column was installed
//! with, which is zero unless the region is private.
//!
//! Spare capacity is always zero, so that a snapshot holds no stale data and compresses well.

mod access;
mod copy;
mod dynamic;
mod growth;
mod hash;
mod image;
mod layout;
mod math;
pub(crate) mod packed;
mod stamps;
mod state;
mod tracked;
mod untrusted;

pub(crate) use access::{Reader, SiblingColumns};
pub(crate) use growth::{MAX_REGIONS, Memory};
pub(crate) use hash::hash_state;
pub(crate) use image::Image;
pub(crate) use layout::{Column, Layout, key_of};
pub use packed::{Pack, Packed};
pub(crate) use stamps::Stamps;
pub use state::{State, bytes_of, from_bytes};
pub use tracked::TrackedSlice;
pub(crate) use untrusted::ColumnBytes;
