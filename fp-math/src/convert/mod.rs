//! Conversions between this crate's types and others. No other module touches a float.

mod float;
mod integer;
