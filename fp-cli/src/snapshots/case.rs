//! The results of a study.

use serde::Serialize;
use std::{fmt, time::Duration};

/// The bounds of the classes into which ticks are sorted, by the fraction that changed.
const CLASSES: [f64; 8] = [0.0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0];

/// A way to keep a ring of snapshots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// One `memcpy` of the whole state.
    Full,
    /// The arena's own: it copies the blocks that were marked as written.
    Tracked,
    /// Write stamps that are told, for free, exactly which blocks changed.
    Ideal,
    /// Compares each block, and copies it if it differs.
    Compare,
    /// Keeps the latest state, and for each tick the old contents of the blocks that changed.
    Delta,
    /// The whole state through LZ4.
    Compressed,
}

impl Method {
    pub(super) const ALL: [Self; 6] =
        [Self::Full, Self::Tracked, Self::Ideal, Self::Compare, Self::Delta, Self::Compressed];

    pub(super) fn takes_block_size(self) -> bool {
        matches!(self, Self::Ideal | Self::Compare | Self::Delta)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// Of some times, in nanoseconds, by nearest rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Percentiles {
    /// The 50th.
    pub median: u64,
    /// The 99th. Of fewer than 100 times, it is the greatest.
    pub p99: u64,
}

impl Percentiles {
    fn of(times: impl Iterator<Item = Duration>) -> Self {
        let mut times: Vec<_> = times.map(|time| time.as_nanos() as u64).collect();
        times.sort_unstable();
        let at = |percent: usize| times[(times.len() * percent).div_ceil(100) - 1];
        Self { median: at(50), p99: at(99) }
    }
}

/// One method, block size and depth, over all ticks or over one class of them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Case {
    /// What was measured.
    pub method: Method,
    /// `None` if the method takes no block size.
    pub block_bytes: Option<usize>,
    /// How many states the ring holds.
    pub depth: usize,
    /// The bounds of the class's [`changed`](Self::changed), or `None` for all ticks.
    pub class: Option<[f64; 2]>,
    /// How many ticks were measured.
    pub ticks: usize,
    /// The mean fraction of the state's 64-byte lines that a tick changed.
    pub changed: f64,
    /// The mean size of the state.
    pub bytes: usize,
    /// The mean bytes that a save wrote.
    pub copied_bytes: usize,
    /// The most bytes of state that the ring held, without stamps or indices.
    pub ring_bytes: usize,
    /// Saving one tick.
    pub save_ns: Percentiles,
    /// Going back to the oldest tick in the ring.
    pub restore_ns: Percentiles,
    /// One tick's save and restore together.
    pub total_ns: Percentiles,
}

/// One tick of one method.
pub(super) struct Sample {
    pub changed: f64,
    pub save: Duration,
    pub restore: Duration,
    pub bytes: usize,
    pub copied_bytes: usize,
    pub ring_bytes: usize,
}

/// The case of all the samples, then that of each class which has any.
pub(super) fn summarise(
    (method, block_bytes, depth): (Method, Option<usize>, usize),
    samples: &[Sample],
) -> impl Iterator<Item = Case> {
    let classes = CLASSES.windows(2).map(|bounds| Some([bounds[0], bounds[1]]));
    [None].into_iter().chain(classes).filter_map(move |class| {
        let holds = |changed| {
            class.is_none_or(|[low, high]| low <= changed && (changed < high || high == 1.0))
        };
        let samples = samples.iter().filter(|sample| holds(sample.changed));
        let (ticks, ring_bytes) =
            (samples.clone().count(), samples.clone().map(|it| it.ring_bytes).max()?);
        let mean = |of: fn(&Sample) -> f64| samples.clone().map(of).sum::<f64>() / ticks as f64;
        Some(Case {
            method,
            block_bytes,
            depth,
            class,
            ticks,
            changed: mean(|it| it.changed),
            bytes: mean(|it| it.bytes as f64) as usize,
            copied_bytes: mean(|it| it.copied_bytes as f64) as usize,
            ring_bytes,
            save_ns: Percentiles::of(samples.clone().map(|it| it.save)),
            restore_ns: Percentiles::of(samples.clone().map(|it| it.restore)),
            total_ns: Percentiles::of(samples.map(|it| it.save + it.restore)),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let of = |count| Percentiles::of((1..=count).rev().map(Duration::from_nanos));
        assert_eq!(of(200), Percentiles { median: 100, p99: 198 });
        assert_eq!(of(5), Percentiles { median: 3, p99: 5 });
        assert_eq!(of(1), Percentiles { median: 1, p99: 1 });
    }
}
