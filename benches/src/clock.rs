//! Timing on a machine that has other work to do.

use std::time::Instant;

/// The seconds for which `work` kept this thread on a core. Time lost to other processes is left out.
#[cfg(any(unix, windows))]
pub fn thread_seconds(work: impl FnOnce()) -> f64 {
    let start = cpu_time::ThreadTime::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The seconds that passed during `work`.
pub fn wall_seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The middle one of some times, which shrugs off other processes.
pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// A time to three figures or more, in microseconds or milliseconds.
pub fn show(seconds: f64) -> String {
    let (value, unit) = if seconds < 1e-3 { (seconds * 1e6, "µs") } else { (seconds * 1e3, "ms") };
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}
