//! Rapier's faster build. It excludes `enhanced-determinism`, so it needs a second build of this program.

use crate::Report;
use anyhow::{Context, Result, ensure};
use std::process::{Command, Stdio};

/// Both engines are compiled for AVX2 there, since Rapier's lanes are chosen at compile time.
pub(crate) fn measure(Report { moving, .. }: &mut Report, runs: u32) -> Result<()> {
    ensure!(cfg!(target_arch = "x86_64"), "it is measured on AVX2");
    let scenes: Vec<_> = moving.iter().map(|it| &*it.scene).collect();
    if scenes.is_empty() {
        return Ok(());
    }
    let output = Command::new("cargo")
        .args(["run", "--quiet", "--release", "--bin", "compare", "--no-default-features"])
        .args(["--features", "rapier2d,rapier3d,rapier2d/simd8,rapier3d/simd8", "--manifest-path"])
        .arg(benches::workspace().join("benches/Cargo.toml"))
        .args(["--", "--rapier-ratios", "--runs", &runs.to_string()])
        .args(["--scenes", &scenes.join(","), "--with"])
        .env("RUSTFLAGS", "-C target-cpu=x86-64-v3")
        .env("CARGO_TARGET_DIR", benches::workspace().join("target/x86-64-v3"))
        .stderr(Stdio::inherit())
        .output()
        .context("cannot start cargo")?;
    ensure!(output.status.success(), "the build with simd8 failed");
    let ratios: Vec<Option<f64>> = serde_json::from_slice(&output.stdout)?;
    moving.iter_mut().zip(ratios).for_each(|(race, ratio)| race.to_rapier_simd8 = ratio);
    Ok(())
}
