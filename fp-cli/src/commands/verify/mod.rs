//! `verify`: a game's golden scenes against their pins, here and on other CPUs.

mod compare;
mod targets;
mod wine;

use crate::{Options, Outcome, examples, files, output};
use anyhow::Result;
use fp_rollback::testing::Golden;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub(crate) enum Verify {
    /// Run the golden scenes against their pinned hashes
    #[command(after_help = examples(&[
        "verify",
        "verify --renew",
        "verify --targets",
        "verify --targets arm64,wasm",
    ]))]
    Verify {
        /// Write the hashes of this build to the pin file
        #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "golden.txt")]
        renew: Option<PathBuf>,
        /// Run this folder's `golden` test on other CPUs too: these, or all that are installed
        #[arg(long, value_name = "NAME,..", num_args = 0..=1, value_delimiter = ',')]
        #[arg(conflicts_with = "renew", value_parser = targets::names())]
        targets: Option<Vec<String>>,
    },
}

pub(crate) fn run(
    command: Verify,
    golden: &Golden,
    pins: &str,
    options: &Options,
) -> Result<Outcome> {
    let Verify::Verify { renew, targets } = command;
    if let Some(path) = renew {
        files::check_writable(&path)?;
        files::write(&path, golden.pins()?.as_bytes())?;
        output::log(format_args!("wrote {}", path.display()));
        return Ok(Outcome::Success);
    }
    let reports = golden.check(pins)?;
    let hex = |hash: Option<u64>| hash.map(output::hex);
    if options.json {
        for report in &reports {
            output::json(&serde_json::json!({
                "scene": report.scene, "checkpoint": format!("tick-{}", report.tick),
                "hash": hex(report.hash), "expected": hex(report.expected),
            }))?;
        }
    } else {
        let rows = reports.iter().map(|it| {
            let [hash, expected] =
                [it.hash, it.expected].map(|hash| hex(hash).unwrap_or("none".into()));
            let verdict = if it.passed() { "ok" } else { "FAILED" };
            [it.scene.clone(), it.tick.to_string(), hash, expected, verdict.into()]
        });
        let titles = ["scene", "tick", "hash", "expected", ""].map(String::from);
        output::table([titles].into_iter().chain(rows))?;
    }
    // Pins that were made on another CPU fail here, and the comparison then says why.
    let elsewhere = targets.map(|names| compare::run(golden, &names, options)).transpose()?;
    Ok(match (elsewhere, reports.iter().find(|report| !report.passed())) {
        (Some(failure @ Outcome::CheckFailed(_)), _) => failure,
        (_, Some(failure)) => Outcome::CheckFailed(failure.to_string()),
        _ => Outcome::Success,
    })
}
