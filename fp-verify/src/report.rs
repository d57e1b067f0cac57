//! Comparing a run with its pins.

use crate::{
    pins::Pins,
    run::{Checkpoint, Fallible},
};
use std::fmt;

/// How one golden scene came out on this device.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The scene's name.
    pub scene: &'static str,
    /// The first checkpoint that differs from its pin, or else the last, such as `tick-120`.
    pub checkpoint: String,
    /// The hash there, or 0 if the scene could not run.
    pub hash: u64,
    /// The pinned hash there, or 0 if there is none.
    pub expected: u64,
    /// Why the scene could not run.
    pub error: Option<String>,
}

impl Report {
    pub(crate) fn new(
        scene: &'static str,
        run: Fallible<Vec<Checkpoint>>,
        pins: &Pins<'_>,
    ) -> Self {
        let error = run.as_ref().err().map(ToString::to_string);
        let checkpoints = run.unwrap_or_default();
        let mut compared =
            checkpoints.iter().map(|(at, hash)| (at.clone(), *hash, pins.get(scene, at)));
        let last = compared.clone().next_back();
        let shown = compared.find(|&(_, hash, pin)| pin != Some(hash)).or(last);
        let (checkpoint, hash, pin) = shown.unwrap_or_default();
        Self { scene, checkpoint, hash, expected: pin.unwrap_or(0), error }
    }

    /// Whether the scene ran, and every checkpoint had its pinned hash.
    pub fn passed(&self) -> bool {
        self.error.is_none() && self.hash == self.expected
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scene, checkpoint, hash, expected, error } = self;
        match error {
            Some(error) => write!(f, "{scene} could not run: {error}"),
            None => {
                write!(f, "{scene} has {hash:016x} at {checkpoint}, and {expected:016x} is pinned")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_or_unpinned_checkpoint_fails_even_if_the_last_is_right() {
        let pins = Pins::parse("a tick-1 01\na tick-2 02");
        let report = |first: (&str, u64)| {
            Report::new("a", Ok(vec![(first.0.into(), first.1), ("tick-2".into(), 2)]), &pins)
        };
        assert!(report(("tick-1", 1)).passed() && !report(("tick-0", 1)).passed());
        let wrong = report(("tick-1", 9));
        assert_eq!((wrong.passed(), &*wrong.checkpoint, wrong.expected), (false, "tick-1", 1));
        assert!(!Report::new("a", Err("broken".into()), &pins).passed());
    }
}
