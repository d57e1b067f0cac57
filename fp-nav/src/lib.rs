//! Navigation meshes, shortest paths and crowds that give the same bits on every CPU.
//!
//! Bake a [`NavMesh`] from a [`Soup`] of triangles, [`Outlines`], a [`Grid`] or ready
//! [`Polygons`], and [`Query`] it. Install a [`Navigation`] in an arena for what changes and rolls
//! back: obstacles, links, closed regions and agents.
//!
//! ```
//! use fp_math::{fp, vec2};
//!
//! let mesh = fp_nav::Outlines::new()
//!     .floor([vec2!(0, 0), vec2!(10, 0), vec2!(10, 10), vec2!(0, 10)])
//!     .hole([vec2!(4, 0), vec2!(6, 0), vec2!(6, 5), vec2!(4, 5)])
//!     .bake(fp!(0))?;
//! let path = mesh.query().path(vec2!(1, 1), vec2!(9, 1)).unwrap();
//! assert_eq!(path.length(), fp!(12));
//! # Ok::<(), fp_nav::Error>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(not(test), deny(clippy::disallowed_types, clippy::float_arithmetic))]

extern crate alloc;

mod bake;
mod bounds;
mod changes;
mod crowd;
mod error;
mod filter;
mod frame;
mod mesh;
mod navigation;
mod path;
mod planar;
mod plane;
mod polygon;
mod query;
mod surface;
mod tag;
mod validate;

pub use bake::{BakeSettings, Grid, Outlines, Polygons, Soup};
pub use changes::{Link, LinkId, Obstacle, ObstacleId, Traversal};
pub use crowd::{
    Agent, AgentId, AgentIndex, AgentState, AgentStatus, CrowdSettings, Event, EventKind, Formation,
};
pub use error::Error;
pub use filter::{AREAS, Filter, FilterId, Mark};
pub use frame::Point;
pub use mesh::NavMesh;
pub use navigation::Navigation;
pub use path::{Path, PathStatus};
pub use query::{Face, Hit, Query};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../../docs/navigation.md")]
struct Guide;
