//! Navigation, through its public API.

mod armies;
mod baking;
mod carving;
mod changes;
mod crowds;
mod files;
mod levels;
mod oracle;
mod orders;
mod paths;
mod queries;
mod rollback;
mod shortest;
mod sizes;
mod support;
