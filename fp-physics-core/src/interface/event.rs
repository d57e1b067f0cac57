//! What happened in a step.

use super::space::Space;
use crate::{
    foundation::{BodyId, JointId, ShapeId},
    geometry::Components,
    state::{EventKind, EventRecord},
};
use fp_math::Fp;

/// Something that happened in a step. `V` is `Vec2` or `Vec3`.
///
/// An end or an exit may name shapes and bodies that have been removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<V> {
    /// Two shapes came within 2 cm of each other. One of them asked for contact events.
    #[non_exhaustive]
    ContactBegin {
        /// The two shapes.
        shapes: [ShapeId; 2],
        /// Their bodies.
        bodies: [BodyId; 2],
    },
    /// A contact that began is over.
    #[non_exhaustive]
    ContactEnd {
        /// The two shapes, in the order in which they began.
        shapes: [ShapeId; 2],
        /// Their bodies.
        bodies: [BodyId; 2],
    },
    /// Two shapes struck each other faster than the world's threshold. One of them asked for
    /// contact events.
    #[non_exhaustive]
    Hit {
        /// The two shapes.
        shapes: [ShapeId; 2],
        /// Their bodies.
        bodies: [BodyId; 2],
        /// Where, in the world.
        point: V,
        /// From the first shape to the second.
        normal: V,
        /// How fast they were closing along the normal.
        speed: Fp,
        /// The column and the row, if the first shape is a tile map.
        cell: Option<[u32; 2]>,
    },
    /// A shape started to overlap a sensor. Two sensors give one event each.
    #[non_exhaustive]
    SensorEnter {
        /// The sensor, and then the visitor.
        shapes: [ShapeId; 2],
        /// Their bodies.
        bodies: [BodyId; 2],
    },
    /// A shape that entered a sensor has left it, or one of them is gone.
    #[non_exhaustive]
    SensorExit {
        /// The sensor, and then the visitor.
        shapes: [ShapeId; 2],
        /// Their bodies.
        bodies: [BodyId; 2],
    },
    /// A joint's load passed its breaking force or torque, and it was removed.
    #[non_exhaustive]
    JointBroken {
        /// The joint, whose id is now stale.
        joint: JointId,
        /// The bodies that it joined.
        bodies: [BodyId; 2],
        /// Its user data.
        user_data: u64,
    },
}

pub(crate) fn to_event<const D: usize, S: Space<D>>(record: EventRecord) -> Event<S::Vector> {
    let EventRecord { shapes, bodies, joint, user_data, speed, .. } = record;
    let [point, normal] = [record.point, record.normal].map(Components::from_padded);
    match record.kind {
        EventKind::ContactBegin => Event::ContactBegin { shapes, bodies },
        EventKind::ContactEnd => Event::ContactEnd { shapes, bodies },
        EventKind::Hit => Event::Hit { shapes, bodies, point, normal, speed, cell: record.cell() },
        EventKind::SensorEnter => Event::SensorEnter { shapes, bodies },
        EventKind::SensorExit => Event::SensorExit { shapes, bodies },
        EventKind::JointBroken => Event::JointBroken { joint, bodies, user_data },
    }
}
