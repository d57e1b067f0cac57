//! Our engine and its peers behind one trait. Each peer keeps its own defaults.

pub mod ours;

use crate::workload::Throw;

/// A physics world that was built from a scene.
pub trait Engine {
    /// Names a body, and stays valid across a restore.
    type Body: Copy;
    /// A saved state, whose memory the next save may reuse.
    type Snapshot: Default;

    /// One tick of four sub-steps.
    fn step(&mut self);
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
    /// How many contacts the solver has.
    fn contacts(&self) -> usize;
}
