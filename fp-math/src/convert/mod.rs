//! Conversions between this crate's types and others. No other module touches a float.

mod float;
#[cfg(any(feature = "glam", feature = "glam032"))]
mod glam;
mod integer;
#[cfg(feature = "serde")]
mod serde;
