//! Counting instructions, which a busy machine does not disturb.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::{env, fs, path::PathBuf, process::Command};

/// What `profile --json` prints.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Summary {
    /// The size of a snapshot.
    pub bytes: usize,
}

/// The cost of one tick of a scene.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Count {
    /// Executed, on the AVX2 path.
    pub instructions: u64,
    /// The size of a snapshot.
    pub bytes: usize,
}

/// Runs `work`. Under `valgrind --tool=callgrind --instr-atstart=no`, nothing else is counted.
pub fn counted<T>(work: impl FnOnce() -> T) -> T {
    const START_INSTRUMENTATION: u64 = 0x4354_0004;
    const STOP_INSTRUMENTATION: u64 = 0x4354_0005;
    request(START_INSTRUMENTATION);
    let result = work();
    request(STOP_INSTRUMENTATION);
    result
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
fn request(code: u64) {
    let arguments = [code, 0, 0, 0, 0, 0];
    // SAFETY: On a CPU this does nothing: the rotations add up to two whole turns. Valgrind
    // recognises the sequence, reads the six words at `rax` and answers in `rdx`.
    unsafe {
        std::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") arguments.as_ptr(), inout("rdx") 0u64 => _, options(nostack),
        );
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn request(_code: u64) {}

/// Builds the `profile` program and runs it under callgrind.
#[derive(Debug)]
pub struct Counter {
    profile: PathBuf,
}

impl Counter {
    /// Builds `profile` beside the running program, with the features that this one has.
    pub fn new() -> Result<Self> {
        ensure!(cfg!(target_arch = "x86_64"), "instructions are counted on x86-64 only");
        ensure!(!cfg!(debug_assertions), "counts need an optimised build: add --release");
        let status = Command::new(env!("CARGO"))
            .args(["build", "--quiet", "--release", "--package=benches", "--bin=profile"])
            .args(["--features", &crate::features().join(",")])
            .current_dir(crate::workspace())
            .status()?;
        ensure!(status.success(), "`profile` did not build");
        Ok(Self { profile: env::current_exe()?.with_file_name("profile") })
    }

    /// The mean cost of `ticks` steps, or rollback ticks, of the named scene once it has settled.
    pub fn count(&self, scene: &str, is_rollback: bool, ticks: u32) -> Result<Count> {
        self.count_with(scene, is_rollback.then_some("--rollback").as_slice(), ticks)
    }

    /// The same with any flags of `profile`.
    pub fn count_with(&self, scene: &str, flags: &[&str], ticks: u32) -> Result<Count> {
        let path = self.profile.with_file_name(format!("callgrind.out.{}", std::process::id()));
        let output = Command::new("valgrind")
            .args(["--quiet", "--tool=callgrind", "--instr-atstart=no"])
            .arg(format!("--callgrind-out-file={}", path.display()))
            .arg(&self.profile)
            .args([scene, "--json", "--simd=avx2", &format!("--ticks={ticks}")])
            .args(flags)
            // Valgrind would count `rep movsb` once for each byte.
            .env("GLIBC_TUNABLES", "glibc.cpu.x86_rep_movsb_threshold=0x7fffffff:glibc.cpu.x86_rep_stosb_threshold=0x7fffffff")
            .output()
            .context("cannot run valgrind; is it installed?")?;
        ensure!(output.status.success(), "{scene}: {}", String::from_utf8_lossy(&output.stderr));
        let Summary { bytes } = serde_json::from_slice(&output.stdout)?;

        let report = fs::read_to_string(&path)?;
        fs::remove_file(&path)?;
        let total = report.lines().find_map(|line| line.strip_prefix("totals:"));
        let total: u64 = total.context("callgrind gave no total")?.trim().parse()?;
        ensure!(total > 0, "callgrind counted nothing in {scene}");
        Ok(Count { instructions: total / u64::from(ticks), bytes })
    }
}
