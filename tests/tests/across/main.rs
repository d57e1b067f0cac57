//! What no one crate can show alone.

mod readers;
mod rollback;
