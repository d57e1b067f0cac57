//! Tests of the public interface, against exact integer oracles and `f64`.

mod functions;
mod precise;
mod support;
mod text;
