//! Reading and writing whole files. Every error names its file.

use anyhow::{Context, Result, ensure};
use std::{fs::File, io::Read, path::Path};

/// The largest arena with as many bytes again of assets.
const MAX_BYTES: u64 = 2 << 30;

/// Reads a file of at most 2 GiB.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        ensure!(file.metadata()?.len() <= MAX_BYTES, "it is larger than 2 GiB");
        // A pipe or a device has no length.
        file.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_BYTES, "it is larger than 2 GiB");
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a file and hands its bytes to a parser.
pub fn parse<T, E: Into<anyhow::Error>>(
    path: &Path,
    parser: impl FnOnce(&[u8]) -> Result<T, E>,
) -> Result<T> {
    parser(&read(path)?).map_err(Into::into).with_context(|| path.display().to_string())
}

/// Replaces a file, so that it holds either its old contents or all of the new.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fp_arena::write_atomically(path, bytes)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Catches a mistyped path for [`write()`] before the long work whose result it would lose.
pub fn check_writable(path: &Path) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "cannot write {}: no such folder", path.display());
    ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
    Ok(())
}

/// Refuses an output that would replace `other`, whatever spelling or link leads to it.
pub fn check_distinct(output: &Path, other: &Path) -> Result<()> {
    // A file that does not exist yet is known by its folder and name.
    let resolve = |path: &Path| {
        let in_folder =
            |path: &Path| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(|| in_folder(&std::path::absolute(path).ok()?))
    };
    // Writing to a device or a pipe replaces nothing.
    let is_replaced = output.is_file() || !output.exists();
    ensure!(
        !is_replaced || resolve(output).is_none_or(|path| Some(path) != resolve(other)),
        "cannot write {}: that would replace {} with a file of another format",
        output.display(),
        other.display()
    );
    Ok(())
}
