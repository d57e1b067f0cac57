//! Layer 2: what a dimension supplies (rotations, convex shapes, manifolds, distances and contact
//! rows), and the shapes that are built from them.

mod components;
mod contact_rows;
mod convex;
mod decomposition;
mod dimension;
mod filter;
mod form;
mod level;
mod level_file;
mod material;
mod parts;
mod placement;
mod tile_map;

pub(crate) use components::padded;
pub use components::{Components, length_in, vector_in};
pub use contact_rows::{
    ContactBody, ContactInput, ContactRows, LaneVelocity, Row, Softness, SolverContext,
};
pub use convex::{
    Approach, Convex, Geometry, Manifold, ManifoldPoint, MassData, Separation, Solid, Tolerance,
};
pub(crate) use decomposition::convex_parts;
pub(crate) use dimension::{ConvexOf, ElementOf, HeadOf, SolidOf};
pub use dimension::{Dimension, PlacementOf, Precession};
pub use filter::Filter;
pub use form::{Form, ShapeDefinition};
pub(crate) use level::{Level, LevelMember};
pub(crate) use material::Material;
pub(crate) use parts::{Part, Parts};
pub use placement::{Orientation, Placement};
pub(crate) use tile_map::TileMap;
