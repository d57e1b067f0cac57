//! The 2D engine, through its public API.

mod mechanics;
mod shapes;
mod stacks;
mod support;
