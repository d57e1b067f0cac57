//! Adding, removing and reading bodies.

use super::{FpAngularN, FpPoseN, FpRotationN, FpVecN, edit, engine, read, shape::FpShapeDefN};
use crate::{
    boundary::{Capacity, Count, Each, FpStatus, Growable, In, Out, Result, Size, guard},
    math::FpOptional,
    physics::common::{FpBodyId, FpBodyKind, FpLocks, FpShapeId},
    state::FpArena,
};
use engine::{Body, BodyRef, Mass};
use fp_math::Fp;

/// Describes a body.
#[derive(Clone, Copy)]
#[repr(C)]
struct FpBodyDefN {
    size: u32,
    /// The default is static.
    kind: FpBodyKind,
    /// Of its origin, within 1.05e9 of zero on each axis.
    position: FpVecN,
    /// The default is none.
    rotation: FpRotationN,
    /// Of its centre of mass, up to 500 m/s on each axis.
    velocity: FpVecN,
    /// Radians a second, up to 1,024.
    angular_velocity: FpAngularN,
    /// The rate at which its velocity decays, from 0 (the default) to 1,000 a second.
    linear_damping: Fp,
    /// The rate at which its angular velocity decays, from 0 (the default) to 1,000 a second.
    angular_damping: Fp,
    /// A factor on gravity, from -100 to 100. The default is 1.
    gravity_scale: Fp,
    /// In kilograms. If it is unset, that of its shapes.
    mass: FpOptional,
    /// A number for the game's own use.
    user_data: u64,
    /// The ways in which it may not move.
    locks: FpLocks,
    /// No fast body passes through a static one. A bullet passes through no other either.
    bullet: bool,
    /// Whether it may fall asleep, which it may by default.
    can_sleep: bool,
    /// A disabled body neither moves nor collides. The default is true.
    enabled: bool,
}

impl Growable for FpBodyDefN {}

impl Default for FpBodyDefN {
    fn default() -> Self {
        Self {
            size: 0,
            kind: FpBodyKind::Static,
            position: FpVecN::ZERO,
            rotation: FpRotationN::IDENTITY,
            velocity: FpVecN::ZERO,
            angular_velocity: FpAngularN::ZERO,
            linear_damping: Fp::ZERO,
            angular_damping: Fp::ZERO,
            gravity_scale: Fp::ONE,
            mass: FpOptional::UNSET,
            user_data: 0,
            locks: FpLocks::default(),
            bullet: false,
            can_sleep: true,
            enabled: true,
        }
    }
}

impl FpBodyDefN {
    fn to_body(self) -> Result<Body> {
        let body = Body::new(self.kind.try_into()?)
            .at(self.position)
            .rotation(self.rotation)
            .velocity(self.velocity)
            .angular_velocity(self.angular_velocity)
            .linear_damping(self.linear_damping)
            .angular_damping(self.angular_damping)
            .gravity_scale(self.gravity_scale)
            .user_data(self.user_data)
            .locks(self.locks.into())
            .bullet(self.bullet)
            .can_sleep(self.can_sleep)
            .enabled(self.enabled);
        Ok(self.mass.apply(body, |body, kg| body.mass(Mass::from_kg(kg))))
    }
}

/// A body at one tick.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpBodyInfoN {
    /// Where it is.
    pose: FpPoseN,
    /// Of its centre of mass.
    velocity: FpVecN,
    /// Radians a second.
    angular_velocity: FpAngularN,
    /// In the world.
    centre_of_mass: FpVecN,
    /// In kilograms. It is zero unless the body is dynamic.
    mass: Fp,
    /// The game's own number.
    user_data: u64,
    /// What moves it.
    kind: FpBodyKind,
    /// Whether it sleeps.
    asleep: bool,
    /// Whether it takes part in the simulation.
    enabled: bool,
    /// Whether it is held in place with its velocity kept.
    frozen: bool,
}

impl Growable for FpBodyInfoN {}

