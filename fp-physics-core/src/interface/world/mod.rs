//! The world: its methods for reading, for changing, and for owning an arena.

mod own;
mod read;
mod write;

use super::space::Space;
use crate::state::Physics;
use fp_arena::Arena;

/// Bodies, their shapes and their joints.
///
/// `A` holds the state. By default it is an [`Arena`] of the world's own. [`Physics::world`] gives a
/// world on an arena that it shares with the game, or a read-only one on a snapshot.
#[derive(Clone, Debug)]
pub struct World<const D: usize, S: Space<D>, A = Arena> {
    pub(crate) physics: Physics<D, S>,
    pub(crate) state: A,
}
