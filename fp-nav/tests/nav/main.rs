//! Navigation, through its public API.

mod baking;
mod changes;
mod crowds;
mod files;
mod levels;
mod oracle;
mod paths;
mod queries;
mod rollback;
mod shortest;
mod support;
