//! Navigation, through its public API.

mod armies;
mod baking;
mod carving;
mod changes;
mod congestion;
mod counterflow;
mod crowds;
mod cut_off;
mod files;
mod formations;
mod levels;
mod oracle;
mod orders;
mod paths;
mod queries;
mod resting;
mod rollback;
mod shortest;
mod sizes;
mod support;
