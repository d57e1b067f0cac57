//! What the arena holds. Every byte here is copied on each save, so records are kept small, and
//! what bodies and shapes have in common is [interned](Interner).

mod body;
mod interner;
mod pair;
mod shape;

pub use body::{BodyKind, Locks};
pub(crate) use body::{BodyRecord, Profile, Tuning};
pub(crate) use interner::{Entry, Interner, digest};
pub(crate) use pair::{Census, Contact, Pair, Touching, flag};
pub(crate) use shape::{GeometryRecord, Mark, Material, Proxy, ShapeRecord};
