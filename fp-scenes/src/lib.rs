//! Scene files, loaded into any arena, and the named scenes that tests, benchmarks and tools share.

#![forbid(unsafe_code)]
#![cfg_attr(not(test), deny(clippy::disallowed_types, clippy::float_arithmetic))]

pub mod text;
