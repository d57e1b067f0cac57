//! The 2D engine, through its public API.

mod mechanics;
mod stacks;
mod support;
