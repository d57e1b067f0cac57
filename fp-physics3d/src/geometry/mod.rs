//! Shapes: how they are baked, stored and measured.

mod baked;
mod core_shape;
mod extremes;
mod head;
mod height_field;
mod hull;
mod mass_data;
mod mesh;
mod outline;
mod part;
mod polytope;
mod primitive;
mod solid;
mod t_junctions;
#[cfg(test)]
mod tests;
mod triangle;

pub(crate) use baked::Baked;
pub(crate) use core_shape::{CoreShape, outward};
pub(crate) use head::Head;
pub(crate) use hull::{Face, Hull};
pub(crate) use part::Part;
pub(crate) use polytope::{Flat, Polytope};
pub(crate) use solid::Borrowed;
pub(crate) use triangle::Triangle;
