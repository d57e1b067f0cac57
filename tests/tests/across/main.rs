//! What no one crate can show alone.

mod fixtures;
mod readers;
mod rollback;
