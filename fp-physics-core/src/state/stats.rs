//! What a step tells its caller about itself.

use super::editor::Editor;
use crate::geometry::Dimension;
use core::fmt;

/// The amount of work in a step. It is the same on every peer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepStats {
    /// Bodies that are awake after it.
    pub awake_bodies: u32,
    /// Their contacts.
    pub contacts: u32,
    /// Joints that were solved.
    pub joints: u32,
    /// Pairs that are near and do not touch.
    pub near_pairs: u32,
    /// Pairs whose shapes were compared; the others had barely moved.
    pub collisions: u32,
    /// The solver's colours: sets of contacts that share no body.
    pub colours: u32,
    /// Bodies that were checked for passing through others.
    pub fast_bodies: u32,
    /// Whether pairs or events were left out because the arena is full. The world stays valid, and
    /// the pairs are tried again in the next step.
    pub is_arena_full: bool,
}

impl StepStats {
    pub(crate) fn count<const D: usize, S: Dimension<D>>(&mut self, world: &Editor<'_, D, S>) {
        let counters = &world.arena[world.physics.counters];
        (self.awake_bodies, self.contacts) = (counters.awake, counters.active);
        self.near_pairs = world.arena[world.physics.near].len() as u32;
    }
}

/// A stage of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Gathering velocities, forces and contacts, and running the hook.
    Prepare,
    /// The sub-steps.
    Solve,
    /// Stopping fast bodies where they would pass through others.
    Continuous,
    /// Moving bodies and their boxes.
    Advance,
    /// Finding the pairs whose boxes overlap.
    BroadPhase,
    /// Finding where pairs touch.
    NarrowPhase,
    /// Reporting what met and parted.
    Events,
    /// Putting islands to sleep.
    Sleep,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Prepare => "prepare",
            Self::Solve => "solve",
            Self::Continuous => "continuous",
            Self::Advance => "advance",
            Self::BroadPhase => "broad phase",
            Self::NarrowPhase => "narrow phase",
            Self::Events => "events",
            Self::Sleep => "sleep",
        })
    }
}
