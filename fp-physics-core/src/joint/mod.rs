//! Joints: describing, adding, reading, changing and solving them.
//!
//! Every joint is two frames, one on each body. Its kind says which of the ways in which they could
//! move apart are locked, and which one a limit, a spring or a motor acts on.

mod builder;
mod check;
mod frames;
mod life;
mod lines;
mod options;
mod read;
mod record;
mod solve;
mod write;

pub use builder::Joint;
pub use options::JointKind;
pub use read::JointRef;
pub(crate) use record::{JointOf, OptionsOf};
pub(crate) use solve::{Joints, PinBatches};
pub use write::JointMut;
