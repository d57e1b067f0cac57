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
    /// A joint's. For a hit, see [`cell`](Self::cell).
    pub user_data: u64,
    pub point: [Fp; 3],
    pub normal: [Fp; 3],
    pub speed: Fp,
    pub kind: EventKind,
}

impl EventRecord {
    /// A hit on a tile map keeps its column in the low half of the user data, and its row plus 1 in the high half.
    pub(crate) fn cell(&self) -> Option<[u32; 2]> {
        Some([self.user_data as u32, ((self.user_data >> 32) as u32).checked_sub(1)?])
    }

    /// The user data for a [`cell`](Self::cell).
    pub(crate) fn pack_cell(cell: Option<[u32; 2]>) -> u64 {
        cell.map_or(0, |[column, row]| u64::from(row + 1) << 32 | u64::from(column))
    }
}
