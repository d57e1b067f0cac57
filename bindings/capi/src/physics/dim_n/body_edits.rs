//! Changing a body. A change wakes it.

use super::{FpAngularN, FpPoseN, FpVecN, edit, engine, shape::FpShapeDefN};
use crate::{
    boundary::{FpStatus, In, Out, Result, guard},
    math::FpOptional,
    physics::common::{FpBodyId, FpBodyKind, FpLocks, FpShapeId},
    state::FpArena,
};
use engine::{BodyMut, Mass};
use fp_math::Fp;

fn edit_body(
    arena: FpArena,
    body: FpBodyId,
    change: impl FnOnce(&mut BodyMut<'_>) -> Result,
) -> FpStatus {
    guard(|| edit(arena, |mut world| change(&mut world.body_mut(body.into())?)))
}

/// For a change that cannot be refused.
fn change_body(arena: FpArena, body: FpBodyId, change: impl FnOnce(&mut BodyMut<'_>)) -> FpStatus {
    edit_body(arena, body, |body| {
        change(body);
        Ok(())
    })
}

/// Gives a body one more shape.
#[unsafe(export_name = symbol!("body_add_shape"))]
extern "C" fn fpN_body_add_shape(
    arena: FpArena,
    body: FpBodyId,
    def: In<FpShapeDefN>,
    shape: Out<FpShapeId>,
) -> FpStatus {
    edit_body(arena, body, |body| {
        shape.fill("shape", || Ok(body.add_shape(def.def("def")?.to_shape()?)?.into()))
    })
}

/// Teleports a body, with its velocity kept.
#[unsafe(export_name = symbol!("body_set_pose"))]
extern "C" fn fpN_body_set_pose(arena: FpArena, body: FpBodyId, pose: FpPoseN) -> FpStatus {
    edit_body(arena, body, |body| Ok(body.set_pose(pose.into())?))
}

/// Teleports a body, with its rotation and velocity kept.
#[unsafe(export_name = symbol!("body_set_position"))]
extern "C" fn fpN_body_set_position(arena: FpArena, body: FpBodyId, position: FpVecN) -> FpStatus {
    edit_body(arena, body, |body| Ok(body.set_position(position)?))
}

/// Sets the velocities that take a kinematic body to `target` in one step. They stay until they are
/// set again.
#[unsafe(export_name = symbol!("body_move_to"))]
extern "C" fn fpN_body_move_to(arena: FpArena, body: FpBodyId, target: FpPoseN) -> FpStatus {
    edit_body(arena, body, |body| Ok(body.move_to(target.into())?))
}

/// Sets the velocity of a body's centre of mass.
#[unsafe(export_name = symbol!("body_set_velocity"))]
extern "C" fn fpN_body_set_velocity(arena: FpArena, body: FpBodyId, velocity: FpVecN) -> FpStatus {
    edit_body(arena, body, |body| Ok(body.set_velocity(velocity)?))
}

/// Sets a body's angular velocity, in radians a second.
#[unsafe(export_name = symbol!("body_set_angular_velocity"))]
extern "C" fn fpN_body_set_angular_velocity(
    arena: FpArena,
    body: FpBodyId,
    velocity: FpAngularN,
) -> FpStatus {
    edit_body(arena, body, |body| Ok(body.set_angular_velocity(velocity)?))
}

/// Changes a dynamic body's momentum at once.
#[unsafe(export_name = symbol!("body_apply_impulse"))]
extern "C" fn fpN_body_apply_impulse(arena: FpArena, body: FpBodyId, impulse: FpVecN) -> FpStatus {
    change_body(arena, body, |body| body.apply_impulse(impulse))
}

/// Changes a dynamic body's momentum at once, at a point of the world.
#[unsafe(export_name = symbol!("body_apply_impulse_at"))]
extern "C" fn fpN_body_apply_impulse_at(
    arena: FpArena,
    body: FpBodyId,
    impulse: FpVecN,
    point: FpVecN,
) -> FpStatus {
    edit_body(arena, body, |body| Ok(body.apply_impulse_at(impulse, point)?))
}

/// Changes a dynamic body's angular momentum at once.
#[unsafe(export_name = symbol!("body_apply_angular_impulse"))]
extern "C" fn fpN_body_apply_angular_impulse(
    arena: FpArena,
    body: FpBodyId,
    impulse: FpAngularN,
) -> FpStatus {
    change_body(arena, body, |body| body.apply_angular_impulse(impulse))
}

/// Pushes a dynamic body all through the next step.
#[unsafe(export_name = symbol!("body_apply_force"))]
extern "C" fn fpN_body_apply_force(arena: FpArena, body: FpBodyId, force: FpVecN) -> FpStatus {
    edit_body(arena, body, |body| Ok(body.apply_force(force)?))
}

/// Pushes a dynamic body all through the next step, at a point of the world.
#[unsafe(export_name = symbol!("body_apply_force_at"))]
extern "C" fn fpN_body_apply_force_at(
    arena: FpArena,
    body: FpBodyId,
    force: FpVecN,
    point: FpVecN,
) -> FpStatus {
    edit_body(arena, body, |body| Ok(body.apply_force_at(force, point)?))
}

/// Turns a dynamic body all through the next step.
#[unsafe(export_name = symbol!("body_apply_torque"))]
extern "C" fn fpN_body_apply_torque(
    arena: FpArena,
    body: FpBodyId,
    torque: FpAngularN,
) -> FpStatus {
    edit_body(arena, body, |body| Ok(body.apply_torque(torque)?))
}

/// Changes what moves a body. Its contacts start afresh.
#[unsafe(export_name = symbol!("body_set_kind"))]
extern "C" fn fpN_body_set_kind(arena: FpArena, body: FpBodyId, kind: FpBodyKind) -> FpStatus {
    edit_body(arena, body, |body| Ok(body.set_kind(kind.try_into()?)?))
}

/// Sets the rate at which a body's velocity decays.
#[unsafe(export_name = symbol!("body_set_linear_damping"))]
extern "C" fn fpN_body_set_linear_damping(
    arena: FpArena,
    body: FpBodyId,
    per_second: Fp,
) -> FpStatus {
    edit_body(arena, body, |body| Ok(body.set_linear_damping(per_second)?))
}

/// Sets the rate at which a body's angular velocity decays.
#[unsafe(export_name = symbol!("body_set_angular_damping"))]
extern "C" fn fpN_body_set_angular_damping(
    arena: FpArena,
    body: FpBodyId,
    per_second: Fp,
) -> FpStatus {
    edit_body(arena, body, |body| Ok(body.set_angular_damping(per_second)?))
}

/// Sets a body's factor on gravity.
#[unsafe(export_name = symbol!("body_set_gravity_scale"))]
extern "C" fn fpN_body_set_gravity_scale(arena: FpArena, body: FpBodyId, scale: Fp) -> FpStatus {
    edit_body(arena, body, |body| Ok(body.set_gravity_scale(scale)?))
}

/// Sets a body's mass, or if that is unset takes it from its shapes again.
#[unsafe(export_name = symbol!("body_set_mass"))]
extern "C" fn fpN_body_set_mass(arena: FpArena, body: FpBodyId, kilograms: FpOptional) -> FpStatus {
    edit_body(arena, body, |body| Ok(body.set_mass(kilograms.get().map(Mass::from_kg))?))
}

/// Sets the ways in which a body may not move.
#[unsafe(export_name = symbol!("body_set_locks"))]
extern "C" fn fpN_body_set_locks(arena: FpArena, body: FpBodyId, locks: FpLocks) -> FpStatus {
    edit_body(arena, body, |body| Ok(body.set_locks(locks.into())?))
}

/// Takes a body out of the simulation, or puts it back with the velocity that it had.
#[unsafe(export_name = symbol!("body_set_enabled"))]
extern "C" fn fpN_body_set_enabled(arena: FpArena, body: FpBodyId, enabled: bool) -> FpStatus {
    change_body(arena, body, |body| body.set_enabled(enabled))
}

/// Holds a body in place, as for a hit-stop. It stays solid and keeps its velocity.
#[unsafe(export_name = symbol!("body_set_frozen"))]
extern "C" fn fpN_body_set_frozen(arena: FpArena, body: FpBodyId, frozen: bool) -> FpStatus {
    change_body(arena, body, |body| body.set_frozen(frozen))
}

/// Sets the game's own number.
#[unsafe(export_name = symbol!("body_set_user_data"))]
extern "C" fn fpN_body_set_user_data(arena: FpArena, body: FpBodyId, user_data: u64) -> FpStatus {
    change_body(arena, body, |body| body.set_user_data(user_data))
}

/// Wakes a body, with all that it touches or is joined to.
#[unsafe(export_name = symbol!("body_wake"))]
extern "C" fn fpN_body_wake(arena: FpArena, body: FpBodyId) -> FpStatus {
    change_body(arena, body, |body| body.wake())
}
