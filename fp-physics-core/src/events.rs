//! What happened in a step.

use crate::{BodyId, JointId, ShapeId, Space, space::Components};
use fp_arena::state;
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

#[state]
pub(crate) enum EventKind {
    ContactBegin,
    ContactEnd,
    Hit,
    SensorEnter,
    SensorExit,
    JointBroken,
}

#[state]
pub(crate) struct EventRecord {
    pub shapes: [ShapeId; 2],
    pub bodies: [BodyId; 2],
    pub joint: JointId,
    pub user_data: u64,
    pub point: [Fp; 3],
    pub normal: [Fp; 3],
    pub speed: Fp,
    pub kind: EventKind,
}

impl EventRecord {
    pub(crate) fn to_event<const D: usize, S: Space<D>>(self) -> Event<S::Vector> {
        let Self { shapes, bodies, joint, user_data, speed, .. } = self;
        let [point, normal] = [self.point, self.normal].map(Components::from_padded);
        match self.kind {
            EventKind::ContactBegin => Event::ContactBegin { shapes, bodies },
            EventKind::ContactEnd => Event::ContactEnd { shapes, bodies },
            EventKind::Hit => Event::Hit { shapes, bodies, point, normal, speed },
            EventKind::SensorEnter => Event::SensorEnter { shapes, bodies },
            EventKind::SensorExit => Event::SensorExit { shapes, bodies },
            EventKind::JointBroken => Event::JointBroken { joint, bodies, user_data },
        }
    }
}
