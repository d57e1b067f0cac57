//! Shapes: describing, baking, storing, reading and changing them.

mod attach;
mod builder;
mod dimensions;
mod geometries;
mod level;
mod level_file;
mod outline;
mod parts;
mod primitive;
mod read;
mod terrain;
mod write;

pub(crate) use attach::check_size;
pub use builder::Shape;
pub(crate) use level::Level;
pub(crate) use parts::{Part, Parts};
pub use primitive::Primitive;
pub use read::ShapeRef;
pub use write::ShapeMut;
