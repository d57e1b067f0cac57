//! Bodies: describing, adding, reading and changing them.

mod builder;
mod life;
mod mass;
mod motion;
mod push;
mod read;
mod write;

pub use builder::Body;
pub(crate) use mass::profile_of;
pub(crate) use motion::{angular_velocity, held_velocity, to_spin};
pub(crate) use push::Kick;
pub use read::BodyRef;
pub use write::BodyMut;
