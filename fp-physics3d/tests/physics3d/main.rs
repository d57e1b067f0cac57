//! The 3D engine's behaviour, against mechanics.

mod driving;
mod fast;
mod joints;
mod kerbs;
mod mechanics;
mod ranges;
mod rollback;
mod sleeping;
mod spin;
mod stacks;
mod support;
mod surfaces;
mod terrain;
