//! What the benchmarks share.
//!
//! Each benchmark has a feature that brings in its peers:
//!
//! ```sh
//! cargo bench -p benches --features scalars --bench scalars
//! ```

use std::time::{Duration, Instant};

use criterion::Criterion;

/// Criterion with short runs. Its command-line options override these settings.
pub fn criterion() -> Criterion {
    Criterion::default()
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
