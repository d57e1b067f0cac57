//! An event, as the arena keeps it.

use crate::foundation::{BodyId, JointId, ShapeId};
use fp_arena::state;
use fp_math::Fp;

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
