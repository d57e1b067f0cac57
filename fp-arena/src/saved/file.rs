//! Saved worlds on disk.

use super::SavedWorld;
use core::sync::atomic::{AtomicU32, Ordering};
use std::{
    ffi::OsString,
    format, fs,
    io::{self, ErrorKind, Write},
    path::Path,
};

impl SavedWorld {
    /// Reads a file. What [`from_bytes`](Self::from_bytes) refuses is [`ErrorKind::InvalidData`].
    pub fn read(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::from_bytes(&fs::read(path)?).map_err(|it| io::Error::new(ErrorKind::InvalidData, it))
    }

    /// Writes a file, so that a reader sees all of the old one or all of the new.
    pub fn write(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let bytes = self.to_bytes().map_err(|it| io::Error::new(ErrorKind::InvalidInput, it))?;
        write_atomically(path, &bytes)
    }
}

/// Replaces a file so that a crash or a full disk leaves either the old contents or the new.
///
/// A link is followed, and the file keeps its permissions. A device or pipe is written in place.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    static WRITES: AtomicU32 = AtomicU32::new(0);

    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|it| !it.is_file()) {
        return fs::write(path, bytes);
    }
    let path = fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().into());
    let mut temporary = OsString::from(&path);
    let count = WRITES.fetch_add(1, Ordering::Relaxed);
    temporary.push(format!(".{}-{count}.tmp", std::process::id()));

    let mut file = fs::File::create_new(&temporary)?;
    let written = (|| {
        existing.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.write_all(bytes)?;
        file.sync_all()
    })();
    drop(file);
    written.and_then(|()| fs::rename(&temporary, path)).inspect_err(|_| {
        let _ = fs::remove_file(&temporary);
    })
}
