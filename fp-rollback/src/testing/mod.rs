//! Tools that take any game: a bad link, whole matches of bots over it, and the sync test.

mod direct;
mod golden;
mod link;
mod machine;
mod plan;
mod profile;
mod simulation;
mod sync_test;

pub use direct::{Ticked, bot, tick};
pub use golden::{Golden, GoldenReport};
pub use link::SimulatedLink;
pub use plan::{Match, MatchReport, Mishap, Topology};
pub use profile::{LinkProfile, Loss};
pub use simulation::Simulation;
pub use sync_test::{Divergence, SyncTest, sync_test};
