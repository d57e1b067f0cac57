//! What a character remembers between moves.

use crate::foundation::{BodyId, Length, Vector};
use fp_arena::state;

/// What a character stood on when it last moved, or the dynamic body that it last left.
#[state]
pub(crate) struct GroundAnchor<const D: usize> {
    pub ground: BodyId,
    /// The character's position in the ground's frame.
    pub anchor: Vector<D>,
    /// The same in the world. If it is elsewhere now, it was teleported.
    pub position: Vector<D>,
    pub is_airborne: bool,
    pub spare: [u8; 7],
}

impl<const D: usize> GroundAnchor<D> {
    pub(crate) fn is_valid(&self) -> bool {
        self.anchor.is_within(Length::SPAN * 8) && self.position.is_within(Length::WORLD)
    }
}
