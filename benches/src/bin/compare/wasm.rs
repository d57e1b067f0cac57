//! Our engine as WebAssembly under Node, which `wasm/run` builds and times.

use crate::scenes::Outcome;
use anyhow::{Context, Result, ensure};
use std::process::{Command, Stdio};

pub(crate) fn measure(outcomes: &mut [Outcome], rounds: u32) -> Result<()> {
    let output = Command::new(benches::workspace().join("benches/wasm/run"))
        .arg(rounds.div_ceil(2).to_string())
        .args(outcomes.iter().map(|outcome| &outcome.scene))
        .stderr(Stdio::inherit())
        .output()
        .context("cannot start benches/wasm/run")?;
    ensure!(output.status.success(), "benches/wasm/run failed");
    let times: Vec<[f64; 2]> = serde_json::from_slice(&output.stdout)?;
    outcomes.iter_mut().zip(times).for_each(|(outcome, times)| outcome.wasm = Some(times));
    Ok(())
}
