//! What the 2D and 3D engines share. Games use `fp-physics2d` or `fp-physics3d`.

#![no_std]
#![cfg_attr(not(test), deny(clippy::disallowed_types, clippy::float_arithmetic))]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod body;
mod cpu;
mod crew;
mod debug;
mod edit;
#[doc(hidden)]
pub mod error;
mod events;
mod filter;
mod ids;
mod joint;
#[doc(hidden)]
pub mod lanes;
mod mover;
#[doc(hidden)]
pub mod number;
mod physics;
mod pose;
mod proxy;
mod public_api;
mod query;
mod records;
#[cfg(feature = "glam")]
mod render;
mod scale;
mod settings;
mod shape;
mod solver;
#[doc(hidden)]
pub mod space;
#[doc(hidden)]
pub mod step;
mod store;
#[doc(hidden)]
pub mod tree;
mod validate;
mod world;

pub use body::{Body, BodyMut, BodyRef};
pub use debug::{DebugLine, LineKind};
pub use error::Error;
pub use events::Event;
pub use filter::Filter;
pub use ids::{BodyId, BodyTag, JointId, JointTag, ShapeId, ShapeTag};
pub use joint::{Joint, JointKind, JointMut, JointRef};
pub use lanes::Simd;
pub use mover::{Ground, Movement, Mover};
pub use number::Mass;
pub use physics::Physics;
pub use pose::Pose;
pub use query::{CastHit, Closest, ContactPoint, ContactRef, Hit, Hits, QueryFilter};
pub use records::{BodyKind, Locks};
pub use settings::Settings;
pub use shape::{Primitive, Shape, ShapeMut, ShapeRef};
pub use space::{Components, Space};
pub use step::{PendingContact, Stage, StepStats};
pub use world::World;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
