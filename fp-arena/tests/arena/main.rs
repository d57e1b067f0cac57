//! The arena, through its public API.

mod allocation;
mod diff;
mod dynamic;
mod entities;
mod lists;
mod loops;
mod models;
mod older_files;
mod packed;
mod private;
mod saved;
mod snapshots;
mod state_macro;
mod text;
mod tracking;
mod transient;
mod tuning;
mod untrusted;
mod version_1;
mod world;

/// A fixed seed, so that a failure repeats.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
