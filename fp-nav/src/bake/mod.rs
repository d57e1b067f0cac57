//! The sources that a mesh is baked from.

mod flat;
mod grid;
mod mend;
mod mesh_text;
mod outlines;
mod polygons;
mod soup;
mod tokens;

pub use grid::Grid;
pub use outlines::Outlines;
pub use polygons::Polygons;
pub use soup::{BakeSettings, Soup};
