//! Conversions between this crate's types and others. No other module touches a float.

mod float;
#[cfg(feature = "glam")]
mod glam;
mod integer;
#[cfg(feature = "serde")]
mod serde;
