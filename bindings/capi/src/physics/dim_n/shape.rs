//! The shapes of bodies.

use super::{FpGeometryN, FpRotationN, FpVecN, edit, engine, read};
use crate::{
    boundary::{FpStatus, Growable, Handle, In, Out, Result, Size, guard},
    physics::common::{FpBodyId, FpFilter, FpShapeId, FpShapeKind},
    state::FpArena,
};
use engine::{Filter, Shape, ShapeMut};
use fp_math::{Fp, fp};

/// Describes a shape, for a body or a query.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct FpShapeDefN {
    size: u32,
    /// Which of the next four fields give its form. The default is a ball.
    kind: FpShapeKind,
    /// Of a ball or of a capsule's ends. Any other form is grown by it.
    radius: Fp,
    /// How far a box reaches from its middle.
    half_extents: FpVecN,
    /// From a capsule's middle to the middle of a round end.
    half_height: Fp,
    /// A prepared form.
    geometry: FpGeometryN,
    /// Where its origin is in the body's frame.
    offset: FpVecN,
    /// About its own origin.
    rotation: FpRotationN,
    /// Kilograms a square metre in 2D and a cubic metre in 3D. The default is 1.
    density: Fp,
    /// From 0 to 16; the default is 0.6. A pair's is the geometric mean.
    friction: Fp,
    /// The part of an impact's speed that comes back, from 0 (the default) to 16.
    restitution: Fp,
    /// From 0 (the default) to 1.
    rolling_resistance: Fp,
    /// Makes it a conveyor, whose surface moves like this in the body's frame.
    surface_velocity: FpVecN,
    /// Unless it is zero, it stops only what comes from this side of the body's frame.
    one_way: FpVecN,
    /// A number for the game's own use.
    user_data: u64,
    /// Which shapes it collides with.
    filter: FpFilter,
    /// A sensor pushes nothing, and reports the shapes that enter and leave it.
    sensor: bool,
    /// Whether its contacts give begin, end and hit events. By default they do not.
    contact_events: bool,
    /// Whether, as a sensor, it also sees a body that crosses it within one tick.
    continuous_sensing: bool,
}

impl Growable for FpShapeDefN {}

impl Default for FpShapeDefN {
    fn default() -> Self {
        Self {
            size: 0,
            kind: FpShapeKind::Ball,
            radius: Fp::ZERO,
            half_extents: FpVecN::ZERO,
            half_height: Fp::ZERO,
            geometry: FpGeometryN::default(),
            offset: FpVecN::ZERO,
            rotation: FpRotationN::IDENTITY,
            density: Fp::ONE,
            friction: fp!(0.6),
            restitution: Fp::ZERO,
            rolling_resistance: Fp::ZERO,
            surface_velocity: FpVecN::ZERO,
            one_way: FpVecN::ZERO,
            user_data: 0,
            filter: Filter::default().into(),
            sensor: false,
            contact_events: false,
            continuous_sensing: false,
        }
    }
}

impl FpShapeDefN {
    pub(super) fn to_shape(self) -> Result<Shape> {
        // Growing or turning prepares the geometry again, even by nothing.
        let grown =
            |shape: Shape| if self.radius == Fp::ZERO { shape } else { shape.rounded(self.radius) };
        let shape = match self.kind {
            FpShapeKind::Ball => Shape::ball(self.radius),
            FpShapeKind::Box => grown(Shape::cuboid(self.half_extents)),
            FpShapeKind::Capsule => Shape::capsule(self.half_height, self.radius),
            FpShapeKind::Geometry => grown(self.geometry.read(|shape| Ok(shape.clone()))?),
            kind => return Err(kind.unknown()),
        }
        .at(self.offset);
        let is_turned = self.rotation != FpRotationN::IDENTITY;
        let shape = if is_turned { shape.rotated(self.rotation) } else { shape };
        Ok(shape
            .density(self.density)
            .friction(self.friction)
            .restitution(self.restitution)
            .rolling_resistance(self.rolling_resistance)
            .surface_velocity(self.surface_velocity)
            .one_way(self.one_way)
            .user_data(self.user_data)
            .filter(self.filter.into())
            .sensor(self.sensor)
            .contact_events(self.contact_events)
            .continuous_sensing(self.continuous_sensing))
    }
}

