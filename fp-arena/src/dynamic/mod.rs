//! Regions whose types are declared at run time. It serves the bindings to other languages, and is
//! no part of the public interface.
//!
//! Such a region has the layout, the bytes and the hashes of a Rust type's with the same schema.

mod element;
mod region;

pub use element::DynamicType;
pub use region::{DynamicList, DynamicPool, DynamicValue};
