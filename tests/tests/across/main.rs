//! What no one crate can show alone.

mod fixtures;
mod game_fixture;
mod lag;
mod old_replays;
mod private_regions;
mod readers;
mod rollback;
mod shapes_in_play;

/// Whether a line of a load's report tells of lost data. An agent's `borrowed_claim` only said who was pushing
/// it at that moment, which a crowd finds again in its next step.
fn is_loss(change: &str) -> bool {
    change.contains("dropped") && !change.ends_with(".agents[].borrowed_claim was dropped")
}
