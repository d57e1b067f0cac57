//! Rays, casts, overlaps and distances: against a world, or between two bare shapes.

mod bare;
mod contacts;
mod filter;
mod query_shape;
mod results;
mod world;

pub(crate) use bare::{cast_at_shape, nearest_on_shape};
pub use contacts::{ContactPoint, ContactRef};
pub use filter::QueryFilter;
pub(crate) use query_shape::{PartHit, QueryShape};
pub use results::{CastHit, Closest, Hit};
pub use world::Hits;
pub(crate) use world::{cast_in_world, near_in_world};
