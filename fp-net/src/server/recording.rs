//! A match's replay file.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
    time::{SystemTime, UNIX_EPOCH},
};

/// The file grows a whole record at a time, so it can be read during the match or after a crash. A file
/// that cannot be written is logged, and the match goes on.
pub(super) struct Recording {
    match_id: u64,
    file: Option<File>,
}

impl Recording {
    pub(super) fn create(folder: Option<&Path>, match_id: u64, seed: u64) -> Self {
        let seconds = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        // The seed keeps apart the files of servers that share a folder.
        let name = format!("{seconds}-{match_id}-{seed:016x}.replay");
        let mut recording = Self { match_id, file: None };
        match folder.map(|folder| File::create_new(folder.join(name))).transpose() {
            Ok(file) => recording.file = file,
            Err(error) => recording.fail(&error),
        }
        recording
    }

    pub(super) fn append(&mut self, bytes: &[u8]) {
        if let Some(Err(error)) = self.file.as_mut().map(|file| file.write_all(bytes)) {
            self.fail(&error);
        }
    }

    fn fail(&mut self, error: &io::Error) {
        tracing::error!(match_id = self.match_id, %error, "cannot write the replay");
        self.file = None;
    }
}
