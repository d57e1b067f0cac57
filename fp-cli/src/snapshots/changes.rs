//! What each tick changed, found by comparing before anything is timed.

use super::image::LINE;
use std::ops::Range;
use twox_hash::XxHash3_64;

#[derive(Default)]
pub(super) struct History {
    pub ticks: Vec<Tick>,
    latest: Vec<u8>,
}

pub(super) struct Tick {
    pub bytes: usize,
    /// Runs of whole lines that differ from the tick before, or are new.
    pub changed: Vec<Range<usize>>,
    digest: u64,
}

impl Tick {
    pub(super) fn changed_fraction(&self) -> f64 {
        self.changed.iter().map(Range::len).sum::<usize>() as f64 / self.bytes as f64
    }
}

impl History {
    pub(super) fn record(&mut self, state: &[u8]) {
        let mut changed: Vec<Range<usize>> = Vec::new();
        for line in (0..state.len()).step_by(LINE).map(|start| start..start + LINE) {
            if self.latest.get(line.clone()) != state.get(line.clone()) {
                match changed.last_mut().filter(|run| run.end == line.start) {
                    Some(run) => run.end = line.end,
                    None => changed.push(line),
                }
            }
        }
        self.ticks.push(Tick { bytes: state.len(), changed, digest: XxHash3_64::oneshot(state) });
        state.clone_into(&mut self.latest);
    }

    pub(super) fn is_state_of(&self, tick: usize, state: &[u8]) -> bool {
        self.ticks[tick].digest == XxHash3_64::oneshot(state)
    }

    pub(super) fn most_bytes(&self) -> usize {
        self.ticks.iter().map(|tick| tick.bytes).max().unwrap_or(0)
    }
}
