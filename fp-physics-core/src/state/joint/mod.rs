//! Joints in the arena.
//!
//! Every joint is two frames, one on each body. Its kind says which degrees of freedom between them
//! are locked, and which one a limit, a spring or a motor acts on.

mod frames;
mod links;
mod options;
mod record;

pub(crate) use frames::{
    are_frames_valid, clamped_offset, hinge_angle, slide_axis, swing, unwrapped,
};
pub(crate) use links::{link_joint, remove_joint, remove_joints_of};
pub use options::JointKind;
pub(crate) use options::{MotorMode, Options, UNBREAKABLE};
pub(crate) use record::{JointOf, JointRecord, MAX_ANGLE, MAX_IMPULSE, OptionsOf, joint_and_side};
