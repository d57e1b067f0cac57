//! The ids, enums, filters and controls of both dimensions.

use crate::boundary::{FpStatus, Growable, Optional, Out, Result, Size};
use fp_math::Fp;
use fp_physics2d::{
    BodyId, BodyKind, Controls, Filter, JointId, LineKind, Locks, QueryFilter, ShapeId,
};

/// Names a body, or with 0 none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct FpBodyId {
    bits: u64,
}

/// Names a shape of a body, or with 0 none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct FpShapeId {
    bits: u64,
}

/// Names a joint, or with 0 none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct FpJointId {
    bits: u64,
}

id!(FpBodyId, BodyId);
id!(FpShapeId, ShapeId);
id!(FpJointId, JointId);

enumeration! {
    /// What moves a body.
    enum FpBodyKind {
        /// Nothing.
        Static = 0,
        /// Its velocity alone.
        Kinematic = 1,
        /// Forces and contacts.
        Dynamic = 2,
    }
}

mirror!(FpBodyKind, BodyKind: Static, Kinematic, Dynamic);

enumeration! {
    /// The form of a shape.
    enum FpShapeKind {
        /// A ball, or in 2D a disc, of `radius`.
        Ball = 0,
        /// A box of `half_extents`, whose corners a `radius` rounds.
        Box = 1,
        /// A capsule along y, of `half_height` and `radius`.
        Capsule = 2,
        /// That of `geometry`, grown by `radius`.
        Geometry = 3,
    }
}

enumeration! {
    /// What a joint leaves free.
    enum FpJointKind {
        /// Turning about the anchor, and in 3D about `axis`.
        Revolute = 0,
        /// Sliding along `slide`.
        Prismatic = 1,
        /// All but the distance between the two anchors.
        Distance = 2,
        /// All but a distance past `rest`.
        Rope = 3,
        /// Nothing.
        Weld = 4,
        /// Turning, and sliding along `slide` on a spring of 4 Hz.
        Wheel = 5,
        /// It drags `body_a` by its anchor toward a target, with at most `max_force`.
        Target = 6,
        /// All turning, in 3D. It twists about `axis`.
        Spherical = 7,
        /// Everything: it only keeps two bodies from colliding.
        Ignore = 8,
    }
}

enumeration! {
    /// What happened in a step. Contacts give events only if one of the shapes asks for them.
    enum FpPhysicsEventKind {
        /// Two shapes came within 2 cm of each other.
        ContactBegin = 0,
        /// A contact that began is over. Its ids may be stale.
        ContactEnd = 1,
        /// Two shapes struck each other faster than the world's threshold.
        Hit = 2,
        /// `shape_b` started to overlap the sensor `shape_a`.
        SensorEnter = 3,
        /// `shape_b` has left the sensor `shape_a`. Its ids may be stale.
        SensorExit = 4,
        /// A joint's load passed its breaking force or torque, and it was removed.
        JointBroken = 5,
    }
}

enumeration! {
    /// What a line shows, to choose its colour by.
    enum FpLineKind {
        /// A shape of a static body.
        Static = 0,
        /// A shape of a kinematic body.
        Kinematic = 1,
        /// A shape of a dynamic body that is awake.
        Dynamic = 2,
        /// A shape of a body that sleeps.
        Asleep = 3,
        /// A sensor.
        Sensor = 4,
        /// The normal at a point of contact.
        Contact = 5,
        /// A joint.
        Joint = 6,
    }
}

mirror!(FpLineKind, LineKind: Static, Kinematic, Dynamic, Asleep, Sensor, Contact, Joint);

/// The ways in which a dynamic body may not move. A 2D body turns about z.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct FpLocks {
    /// Along x.
    x: bool,
    /// Along y.
    y: bool,
    /// Along z.
    z: bool,
    /// About x.
    rotation_x: bool,
    /// About y.
    rotation_y: bool,
    /// About z.
    rotation_z: bool,
}

