//! Lag compensation: judges a shot against the past that its shooter saw.
//!
//! A tick records poses in a [`History`]. A shooter's input carries a [`Lag`], a [`LagFilter`]
//! makes it plausible, and the [`Past`] of that moment answers queries. All of it is in the arena,
//! so every machine judges alike, a late joiner too.
//!
//! The `anim` feature adds a history of animated hitboxes, and the `physics` feature queries with
//! any convex shape.

#![deny(clippy::disallowed_types, clippy::float_arithmetic)]

#[cfg(feature = "anim")]
mod animated;
mod claim;
mod history;
mod projectile;
mod query;
#[cfg(feature = "physics")]
mod shapes;

#[cfg(feature = "anim")]
pub use animated::{HitboxHistory, PastHitbox, PastHitboxes};
pub use claim::{Lag, LagFilter};
pub use history::{History, Past};
pub use projectile::{Ballistics, Projectile2, Projectile3};
pub use query::{Hit, Hitbox};
