//! Joints: describing, adding, reading and changing them.

mod builder;
mod create;
mod lines;
mod read;
mod write;

pub use builder::Joint;
pub(crate) use create::add_joint;
pub(crate) use lines::joint_lines;
pub use read::JointRef;
pub use write::JointMut;
pub(crate) use write::set_joint_options;