impl From<FpLocks> for Locks {
    fn from(FpLocks { x, y, z, rotation_x, rotation_y, rotation_z }: FpLocks) -> Self {
        let locks =
            [Self::X, Self::Y, Self::Z, Self::ROTATION_X, Self::ROTATION_Y, Self::ROTATION_Z];
        let chosen = locks.into_iter().zip([x, y, z, rotation_x, rotation_y, rotation_z]);
        chosen.filter(|(_, is_set)| *is_set).fold(Self::NONE, |all, (lock, _)| all | lock)
    }
}

/// Decides which shapes collide. Two of the same positive group always do, and of the same negative
/// group never. Otherwise each one's mask must include a layer of the other.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct FpFilter {
    /// The layers that it is on, a bit each. The default is 1.
    layers: u32,
    /// The layers that it collides with. The default is all.
    mask: u32,
    /// 0 is none.
    group: i32,
}

impl From<FpFilter> for Filter {
    fn from(filter: FpFilter) -> Self {
        Self::new(filter.layers, filter.mask).in_group(filter.group)
    }
}

impl From<Filter> for FpFilter {
    fn from(filter: Filter) -> Self {
        Self { layers: filter.layers(), mask: filter.mask(), group: filter.group() }
    }
}

/// Which shapes a query finds. By default, all but sensors.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct FpQueryFilter {
    size: u32,
    /// Only shapes on one of these layers.
    mask: u32,
    /// No shape of this body.
    excluded: FpBodyId,
    /// Whether it finds sensors.
    sensors: bool,
    /// Whether it finds static bodies.
    static_bodies: bool,
    /// Whether it finds kinematic bodies.
    kinematic_bodies: bool,
    /// Whether it finds dynamic bodies.
    dynamic_bodies: bool,
}

impl Growable for FpQueryFilter {}

impl Default for FpQueryFilter {
    fn default() -> Self {
        Self {
            size: 0,
            mask: u32::MAX,
            excluded: FpBodyId::default(),
            sensors: false,
            static_bodies: true,
            kinematic_bodies: true,
            dynamic_bodies: true,
        }
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
extern "C" fn fp_query_filter_init(def: Out<FpQueryFilter>, size: Size) -> FpStatus {
    def.init(size)
}

impl Optional<FpQueryFilter> {
    pub(super) fn filter(&self) -> Result<QueryFilter<'static>> {
        let def = self.def("filter")?;
        let filter = QueryFilter::ALL.mask(def.mask).without_body(def.excluded.into());
        let filter = if def.sensors { filter.with_sensors() } else { filter };
        let kinds = [
            (def.static_bodies, BodyKind::Static),
            (def.kinematic_bodies, BodyKind::Kinematic),
            (def.dynamic_bodies, BodyKind::Dynamic),
        ];
        let unwanted = kinds.into_iter().filter(|(is_wanted, _)| !is_wanted);
        Ok(unwanted.fold(filter, |filter, (_, kind)| filter.without_kind(kind)))
    }
}

/// What the driver of a vehicle does.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct FpVehicleControls {
    size: u32,
    /// From -1, in reverse, to 1.
    throttle: Fp,
    /// From -1, to the right, to 1. It does nothing in 2D.
    steering: Fp,
    /// From 0 to 1: the part of each tyre's grip that it brakes with.
    brake: Fp,
    /// Whether the wheels that do not steer are locked.
    handbrake: bool,
}

impl Growable for FpVehicleControls {}

impl From<FpVehicleControls> for Controls {
    fn from(
        FpVehicleControls { throttle, steering, brake, handbrake, .. }: FpVehicleControls,
    ) -> Self {
        Self::default().throttle(throttle).steering(steering).brake(brake).handbrake(handbrake)
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
extern "C" fn fp_vehicle_controls_init(def: Out<FpVehicleControls>, size: Size) -> FpStatus {
    def.init(size)
}
