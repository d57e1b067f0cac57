//! What no one crate can show alone.

mod fixtures;
mod game_fixture;
mod readers;
mod rollback;
