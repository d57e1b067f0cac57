//! Rays, casts, overlaps and distances: against a world, or between two bare shapes.

mod bare;
mod contacts;
mod filter;
mod probe;
mod results;
mod world;

pub use contacts::{ContactPoint, ContactRef};
pub use filter::QueryFilter;
pub(crate) use probe::{Found, Probe};
pub use results::{CastHit, Closest, Hit};
pub use world::Hits;
