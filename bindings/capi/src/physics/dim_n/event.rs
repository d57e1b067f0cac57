//! What a step leaves to read: events, contacts and lines to draw.

use super::{FpVecN, engine, read};
use crate::{
    boundary::{Capacity, Count, FpStatus, Growable, Out, Size, guard},
    physics::common::{FpBodyId, FpJointId, FpLineKind, FpPhysicsEventKind, FpShapeId},
    state::FpArena,
};
use engine::{BodyId, ContactRef, DebugLine, Event, ShapeId};
use fp_math::Fp;

/// Something that happened in a step. What its kind does not have is zero.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpPhysicsEventN {
    /// What happened.
    kind: FpPhysicsEventKind,
    /// The first shape.
    shape_a: FpShapeId,
    /// The second shape.
    shape_b: FpShapeId,
    /// The first body.
    body_a: FpBodyId,
    /// The second body.
    body_b: FpBodyId,
    /// The joint that broke, whose id is now stale.
    joint: FpJointId,
    /// Where a hit was, in the world.
    point: FpVecN,
    /// Of a hit, from the first shape to the second.
    normal: FpVecN,
    /// How fast the shapes of a hit were closing.
    speed: Fp,
}

impl Growable for FpPhysicsEventN {}

impl FpPhysicsEventN {
    fn between(kind: FpPhysicsEventKind, shapes: [ShapeId; 2], bodies: [BodyId; 2]) -> Self {
        let ([shape_a, shape_b], [body_a, body_b]) =
            (shapes.map(Into::into), bodies.map(Into::into));
        Self { kind, shape_a, shape_b, body_a, body_b, ..Self::default() }
    }

    /// `None` for a kind of event that this library does not offer.
    fn new(event: Event) -> Option<Self> {
        use FpPhysicsEventKind as Kind;
        Some(match event {
            Event::ContactBegin { shapes, bodies, .. } => {
                Self::between(Kind::ContactBegin, shapes, bodies)
            }
            Event::ContactEnd { shapes, bodies, .. } => {
                Self::between(Kind::ContactEnd, shapes, bodies)
            }
            Event::SensorEnter { shapes, bodies, .. } => {
                Self::between(Kind::SensorEnter, shapes, bodies)
            }
            Event::SensorExit { shapes, bodies, .. } => {
                Self::between(Kind::SensorExit, shapes, bodies)
            }
            Event::Hit { shapes, bodies, point, normal, speed, .. } => {
                Self { point, normal, speed, ..Self::between(Kind::Hit, shapes, bodies) }
            }
            Event::JointBroken { joint, bodies, .. } => {
                let ([body_a, body_b], joint) = (bodies.map(Into::into), joint.into());
                Self { kind: Kind::JointBroken, joint, body_a, body_b, ..Self::default() }
            }
            _ => return None,
        })
    }
}

/// Two shapes that were within 2 cm of each other after the last step.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpContactN {
    /// The first shape.
    shape_a: FpShapeId,
    /// The second shape.
    shape_b: FpShapeId,
    /// The first body.
    body_a: FpBodyId,
    /// The second body.
    body_b: FpBodyId,
    /// From the first shape to the second.
    normal: FpVecN,
    /// Along the normal, at the end of the last step.
    force: Fp,
}

impl Growable for FpContactN {}

impl From<ContactRef<'_>> for FpContactN {
    fn from(contact: ContactRef<'_>) -> Self {
        let [shape_a, shape_b] = contact.shapes().map(Into::into);
        let [body_a, body_b] = contact.bodies().map(Into::into);
        Self { shape_a, shape_b, body_a, body_b, normal: contact.normal(), force: contact.force() }
    }
}

/// A line to draw.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpLineN {
    /// One end, in the world.
    start: FpVecN,
    /// The other.
    end: FpVecN,
    /// The body that it belongs to.
    body: FpBodyId,
    /// What it shows.
    kind: FpLineKind,
}

impl Growable for FpLineN {}

/// What happened in the last step, in an order that is the same on every peer.
#[unsafe(export_name = symbol!("get_events"))]
extern "C" fn fpN_get_events(
    arena: FpArena,
    events: Out<FpPhysicsEventN>,
    size: Size,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let events = events.sized_list("events", size, capacity, count)?;
        read(arena, |world| events.fill(world.events().filter_map(FpPhysicsEventN::new)))
    })
}

/// Every contact, those of sleeping bodies too.
#[unsafe(export_name = symbol!("get_contacts"))]
extern "C" fn fpN_get_contacts(
    arena: FpArena,
    contacts: Out<FpContactN>,
    size: Size,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let contacts = contacts.sized_list("contacts", size, capacity, count)?;
        read(arena, |world| contacts.fill(world.contacts().map(FpContactN::from)))
    })
}

/// The outlines of all enabled shapes, and then the contacts and joints.
#[unsafe(export_name = symbol!("get_debug_lines"))]
extern "C" fn fpN_get_debug_lines(
    arena: FpArena,
    lines: Out<FpLineN>,
    size: Size,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let mut lines = lines.sized_list("lines", size, capacity, count)?;
        read(arena, |world| {
            world.debug_lines(|DebugLine { start, end, body, kind, .. }| {
                lines.push(FpLineN { start, end, body: body.into(), kind: kind.into() });
            });
            lines.finish()
        })
    })
}
