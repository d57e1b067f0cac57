//! Layer 7: what games call. It checks their input, and converts it to the engine's formats.

mod body;
mod character;
mod debug;
mod entry_points;
mod event;
mod explosion;
mod joint;
mod pending_contact;
mod physics;
mod pose;
mod public_api;
mod query;
#[cfg(feature = "glam")]
mod render;
mod settings;
mod shape;
mod space;
mod vehicle;
mod world;

pub use body::{Body, BodyMut, BodyRef};
pub use character::{Ground, Movement, Mover};
pub use debug::{DebugLine, LineKind};
pub use entry_points::EntryPoints;
pub use event::Event;
pub use explosion::{Blast, Explosion, Falloff};
pub use joint::{Joint, JointMut, JointRef};
pub use pending_contact::PendingContact;
pub use pose::Pose;
pub use query::{CastHit, Closest, ContactPoint, ContactRef, Hit, Hits, QueryFilter};
pub use settings::Settings;
pub use shape::{Primitive, Shape, ShapeMut, ShapeRef};
pub use space::Space;
pub use vehicle::{Vehicle, Wheel, WheelState};
pub use world::World;
