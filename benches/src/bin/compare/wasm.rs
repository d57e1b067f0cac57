//! Our engine as WebAssembly under Node, which `wasm/run` builds and times.

use crate::Report;
use anyhow::{Context, Result, ensure};
use benches::workload::MOVING;
use std::process::{Command, Stdio};

pub(crate) fn measure(Report { moving, scenes, .. }: &mut Report, rounds: u32) -> Result<()> {
    // The module reads no files.
    let races: Vec<_> = moving.iter_mut().filter(|it| MOVING.contains(&&*it.scene)).collect();
    let output = Command::new(benches::workspace().join("benches/wasm/run"))
        .arg(rounds.div_ceil(2).to_string())
        .args(scenes.iter().map(|it| &it.scene).chain(races.iter().map(|it| &it.scene)))
        .stderr(Stdio::inherit())
        .output()
        .context("cannot start benches/wasm/run")?;
    ensure!(output.status.success(), "benches/wasm/run failed");
    let times: Vec<[f64; 2]> = serde_json::from_slice(&output.stdout)?;
    let mut times = times.into_iter();
    scenes.iter_mut().for_each(|it| it.wasm = times.next());
    races.into_iter().for_each(|it| it.wasm = times.next().map(|[mean, _]| mean));
    Ok(())
}
