//! Lag compensation: judges a shot against the past that its shooter saw.
//!
//! A tick records poses in a [`History`]. A shooter's input carries a [`Lag`], a [`LagFilter`]
//! makes it plausible, and the [`Past`] of that moment answers queries. All of it is in the arena,
//! so every machine judges alike, a late joiner too.

#![deny(clippy::disallowed_types, clippy::float_arithmetic)]

mod claim;
mod history;
mod projectile;
mod query;

pub use claim::{Lag, LagFilter};
pub use history::{History, Past};
pub use projectile::{Ballistics, Projectile2, Projectile3};
pub use query::{Hit, Hitbox};
