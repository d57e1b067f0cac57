//! What the benchmarks share.
//!
//! Each benchmark has a feature that brings in its peers:
//!
//! ```sh
//! cargo bench -p benches --features scalars --bench scalars
//! cargo run --release -p benches --features peers,rayon --bin compare
//! cargo run --release -p benches --bin profile -- pile-2d
//! ```

#[cfg(doctest)]
#[doc = include_str!("../../docs/performance.md")]
struct Manual;

pub mod callgrind;
pub mod clock;
pub mod copies;
pub mod engines;
#[cfg(any(unix, windows))]
pub mod frames;
pub mod runner;
pub mod workload;

use anyhow::Context;
use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

/// Criterion with short runs. Its command-line options override these settings.
#[cfg(any(feature = "scalars", feature = "snapshots"))]
pub fn criterion() -> criterion::Criterion {
    criterion::Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args()
}

/// The best time of each contender over `rounds` rounds.
///
/// They take turns within a round, so a change in the machine's speed cannot favour one of them.
pub fn best_in_turns(rounds: u32, contenders: &mut [&mut dyn FnMut()]) -> Vec<Duration> {
    let mut best = vec![Duration::MAX; contenders.len()];
    for _ in 0..rounds {
        for (run, best) in contenders.iter_mut().zip(&mut best) {
            let start = Instant::now();
            run();
            *best = start.elapsed().min(*best);
        }
    }
    best
}

/// The root of the checkout that this was built in.
pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate is in a workspace")
}

/// Replaces a file, so that a reader sees all of the old one or all of the new.
pub fn write_file(path: &Path, text: &str) -> anyhow::Result<()> {
    let staged = path.with_added_extension("partial");
    fs::write(&staged, text)
        .and_then(|()| fs::rename(&staged, path))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// The features of this build that the programs use.
fn features() -> Vec<&'static str> {
    let all = [
        ("peers", cfg!(feature = "peers")),
        ("rayon", cfg!(feature = "rayon")),
        ("box2d", cfg!(feature = "box2d")),
        ("box3d", cfg!(feature = "box3d")),
        ("rapier2d", cfg!(feature = "rapier2d")),
        ("rapier3d", cfg!(feature = "rapier3d")),
    ];
    all.into_iter().filter_map(|(name, is_on)| is_on.then_some(name)).collect()
}
