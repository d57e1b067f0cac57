//! Our engine and its peers behind one trait. Each peer keeps its own defaults.

#[cfg(feature = "box2d")]
pub mod box2d;
#[cfg(feature = "box3d")]
pub mod box3d;
pub mod ours;
mod peer;
pub mod plain;
#[cfg(any(feature = "rapier2d", feature = "rapier3d"))]
pub mod rapier;

pub use peer::Peer;

use crate::workload::Throw;
use fp_math::{Fp, Vec3, fp};

/// In metres a second, each tick. Against a damping of 3 it gives a top speed of 8 m/s.
pub const STEERING: Fp = fp!(0.4);

/// A physics world that was built from a scene.
pub trait Engine {
    /// Names a body, and stays valid across a restore.
    type Body: Copy;
    /// A saved state, whose memory the next save may reuse.
    type Snapshot: Default;

    /// One tick of four sub-steps.
    fn step(&mut self);
    /// Moves the scene's characters. Only our engine is given any.
    fn move_characters(&mut self, _tick: u32) {}
    /// Moves a player toward a heading in x and y for a tick: that character if there are any, and else
    /// that moving body, whose velocity gains [`STEERING`].
    fn steer(&mut self, player: usize, heading: Vec3);

    /// Adds a ball.
    fn throw(&mut self, throw: Throw) -> Self::Body;
    /// Removes a body and its shapes.
    fn remove(&mut self, body: Self::Body);
    /// Saves the state. An engine without snapshots does nothing.
    fn save(&self, snapshot: &mut Self::Snapshot);
    /// Restores the state. An engine without snapshots does nothing.
    fn restore(&mut self, snapshot: &Self::Snapshot);
    /// The size of a snapshot, if the engine has them.
    fn snapshot_bytes(&self) -> Option<usize>;
    /// The height of each moving body of the scene, in metres.
    fn heights(&self) -> Vec<f64>;
    /// Where a point of one of those bodies is now. `local` is in the body's frame.
    fn world_point(&self, moving: usize, local: Vec3) -> Vec3;
    /// How many contacts and joints the solver has.
    fn constraints(&self) -> usize;
}
