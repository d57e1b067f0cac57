//! `fpsim verify`: the golden scenes on this machine, against the hashes built in.

use crate::{Options, Outcome, output};
use anyhow::Result;
use fp_verify::Report;
use serde_json::json;

pub(crate) fn run(options: &Options) -> Result<Outcome> {
    let reports = fp_verify::verify(options.simd);
    let progress = output::progress("scenes", reports.len() as u64);
    let reports: Vec<_> = progress.wrap_iter(reports).collect();
    progress.finish_and_clear();

    let hashes = |report: &Report| [report.hash, report.expected].map(output::hex);
    if options.json {
        for report in &reports {
            let ([hash, expected], Report { scene, checkpoint, .. }) = (hashes(report), report);
            output::json(
                &json!({ "scene": scene, "checkpoint": checkpoint, "hash": hash, "expected": expected }),
            )?;
        }
    } else {
        let rows = reports.iter().map(|report| {
            let [hash, expected] = hashes(report);
            let verdict = if report.passed() { "ok" } else { "FAILED" };
            [report.scene.into(), hash, expected, verdict.into()]
        });
        let titles = ["scene", "hash", "expected", options.simd.name()].map(String::from);
        output::table([titles].into_iter().chain(rows))?;
    }
    Ok(match reports.iter().find(|report| !report.passed()) {
        Some(failure) => Outcome::CheckFailed(failure.to_string()),
        None => Outcome::Success,
    })
}
