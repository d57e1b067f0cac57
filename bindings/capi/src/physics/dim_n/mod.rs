//! Physics in `N` dimensions.

mod body;
mod body_edits;
mod character;
mod event;
mod geometry;
mod joint;
mod query;
mod shape;
mod vehicle;
mod world;

use super::{DIMENSIONS, FpAngularN, FpRotationN, FpVecN, InstalledN, engine};
use crate::{
    boundary::{Error, FpStatus, Result, guard},
    physics::common::FpJointId,
    state::{FpArena, Parts},
};
use engine::{JointMut, Physics, Pose, World};
use fp_arena::{Arena, View};
pub(super) use geometry::FpGeometryN;

/// A position and a rotation. A body's own has more bits, so writing back what was read moves it by
/// a rounding.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpPoseN {
    /// Of the origin.
    position: FpVecN,
    /// It is scaled to length 1.
    rotation: FpRotationN,
}

impl From<FpPoseN> for Pose {
    fn from(pose: FpPoseN) -> Self {
        Self::new(pose.position, pose.rotation)
    }
}

impl From<Pose> for FpPoseN {
    fn from(pose: Pose) -> Self {
        Self { position: pose.position(), rotation: pose.rotation() }
    }
}

fn physics(parts: &Parts) -> Result<&Physics> {
    match &parts.physics {
        InstalledN(physics) => Ok(physics),
        _ => Err(Error::invalid(format_args!("the arena has no {DIMENSIONS}D world"))),
    }
}

fn read<R>(arena: FpArena, body: impl FnOnce(World<View<'_>>) -> Result<R>) -> Result<R> {
    arena.view(|view, parts| body(physics(parts)?.world(view)))
}

fn edit<R>(arena: FpArena, body: impl FnOnce(World<&mut Arena>) -> Result<R>) -> Result<R> {
    arena.edit(|arena, parts| body(physics(parts)?.world(arena)))
}

pub(super) fn edit_joint(
    arena: FpArena,
    joint: FpJointId,
    change: impl FnOnce(&mut JointMut<'_>) -> Result<(), engine::Error>,
) -> FpStatus {
    guard(|| edit(arena, |mut world| Ok(change(&mut world.joint_mut(joint.into())?)?)))
}
