//! The names of bodies, shapes and joints.

use fp_arena::Id;

/// Marks a [`BodyId`].
#[derive(Debug)]
pub enum BodyTag {}

/// Marks a [`ShapeId`].
#[derive(Debug)]
pub enum ShapeTag {}

/// Marks a [`JointId`].
#[derive(Debug)]
pub enum JointTag {}

/// Names a body. It can be kept in game state, and is stale once the body is removed.
pub type BodyId = Id<BodyTag>;

/// Names a shape of a body.
pub type ShapeId = Id<ShapeTag>;

/// Names a joint.
pub type JointId = Id<JointTag>;

/// The end of a chain of indices.
pub(crate) const NONE: u32 = u32::MAX;
