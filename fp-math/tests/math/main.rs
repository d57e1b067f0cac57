//! Tests of the public interface, against exact integer oracles and `f64`.

mod arithmetic;
mod curves;
mod functions;
mod geometry;
mod matrices;
mod precise;
mod support;
mod text;
mod vectors;
