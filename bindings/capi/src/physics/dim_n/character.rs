//! The character mover.

use super::{FpVecN, edit, engine};
use crate::{
    boundary::{FpStatus, Growable, Optional, Out, Size, guard},
    math::FpOptional,
    physics::common::{FpBodyId, FpShapeId},
    state::FpArena,
};
use engine::{Mass, Movement, Mover};

/// How a character moves. It holds no state, so one can serve many characters.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpMoverN {
    size: u32,
    /// Which way is up. If it is zero, +y.
    up: FpVecN,
    /// The steepest slope that it stands on, up to 1.5 radians. If it is unset, 50 degrees.
    max_slope: FpOptional,
    /// The highest step that it walks up. If it is unset, 30 cm.
    step_height: FpOptional,
    /// How far it follows the ground down in a tick before it falls. If it is unset, 30 cm.
    snap_distance: FpOptional,
    /// The most force with which it pushes a dynamic body. If it is unset, 500 N.
    push_force: FpOptional,
    /// In kilograms. With one, a move makes the body dynamic, so that it loads what it stands on
    /// and a blow throws it. If it is unset, nothing dynamic can move it.
    mass: FpOptional,
    /// A distance to go on top of the velocity, such as a clip's root motion.
    displacement: FpVecN,
    /// Whether it falls through one-way platforms.
    drop_through: bool,
}

impl Growable for FpMoverN {}

impl From<FpMoverN> for Mover {
    fn from(def: FpMoverN) -> Self {
        let mut mover =
            Self::default().displacement(def.displacement).drop_through(def.drop_through);
        if def.up != FpVecN::ZERO {
            mover = mover.up(def.up);
        }
        mover = def.max_slope.apply(mover, Self::max_slope);
        mover = def.step_height.apply(mover, Self::step_height);
        mover = def.snap_distance.apply(mover, Self::snap_distance);
        mover = def.mass.apply(mover, |mover, kg| mover.mass(Mass::from_kg(kg)));
        def.push_force.apply(mover, Self::push_force)
    }
}

/// What became of a character's move.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpMovementN {
    /// The velocity that was asked for, less what walls, the ceiling and the ground took from it.
    velocity: FpVecN,
    /// What it stands on.
    ground_shape: FpShapeId,
    /// The body of that.
    ground_body: FpBodyId,
    /// Out of the ground.
    ground_normal: FpVecN,
    /// How the ground moves under it, for a jump to take along.
    ground_velocity: FpVecN,
    /// Whether it stands on anything. If not, the fields of the ground are zero.
    grounded: bool,
    /// Whether something too steep to climb was in its way.
    hit_wall: bool,
    /// Whether something stopped it rising.
    hit_ceiling: bool,
}

impl Growable for FpMovementN {}

impl From<Movement> for FpMovementN {
    fn from(Movement { velocity, ground, hit_wall, hit_ceiling, .. }: Movement) -> Self {
        let airborne = Self { velocity, hit_wall, hit_ceiling, ..Self::default() };
        ground.map_or(airborne, |ground| Self {
            ground_shape: ground.shape.into(),
            ground_body: ground.body.into(),
            ground_normal: ground.normal,
            ground_velocity: ground.velocity,
            grounded: true,
            ..airborne
        })
    }
}

/// Fills in the defaults.
#[unsafe(export_name = symbol!("mover_init"))]
extern "C" fn fpN_mover_init(def: Out<FpMoverN>, size: Size) -> FpStatus {
    def.init(size)
}

/// Moves a kinematic body with a convex shape by one tick of `velocity`, as far as the world lets
/// it. Call it once a tick after the step. Add gravity to the velocity yourself, and start the next
/// tick from the one that comes back.
#[unsafe(export_name = symbol!("body_move_character"))]
extern "C" fn fpN_body_move_character(
    arena: FpArena,
    body: FpBodyId,
    velocity: FpVecN,
    mover: Optional<FpMoverN>,
    movement: Out<FpMovementN>,
    size: Size,
) -> FpStatus {
    guard(|| {
        let mover = mover.def("mover")?.into();
        movement.fill_sized("movement", size, || {
            edit(arena, |mut world| Ok(world.move_character(body.into(), &mover, velocity)?.into()))
        })
    })
}
