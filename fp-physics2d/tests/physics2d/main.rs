//! The 2D engine, through its public API.

mod joints;
mod mechanics;
mod shapes;
mod stacks;
mod support;
mod tiles;