/// A shape at one tick.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpShapeInfoN {
    /// The body that it is on.
    body: FpBodyId,
    /// The lowest corner of a box around it, in the world.
    min: FpVecN,
    /// The highest corner.
    max: FpVecN,
    /// The game's own number.
    user_data: u64,
    /// Whether it only reports what enters it.
    sensor: bool,
}

impl Growable for FpShapeInfoN {}

fn edit_shape(
    arena: FpArena,
    shape: FpShapeId,
    change: impl FnOnce(&mut ShapeMut<'_>) -> Result,
) -> FpStatus {
    guard(|| edit(arena, |mut world| change(&mut world.shape_mut(shape.into())?)))
}

/// Fills in the defaults.
#[unsafe(export_name = symbol!("shape_def_init"))]
extern "C" fn fpN_shape_def_init(def: Out<FpShapeDefN>, size: Size) -> FpStatus {
    def.init(size)
}

/// Takes a shape off its body.
#[unsafe(export_name = symbol!("shape_remove"))]
extern "C" fn fpN_shape_remove(arena: FpArena, shape: FpShapeId) -> FpStatus {
    guard(|| edit(arena, |mut world| Ok(world.remove_shape(shape.into())?)))
}

/// Whether the id names a shape.
#[unsafe(export_name = symbol!("shape_exists"))]
extern "C" fn fpN_shape_exists(arena: FpArena, shape: FpShapeId, exists: Out<bool>) -> FpStatus {
    guard(|| exists.fill("exists", || read(arena, |world| Ok(world.shape(shape.into()).is_ok()))))
}

/// Reads a shape.
#[unsafe(export_name = symbol!("shape_get_info"))]
extern "C" fn fpN_shape_get_info(
    arena: FpArena,
    shape: FpShapeId,
    info: Out<FpShapeInfoN>,
    size: Size,
) -> FpStatus {
    guard(|| {
        read(arena, |world| {
            let shape = world.shape(shape.into())?;
            let (body, [min, max]) = (shape.body().into(), shape.bounds().into());
            let (user_data, sensor) = (shape.user_data(), shape.is_sensor());
            info.fill_sized("info", size, || Ok(FpShapeInfoN { body, min, max, user_data, sensor }))
        })
    })
}

/// Gives a shape another form and other options. It keeps its id, and none of its contacts.
#[unsafe(export_name = symbol!("shape_replace"))]
extern "C" fn fpN_shape_replace(
    arena: FpArena,
    shape: FpShapeId,
    def: In<FpShapeDefN>,
) -> FpStatus {
    edit_shape(arena, shape, |shape| Ok(shape.replace(def.def("def")?.to_shape()?)?))
}

/// Sets a shape's coefficient of friction.
#[unsafe(export_name = symbol!("shape_set_friction"))]
extern "C" fn fpN_shape_set_friction(arena: FpArena, shape: FpShapeId, friction: Fp) -> FpStatus {
    edit_shape(arena, shape, |shape| Ok(shape.set_friction(friction)?))
}

/// Sets the part of an impact's speed that comes back.
#[unsafe(export_name = symbol!("shape_set_restitution"))]
extern "C" fn fpN_shape_set_restitution(
    arena: FpArena,
    shape: FpShapeId,
    restitution: Fp,
) -> FpStatus {
    edit_shape(arena, shape, |shape| Ok(shape.set_restitution(restitution)?))
}

/// Sets how a shape's surface moves, in its body's frame.
#[unsafe(export_name = symbol!("shape_set_surface_velocity"))]
extern "C" fn fpN_shape_set_surface_velocity(
    arena: FpArena,
    shape: FpShapeId,
    velocity: FpVecN,
) -> FpStatus {
    edit_shape(arena, shape, |shape| Ok(shape.set_surface_velocity(velocity)?))
}

/// Sets which shapes it collides with.
#[unsafe(export_name = symbol!("shape_set_filter"))]
extern "C" fn fpN_shape_set_filter(arena: FpArena, shape: FpShapeId, filter: FpFilter) -> FpStatus {
    edit_shape(arena, shape, |shape| Ok(shape.set_filter(filter.into())?))
}
