//! What the 2D and 3D engines share. Games use `fp-physics2d` or `fp-physics3d`, whose front pages
//! list every method in concrete types.

#![no_std]
#![cfg_attr(not(test), deny(clippy::disallowed_types, clippy::float_arithmetic))]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

// The layers. Each uses only those above it.
#[doc(hidden)]
pub mod foundation;

#[doc(hidden)]
pub mod geometry;

mod state;

mod collision;

mod dynamics;

mod step;

mod interface;

pub use foundation::{BodyId, BodyTag, Error, JointId, JointTag, Mass, ShapeId, ShapeTag, Simd};
pub use geometry::{Components, Filter};
pub use interface::{
    Blast, Body, BodyMut, BodyRef, CastHit, Closest, ContactPoint, ContactRef, DebugLine,
    EntryPoints, Event, Explosion, Falloff, Ground, Hit, Hits, Joint, JointMut, JointRef, LineKind,
    Movement, Mover, PendingContact, Pose, Primitive, QueryFilter, Settings, Shape, ShapeMut,
    ShapeRef, Space, Vehicle, Wheel, WheelState, World,
};
pub use state::{BodyKind, Controls, JointKind, Locks, Physics, Stage, StepStats};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
