//! Helps a renderer to follow states that a rollback may change.

mod blend;
mod roster;
mod smoother;

pub use blend::Blend;
pub use roster::{Change, Roster};
pub use smoother::Smoother;