fn read_body<R>(arena: FpArena, body: FpBodyId, get: impl FnOnce(BodyRef<'_>) -> R) -> Result<R> {
    read(arena, |world| Ok(get(world.body(body.into())?)))
}

/// Fills in the defaults.
#[unsafe(export_name = symbol!("body_def_init"))]
extern "C" fn fpN_body_def_init(def: Out<FpBodyDefN>, size: Size) -> FpStatus {
    def.init(size)
}

/// Adds a body with its shapes.
#[unsafe(export_name = symbol!("add_body"))]
extern "C" fn fpN_add_body(
    arena: FpArena,
    def: In<FpBodyDefN>,
    shapes: In<FpShapeDefN>,
    count: Count,
    body: Out<FpBodyId>,
) -> FpStatus {
    guard(|| {
        let mut described = def.def("def")?.to_body()?;
        for shape in shapes.defs("shapes", count)? {
            described = described.shape(shape?.to_shape()?);
        }
        body.fill("body", || edit(arena, |mut world| Ok(world.add_body(described)?.into())))
    })
}

/// The ids of all bodies, in order.
#[unsafe(export_name = symbol!("get_bodies"))]
extern "C" fn fpN_get_bodies(
    arena: FpArena,
    bodies: Out<FpBodyId>,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let bodies = bodies.list("bodies", capacity, count)?;
        read(arena, |world| bodies.fill(world.bodies().map(|body| body.id().into())))
    })
}

/// The poses of `count` bodies in one call, for drawing. It stops at the first id that is stale.
#[unsafe(export_name = symbol!("get_poses"))]
extern "C" fn fpN_get_poses(
    arena: FpArena,
    bodies: In<FpBodyId>,
    count: Count,
    poses: Each<FpPoseN>,
) -> FpStatus {
    guard(|| {
        let bodies = bodies.slice("bodies", count)?;
        read(arena, |world| {
            poses.fill_each("poses", count, |at| Ok(world.body(bodies[at].into())?.pose().into()))
        })
    })
}

/// Removes a body with its shapes and joints.
#[unsafe(export_name = symbol!("body_remove"))]
extern "C" fn fpN_body_remove(arena: FpArena, body: FpBodyId) -> FpStatus {
    guard(|| edit(arena, |mut world| Ok(world.remove_body(body.into())?)))
}

/// Whether the id names a body.
#[unsafe(export_name = symbol!("body_exists"))]
extern "C" fn fpN_body_exists(arena: FpArena, body: FpBodyId, exists: Out<bool>) -> FpStatus {
    guard(|| exists.fill("exists", || read(arena, |world| Ok(world.body(body.into()).is_ok()))))
}

/// Where a body is.
#[unsafe(export_name = symbol!("body_get_pose"))]
extern "C" fn fpN_body_get_pose(arena: FpArena, body: FpBodyId, pose: Out<FpPoseN>) -> FpStatus {
    guard(|| pose.fill("pose", || read_body(arena, body, |body| body.pose().into())))
}

/// The velocity of a body's centre of mass.
#[unsafe(export_name = symbol!("body_get_velocity"))]
extern "C" fn fpN_body_get_velocity(
    arena: FpArena,
    body: FpBodyId,
    velocity: Out<FpVecN>,
) -> FpStatus {
    guard(|| velocity.fill("velocity", || read_body(arena, body, |body| body.velocity())))
}

/// Reads a body.
#[unsafe(export_name = symbol!("body_get_info"))]
extern "C" fn fpN_body_get_info(
    arena: FpArena,
    body: FpBodyId,
    info: Out<FpBodyInfoN>,
    size: Size,
) -> FpStatus {
    let describe = |body: BodyRef<'_>| FpBodyInfoN {
        pose: body.pose().into(),
        velocity: body.velocity(),
        angular_velocity: body.angular_velocity(),
        centre_of_mass: body.centre_of_mass(),
        mass: body.mass().kg(),
        user_data: body.user_data(),
        kind: body.kind().into(),
        asleep: body.is_asleep(),
        enabled: body.is_enabled(),
        frozen: body.is_frozen(),
    };
    guard(|| info.fill_sized("info", size, || read_body(arena, body, describe)))
}

/// A body's shapes: any added later, the newest first, and then those it was made with, in order.
#[unsafe(export_name = symbol!("body_get_shapes"))]
extern "C" fn fpN_body_get_shapes(
    arena: FpArena,
    body: FpBodyId,
    shapes: Out<FpShapeId>,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let shapes = shapes.list("shapes", capacity, count)?;
        read_body(arena, body, |body| shapes.fill(body.shapes().map(FpShapeId::from)))?
    })
}
