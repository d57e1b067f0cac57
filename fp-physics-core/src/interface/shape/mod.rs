//! Shapes: describing, attaching, reading and changing them.

mod attach;
mod bake;
mod builder;
mod dimensions;
mod geometries;
mod primitive;
mod read;
mod terrain;
mod tiles;
mod write;

pub(crate) use attach::{
    add_shape, attach, check_shape, free_shape, remove_shape, replace_shape, set_material,
};
pub(crate) use bake::{Baked, Redefine, bake, bake_level, rebake};
pub use builder::Shape;
pub(crate) use geometries::{preload, preload_for_good};
pub use primitive::Primitive;
pub use read::ShapeRef;
pub use write::ShapeMut;
