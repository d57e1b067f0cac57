//! `bench snapshot` without a source: ways to store the same records, when all of them change.

use super::methods::{self, Method};
use crate::{Options, Outcome, output};
use anyhow::Result;
use std::{hint::black_box, time::Instant};

const ROUNDS: usize = 15;
/// One timing covers about this many bodies, so that the clock's own cost vanishes.
const BODIES_PER_TIMING: u32 = 50_000;

#[derive(serde::Serialize)]
struct Case {
    method: &'static str,
    bodies: u32,
    bytes: usize,
    save_ns: u64,
    restore_ns: u64,
    hash_ns: u64,
}

pub(super) fn run(bodies: Vec<u32>, options: &Options) -> Result<Outcome> {
    let progress = output::progress("rounds", (bodies.len() * ROUNDS) as u64);
    let mut cases = Vec::new();
    for bodies in bodies {
        let mut methods = methods::all(bodies as usize)?;
        let first = cases.len();
        for (method, state) in &mut methods {
            if !comes_back(state.as_mut()) {
                return Ok(Outcome::CheckFailed(format!("{method} did not restore its state")));
            }
            let [save_ns, restore_ns, hash_ns] = [u64::MAX; 3];
            cases.push(Case { method, bodies, bytes: state.bytes(), save_ns, restore_ns, hash_ns });
        }
        // In turns, so that a change in the machine's speed favours no method.
        let calls = BODIES_PER_TIMING.div_ceil(bodies);
        for _ in 0..ROUNDS {
            for ((_, state), case) in methods.iter_mut().zip(&mut cases[first..]) {
                keep_best(&mut case.save_ns, calls, || state.save());
                keep_best(&mut case.restore_ns, calls, || state.restore());
                keep_best(&mut case.hash_ns, calls, || _ = black_box(state.hash()));
            }
            progress.inc(1);
        }
    }
    drop(progress);
    if options.json { cases.iter().try_for_each(output::json) } else { print_table(&cases) }?;
    Ok(Outcome::Success)
}

fn comes_back(state: &mut dyn Method) -> bool {
    let before = state.hash();
    state.save();
    state.disturb();
    let disturbed = state.hash();
    state.restore();
    disturbed != before && state.hash() == before
}

fn keep_best(best_ns: &mut u64, calls: u32, mut call: impl FnMut()) {
    // The method before this one has displaced its data from the caches.
    call();
    let start = Instant::now();
    (0..calls).for_each(|_| call());
    *best_ns = ((start.elapsed() / calls).as_nanos() as u64).min(*best_ns);
}

fn print_table(cases: &[Case]) -> Result<()> {
    let titles = ["bodies", "method", "bytes", "save µs", "restore µs", "hash µs"];
    let micros = |ns: u64| format!("{:.2}", ns as f64 / 1e3);
    let rows = cases.iter().map(|case| {
        let [save, restore, hash] = [case.save_ns, case.restore_ns, case.hash_ns].map(micros);
        [case.bodies.to_string(), case.method.into(), case.bytes.to_string(), save, restore, hash]
    });
    output::table([titles.map(String::from)].into_iter().chain(rows))
}
