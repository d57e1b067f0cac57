//! Building the `golden` test for another CPU, and running it in an emulator.

use super::wine;
use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::PossibleValuesParser;
use std::{
    env,
    path::Path,
    process::{Command, Stdio},
};

/// Calls what `golden_test!` exports from the module that is its first argument. A simulation
/// imports nothing, so whatever else the module asks for is given a function that throws.
const NODE_SCRIPT: &str = "\
    const refuse = name => () => { throw new Error('the game called the import ' + name); }; \
    const imports = new Proxy({}, { get: () => new Proxy({}, { get: (_, name) => refuse(name) }) }); \
    WebAssembly.instantiate(require('fs').readFileSync(process.argv[1]), imports).then(built => { \
        const { fp_golden_request, fp_golden_answer, memory } = built.instance.exports; \
        if (!fp_golden_answer) return; \
        Buffer.from(process.env.FP_GOLDEN).forEach(byte => fp_golden_request(byte)); \
        const start = fp_golden_answer() >>> 0, bytes = Buffer.from(memory.buffer, start); \
        process.stdout.write(bytes.subarray(0, bytes.indexOf(0))); \
    });";

pub(super) struct Target {
    pub(super) name: &'static str,
    triple: &'static str,
    linker: Option<&'static str>,
    runner: &'static [&'static str],
    /// The Debian packages with the linker and the runner.
    packages: &'static str,
}

pub(super) const TARGETS: &[Target] = &[
    Target {
        name: "arm64",
        triple: "aarch64-unknown-linux-gnu",
        linker: Some("aarch64-linux-gnu-gcc"),
        runner: &["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"],
        packages: "qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross",
    },
    Target {
        name: "arm32",
        triple: "armv7-unknown-linux-gnueabihf",
        linker: Some("arm-linux-gnueabihf-gcc"),
        runner: &["qemu-arm", "-L", "/usr/arm-linux-gnueabihf"],
        packages: "qemu-user gcc-arm-linux-gnueabihf libc6-dev-armhf-cross",
    },
    Target {
        name: "wasm",
        triple: "wasm32-unknown-unknown",
        linker: None,
        runner: &["node", "-e", NODE_SCRIPT, "--"],
        packages: "nodejs",
    },
    Target {
        name: "windows",
        triple: "x86_64-pc-windows-gnu",
        linker: Some("x86_64-w64-mingw32-gcc"),
        runner: &["wine"],
        packages: "wine wine64 gcc-mingw-w64-x86-64-win32",
    },
];

pub(super) fn names() -> PossibleValuesParser {
    PossibleValuesParser::new(TARGETS.iter().map(|target| target.name))
}

fn stdout_of(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
}

impl Target {
    /// What this machine lacks, each with the command that installs it.
    pub(super) fn missing(&self) -> Vec<String> {
        let (Self { triple, packages, .. }, mut missing) = (self, Vec::new());
        let library = stdout_of("rustc", &["--print", "target-libdir", "--target", triple]);
        if !library.is_some_and(|folder| Path::new(&folder).is_dir()) {
            missing.push(format!("Rust's library (rustup target add {triple})"));
        }
        let tools = [self.runner[0]].into_iter().chain(self.linker);
        let tools: Vec<_> =
            tools.filter(|tool| stdout_of(tool, &["--version"]).is_none()).collect();
        if !tools.is_empty() {
            missing.push(format!("{} (apt-get install {packages})", tools.join(" and ")));
        }
        missing
    }

    /// What the test prints for a request to [`Golden::answer`](fp_rollback::testing::Golden).
    pub(super) fn ask(&self, request: &str) -> Result<String> {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        // Without the default features, the network code and its C are not built.
        cargo.args([
            "test",
            "--test",
            "golden",
            "--no-default-features",
            "--quiet",
            "--target",
            self.triple,
        ]);
        let runner = serde_json::to_string(self.runner)?;
        cargo.arg("--config").arg(format!("target.{}.runner={runner}", self.triple));
        if let Some(linker) = self.linker {
            cargo.arg("--config").arg(format!("target.{}.linker={linker:?}", self.triple));
            if self.runner == ["wine"] {
                wine::prepare(linker, &mut cargo)?;
            }
        }
        cargo.args(["--", "--nocapture", "--test-threads=1"]).env("FP_GOLDEN", request);
        let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
        ensure!(output.status.success(), "the test `golden` did not build or run");
        let answer = String::from_utf8_lossy(&output.stdout);
        let error = answer.lines().find_map(|line| line.strip_prefix("fp-error "));
        error.map_or_else(|| Ok(answer.to_string()), |cause| Err(anyhow!("{cause}")))
    }
}
