//! Bodies: describing, adding, reading and changing them.

mod builder;
mod edits;
mod forces;
mod read;
mod write;

pub use builder::Body;
pub(crate) use edits::{add_body, remove_body, set_body_settings, set_enabled, set_pose};
pub use read::BodyRef;
pub use write::BodyMut;
