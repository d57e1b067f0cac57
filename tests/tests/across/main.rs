//! What no one crate can show alone.

mod auto_traits;
mod fixtures;
mod game_fixture;
mod lag;
mod old_replays;
mod private_regions;
mod readers;
mod rollback;
mod shapes_in_play;
mod simulation_2;
