//! What a Rust program needs to start under Wine.

use crate::files;
use anyhow::{Context, Result, ensure};
use std::{fs, path, process::Command};

const FOLDER: &str = "target/wine";

/// Builds the library that Wine 8 lacks with `compiler`, and sets the environment of `command`.
pub(super) fn prepare(compiler: &str, command: &mut Command) -> Result<()> {
    let folder = path::absolute(FOLDER)?;
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {FOLDER}"))?;
    let source = folder.join("bcryptprimitives.c");
    files::write(&source, include_bytes!("bcryptprimitives.c"))?;
    let library = source.with_extension("dll");
    let status = Command::new(compiler).args(["-shared", "-o"]).args([&library, &source]).status();
    ensure!(status.is_ok_and(|it| it.success()), "{compiler} did not build {}", library.display());
    // Wine searches its path last, so a version that has the library uses its own.
    command.env("WINEPATH", folder).env("WINEDEBUG", "-all");
    // Otherwise Wine's first start waits in a dialog that offers to download these.
    command.env("WINEDLLOVERRIDES", "mscoree,mshtml=");
    Ok(())
}
