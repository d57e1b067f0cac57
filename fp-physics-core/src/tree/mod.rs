//! Trees of boxes: one that changes, for the broad phase, and one built once, for assets.

mod cells;
mod dynamic;
mod fixed;
mod node;
mod sweep;

pub(crate) use cells::Cells;
pub(crate) use dynamic::{Layer, Tree, TreeMut};
pub use fixed::StaticTree;
pub(crate) use node::Node;
pub use sweep::Sweep;
