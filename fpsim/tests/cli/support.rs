//! Running the binary in a folder of its own.

use serde_json::Value;
use std::{path::PathBuf, process::Command};

/// An empty working directory, removed when dropped.
pub(crate) struct Folder(tempfile::TempDir);

pub(crate) struct Ran {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// Runs `fpsim` with these arguments, split at spaces.
    pub(crate) fn run(&self, arguments: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fpsim"));
        let output =
            command.current_dir(&self.0).args(arguments.split_whitespace()).output().unwrap();
        Ran {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The lines of a successful run with `--json`.
    #[track_caller]
    pub(crate) fn json(&self, arguments: &str) -> Vec<Value> {
        let ran = self.run(&format!("{arguments} --json"));
        assert_eq!(ran.status, 0, "{}", ran.stderr);
        ran.objects()
    }

    /// Checks that the input is refused with a message that holds each of `words`.
    #[track_caller]
    pub(crate) fn refuses(&self, arguments: &str, words: &[&str]) {
        let Ran { status, stdout, stderr } = self.run(arguments);
        assert_eq!((status, stdout.as_str()), (2, ""), "{stderr}");
        assert!(words.iter().all(|word| stderr.contains(word)), "{stderr}");
    }
}

impl Ran {
    pub(crate) fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
